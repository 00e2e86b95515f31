"""The battlefield as the rules see it: a terrain and a height for every square, and named zones."""

from collections.abc import Mapping

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rules.field.squares import Square
from rules.field.terrain import Terrain


class Zone(Struct, frozen=True):
    """A map object of class `deploy` (with its side) or `zone`."""

    kind: str
    name: str
    side: str
    squares: frozenset[Square]


class Field:
    """Never changed once made, so that every step of a battle can share it. Arrays are indexed `[y, x]`."""

    def __init__(
        self,
        palette: tuple[Terrain, ...],
        kinds: NDArray[np.uint8],
        heights: NDArray[np.int8] | None = None,
        zones: tuple[Zone, ...] = (),
    ) -> None:
        self.palette = palette
        self.kinds = kinds  # indexes into the palette
        self.heights = np.zeros(kinds.shape, np.int8) if heights is None else heights
        self.zones = zones
        self.height: int = kinds.shape[0]
        self.width: int = kinds.shape[1]

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def terrain(self, square: Square) -> Terrain:
        return self.palette[int(self.kinds[square[1], square[0]])]

    def elevation(self, square: Square) -> int:
        return int(self.heights[square[1], square[0]]) + self.terrain(square).elevation

    def changed(self, changes: Mapping[Square, Terrain]) -> "Field":
        """This field after walls have fallen and bridges burned."""
        palette = tuple(dict.fromkeys((*self.palette, *changes.values())))
        kinds = self.kinds.copy()
        for (x, y), terrain in changes.items():
            kinds[y, x] = palette.index(terrain)
        return Field(palette, kinds, self.heights, self.zones)
