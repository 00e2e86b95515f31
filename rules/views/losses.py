"""What the battle has cost each side so far, and what has become of its fighters."""

from typing import get_args

from msgspec import Struct

from rules.model.aftermath import Fate
from rules.model.battle import Battle
from rules.model.unit import Unit

FATES: tuple[Fate, ...] = get_args(Fate)
_LEFT_IN_ORDER = ("fighting", "withdrew", "went to ground")
_RAN = ("routing", "fleeing", "fled", "routed")


class UnitLosses(Struct, frozen=True):
    name: str
    group: bool
    began: int  # fighters
    left: int
    lost: int
    fate: str  # such as "fighting", "routing" or "surrendered"
    id: str
    fates: dict[Fate, int]  # of all who began
    remnant: Fate  # of a hero, or of the group as a body

    @property
    def description(self) -> str:
        """Such as "150 in the ranks, 20 wounded, 30 dead"."""
        counts = (f"{count:,} {fate}" for fate, count in self.fates.items() if count)
        return ", ".join(counts) if self.group else self.remnant


class SideLosses(Struct, frozen=True):
    side: str
    began: int
    left: int
    lost: int
    units: tuple[UnitLosses, ...]

    @property
    def fates(self) -> dict[Fate, int]:
        return {fate: sum(unit.fates[fate] for unit in self.units) for fate in FATES}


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
    remnant = dict(battle.aftermath.fates).get(unit.id) or _remnant(battle, unit)
    fates = dict.fromkeys(FATES, 0)
    if unit.group:
        body = left if remnant != "dead" or unit.id in dict(battle.aftermath.fates) else 0
        fates |= _of_lost_troops(battle, unit, began - body)
        fates[remnant] += body
    else:
        fates[remnant] = began
    return UnitLosses(
        unit.name, unit.group, began, left, began - left, unit.fate or unit.state, unit.id, fates, remnant
    )


def _is_beaten(battle: Battle, unit: Unit) -> bool:
    return battle.outcome is not None and battle.outcome.winner not in (None, unit.side)


def _remnant(battle: Battle, unit: Unit) -> Fate:
    """For a group, "dead" means that it has ceased to be one."""
    how = unit.fate or unit.state
    if how in _LEFT_IN_ORDER:
        meter = None if unit.group else battle.system.badge(battle, unit).meter
        return "wounded" if meter and meter.left < meter.full else "in the ranks"
    if how == "surrendered":
        return "scattered" if battle.outcome and battle.outcome.winner == unit.side else "captured"
    if how in _RAN and (battle.system.survivors(unit) or not unit.group):
        return "captured" if battle.system.is_cornered(battle, unit) else "scattered"
    theirs = unit.player or unit.side in battle.players
    if unit.group or (how == "drowned" and not theirs):
        return "dead"
    return battle.aftermath.fallen_heroes if _is_beaten(battle, unit) and not theirs else "wounded"


def _of_lost_troops(battle: Battle, unit: Unit, lost: int) -> dict[Fate, int]:
    rulings, system = battle.aftermath, battle.system
    dead = lost if unit.fate == "drowned" else system.dead_among(battle, unit, lost, rulings.dead)
    if system.is_cornered(battle, unit):
        return {"dead": dead, "captured": lost - dead}
    wounded = (lost - dead) * rulings.wounded // 100
    captured = wounded * rulings.captured // 100 if _is_beaten(battle, unit) else 0
    return {"dead": dead, "wounded": wounded - captured, "captured": captured, "scattered": lost - dead - wounded}
