"""Rolling for a fighter, with its stunts and Charms, and the odds of doing so."""

from rules.base import odds
from rules.base.dice import D10
from rules.base.tally import Tally
from rules.model.unit import Boost
from rules.systems.ex3.unit import Ex3Resolution, Ex3Unit


def roll(resolution: Ex3Resolution, unit: Ex3Unit, label: str, pool: Tally) -> int:
    now = resolution.now(unit)
    hint = counting(now, "dice", "successes")
    rolled = resolution.roll(unit, label, pool, D10, unit.player, now.added_successes, hint)
    resolution.use_up(unit, "dice", "successes")
    return rolled


def counting(unit: Ex3Unit, *what: Boost) -> str:
    """The stunts and Charms that a player is to count in the number that they give."""
    wording = [f"{each.description} ({each.name})" for each in unit.modifiers if each.what in what]
    return f", counting {', '.join(wording)}" if wording and unit.player else ""


def odds_of(unit: Ex3Unit, pool: Tally) -> odds.Odds:
    return odds.shifted(odds.successes(pool.total), unit.added_successes)


def chance(unit: Ex3Unit, pool: Tally, needed: int) -> float:
    return odds.at_least(needed - unit.added_successes, pool.total)
