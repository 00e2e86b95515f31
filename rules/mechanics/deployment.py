"""Each side's edge and zone, and putting units on the field."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from rules.base.errors import Refusal
from rules.base.names import fold
from rules.engine.resolution import Resolution
from rules.field.field import Field
from rules.field.formation import Formation
from rules.field.placement import Placement, Room, connected_parts
from rules.field.squares import CONTACT, Footprint, Square, middle
from rules.field.travel import Travel
from rules.mechanics.positions import OUTWARD, formation_of, holds_ground, mover_for, place_unit, seat, why_blocked
from rules.model.battle import Battle
from rules.model.drawings import Point
from rules.model.sides import Edge
from rules.model.unit import Unit

OPPOSITE: dict[Edge, Edge] = {"west": "east", "east": "west", "north": "south", "south": "north"}
DEEPEST_ZONE = 16  # of one that the map does not mark
SECOND_LINE = 3  # squares behind the front, for those who shoot or command


def borrow_zones(resolution: Resolution) -> None:
    """On a map drawn for other sides, such as Attackers and Defenders, unplaced armies take them in order."""
    battle, units = resolution.battle, sorted(resolution.units.values(), key=lambda unit: unit.hidden)
    if any(marked_zone(battle, side.name) for side in battle.sides) or any(u.at and not u.hidden for u in units):
        return
    drawn = dict.fromkeys(fold(zone.side) for zone in battle.field.zones if zone.kind == "deploy" and zone.side)
    taken = dict(zip(dict.fromkeys(unit.side for unit in units), drawn, strict=False))
    resolution.set(sides=tuple(replace(side, borrows=taken.get(side.name, "")) for side in battle.sides))


def choose_edges(resolution: Resolution) -> None:
    """Those in the open choose first and by themselves, or the way they face would give the hidden away."""
    battle, edges = resolution.battle, dict[str, Edge]()
    _choose_among(battle, [unit for unit in battle.units.values() if not unit.hidden], edges)
    _choose_among(battle, battle.units.values(), edges)
    _choose_among(battle, battle.roster, edges)
    resolution.set(sides=tuple(replace(side, edge=edges.get(side.name, side.edge)) for side in battle.sides))


def face_known_enemies(resolution: Resolution, unseen: Collection[str]) -> None:
    """Turns the units that have yet to march, as though the unseen were not there.

    A side that deploys with nobody in sight keeps its edge, or it might flee toward the enemy.
    """
    battle, edges = resolution.battle, dict[str, Edge]()
    _choose_among(battle, [u for u in battle.on_field() if not (u.hidden or u.id in unseen)], edges)
    faces = {side: OUTWARD[OPPOSITE[edge]] for side, edge in edges.items()}
    for unit in battle.on_field():
        if unit.side in faces and unit.facing == _first_facing(battle, unit.side):
            resolution.update(unit, facing=faces[unit.side])
    if len(edges) < 2 or not battle.deploying or battle.stratagem:
        edges = {}
    sides = (
        replace(side, faces=faces.get(side.name, side.faces), edge=edges.get(side.name, side.edge))
        for side in battle.sides
    )
    resolution.set(sides=tuple(sides))


def _choose_among(battle: Battle, units: Collection[Unit], edges: dict[str, Edge]) -> None:
    """A side's edge lies behind it, as its enemies see it. One with no place yet takes a free edge."""
    field, sides, anchors = battle.field, dict.fromkeys(unit.side for unit in units), {}
    for side in sides:
        placed = [unit.at for unit in units if unit.side == side and unit.at]
        if squares := placed or marked_zone(battle, side):
            anchors[side] = _mean(squares)
    for side, anchor in anchors.items():
        others = [point for other, point in anchors.items() if other != side]
        ahead = _mean(others or [((field.width - 1) / 2, (field.height - 1) / 2)])
        edges.setdefault(side, _edge_toward(ahead, anchor))
    for side in sides:
        edges.setdefault(side, _edge_besides(list(edges.values())))


