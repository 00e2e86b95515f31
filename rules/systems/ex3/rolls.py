"""Rolling for a fighter, with its stunts and Charms, and the odds of doing so."""

from rules import odds
from rules.dice import D10
from rules.systems.ex3.unit import Draft, Fighter
from rules.tally import Tally


def roll(r: Draft, unit: Fighter, label: str, pool: Tally) -> int:
    rolled = r.roll(unit, label, pool, D10, theirs=unit.player)
    added = r.now(unit).added_successes
    r.use_up(unit, "dice", "successes")
    return max(0, rolled + added)


def odds_of(unit: Fighter, pool: Tally) -> odds.Odds:
    return odds.shifted(odds.successes(pool.total), unit.added_successes)


def chance(unit: Fighter, pool: Tally, needed: int) -> float:
    return odds.at_least(needed - unit.added_successes, pool.total)
