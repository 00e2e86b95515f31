"""Connected regions of a grid, and distances across it. Arrays are indexed `[y, x]`."""

import numpy as np
from numpy.typing import NDArray

from rules.field.squares import Square


def label_regions(mask: NDArray[np.bool_]) -> NDArray[np.int32]:
    """The same number for set squares that join side by side, and 0 for those that are not set."""
    # Each run along a row gets a number. Runs that touch then take the lowest of their numbers.
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    runs = np.cumsum(starts, dtype=np.int32).reshape(mask.shape)
    touching = mask[:-1] & mask[1:] & (starts[:-1] | starts[1:])
    above, below = runs[:-1][touching], runs[1:][touching]
    labels = np.arange(runs[-1, -1] + 1, dtype=np.int32)
    while (apart := above != below).any():
        above, below = above[apart], below[apart]
        np.minimum.at(labels, np.maximum(above, below), np.minimum(above, below))
        while not np.array_equal(labels, lower := labels[labels]):
            labels = lower
        above, below = labels[above], labels[below]
    return labels.take(runs) * mask


def steps_from(mask: NDArray[np.bool_]) -> NDArray[np.int32]:
    """How many straight steps each square is from the nearest that is set."""
    steps = np.where(mask, np.int32(0), np.int32(sum(mask.shape)))
    for _ in range(4):
        along = np.arange(steps.shape[1], dtype=np.int32)
        steps = np.rot90(np.minimum.accumulate(steps - along, axis=1) + along)
    return steps


def squares_of(mask: NDArray[np.bool_]) -> list[Square]:
    """Those that are set, in reading order."""
    rows, columns = np.divmod(np.flatnonzero(mask), mask.shape[1])
    return list(zip(columns.tolist(), rows.tolist(), strict=True))
