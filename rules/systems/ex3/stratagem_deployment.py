"""Where a stratagem puts an army. It keeps the order of battle that it had, as far as the ground allows."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from rules.field.footprints import Free, squeeze
from rules.field.formation import Formation, offsets
from rules.field.placement import Placement, Room
from rules.field.squares import Square, between, distance, within
from rules.mechanics import deployment
from rules.mechanics.positions import OUTWARD, centre, formation_of, place_unit
from rules.systems.ex3.unit import Ex3Resolution, Ex3Unit

MOST_TRIED = 400  # squares for one unit, nearest first
LEEWAY = 4  # squares, beyond its own length, that a group may be moved to keep its ranks


def draw_up_within(resolution: Ex3Resolution, units: Sequence[Ex3Unit], others: Sequence[Square], limit: float) -> None:
    """The army moves as a body until it is `limit` from those squares, and its rear ranks then close up.

    Every unit stays in its side's zone. One that finds no room in range goes wherever in the zone it fits.
    """
    units = [unit for unit in units if not unit.attached]  # they go with their groups
    if not units:
        return
    side = resolution.battle.side(units[0].side)
    back = int(limit - distance([square for unit in units for square in unit.squares], others))
    dx, dy = (back * outward for outward in OUTWARD[side.edge])
    for unit in units:
        resolution.update(unit, squares=())
    room = deployment.room_left(resolution.battle)
    in_range, left_over = within(others, limit) & side.zone, []
    for unit in sorted(units, key=lambda unit: (-(unit.troops or 0), unit.id)):
        x, y = centre(unit)
        formation = formation_of(resolution.battle, unit)
        if place := _nearest(room, side.zone, in_range, formation, (x + dx, y + dy)):
            place_unit(resolution, unit, *place, forming=False)
            room.take(place[1])
        else:
            left_over.append(resolution.update(unit, at=None))
    deployment.deploy(resolution, left_over)


def move_near(resolution: Ex3Resolution, units: Sequence[Ex3Unit]) -> None:
    """Each goes to its `at`, or to the nearest place that has room for its ranks."""
    for unit in units:
        resolution.update(unit, squares=())
    room = deployment.room_left(resolution.battle)
    for unit in units:
        if unit.at and unit.group:
            formation = formation_of(resolution.battle, unit)
            if place := next(_in_ranks(formation, _around(formation, unit.at, unit.at), room.free), None):
                resolution.update(unit, at=place[0])
                room.take(place[1])
    # Those with no such place come last, so that they take nobody else's.
    deployment.deploy(
        resolution, sorted(map(resolution.now, units), key=lambda unit: unit.at not in room.held), nearby=True
    )


def _nearest(
    room: Room, zone: Collection[Square], in_range: set[Square], formation: Formation, wanted: Square
) -> Placement | None:
    """The nearest place with a square in range. It is squeezed only if its ranks fit nowhere nearby."""

    def free(square: Square) -> bool:
        return square in zone and room.free(square)

    in_range -= room.held
    if not in_range:
        return None
    squares = np.array(list(in_range))
    x, y = squares[np.lexsort((*squares.T, np.hypot(*(squares - wanted).T)))[0]].tolist()
    around = list(filter(free, _around(formation, (x, y), wanted)))[:MOST_TRIED]
    squeezed = ((at, squeeze(formation, at, free)) for at in around)
    for at, footprint in chain(_in_ranks(formation, around, free), squeezed):
        if len(footprint) == formation.count and not in_range.isdisjoint(footprint):
            return at, footprint
    return None


def _around(formation: Formation, square: Square, wanted: Square) -> list[Square]:
    """The squares near `square`, those nearest to `wanted` first."""
    near = within([square], max(formation.width, formation.height) + LEEWAY)
    return sorted(near, key=lambda each: (between(each, wanted), each))


def _in_ranks(formation: Formation, centres: Iterable[Square], free: Free) -> Iterator[Placement]:
    for x, y in centres:
        if all(free((x + dx, y + dy)) for dx, dy in offsets(formation)):
            yield (x, y), formation.at((x, y))
