"""Everything in sight of some squares at once, for fog. It agrees exactly with `sight.line_is_clear`.

Every direction from a lookout has a rank. Each obstacle darkens a run of ranks from its own depth outward.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.field.field import Field, per_field
from rules.field.squares import Square

FARTHEST = 128

Marks = NDArray[np.bool_]


class Compass(NamedTuple):
    """Tables for the squares round a lookout, which is in the middle of each."""

    distance: NDArray[np.float64]
    depth: NDArray[np.int16]  # rises with every square along a line
    rank: NDArray[np.intp]
    first: NDArray[np.intp]  # the ranks of the corners between which a square casts its shadow
    last: NDArray[np.intp]
    ranks: int


@lru_cache(4)
def _compass(radius: int) -> Compass:
    y, x = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    shifts = (0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)
    east, south = np.array([2 * x + dx for dx, _ in shifts]), np.array([2 * y + dy for _, dy in shifts])
    # One exact division stands for the angle, so that equal directions get equal ranks.
    span = np.maximum(abs(east) + abs(south), 1)
    turn = np.where(south >= 0, span - east, 3 * span + east) / span
    angles, ranks = np.unique(turn, return_inverse=True)
    rank, *corners = ranks.reshape(turn.shape)
    first, last = np.min(corners, axis=0), np.max(corners, axis=0)
    astride = (y == 0) & (x > 0)  # these shadows run past the last rank and on from the first
    first[astride], last[astride] = corners[0][astride], corners[1][astride]
    distance = np.maximum(abs(x), abs(y)) + np.minimum(abs(x), abs(y)) / 2
    return Compass(distance, (abs(x) + abs(y)).astype(np.int16), rank, first, last, len(angles))


def seen_from(field: Field, lookouts: Iterable[Square], radius: float = FARTHEST) -> Marks:
    """`[y, x]` is true for each square that a lookout sees within `radius`, which is FARTHEST at most."""
    seen = np.zeros(field.kinds.shape, np.bool_)
    for lookout in lookouts:
        window, packed, width = _view(field, lookout, min(radius, FARTHEST))
        seen[window] |= np.unpackbits(packed, axis=1, count=width).view(np.bool_)
    return seen


@per_field(2048)
def _view(field: Field, lookout: Square, radius: float) -> tuple[tuple[slice, slice], NDArray[np.uint8], int]:
    (x, y), reach = lookout, min(int(radius), max(field.width, field.height))
    left, top = max(x - reach, 0), max(y - reach, 0)
    right, bottom = min(x + reach + 1, field.width), min(y + reach + 1, field.height)
    window = slice(top, bottom), slice(left, right)
    around = slice(top - y + reach, bottom - y + reach), slice(left - x + reach, right - x + reach)
    compass = _compass(reach)
    levels, tops = np.maximum(field.elevations[window], field.elevation(lookout)), field.tops[window]
    seen = levels >= tops.max()
    for level in range(levels.min(), min(levels.max() + 1, tops.max())):
        if (at_level := levels == level).any():
            obstacles = tops > level
            obstacles[y - top, x - left] = False
            seen |= at_level & _lit(compass, around, obstacles)
    return window, np.packbits(seen & (compass.distance[around] <= radius), axis=1), right - left


def _lit(compass: Compass, around: tuple[slice, slice], obstacles: Marks) -> Marks:
    depth = compass.depth[around]
    # An obstacle with others on all four sides casts no shadow of its own.
    obstacles[1:-1, 1:-1] &= ~(
        obstacles[:-2, 1:-1] & obstacles[2:, 1:-1] & obstacles[1:-1, :-2] & obstacles[1:-1, 2:]
    )
    shadows = np.array([table[obstacles] for table in (depth, compass.first[around], compass.last[around])])
    dark = np.full(
        compass.ranks, 2 * FARTHEST, np.int16
    )  # where the dark begins between each rank and the next
    for begins, first, last in shadows.T[np.argsort(-shadows[0])].tolist():
        if first < last:
            dark[first:last] = begins
        else:
            dark[first:] = dark[:last] = begins
    rank = compass.rank[around]
    return depth <= np.maximum(dark[rank - 1], dark[rank])
