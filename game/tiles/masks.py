"""Areas of a map, as sets of squares or as arrays of true and false that are indexed `[y, x]`."""

from collections.abc import Collection, Iterator
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from rules.field.squares import Square

Mask = NDArray[np.bool_]


def count_around(mask: Mask, beyond: Literal["edge", "constant"] = "edge") -> NDArray[np.uint8]:
    """How many of the nine squares in and around each are set. `beyond` the map is as `np.pad` has it."""
    padded = np.pad(mask, 1, beyond).astype(np.uint8)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    counts: NDArray[np.uint8] = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
    return counts


def grown(mask: Mask) -> Mask:
    return count_around(mask) > 0


def smoothed(mask: Mask) -> Mask:
    return count_around(mask) > 4


def rim(mask: Mask) -> Mask:
    """The outermost squares of an area, as a thin line."""
    padded = np.pad(mask, 1, "edge")
    return mask & ~(padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:])


def edges_of(squares: Collection[Square]) -> Iterator[tuple[int, int, int, int]]:
    """The sides of squares that have the area on one hand only, each by its two ends."""
    for x, y in squares:
        for far in (0, 1):
            if (x, y + 2 * far - 1) not in squares:
                yield x, y + far, x + 1, y + far
            if (x + 2 * far - 1, y) not in squares:
                yield x + far, y, x + far, y + 1
