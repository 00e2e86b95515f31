"""Rolling for a fighter, with its stunts and Charms, and the odds of doing so."""

from rules import odds
from rules.dice import D10
from rules.systems.ex3.unit import Draft, Fighter
from rules.tally import Tally
from rules.unit import Boost


def roll(r: Draft, unit: Fighter, label: str, pool: Tally) -> int:
    now = r.now(unit)
    hint = counting(now, "dice", "successes")
    rolled = r.roll(unit, label, pool, D10, unit.player, now.added_successes, hint)
    r.use_up(unit, "dice", "successes")
    return rolled


def counting(unit: Fighter, *what: Boost) -> str:
    """The stunts and Charms that a player is to count in the number that they give."""
    told = [f"{each.told} ({each.name})" for each in unit.modifiers if each.what in what]
    return f", counting {', '.join(told)}" if told and unit.player else ""


def odds_of(unit: Fighter, pool: Tally) -> odds.Odds:
    return odds.shifted(odds.successes(pool.total), unit.added_successes)


def chance(unit: Fighter, pool: Tally, needed: int) -> float:
    return odds.at_least(needed - unit.added_successes, pool.total)
