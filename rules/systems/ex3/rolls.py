"""Rolling for a fighter, with its stunts and Charms, and the odds of doing so."""

from collections.abc import Iterable

from rules.base import odds
from rules.base.dice import D10, Die
from rules.base.tally import Tally
from rules.model.questions import NO_ADVICE, Advice
from rules.model.unit import Boost, Modifier
from rules.systems.ex3 import effects
from rules.systems.ex3.effects import CharmPool
from rules.systems.ex3.unit import Ex3Resolution, Ex3Unit


def die_of(pool: Tally) -> Die:
    return pool.die if isinstance(pool, CharmPool) else D10


def added_successes(unit: Ex3Unit, pool: Tally) -> int:
    return unit.added_successes + (pool.added if isinstance(pool, CharmPool) else 0)


def roll(resolution: Ex3Resolution, unit: Ex3Unit, label: str, pool: Tally, *notes: str, secret: str = "") -> int:
    """`notes` and `secret` go with the question, if the table is asked for the roll."""
    now, die = resolution.now(unit), die_of(pool)
    hint = _players_hint(now, pool) if unit.player else die.tricks and f", {die.tricks}"
    advice = Advice(notes, secret) if notes or secret else NO_ADVICE
    rolled = resolution.roll(unit, label, pool, die, unit.player, added_successes(now, pool), hint, advice)
    resolution.use_up(unit, "dice", "successes")
    if isinstance(pool, CharmPool):
        effects.use_up(resolution, unit, pool.kind)
    return rolled


def _players_hint(unit: Ex3Unit, pool: Tally) -> str:
    """All that changes the pool on the player's sheet. They know their own weapon's accuracy."""
    dice = [Modifier("dice", amount, name) for amount, name in pool.parts[1:] if amount and name != "accuracy"]
    hint = _counting([*dice, *(each for each in unit.modifiers if each.what == "successes")])
    counted = {each.name for each in dice}
    charms = effects.on_roll(unit, pool.kind) if isinstance(pool, CharmPool) else []
    names = ", ".join(charm.name for charm in charms if charm.name not in counted or charm.successes)
    tricks = die_of(pool).tricks
    return hint + (names and f", with {names}") + (tricks and f", {tricks}")


def counting(unit: Ex3Unit, what: Boost) -> str:
    """The stunts and Charms that a player is to count in the number that they give."""
    return _counting(each for each in unit.modifiers if each.what == what) if unit.player else ""


def _counting(modifiers: Iterable[Modifier]) -> str:
    wording = ", ".join(f"{each.description} ({each.name})" for each in modifiers)
    return wording and f", counting {wording}"


def odds_of(unit: Ex3Unit, pool: Tally) -> odds.Odds:
    return odds.shifted(odds.successes(pool.total, die_of(pool)), added_successes(unit, pool))


def chance(unit: Ex3Unit, pool: Tally, needed: int) -> float:
    return odds.at_least(needed - added_successes(unit, pool), pool.total, die_of(pool))
