"""What the battle has cost each side so far."""

from msgspec import Struct

from rules.model.battle import Battle
from rules.model.unit import Unit


class UnitLosses(Struct, frozen=True):
    name: str
    group: bool
    began: int  # fighters
    left: int
    lost: int
    fate: str  # such as "fighting", "routing" or "surrendered"


class SideLosses(Struct, frozen=True):
    side: str
    began: int
    left: int
    lost: int
    units: tuple[UnitLosses, ...]


def losses(battle: Battle) -> list[SideLosses]:
    sides = []
    for side in battle.sides:
        units = tuple(_of_unit(battle, unit) for unit in battle.units.values() if unit.side == side.name)
        began, left = sum(unit.began for unit in units), sum(unit.left for unit in units)
        if units:
            sides.append(SideLosses(side.name, began, left, began - left, units))
    return sides


def _of_unit(battle: Battle, unit: Unit) -> UnitLosses:
    left = battle.system.survivors(unit)
    began = max(unit.first_troops, left)
    return UnitLosses(unit.name, unit.group, began, left, began - left, unit.fate or unit.state)
