"""Where a stratagem puts an army. It keeps the order of battle that it had, as far as the ground allows."""

from collections.abc import Collection, Sequence

import numpy as np

from rules import deployment
from rules.field.footprints import squeeze
from rules.field.formation import Formation
from rules.field.placing import Place, Room
from rules.field.squares import Square, between, distance, within
from rules.standing import OUTWARD, centre, formation_of, holds_ground, stand
from rules.systems.ex3.unit import Draft, Fighter

MOST_TRIED = 400  # squares for one unit, nearest first


def draw_up_within(r: Draft, units: Sequence[Fighter], others: Sequence[Square], limit: float) -> None:
    """The army moves as a body until it is `limit` from those squares, and its rear ranks then close up.

    Every unit stays in its side's zone. One that finds no room in range goes wherever in the zone it fits.
    """
    units = [unit for unit in units if not unit.attached]  # they go with their groups
    if not units:
        return
    side = r.battle.side(units[0].side)
    back = int(limit - distance([square for unit in units for square in unit.squares], others))
    dx, dy = (back * outward for outward in OUTWARD[side.edge])
    for unit in units:
        r.update(unit, squares=())
    room = Room(r.battle.field, (unit.squares for unit in r.units.values() if holds_ground(unit)))
    in_range, left_over = within(others, limit) & side.zone, []
    for unit in sorted(units, key=lambda unit: (-(unit.troops or 0), unit.id)):
        x, y = centre(unit)
        formation = formation_of(r.battle, unit)
        if place := _nearest(room, side.zone, in_range, formation, (x + dx, y + dy)):
            stand(r, unit, *place, forming=False)
            room.take(place[1])
        else:
            left_over.append(r.update(unit, at=None))
    deployment.deploy(r, left_over)


def _nearest(
    room: Room, zone: Collection[Square], in_range: set[Square], formation: Formation, wanted: Square
) -> Place | None:
    """The nearest place with a square in range, squeezed if need be."""

    def free(square: Square) -> bool:
        return square in zone and room.free(square)

    in_range -= room.held
    if not in_range:
        return None
    squares = np.array(list(in_range))
    x, y = squares[np.lexsort((*squares.T, np.hypot(*(squares - wanted).T)))[0]].tolist()
    around = sorted(
        filter(free, within([(x, y)], max(formation.width, formation.height) + 4)),
        key=lambda square: (between(square, wanted), square),
    )
    for at in around[:MOST_TRIED]:
        footprint = squeeze(formation, at, free)
        if len(footprint) == formation.count and not in_range.isdisjoint(footprint):
            return at, footprint
    return None
