"""The whole field divided into zones, for rules that count distance in them.

    zones = zoning(field, 6)
    zones.name(zones.at((3, 4))), zones.around(zones.at((3, 4)), 1)

The map's objects of class `zone` come first, the topmost winning. The ground they leave is cut into blocks.
Everyone can see the borders, so a zone kept secret from the players makes none.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rules.field.field import Field, per_field
from rules.field.squares import Bounds, Square, bounds


class Zoning:
    """Zones are numbered: first the blocks, in reading order, and then those of the map."""

    def __init__(self, field: Field, block: int) -> None:
        self.block = block
        self._drawn = [zone for zone in field.zones if zone.kind == "zone" and zone.squares and not zone.secret]
        self._xs, self._ys = _cuts(field.width, block), _cuts(field.height, block)
        self._columns = len(self._xs) - 1
        self._blocks = self._columns * (len(self._ys) - 1)
        columns = np.repeat(np.arange(self._columns, dtype=np.int32), np.diff(self._xs))
        rows = np.repeat(np.arange(len(self._ys) - 1, dtype=np.int32), np.diff(self._ys))
        self.numbers: NDArray[np.int32] = rows[:, None] * np.int32(self._columns) + columns  # [y, x]
        for number, zone in enumerate(self._drawn, self._blocks):
            xs, ys = zip(*zone.squares, strict=True)
            self.numbers[ys, xs] = number
        self.box = lru_cache(4096)(self._box)
        self.around = lru_cache(4096)(self._around)
        self.ground = lru_cache(256)(self._ground)
        self.span = lru_cache(4096)(self._span)
        self.corner = lru_cache(4096)(self._corner)

    def at(self, square: Square) -> int:
        return self.numbers.item(square[1], square[0])

    def name(self, zone: int) -> str:
        if zone >= self._blocks:
            return self._drawn[zone - self._blocks].name or f"Zone {zone - self._blocks + 1}"
        row, column = divmod(zone, self._columns)
        return block_name(column, row)

    def names(self) -> list[str]:
        return [self.name(zone) for zone in np.unique(self.numbers).tolist()]

    def apart(self, here: int, there: int, most: int) -> int | None:
        """How many borders lie between two zones, or None if more than `most`."""
        for borders in range(most + 1):
            if there in self.around(here, borders):
                return borders
        return None

    def _box(self, zone: int) -> Bounds:
        if zone >= self._blocks:
            return bounds(self._drawn[zone - self._blocks].squares)
        row, column = divmod(zone, self._columns)
        return self._xs[column], self._ys[row], self._xs[column + 1] - 1, self._ys[row + 1] - 1

    def _around(self, zone: int, borders: int) -> frozenset[int]:
        """The zone, and all within so many borders of it. Zones that touch at a corner are adjacent."""
        if borders == 0:
            return frozenset([zone])
        if borders > 1:
            return frozenset().union(*(self.around(near, 1) for near in self.around(zone, borders - 1)))
        left, top, right, bottom = self.box(zone)
        window = self.numbers[max(0, top - 1) : bottom + 2, max(0, left - 1) : right + 2]
        inside = np.pad(window == zone, 1)
        inside = inside[:-2] | inside[1:-1] | inside[2:]
        return frozenset(window[inside[:, :-2] | inside[:, 1:-1] | inside[:, 2:]].tolist())

    def _ground(self, zone: int, borders: int = 0) -> frozenset[Square]:
        """The squares of the zones that are `around` it."""
        if borders:
            return frozenset().union(*(self.ground(near) for near in self.around(zone, borders)))
        left, top, right, bottom = self.box(zone)
        ys, xs = np.nonzero(self.numbers[top : bottom + 1, left : right + 1] == zone)
        return frozenset(zip((xs + left).tolist(), (ys + top).tolist(), strict=True))

    def _span(self, zone: int, borders: int) -> int:
        """The width plus the height of that ground: enough squares to go anywhere in it."""
        lefts, tops, rights, bottoms = zip(*map(self.box, self.around(zone, borders)), strict=True)
        return int(max(rights) - min(lefts) + max(bottoms) - min(tops) + 2)

    def _corner(self, zone: int) -> Square:
        """Its square that is nearest the top left."""
        return min(self.ground(zone), key=lambda square: (square[0] + square[1], square[1]))


def block_name(column: int, row: int) -> str:
    """As on a street map: C2 is in the third column and the second row."""
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{row + 1}"


def _cuts(length: int, block: int) -> list[int]:
    """Where blocks begin and end, so that none is left a sliver."""
    count = max(1, round(length / block))
    return [length * each // count for each in range(count + 1)]


@per_field(2)
def zoning(field: Field, block: int) -> Zoning:
    return Zoning(field, block)
