"""Fills in what follows from the keys of a new or edited unit: its Size, health, defenses and equipment."""

from typing import Any

from msgspec.structs import replace

from rules.base.errors import BadInput
from rules.base.names import fold
from rules.systems.ex3.equipment import ARMOUR, ORDINARY_SKILL, Weapon
from rules.systems.ex3.unit import (
    ORDINARY_DEFENSE,
    ORDINARY_STAMINA,
    TROOPS,
    UNARMED,
    Ex3Unit,
    fate_when_out,
    remembered,
    size_of,
)


def complete_unit(unit: Ex3Unit, old: Ex3Unit | None) -> Ex3Unit:
    unit = _with_defenses(_equipped(_with_health_track(_sized(_mounted(unit, old), old), old), old), unit.defense, old)
    _check_charms(unit)
    if unit.is_trivial:
        unit = replace(unit, initiative=0, joined_by_roll=True)
    elif old and unit.initiative != old.initiative:
        unit = replace(unit, joined_by_roll=False)
    return _as_group(unit, old) if unit.group else _as_individual(unit, old)


def _mounted(unit: Ex3Unit, old: Ex3Unit | None) -> Ex3Unit:
    """Naming a mount makes it mounted, and an edit that dismounts it takes the mount away."""
    if not unit.mount or unit.mounted:
        return unit
    return replace(unit, mount=None) if old and old.mounted else replace(unit, mounted=True)


def _sized(unit: Ex3Unit, old: Ex3Unit | None) -> Ex3Unit:
    """Size and troops each follow from the other, unless both are given."""
    size, troops = unit.size, unit.troops
    if old and old.group and not old.troops and not troops:  # it was wiped out
        if unit.state == "out":
            return unit
        size, troops = size or 1, None
    if old and size != old.size and troops == old.troops:
        troops = None
    if troops and (not size or (old and troops != old.troops and size == old.size and unit.standing)):
        size = size_of(troops)
    if troops == 0 and size:
        raise BadInput("troops: a group needs some. Take it out of the fight instead.")
    return replace(unit, size=size, troops=(troops or TROOPS[size]) if size else None, group=size > 0)


def _check_charms(unit: Ex3Unit) -> None:
    names: set[str] = set()
    for charm in unit.charms:
        if fold(charm.name) in names:
            raise BadInput(f'charms: two are called "{charm.name}".')
        names.add(fold(charm.name))


def _with_health_track(unit: Ex3Unit, old: Ex3Unit | None) -> Ex3Unit:
    """`health_levels` gives `health`. An edit to `health` alone adds -2 levels, or removes them and then others."""
    levels = list(unit.health_levels)
    if not levels:
        return unit
    if len(levels) != 4:
        raise BadInput("health_levels: give four numbers, for the -0, -1, -2 and -4 levels, such as [1, 2, 2, 1].")
    if old and unit.health_levels == old.health_levels:
        for index in (2, 1, 3, 0):
            levels[index] = min(100, max(0, levels[index] + unit.health - 1 - sum(levels)))
    return replace(unit, health_levels=tuple(levels), health=sum(levels) + 1)


def _with_defenses(unit: Ex3Unit, typed: int | None, old: Ex3Unit | None) -> Ex3Unit:
    """With both Parry and Evasion given, `defense` is the better, and an edit to it alone moves both."""
    parry, evasion = unit.parry, unit.evasion
    if parry is None or evasion is None:
        return unit
    if old and (parry, evasion) == (old.parry, old.evasion) and typed is not None:
        change = typed - max(parry, evasion)
        parry, evasion = max(0, parry + change), max(0, evasion + change)
    return replace(unit, parry=parry, evasion=evasion, defense=max(parry, evasion))


def _equipped(unit: Ex3Unit, old: Ex3Unit | None) -> Ex3Unit:
    """A trait follows the equipment if it was left out, or was following it before an edit."""
    usual, before = _from_equipment(unit), _from_equipment(old or unit)
    changes: dict[str, Any] = {
        trait: value
        for trait, value in usual.items()
        if getattr(unit, trait) is None or (old and getattr(unit, trait) == getattr(old, trait) == before[trait])
    }
    return replace(unit, attacks=_with_distinct_names(unit.attacks) or (UNARMED,), **changes)


def _with_distinct_names(attacks: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """An action picks its weapon by name, so those that share one are numbered."""
    distinct: dict[str, Weapon] = {}
    for number, weapon in enumerate(attacks, 1):
        while fold(weapon.name) in distinct:
            weapon = replace(weapon, name=f"{weapon.name} {number}")
        distinct[fold(weapon.name)] = weapon
    return tuple(distinct.values())


def _from_equipment(unit: Ex3Unit) -> dict[str, int]:
    armour = ARMOUR[unit.armour]
    weapon_bonus = max((weapon.arms.defense for weapon in unit.attacks if not weapon.ranged), default=0)
    return {
        "defense": ORDINARY_DEFENSE + weapon_bonus,
        "soak": ORDINARY_STAMINA + armour.soak,
        "hardness": armour.hardness,
        "movement": ORDINARY_SKILL + armour.mobility,
    }


def _as_group(unit: Ex3Unit, old: Ex3Unit | None) -> Ex3Unit:
    if unit.state != "fighting":
        dissolved = unit.state == "fleeing" or (unit.dissolved and unit.state == "out")
        left = 0 if unit.state != "out" else unit.magnitude or 0
        return replace(unit, magnitude=left, dissolved=dissolved, rout_difficulty=unit.rout_difficulty or 1)
    left_over = unit.magnitude
    if old and old.group and left_over == old.magnitude:
        # An edit to the track's length keeps the damage on it. A group put back in the fight starts afresh.
        left_over = max(1, left_over + unit.full_magnitude - old.full_magnitude) if left_over else None
    if left_over is not None and not 0 < left_over <= unit.full_magnitude:
        raise BadInput(f"magnitude: {left_over} is outside 1 to {unit.full_magnitude}, the length of its track.")
    return replace(unit, magnitude=left_over or unit.full_magnitude, excess=0, dissolved=False)


def _as_individual(unit: Ex3Unit, old: Ex3Unit | None) -> Ex3Unit:
    if unit.state == "routing":
        raise BadInput("state: only a group can be routing.")
    if old and old.state == "out" and unit.state != "out":
        unit = replace(unit, wounds=min(unit.wounds, unit.health - 1))
    if unit.wounds >= unit.health:
        unit = replace(unit, wounds=unit.health, state="out")
    if unit.bashing or unit.aggravated:  # the lightest wounds heal first
        healed = max(0, old.wounds - unit.wounds) if old and old.bashing == unit.bashing else 0
        aggravated = min(unit.aggravated, unit.wounds)
        bashing = max(0, min(unit.bashing - healed, unit.wounds - aggravated))
        unit = replace(unit, aggravated=aggravated, bashing=bashing)
    if unit.wounds == unit.health:
        unit = replace(unit, fate=fate_when_out(unit))
    return replace(unit, magnitude=None, leads=remembered(unit) if unit.state == "out" else unit.leads)
