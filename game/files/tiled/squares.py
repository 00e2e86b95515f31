"""Gathers marks made tile by tile, and others made square by square, into one value for each square."""

from functools import cached_property
from math import ceil

import numpy as np
from numpy.typing import NDArray

from game.files.tiled.cells import row_slices
from game.files.tiled.shapes import ShapeMask

UNMARKED = 255
Values = NDArray[np.uint8]


def squares_across(tiles: int, tile_size: float) -> int:
    """`tile_size` is in squares. A sliver left by rounding makes no square."""
    return max(1, ceil(tiles * tile_size - 0.01))


class SquareGrid:
    """One value for each square, built from marks on tiles and on squares. Later marks cover earlier ones."""

    def __init__(self, columns: int, rows: int, tile_size: float) -> None:
        self._tile_size = tile_size
        self._shape = rows, columns
        self._shaped = False

    @cached_property
    def _tiles(self) -> Values:
        return np.full(self._shape, UNMARKED, np.uint8)

    @cached_property
    def _squares(self) -> Values:
        shape = [squares_across(tiles, self._tile_size) for tiles in self._shape]
        return self._tiles if self._tile_size == 1 else np.full(shape, UNMARKED, np.uint8)

    def mark_tiles(self, values: Values, left: int, top: int) -> None:
        rows, columns = self._tiles.shape
        values = values[max(-top, 0) : max(rows - top, 0), max(-left, 0) : max(columns - left, 0)]
        window = np.s_[max(top, 0) : max(top, 0) + len(values), max(left, 0) : max(left, 0) + values.shape[1]]
        under = self._tiles[window]
        for band in row_slices(values):  # arithmetic is many times faster than a ragged masked copy
            under[band] += (values[band] - under[band]) * (values[band] != UNMARKED)
        if self._shaped and self._tile_size != 1:
            cover = np.zeros_like(self._tiles)
            cover[window] = values != UNMARKED
            self._squares[self._most_of(cover) == 1] = UNMARKED

    def mark_squares(self, region: ShapeMask, value: int) -> None:
        window, inside = region
        self._squares[window][inside] = value
        self._shaped = True

    def finish(self, unmarked: int) -> Values:
        tiles = self._tiles
        for band in row_slices(tiles):
            tiles[band] += (tiles[band] == UNMARKED) * np.uint8((unmarked - UNMARKED) % 256)
        if self._tile_size == 1:
            return tiles
        return np.where(self._squares == UNMARKED, self._most_of(tiles), self._squares)

    def _most_of(self, tiles: Values) -> Values:
        """The value that covers most of each square. A tie goes to the higher, so to a mark over none."""
        best, most = np.zeros_like(self._squares), np.zeros(self._squares.shape)
        for value in np.flatnonzero(np.bincount(tiles.ravel())):
            area = self._summed(self._summed(tiles == value, best.shape[0]).T, best.shape[1]).T
            wins = (area > 0) & (area >= most * 0.9999)
            best[wins], most[wins] = value, area[wins]
        return best

    def _summed(self, amounts: NDArray[np.generic], squares: int) -> NDArray[np.float32]:
        """Rows of tiles added up into rows of squares, each counting for as much of it as is inside."""
        edges = np.arange(squares + 1) / self._tile_size
        first = edges[:-1].astype(int)
        total = np.zeros((squares, amounts.shape[1]), np.float32)
        for step in range(min(ceil(1 / self._tile_size) + 1, len(amounts))):
            rows = first + step
            overlap = np.minimum(rows + 1, edges[1:]) - np.maximum(rows, edges[:-1])
            inside = overlap.clip(0) * (rows < len(amounts))
            if inside.any():
                total += inside.astype(np.float32)[:, None] * amounts.take(rows, axis=0, mode="clip")
        return total
