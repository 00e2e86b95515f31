"""Areas of a map, as arrays of true and false that are indexed `[y, x]`."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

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
