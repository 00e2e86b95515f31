"""Where units stand: what is in a unit's way, and putting it down with those who are attached to it."""

from functools import cache
from math import inf
from typing import Any

from rules.base.words import counted
from rules.engine.resolution import Resolution
from rules.field.formation import ALONE, Formation
from rules.field.mover import Mover
from rules.field.routes import Allowance
from rules.field.squares import CONTACT, Footprint, Square, between, in_reading_order, nearest_to, within, written
from rules.field.travel import NOWHERE, Access, access_to
from rules.mechanics import gates
from rules.model.battle import Battle
from rules.model.sides import Edge
from rules.model.system import S, U
from rules.model.unit import Unit
from rules.model.units import Ids, Index, selection

OUTWARD: dict[Edge, Square] = {"west": (-1, 0), "east": (1, 0), "north": (0, -1), "south": (0, 1)}


def centre(unit: Unit) -> Square:
    assert unit.at is not None, "every unit has been deployed"
    return unit.at


def remaining_move(unit: Unit) -> Allowance:
    return Allowance(unit.move_left, unit.last_step)


def formation_of(battle: Battle, unit: Unit) -> Formation:
    return Formation.of(battle.system.footprint(unit), unit.width) if unit.group else ALONE


def holds_ground(unit: Unit) -> bool:
    """Whether it is in the way of every group on the ground. Individuals and fleeing groups block nobody."""
    return unit.group and unit.standing and not unit.attached and unit.travel != "fly" and unit.engine != "tower"


def can_carry(host: Unit, rider: Unit) -> bool:
    """A group carries individuals of its side, and a ship its troops too."""
    aboard = host.travel == "sail" and rider.travel != "sail"
    return host.group and host.side == rider.side and (aboard or not rider.group)


def flies(battle: Battle, unit: Unit) -> bool:
    """Whether it flies, by itself or with the group that carries it."""
    return unit.travel == "fly" or bool(unit.attached and (host := battle.host(unit)) and host.travel == "fly")


def docked_towers(battle: Battle) -> list[Unit]:
    """The siege towers that touch a battlement, and so serve as stairs."""
    field = battle.field
    return [
        unit
        for unit in battle.units.values()
        if unit.engine == "tower" and unit.standing and not unit.hidden
        if any(field.holds(each) and field.terrain(each).work == "battlement" for each in within(unit.squares, CONTACT))
    ]


def access_for(battle: Battle, unit: Unit) -> Access:
    """The squares that it can cross now. Horses and engines go up a wall by stairs alone."""
    field, opening, ways_up = battle.field, NOWHERE, NOWHERE
    if field.has_gates and unit.travel not in ("fly", "sail"):
        opening = gates.opening_for(battle, unit)
    if field.has_battlements and not unit.mounted and unit.engine == "none":
        feet = (ladder.foot for ladder in battle.works.ladders)
        ways_up = frozenset(feet).union(*(tower.squares for tower in docked_towers(battle)))
    return access_to(field, unit.travel, opening, ways_up)


def is_stranded(battle: Battle, unit: Unit) -> bool:
    """It stands where it cannot, and nobody carries it. A ship on a map with no water has nowhere better."""
    access = access_for(battle, unit)
    return not unit.attached and not all(map(access.passable, unit.squares)) and access.has_room


@cache
def _obstacles_to(side: str, flying: bool, tower: bool, unseen: bool) -> Index[Ids]:
    def is_obstacle(other: Unit) -> bool:
        if not (other.group and other.standing and (other.travel == "fly") is flying and not other.attached):
            return False
        return not tower and other.engine != "tower" if other.side == side else unseen or not other.hidden

    return selection(is_obstacle, "group", "state", "travel", "attached", "engine", "side", "hidden")


def mover_for(battle: Battle, unit: Unit, unseen: bool = False, span: float = inf) -> Mover:
    """The field as this unit knows it: hidden enemies are not in its way, unless `unseen` counts them too.

    Flyers meet only flyers. A siege tower and its friends pass through each other. It may leave out those who are
    not within a `span` of it.
    """
    flying, id = unit.travel == "fly", unit.id
    others = battle.near_among(_obstacles_to(unit.side, flying, unit.engine == "tower", unseen), unit.squares, span)
    groups = [other.squares for other in others if other.id != id]
    footing, access = "terrain" if flying else battle.system.footing(battle, unit), access_for(battle, unit)
    if not unit.group:
        if (around := battle.units.get(unit.amid)) and unit.at in around.squares:
            groups = [squares for squares in groups if squares is not around.squares]
        return Mover(battle.field, ALONE, (), groups, footing, access)
    blocking = () if battle.system.overlap else groups
    return Mover(battle.field, formation_of(battle, unit), blocking, (), footing, access)


