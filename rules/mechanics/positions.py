"""Where units stand: what is in a unit's way, and putting it down with those who are attached to it."""

from typing import Any

from rules.engine.resolution import Resolution
from rules.field.formation import ALONE, Formation
from rules.field.mover import Mover
from rules.field.routes import Allowance
from rules.field.squares import Footprint, Square, nearest_to, written
from rules.model.battle import Battle
from rules.model.sides import Edge
from rules.model.system import S, U
from rules.model.unit import Unit

OUTWARD: dict[Edge, Square] = {"west": (-1, 0), "east": (1, 0), "north": (0, -1), "south": (0, 1)}


def centre(unit: Unit) -> Square:
    assert unit.at is not None, "every unit has been deployed"
    return unit.at


def remaining_move(unit: Unit) -> Allowance:
    return Allowance(unit.move_left, unit.last_step)


def formation_of(battle: Battle, unit: Unit) -> Formation:
    return Formation.of(battle.system.footprint(unit), unit.width) if unit.group else ALONE


def holds_ground(unit: Unit) -> bool:
    """Individuals and fleeing groups block nobody."""
    return unit.group and unit.standing


def mover_for(battle: Battle, unit: Unit, unseen: bool = False) -> Mover:
    """The field as this unit knows it: hidden enemies are not in its way, unless `unseen` counts them too."""
    groups = [
        other.squares
        for other in battle.units.values()
        if holds_ground(other) and other.id != unit.id and (unseen or not other.hidden or other.side == unit.side)
    ]
    footing = battle.system.footing(battle, unit)
    if not unit.group:
        return Mover(battle.field, ALONE, (), groups, footing)
    return Mover(battle.field, formation_of(battle, unit), () if battle.system.overlap else groups, (), footing)


def why_blocked(battle: Battle, unit: Unit, square: Square) -> str:
    """Why its centre cannot be on a square that is not free, or in a space too small for it."""
    field, place = battle.field, written(square)
    if not field.holds(square):
        return f"{place} is off the map, which runs from [0, 0] to [{field.width - 1}, {field.height - 1}]"
    if not field.passable(square):
        return f"{place} is impassable ({field.terrain(square).name})"
    for other in battle.units.values():
        if holds_ground(other) and other.id != unit.id and square in other.squares:
            return f"{place} is held by {other.name}, and groups cannot share a square"
    return f"there is no room at {place} for its {battle.system.footprint(unit):,} squares"


def attached_to(battle: Battle[U, S], group: Unit) -> list[U]:
    return [unit for unit in battle.attached_units(group) if unit.squares]


def place_unit(
    resolution: Resolution[U, S], unit: Unit, at: Square, squares: Footprint, carry: bool = True, **changes: Any
) -> U:
    """Attached individuals go along if it is to `carry` them. They take the nearest square that remains."""
    was = resolution.now(unit).at or at
    if unit.group:
        dx, dy = (at[0] - was[0], at[1] - was[1]) if carry else (0, 0)
        for rider in attached_to(resolution.battle, unit):
            x, y = rider.squares[0]
            place = nearest_to((x + dx, y + dy), squares)
            resolution.update(rider, at=place, squares=(place,), facing=changes.get("facing", rider.facing))
    elif (host := resolution.battle.host(resolution.now(unit))) and at not in host.squares:
        changes["attached"] = None
    return resolution.update(unit, at=at, squares=squares, **changes)


def reveal(resolution: Resolution[U, S], unit: Unit) -> U:
    """A hidden unit shows itself, as by attacking. A hidden group and those attached to it show together."""
    host = resolution.battle.host(resolution.now(unit))
    first = host if host and host.hidden else resolution.now(unit)
    if first.hidden:
        set_hidden(resolution, first, False)
    return resolution.now(unit)


def set_hidden(resolution: Resolution, unit: Unit, hidden: bool) -> None:
    """With all who are attached to it, for they would show where it stands."""
    for each in (unit, *attached_to(resolution.battle, unit)):
        resolution.update(each, hidden=hidden)
