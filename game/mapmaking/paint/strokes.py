"""The tiles that a brush, a line or a fill covers."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.tiles.canvas import TileCanvas, TileRange, slices_of
from game.tiles.joins import LINE
from game.tiles.masks import Mask
from game.tiles.tileset import GATES, PAINT, SHEETS, paint_mask
from rules.field.regions import label_regions
from rules.field.squares import Square

_LENGTH = 96  # tiles


class Brush(Struct, frozen=True):
    """It lays either a paint or a height."""

    paint: str = ""
    height: int = 0
    size: int = 1
    crosses: bool = False  # it leaves a bridge or a gate where it meets a road
    side: str = ""  # whose gates it paints; if nobody's, they go to whoever deploys behind them

    @property
    def thin(self) -> bool:
        """Whether it is always one tile wide."""
        return self.diagonal or self.paint in ("battlement", "tower", "stairs", *GATES)

    @property
    def diagonal(self) -> bool:
        """Roads, walls and earthworks may run from corner to corner."""
        return self.paint in SHEETS and SHEETS[self.paint].style is LINE

    @property
    def tip(self) -> Mask:
        size = 1 if self.thin else self.size
        away = np.arange(size) - (size - 1) / 2
        return np.asarray(np.hypot(away, away[:, None]) <= size / 2 - 0.1 * (size > 3))

    def corner(self, tile: Square) -> Square:
        """Of its tip, when it is over this tile."""
        back = (len(self.tip) - 1) // 2
        return tile[0] - back, tile[1] - back


class Stroke(Struct, frozen=True):
    box: TileRange
    covered: Mask


def line(canvas: TileCanvas, brush: Brush, start: Square, end: Square) -> Iterator[Stroke]:
    """In short lengths, so that a long diagonal does not cost the whole box that it spans."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    tiles = [start]
    for x, y in np.floor(np.linspace(start, end, steps + 1)[1:] + 0.5).astype(int).tolist():
        # Rivers, bridges and battlements must not be left touching only at a corner.
        if not brush.diagonal or (brush.paint == "road" and (_wet(canvas, tiles[-1]) or _wet(canvas, (x, y)))):
            tiles.append((x, tiles[-1][1]))
        tiles.append((x, y))
    tip, corners = brush.tip, np.add(tiles, brush.corner((0, 0)))
    for first in range(0, len(tiles), _LENGTH):
        places = corners[first : first + _LENGTH]
        least, most = places.min(axis=0), places.max(axis=0) + len(tip)
        mask = np.zeros((most - least)[::-1], bool)
        for x, y in (places - least).tolist():
            mask[y : y + len(tip), x : x + len(tip)] |= tip
        box = np.clip((least, most), 0, (canvas.width, canvas.height))
        if (covered := mask[slices_of((box - least).clip(0).ravel().tolist())]).any():
            yield Stroke(tuple(box.ravel().tolist()), covered)


def flood(start: Square, *alike: NDArray[np.integer]) -> Stroke:
    """The tiles that join this one side by side, and are the same as it in each of these arrays."""
    x, y = start
    regions = label_regions(np.all([values == values[y, x] for values in alike], axis=0))
    region = regions == regions[y, x]
    left, right = np.flatnonzero(region.any(axis=0))[[0, -1]].tolist()
    top, bottom = np.flatnonzero(region.any(axis=1))[[0, -1]].tolist()
    return Stroke((left, top, right + 1, bottom + 1), region[top : bottom + 1, left : right + 1])


def painted_over(brush: Brush, under: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """What a paint makes of these tiles. A road bridges water, wades a ford, and passes a battlement by a gate."""
    result = np.full_like(under, PAINT[brush.paint])
    if brush.paint == "road":
        result[(under == PAINT["water"]) | (under == PAINT["bridge"])] = PAINT["bridge"]
        result[under == PAINT["ford"]] = PAINT["ford"]
        result[paint_mask(("battlement", "gate"))[under]] = PAINT["gate"]
    elif brush.crosses and brush.paint == "battlement":
        result[paint_mask(("road", "gate"))[under]] = PAINT["gate"]
        result[under == PAINT["tower"]] = PAINT["tower"]
    elif brush.crosses and brush.paint == "water":
        result[(under == PAINT["road"]) | (under == PAINT["bridge"])] = PAINT["bridge"]
    elif brush.crosses and brush.diagonal:
        result[under == PAINT["road"]] = PAINT["road"]
    return result


def _wet(canvas: TileCanvas, tile: Square) -> bool:
    return canvas.paint_at(tile) in ("water", "bridge", "ford")
