"""Costs across a very large map. scipy is slow to import, so only a long route imports this module."""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import label
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from rules.field.going import Going
from rules.field.squares import NEIGHBOURS


def halves_from(going: Going, start: int, goal: int) -> NDArray[np.float64] | None:
    """The cost in halves from one index of the frame to every other, or None if no way leads to the goal."""
    frame = going.frame
    free, easy = frame.unpack(going.free | 1 << start), frame.unpack(going.easy)
    # A diagonal step needs a free square beside it, so straight steps alone say what connects.
    regions = label(free.reshape(frame.height, frame.stride))[0].ravel()
    if regions[start] != regions[goal]:
        return None
    size, pad = len(free), frame.stride + 1
    free, price = np.pad(free, pad), np.pad(np.where(easy, np.uint8(1), np.uint8(2)), pad)

    def beside(offset: int) -> slice:
        return slice(pad + offset, pad + offset + size)

    costs = np.empty((size, len(NEIGHBOURS)), np.uint8)
    for way, (dx, dy) in enumerate(NEIGHBOURS):
        there = beside(dx + dy * frame.stride)
        allowed = free[beside(0)] & free[there] & (free[beside(dx)] | free[beside(dy * frame.stride)])
        costs[:, way] = price[there] * allowed * (3 if dx and dy else 2)
    steps = costs > 0
    offsets = np.array([dx + dy * frame.stride for dx, dy in NEIGHBOURS], np.int32)
    ends = (np.arange(size, dtype=np.int32)[:, None] + offsets)[steps]
    starts = np.zeros(size + 1, np.int32)
    np.cumsum(np.bitwise_count(steps.view(np.uint64)), out=starts[1:])
    graph = csr_array((costs[steps].astype(np.float64), ends, starts), shape=(size, size))
    halves: NDArray[np.float64] = dijkstra(graph, indices=start)
    return halves
