"""Which squares a mover can get between, and which works stand in the way where it cannot."""

import numpy as np
from msgspec.structs import replace

from rules.field.field import Field, per_field
from rules.field.formation import ALONE
from rules.field.mover import Mover
from rules.field.regions import label_regions, squares_of
from rules.field.routes import route
from rules.field.squares import STRAIGHT, Square
from rules.field.travel import Access, access_to
from rules.field.works import enclosure_at, enclosures

BARRIERS = ("battlement", "gate", "wall", "building")


class Areas:
    """One number for all the squares that connect, by any gate or way up that serves. 0 is impassable."""

    def __init__(self, field: Field, access: Access) -> None:
        passable = access.mask()
        for x, y in access.gates:
            passable[y, x] = True
        high = field.mask_of("battlement") & access.two_levels
        numbers = label_regions(passable & ~high)
        if access.two_levels:
            ways_up = field.mask_of("stairs")
            for x, y in access.ways_up:
                ways_up[y, x] = passable[y, x] and not high[y, x]
            walks = label_regions(high | ways_up) + numbers.max()
            joined = np.arange(walks.max() + 1, dtype=np.int32)
            for below, above in set(zip(numbers[ways_up].tolist(), walks[ways_up].tolist(), strict=True)):
                joined[joined == joined[above]] = joined[below]
            numbers = joined[np.where(high, walks, numbers)]
        self._numbers = numbers

    def at(self, square: Square) -> int:
        return self._numbers.item(square[1], square[0])


@per_field(8)
def areas(field: Field, access: Access) -> Areas:
    return Areas(field, access)


@per_field(1)
def _razed(field: Field) -> Field:
    """The field with every barrier fallen."""
    fallen = (replace(each, movement="difficult", work="") if each.work in BARRIERS else each for each in field.palette)
    return Field(tuple(fallen), field.kinds)


def joined_but_for_works(field: Field, start: Square, goal: Square) -> bool:
    razed = _razed(field)
    numbers = areas(razed, access_to(razed))
    return numbers.at(start) == numbers.at(goal) != 0


@per_field(256)
def first_barrier(field: Field, start: Square, goal: Square) -> Square | None:
    """The first work on the shortest way, were there none."""
    way = route(Mover(_razed(field), ALONE), start, goal, quick=True)
    return next((square for square in (way.path if way else ()) if field.terrain(square).work in BARRIERS), None)


@per_field(1)
def battlements(field: Field) -> frozenset[Square]:
    return frozenset(squares_of(field.mask_of("battlement")))


@per_field(8)
def wall_foot(field: Field, enclosure: int) -> frozenset[Square]:
    """The squares of that enclosure from which a ladder leads straight up to a battlement."""
    beside = ((x + dx, y + dy) for x, y in battlements(field) for dx, dy in STRAIGHT)
    return frozenset(square for square in beside if enclosure and enclosure_at(field, square) == enclosure)


@per_field(8)
def shore(field: Field, waters: int, land: int | None) -> frozenset[Square]:
    """The squares of one area of water that adjoin one enclosure of dry land, or any."""
    afloat = areas(field, access_to(field, "sail"))
    ground = enclosures(field) == land if land else enclosures(field) > 0
    dry = np.pad(ground & ~access_to(field, "sail").mask(), 1)
    beside = dry[:-2, 1:-1] | dry[2:, 1:-1] | dry[1:-1, :-2] | dry[1:-1, 2:]
    return frozenset(square for square in squares_of(beside) if afloat.at(square) == waters)