def why_blocked(battle: Battle, unit: Unit, square: Square) -> str:
    """Why its centre cannot be on a square that is not free, or in a space too small for it."""
    field, place = battle.field, written(square)
    if not field.holds(square):
        return f"{place} is off the map, which runs from [0, 0] to [{field.width - 1}, {field.height - 1}]"
    if not access_for(battle, unit).passable(square):
        if unit.travel == "sail":
            return f"{place} is not water"
        if field.terrain(square).work == "gate":
            return f"the gate at {place} is shut"
        return f"{place} is impassable ({field.terrain(square).name})"
    for other in battle.units.values():
        if holds_ground(other) and other.id != unit.id and square in other.squares:
            return f"{place} is held by {other.name}, and groups cannot share a square"
    return f"there is no room at {place} for its {counted(battle.system.footprint(unit), 'square')}"


def attached_to(battle: Battle[U, S], group: Unit) -> list[U]:
    return [unit for unit in battle.attached_units(group) if unit.squares]


def place_unit(
    resolution: Resolution[U, S], unit: Unit, at: Square, squares: Footprint, carry: bool = True, **changes: Any
) -> U:
    """Those attached go along if it is to `carry` them. They take the nearest square that remains."""
    old = resolution.now(unit)
    if (host := resolution.battle.host(old)) and at not in host.squares:
        changes["attached"] = None
    if old.amid and not ((around := resolution.units.get(old.amid)) and at in around.squares):
        changes["amid"] = ""
    placed = resolution.update(unit, at=at, squares=squares, **changes)
    if unit.group:
        dx, dy = (at[0] - old.at[0], at[1] - old.at[1]) if carry and old.at else (0, 0)
        battle = resolution.battle
        overrun = [each for each in battle.near(squares, 0) if not each.group and each.at in squares]
        for other in battle.attached_units(unit):
            if other.squares:
                seat(resolution, other, placed, (centre(other)[0] + dx, centre(other)[1] + dy))
        for other in overrun:
            if old.squares and other.at not in old.squares and other.attached != unit.id and other.squares:
                resolution.update(other, amid=unit.id)
    return placed


def seat(resolution: Resolution, rider: Unit, host: Unit, near: Square, **changes: Any) -> None:
    """Puts an attached unit on its host. Aboard a ship it takes a square from which it can land, if there is one."""
    places = host.squares
    if host.travel == "sail":
        ashore = access_to(resolution.battle.field).passable
        places = tuple(square for square in places if any(map(ashore, within((square,), 1)))) or places
    at = nearest_to(near, places)
    squares: Footprint = (at,)
    if rider.group:
        deck = sorted(host.squares, key=lambda square: between(at, square))
        squares = in_reading_order(deck[: resolution.system.footprint(rider)])
    place_unit(resolution, rider, at, squares, facing=host.facing, forming=False, **changes)


def attach_those_on(resolution: Resolution, group: Unit, computers_too: bool = True) -> None:
    """The individuals of its side who began on its squares, or walked there, are attached to it."""
    for hero in list(resolution.battle.near(group.squares, 0)) if group.group else ():
        if (computers_too or not hero.computer) and hero.at in group.squares and hero.amid != group.id:
            _go_with(resolution, hero, group)


def attach_where_put(resolution: Resolution, unit: Unit) -> None:
    """An individual who has been put down on a group of its side is attached to it at once."""
    for group in list(resolution.units.values()):
        if resolution.now(unit).at in group.squares:
            _go_with(resolution, resolution.now(unit), group)


def _go_with(resolution: Resolution, hero: Unit, group: Unit) -> None:
    if hero.group or not hero.squares or hero.attached or hero.side != group.side:
        return
    if not (group.group and group.standing) or group.engine == "tower":
        return
    together = (hero.travel == "fly") == (group.travel == "fly") and hero.hidden == group.hidden
    if together and not resolution.system.held(resolution.battle, hero):
        resolution.update(hero, attached=group.id)
        resolution.say(f"{hero.name} goes with {group.name}", hero, group, public=True)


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
        if each is not unit and each.group:
            set_hidden(resolution, each, hidden)
