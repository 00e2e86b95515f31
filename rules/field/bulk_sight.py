"""Sight between vast groups: thousands of lines are walked together, as `sight.line_is_clear` walks one."""

from collections.abc import Iterator, Sequence
from math import inf

import numpy as np
from numpy.typing import NDArray

from rules.field.field import Field
from rules.field.squares import Square

Numbers = NDArray[np.int32]

_BATCH = 20_000  # lines


def clear_lines(
    field: Field, ours: Sequence[Square], theirs: Sequence[Square]
) -> Iterator[list[tuple[Square, Square]]]:
    """The shortest clear lines of each batch, unless an earlier batch had shorter ones."""
    starts, ends = np.array(ours, np.int32), np.array(theirs, np.int32)
    nearest_first = np.argsort(abs(starts - ends.mean(axis=0)).sum(axis=1))
    least = inf
    for batch in np.array_split(nearest_first, min(len(ours), 1 + len(ours) * len(theirs) // _BATCH)):
        dx, dy = (abs(ends[:, axis] - starts[batch, axis, None]) for axis in (0, 1))
        halves = np.maximum(dx, dy) + dx + dy
        a, b = (halves <= least).nonzero()
        if len(clear := _clear(field, starts[batch[a]], ends[b])):
            least = (lengths := halves[a[clear], b[clear]]).min()
            yield [(ours[batch[a[line]]], theirs[b[line]]) for line in clear[lengths == least]]


def _clear(field: Field, starts: Numbers, ends: Numbers) -> NDArray[np.intp]:
    """The numbers of the lines that are clear. Each is dropped as soon as it is stopped or arrives."""
    tops, heights = field.tops.ravel(), field.elevations.ravel()
    here, goal = (points[:, 1] * field.width + points[:, 0] for points in (starts, ends))
    (columns, rows), (east, south) = abs(ends - starts).T, (np.sign(ends - starts) * (1, field.width)).T
    level, arrived = np.maximum(heights[here], heights[goal]), here == goal
    lines = np.array([np.arange(len(here)), here, goal, level, columns, rows, east, south, rows - columns, 0 * here])
    lines = lines.astype(np.int32).compress(~arrived, axis=1)
    while lines.size:
        number, here, goal, level, columns, rows, east, south, lead, touched = lines
        corner = np.flatnonzero(lead == 0)
        for side, step in ((1, east), (2, south)):
            touched[corner] |= side * (tops[here[corner] + step[corner]] > level[corner])
        across, down = lead <= 0, lead >= 0
        here += east * across + south * down
        lead += 2 * (rows * across - columns * down)
        arrived[number[(here == goal) & (touched < 3)]] = True
        lines = lines.compress((here != goal) & (touched < 3) & (tops[here] <= level), axis=1)
    return np.flatnonzero(arrived)
