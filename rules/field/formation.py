"""How much ground troops cover, and the rows that they stand in when nothing is in their way."""

from functools import lru_cache
from math import isqrt
from typing import Literal

from msgspec import Struct

from rules.field.squares import Footprint, Square

Spacing = Literal["tight", "normal", "open", "dispersed"]

FOOT: dict[Spacing, int] = {"tight": 500, "normal": 100, "open": 25, "dispersed": 4}
MOUNTED: dict[Spacing, int] = {"tight": 250, "normal": 50, "open": 12, "dispersed": 4}


def squares_for(troops: int, spacing: Spacing = "normal", mounted: bool = False) -> int:
    return max(1, -(-troops // (MOUNTED if mounted else FOOT)[spacing]))


def default_width(count: int) -> int:
    return isqrt(count - 1) + 1


class Formation(Struct, frozen=True, cache_hash=True):
    """Rows of `width` squares, filled left to right and top to bottom."""

    count: int = 1
    width: int = 1

    @staticmethod
    @lru_cache(256)
    def of(count: int, width: int | None = None) -> "Formation":
        return Formation(count, min(width or default_width(count), count))

    @property
    def height(self) -> int:
        return -(-self.count // self.width)

    @property
    def centre(self) -> Square:
        """The column and row of the square that says where the unit is."""
        return (self.width - 1) // 2, (self.height - 1) // 2

    def rotated(self) -> "Formation":
        return Formation(self.count, self.height)

    def at(self, centre: Square) -> Footprint:
        return (_remembered if self.count <= KEPT else _ranks)(self, centre)


ALONE = Formation()
KEPT = 32  # squares: the footprints of formations up to this size are cached


def _ranks(formation: Formation, centre: Square) -> Footprint:
    x, y = centre
    return tuple([(x + dx, y + dy) for dx, dy in offsets(formation)])


_remembered = lru_cache(4096)(_ranks)


@lru_cache(256)
def offsets(formation: Formation) -> Footprint:
    """Each square of the formation, counted from its centre."""
    (column, row), width = formation.centre, formation.width
    return tuple((place % width - column, place // width - row) for place in range(formation.count))