def free_edge(battle: Battle) -> Edge:
    return _edge_besides([side.edge for side in battle.sides])


def _edge_besides(taken: Sequence[Edge]) -> Edge:
    return min([*(OPPOSITE[edge] for edge in taken), *OPPOSITE], key=taken.count)


def _edge_toward(start: Point, end: Point) -> Edge:
    dx, dy = end[0] - start[0], end[1] - start[1]
    if abs(dx) >= abs(dy):
        return "east" if dx > 0 else "west"
    return "south" if dy > 0 else "north"


def _mean(points: Collection[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def marked_zone(battle: Battle, side: str) -> frozenset[Square]:
    """Where a stratagem or the map has the side deploy. Empty if neither says."""
    own = battle.side(side)
    name = own.borrows or fold(side)
    drawn = (z.squares for z in battle.field.zones if z.kind == "deploy" and fold(z.side) == name)
    return own.zone or frozenset().union(*drawn)


def zone_of(battle: Battle, side: str) -> frozenset[Square]:
    """Its marked zone, or else a strip along its edge."""
    if zone := marked_zone(battle, side):
        return zone
    field, edge = battle.field, battle.side(side).edge
    return strip(field, edge, min(max(squares_across(field, edge) // 4, 1), DEEPEST_ZONE))


def room_left(battle: Battle) -> Room:
    return Room(battle.field, (unit.squares for unit in battle.units.values() if holds_ground(unit)))


def squares_across(field: Field, edge: Edge) -> int:
    """The squares from that edge to the opposite one."""
    return field.width if edge in ("west", "east") else field.height


def strip(field: Field, edge: Edge, depth: int) -> frozenset[Square]:
    """The squares along that edge."""
    start = 0 if edge in ("west", "north") else squares_across(field, edge) - depth
    band = range(start, start + depth)
    if edge in ("west", "east"):
        return frozenset(product(band, range(field.height)))
    return frozenset(product(range(field.width), band))


def footprint_at(battle: Battle, unit: Unit, at: Square) -> Footprint:
    mover = mover_for(battle, unit, unseen=True)
    squares = mover.footprint(at)
    if len(squares) < mover.formation.count:
        raise Refusal(f"{unit.name} cannot stand there: {why_blocked(battle, unit, at)}.")
    return squares


def footprint_in_zone(battle: Battle, unit: Unit, at: Square) -> Footprint:
    """A side with no marked zone deploys wherever it likes."""
    squares, zone = footprint_at(battle, unit, at), marked_zone(battle, unit.side)
    if not zone:
        return squares
    if at not in zone:
        raise Refusal(f"{unit.name} must deploy inside the zone of {unit.side}.")
    mover = mover_for(battle, unit, unseen=True)
    inside = mover.access.squeeze(mover.formation, at, lambda square: square in zone and mover.free(square))
    return inside if len(inside) == len(squares) else squares


def deploy(resolution: Resolution, units: Sequence[Unit], nearby: bool = False) -> None:
    """Units with `at` go there or, if `nearby`, as near as they fit. The rest draw up in their zone."""
    arriving = [unit for unit in units if unit.state != "out"]
    facing = {unit.id: unit.facing for unit in arriving if resolution.now(unit).squares and unit.at}
    for unit in arriving:
        resolution.update(unit, squares=())
        if (
            unit.group
            and resolution.system.footprint(unit) > resolution.battle.field.width * resolution.battle.field.height
        ):
            raise Refusal(f"{unit.name} covers {resolution.system.footprint(unit):,} squares, more than the whole map.")
    room = room_left(resolution.battle)
    bare = Room(resolution.battle.field)
    for unit in arriving:
        if unit.at and not unit.attached:
            ground = room if unit.group and unit.travel != "fly" and not resolution.system.overlap else bare
            place = _at_its_square(resolution.battle, unit, ground, nearby)
            _put(resolution, room, unit, place, facing.get(unit.id) or _first_facing(resolution.battle, unit.side))
    waiting = [unit for unit in arriving if not unit.at and not unit.attached]
    for hidden in (False, True):  # or they would leave gaps in the line
        those = [unit for unit in waiting if unit.hidden == hidden]
        for side in dict.fromkeys(unit.side for unit in those):
            _draw_up(resolution, room, [unit for unit in those if unit.side == side])
    for unit in sorted(arriving, key=lambda unit: not unit.group):  # a group aboard a ship may have its own heroes
        if unit.attached:
            host = resolution.units[unit.attached]
            if host.squares:
                seat(resolution, unit, host, unit.at or middle(host.squares), hidden=unit.hidden or host.hidden)
            else:
                deploy(resolution, [resolution.update(unit, attached=None)], nearby)


def _forward(battle: Battle, side: str) -> Square:
    return OUTWARD[OPPOSITE[battle.side(side).edge]]


def _first_facing(battle: Battle, side: str) -> Square:
    return battle.side(side).faces or _forward(battle, side)


def _at_its_square(battle: Battle, unit: Unit, room: Room, nearby: bool) -> Placement:
    assert unit.at is not None
    formation = formation_of(battle, unit)
    if nearby:
        return _first(room.near(formation, unit.at, unit.travel), unit)
    squares = room.fit(formation, unit.at, unit.travel)
    if len(squares) < formation.count:
        raise Refusal(f'unit "{unit.name}": at: {why_blocked(battle, unit, unit.at)}.')
    return unit.at, squares


def _draw_up(resolution: Resolution, room: Room, units: list[Unit]) -> None:
    """The largest take the middle, whatever their order in the file. Separate fronts share them out."""
    battle, side = resolution.battle, units[0].side

    def back(unit: Unit) -> int:
        behind = resolution.system.reach(battle, unit) > CONTACT or resolution.system.commands(battle, unit)
        return SECOND_LINE if behind else 0

    zone = frozenset(filter(battle.field.holds, zone_of(battle, side))) or frozenset({(0, 0)})
    fronts = connected_parts(zone)
    facings = [_forward(battle, side)]
    if len(fronts) > 1:
        enemy = [square for other in battle.unhidden_sides() if other != side for square in zone_of(battle, other)]
        facings = [OUTWARD[_edge_toward(_mean(front), _mean(enemy or zone))] for front in fronts]
    searches: dict[tuple[Formation, int, int, Travel, bool], Iterator[Placement]] = {}
    ranked = sorted(
        units, key=lambda u: (not u.group, back(u), -resolution.system.footprint(u), -(u.troops or 0), u.id)
    )
    for number, unit in enumerate(ranked):
        formation, front = formation_of(battle, unit), number % len(fronts)
        below = unit.travel == "foot" and (unit.mounted or unit.engine in ("ram", "tower"))  # not on the walls
        kind = formation, front, back(unit), unit.travel, below
        if kind not in searches:
            ground = fronts[front]
            if below and battle.field.has_battlements:
                ground = frozenset(each for each in ground if not battle.field.terrain(each).work) or ground
            searches[kind] = room.in_line(formation, ground, facings[front], back(unit), unit.travel)
        place = _first(searches[kind], unit)
        _put(resolution, room, unit, place, facings[front] if len(fronts) > 1 else _first_facing(battle, side))
        room.take(place[1])  # individuals too, so that no token hides another


def _first(places: Iterator[Placement], unit: Unit) -> Placement:
    for place in places:
        return place
    raise Refusal(f"There is no room on the map for {unit.name}.")


def _put(resolution: Resolution, room: Room, unit: Unit, place: Placement, facing: Square) -> None:
    place_unit(resolution, unit, *place, facing=facing, forming=False)
    if holds_ground(unit):
        room.take(place[1])
