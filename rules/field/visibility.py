"""Everything in sight of some squares at once, for fog. It agrees exactly with `sight.line_is_clear`.

Every direction from a lookout has a rank. Each obstacle darkens a run of ranks from its own depth outward.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.field.field import Field, per_field
from rules.field.squares import Square

FARTHEST = 128
_NEVER = 255  # deeper than any square within FARTHEST
_POST = 4  # squares a side: the lookouts within one are remembered together

Mask = NDArray[np.bool_]
Packed = tuple[int, int, NDArray[np.uint8]]  # a top row, a first byte, and marks at eight to the byte


class Compass(NamedTuple):
    """Tables for the squares round a lookout, which is in the middle of each."""

    distance: NDArray[np.float64]
    depth: NDArray[np.uint8]  # rises with every square along a line
    rank: NDArray[np.intp]
    doubling: NDArray[np.intp]  # a square's shadow is two runs of 2 ** doubling ranks, which overlap
    runs: NDArray[np.intp]  # where each begins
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
    spans = np.maximum((last - first) % len(angles), 1)
    doubling = np.log2(spans).astype(np.intp)
    runs = np.array([first, first + spans - 2**doubling]) % len(angles)
    distance = np.maximum(abs(x), abs(y)) + np.minimum(abs(x), abs(y)) / 2
    depth = np.minimum(abs(x) + abs(y), _NEVER).astype(np.uint8)
    return Compass(distance, depth, rank, doubling, runs, len(angles))


def seen_from(field: Field, lookouts: Iterable[Square], radius: float = FARTHEST) -> Mask:
    """`[y, x]` is true for each square that a lookout sees within `radius`, which is FARTHEST at most."""
    posts = defaultdict(list)
    for x, y in lookouts:
        posts[x // _POST, y // _POST].append((x, y))
    views = (_from_post(field, frozenset(post), min(radius, FARTHEST)) for post in posts.values())
    seen = _joined((0, 0, np.zeros((field.height, -(-field.width // 8)), np.uint8)), views)
    return np.unpackbits(seen[2], axis=1, count=field.width).view(np.bool_)


def _joined(whole: Packed, parts: Iterable[Packed]) -> Packed:
    for top, left, part in parts:
        y, x = top - whole[0], left - whole[1]
        whole[2][y : y + part.shape[0], x : x + part.shape[1]] |= part
    return whole


@per_field(4096)
def _from_post(field: Field, lookouts: frozenset[Square], radius: float) -> Packed:
    views = [_view(field, lookout, radius) for lookout in lookouts]
    top, left = min(y for y, _, _ in views), min(x for _, x, _ in views)
    bottom = max(y + part.shape[0] for y, _, part in views)
    right = max(x + part.shape[1] for _, x, part in views)
    return _joined((top, left, np.zeros((bottom - top, right - left), np.uint8)), views)


@per_field(1024)
def _view(field: Field, lookout: Square, radius: float) -> Packed:
    (x, y), reach = lookout, min(int(radius), max(field.width, field.height))
    left, top = max(x - reach, 0), max(y - reach, 0)
    right, bottom = min(x + reach + 1, field.width), min(y + reach + 1, field.height)
    window = slice(top, bottom), slice(left, right)
    around = slice(top - y + reach, bottom - y + reach), slice(left - x + reach, right - x + reach)
    compass, eye = _compass(reach), field.elevation(lookout)
    levels, tops = np.maximum(field.elevations[window], eye), field.tops[window]
    highest, near = tops.max(), compass.distance[around] <= radius
    seen = near & (levels >= highest)
    for level in range(eye, min(levels.max() + 1, highest)):
        if len(wanted := _within(near & (levels == level), around, reach)):
            obstacles = tops > level
            obstacles[y - top, x - left] = False
            lit = np.zeros(compass.rank.shape, np.bool_)
            lit.ravel()[wanted] = _lit(compass, _within(near & _outermost(obstacles), around, reach), wanted)
            seen |= lit[around]
    aligned = np.zeros((bottom - top, right - left // 8 * 8), np.bool_)
    aligned[:, left % 8 :] = seen
    return top, left // 8, np.packbits(aligned, axis=1)


def _within(marks: Mask, around: tuple[slice, slice], reach: int) -> NDArray[np.intp]:
    """Their places in the compass's tables."""
    whole = np.zeros((2 * reach + 1, 2 * reach + 1), np.bool_)
    whole[around] = marks
    return np.flatnonzero(whole)


def _outermost(obstacles: Mask) -> Mask:
    """An obstacle with others on all four sides casts no shadow of its own."""
    obstacles[1:-1, 1:-1] &= ~(obstacles[:-2, 1:-1] & obstacles[2:, 1:-1] & obstacles[1:-1, :-2] & obstacles[1:-1, 2:])
    return obstacles


def _lit(compass: Compass, obstacles: NDArray[np.intp], squares: NDArray[np.intp]) -> Mask:
    """Long runs of shadow are laid first, and halved until each is one rank: a sparse table, in reverse."""
    depths, doublings = compass.depth.take(obstacles), compass.doubling.take(obstacles)
    runs = compass.runs.reshape(2, -1).take(obstacles, axis=1)
    dark = np.full(compass.ranks, _NEVER, np.uint8)  # where it begins, between each rank and the next
    for doubling in range(doublings.max(initial=0), -1, -1):
        length, chosen = 2**doubling, np.flatnonzero(doublings == doubling)
        np.minimum(dark, np.concatenate((dark[-length:], dark[:-length])), out=dark)
        for starts in runs if len(chosen) else ():
            np.minimum.at(dark, starts.take(chosen), depths.take(chosen))
    rank = compass.rank.take(squares)
    return np.asarray(compass.depth.take(squares) <= np.maximum(dark.take(rank - 1), dark.take(rank)))
