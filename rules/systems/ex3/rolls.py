"""Rolling for a fighter, with its stunts and Charms, and the odds of doing so."""

from rules.base import odds
from rules.base.dice import D10, Die
from rules.base.tally import Tally
from rules.model.unit import Boost
from rules.systems.ex3 import effects
from rules.systems.ex3.effects import Pool
from rules.systems.ex3.unit import Ex3Resolution, Ex3Unit


def die_of(pool: Tally) -> Die:
    return pool.die if isinstance(pool, Pool) else D10


def added_successes(unit: Ex3Unit, pool: Tally) -> int:
    return unit.added_successes + (pool.added if isinstance(pool, Pool) else 0)


def roll(resolution: Ex3Resolution, unit: Ex3Unit, label: str, pool: Tally) -> int:
    now, die = resolution.now(unit), die_of(pool)
    hint = counting(now, "dice", "successes")
    if isinstance(pool, Pool) and unit.player:
        names = ", ".join(charm.name for charm in effects.on_roll(now, pool.kind))
        hint += names and f", with {names}"
    elif die.tricks:
        hint += f", {die.tricks}"
    rolled = resolution.roll(unit, label, pool, die, unit.player, added_successes(now, pool), hint)
    resolution.use_up(unit, "dice", "successes")
    if isinstance(pool, Pool):
        effects.use_up(resolution, unit, pool.kind)
    return rolled


def counting(unit: Ex3Unit, *what: Boost) -> str:
    """The stunts and Charms that a player is to count in the number that they give."""
    wording = [f"{each.description} ({each.name})" for each in unit.modifiers if each.what in what]
    return f", counting {', '.join(wording)}" if wording and unit.player else ""


def odds_of(unit: Ex3Unit, pool: Tally) -> odds.Odds:
    return odds.shifted(odds.successes(pool.total, die_of(pool)), added_successes(unit, pool))


def chance(unit: Ex3Unit, pool: Tally, needed: int) -> float:
    return odds.at_least(needed - added_successes(unit, pool), pool.total, die_of(pool))
