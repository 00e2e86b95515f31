"""Those who can fight again after some days of rest, as the keys of units for another battle."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.base.errors import BadInput
from rules.base.schema import build, form_of, keys_of, map_names, naming_keys
from rules.base.words import counted
from rules.mechanics import conditions
from rules.mechanics.essence import EssenceUnit
from rules.model.aftermath import Aftermath
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.views.guessed_side import without_guess
from rules.views.losses import UnitLosses, losses

MOST_DAYS = 36_500
_OF_THIS_BATTLE = ("at", "hidden", "state", "modifiers", "conditions", "computer", "stance", "guards", "arrives")


class Survivors(Struct, frozen=True):
    units: list[dict[str, Any]]
    left_behind: list[tuple[str, str]]  # each unit's name, and why
    states: dict[str, str]  # by name, such as "375 of 600 troops" or "wounded"


def survivors(battle: Battle, days: int, sides: Collection[str] = ()) -> Survivors:
    """Of the named sides, or of all."""
    wanted = {battle.side(name).name for name in sides}
    going: dict[str, dict[str, Any]] = {}
    left_behind, states = [], {}
    battle = replace(battle, units={unit.id: unit for unit in battle.roster})  # those who never arrived go on whole
    for each in (unit for side in losses(battle) if side.side in wanted or not wanted for unit in side.units):
        if each.remnant in ("dead", "captured"):
            left_behind.append((each.name, each.fate if each.group and not each.left else each.remnant))
        elif keys := _rested(battle, each, days):
            going[each.id], states[each.name] = keys, _state(battle, each, keys)
        else:
            left_behind.append((each.name, "too few are left"))
    return Survivors([keys | _ties(battle.units[id], going) for id, keys in going.items()], left_behind, states)


def troops_after(rulings: Aftermath, unit: UnitLosses, days: int) -> int:
    """The ranks, with those who re-form, are rounded up, recover or are recruited."""
    fates = unit.fates
    reformed = unit.left * rulings.reform // 100 if unit.remnant == "scattered" else 0
    deserters = (fates["scattered"] - reformed) * rulings.deserters * min(days, rulings.deserter_days)
    healed = fates["wounded"] * min(days, rulings.wounded_days) // rulings.wounded_days
    recruits = unit.began * rulings.recruits * days // 700
    returned = reformed + deserters // (100 * rulings.deserter_days) + healed + recruits
    return min(unit.began, fates["in the ranks"] + returned)


def _rested(battle: Battle, lost: UnitLosses, days: int) -> dict[str, Any] | None:
    """None if too few are left to make a group."""
    unit, system, rulings = battle.units[lost.id], battle.system, battle.aftermath
    dropped = {*_OF_THIS_BATTLE, *system.transient_keys, *naming_keys(system.unit_type)}
    keys = {key: value for key, value in keys_of(unit, defaults=False).items() if key not in dropped}
    healing = rulings.exalted_healing if unit.player or system.is_exalted(unit) else rulings.mortal_healing
    troops = troops_after(rulings, lost, days) if unit.group else None
    if troops is not None and (troops != unit.troops or not unit.standing):
        keys = {key: value for key, value in keys.items() if key not in (*system.size_keys, "width")}
        keys["troops"] = troops
    else:
        keys |= system.lasting_harm(unit, days, days // healing)
    if isinstance(unit, EssenceUnit):
        keys["willpower_spent"] = max(0, unit.willpower_spent - days)
        keys |= {} if days else {"personal_spent": unit.personal_spent, "peripheral_spent": unit.peripheral_spent}
    keys["conditions"] = [each.name for each in conditions.terms_of(unit) if each.last_round is None]
    keys["hidden"] = unit.hidden and unit.side not in without_guess(battle).players  # it is still a secret
    shape: type[Unit] = system.unit_type
    for entry in form_of(shape):
        if entry.kind == "int" and keys.get(entry.key):  # play can take a number past what may be typed
            keys[entry.key] = min(keys[entry.key], int(entry.maximum))
    made = build(system.unit_type, keys)
    try:
        is_whole = system.complete_unit(made, battle.settings).group == unit.group
    except BadInput:
        if not unit.group:
            raise
        is_whole = False
    return keys_of(made, defaults=False) if is_whole else None


def _state(battle: Battle, lost: UnitLosses, keys: dict[str, Any]) -> str:
    unit = battle.system.complete_unit(build(battle.system.unit_type, keys), battle.settings)
    if unit.group:
        return f"{unit.troops:,} of {counted(lost.began, 'troop')}"
    meter = battle.system.badge(battle, replace(unit, id=lost.id, at=battle.units[lost.id].at)).meter
    return f"wounded: {meter.left} of {meter.full} left" if meter and meter.left < meter.full else "fit"


def _ties(unit: Unit, going: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """Whom it leads or goes with, among those who come too."""
    keys = (key for key in naming_keys(type(unit)) if key not in _OF_THIS_BATTLE and getattr(unit, key))
    ties = {key: map_names(getattr(unit, key), lambda id: going.get(id, {}).get("name")) for key in keys}
    return {key: list(held) if isinstance(held, tuple) else held for key, held in ties.items() if held}
