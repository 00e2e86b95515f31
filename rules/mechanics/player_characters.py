"""Players' characters. The table gives their rolls and defences, and no default is shown as though it were theirs."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from rules.base.dice import D10, Die
from rules.base.names import fold
from rules.base.tally import Part, Tally, signed_parts, sum_of, tally
from rules.engine.resolution import Resolution
from rules.model.battle import Battle
from rules.model.questions import NO_ADVICE, Advice
from rules.model.sheet import Forecast
from rules.model.unit import Unit

SUBTITLE = "Player's character: the table has its numbers"
SHOOTERS = ("archer", "bow", "crossbow", "firewand", "horse_archer", "skirmisher")


def roll(
    resolution: Resolution,
    unit: Unit,
    label: str,
    pool: Tally,
    own: int = 1,
    die: Die = D10,
    advice: Advice = NO_ADVICE,
) -> int:
    """Any unit's roll. A player has the pool's first `own` parts on their sheet, and is told to count the rest."""
    if not unit.player:
        return resolution.roll(unit, label, pool, die, advice=advice)
    return resolution.roll(unit, label, pool, die, theirs=True, hint=counting(pool.parts[own:]), advice=advice)


def static_value(resolution: Resolution, unit: Unit, label: str, value: Tally, own: int = 1, hint: str = "") -> Tally:
    """A value such as DV or soak. A player is asked for it, as for a `roll`."""
    if not unit.player:
        return value
    modifiers, known = value.parts[own:], None if unit.sheetless else value.total
    typed = resolution.ask(unit, label, hint + counting(modifiers), known, sum_of(modifiers))
    return value if typed is None else tally((typed, "from the player"))


def counting(parts: Iterable[Part]) -> str:
    """The end of a question, such as ", counting +1 light cover"."""
    named = signed_parts(parts)
    return named and f", counting {named}"


def adding(parts: Iterable[Part]) -> tuple[str, ...]:
    """The note, if one is needed, on what will be added to an answer."""
    named = signed_parts(parts)
    return (f"Wartable adds {named}.",) if named else ()


def seems_to_shoot(unit: Unit) -> bool:
    """A guess about a sheetless character, from its figure, its stand-in, or its lying in hiding."""
    return unit.hidden or unit.figure in SHOOTERS or "archer" in fold(unit.plays_as)


def marked(forecast: Forecast, battle: Battle, *rollers: Unit) -> Forecast:
    """The forecast, with all that rests on a sheetless roller's or target's defaults marked as guessed."""
    targets = tuple(
        replace(each, note="The player is asked for its numbers", guessed=True)
        if battle.units[each.unit].sheetless
        else each
        for each in forecast.targets
    )
    return replace(forecast, targets=targets, guessed=any(each.sheetless for each in rollers))


def status(battle: Battle, unit: Unit) -> dict[str, Any]:
    """The rule set's status of any unit. For a sheetless one, whatever nobody has given is None."""
    values = battle.system.status(battle, unit)
    if not unit.sheetless:
        return values
    known = {*battle.system.tracked_status, *given_keys(battle, unit)}
    return {key: value if key in known else None for key, value in values.items()}


def given_keys(battle: Battle, unit: Unit) -> set[str]:
    """The fields in which a player's character differs from one that is only a name."""
    blank = battle.system.complete_unit(type(unit)(name=unit.name, side=unit.side, player=True), battle.settings)
    return {key for key in unit.__struct_fields__ if getattr(unit, key) != getattr(blank, key)}
