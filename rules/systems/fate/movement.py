"""Movement and reach, counted in zones. A unit is in the zone that holds its centre."""

from rules.base.words import counted
from rules.field.squares import CONTACT, Square
from rules.field.zoning import Zoning, zoning
from rules.mechanics import ranges
from rules.systems.fate.battlegroups import duel_of
from rules.systems.fate.unit import FateBattle, FateUnit

FARTHEST_COUNTED = 8


def zones(battle: FateBattle) -> Zoning:
    return zoning(battle.field, battle.settings.zone_size)


def zone_of(battle: FateBattle, unit: FateUnit) -> int:
    return zones(battle).at(unit.at or (0, 0))


def zone_name(battle: FateBattle, unit: FateUnit) -> str:
    return zones(battle).name(zone_of(battle, unit)) if unit.squares else ""


def within(battle: FateBattle, unit: FateUnit, target: FateUnit, borders: int) -> bool:
    """Those in contact across a border count as sharing a zone."""
    if not (unit.at and target.at and unit.squares and target.squares):
        return False
    ground = zones(battle)
    if ground.at(target.at) in ground.around(ground.at(unit.at), borders):
        return True
    return ranges.gap(unit, target) <= CONTACT


def out_of_reach(battle: FateBattle, unit: FateUnit, target: FateUnit, borders: int, shot: bool = False) -> str:
    """Why the one cannot act against the other. A duel shuts everyone else out, and has no distances."""
    if battle.settings.duels:
        ours, theirs = duel_of(battle, unit), duel_of(battle, target)
        if ours != theirs:
            return f"{unit.name if ours else target.name} is in a duel."
        if ours:
            return ""
    if not within(battle, unit, target, borders):
        where = "in its zone" if borders == 0 else f"within {describe(borders)}"
        return f"{target.name} is not {where}."
    if shot and not ranges.sees(battle, unit, target):
        return f"{unit.name} cannot see {target.name}."
    return ""


def move_limits(battle: FateBattle, unit: FateUnit) -> tuple[int, int]:
    """The zone in which its movement began, and how many borders it may cross."""
    ground, here = zones(battle), zone_of(battle, unit)
    if battle.turn != unit.id:
        return here, 1
    borders = 2 if unit.sprinting else 1
    start = ground.at(unit.origin) if unit.origin else here
    # The Storyteller may have put it somewhere else since.
    return start if here in ground.around(start, borders) else here, borders


def describe(borders: int) -> str:
    return "same zone" if borders == 0 else counted(borders, "zone")


def band_between(battle: FateBattle, here: Square, there: Square) -> str:
    ground = zones(battle)
    if not (battle.field.holds(here) and battle.field.holds(there)):
        return ""
    borders = ground.apart(ground.at(here), ground.at(there), FARTHEST_COUNTED)
    return f"over {FARTHEST_COUNTED} zones" if borders is None else describe(borders)
