"""Costs across a very large map: Dijkstra's search, a whole front of squares at a time."""

import numpy as np
from numpy.typing import NDArray

from rules.field.mover import StepCosts
from rules.field.regions import label_regions
from rules.field.squares import NEIGHBOURS

UNREACHED = 2**30


def halves_from(step_costs: StepCosts, start: int, goal: int) -> NDArray[np.int32] | None:
    """The cost in halves from one index of the frame to all that are no dearer than the goal.

    None if no way leads to the goal.
    """
    frame = step_costs.frame
    free = frame.unpack(step_costs.free | 1 << start)
    # A diagonal step needs a free square beside it, so straight steps alone say what connects.
    regions = label_regions(free.reshape(frame.height, frame.stride)).ravel()
    if regions[start] != regions[goal]:
        return None
    offsets = np.array([dx + dy * frame.stride for dx, dy in NEIGHBOURS])
    easy, levels = frame.unpack(step_costs.easy), map(frame.unpack, step_costs.levels)
    by_level = [_step_prices(free & level, easy, frame.stride) * level[:, None] for level in levels]
    prices = np.maximum(*by_level) if by_level else _step_prices(free, easy, frame.stride)
    halves = np.full(len(free), UNREACHED, np.int32)
    halves[start] = 0
    waiting = np.array([start])
    while len(waiting) and halves[goal] > (final := (costs := halves[waiting]).min() + 1):  # no step costs under 2
        settled = costs <= final
        front = waiting[settled]
        price = prices.take(front, axis=0)
        ends = front[:, None] + offsets * (price > 0)
        totals, known = costs[settled][:, None] + price, halves[ends]
        better = totals < known
        np.minimum.at(halves, ends[better], totals[better])
        found = np.sort(ends[known == UNREACHED])
        waiting = np.concatenate((waiting[~settled], found[:1], found[1:][found[1:] != found[:-1]]))
    return halves if halves[goal] < UNREACHED else None


def _step_prices(free: NDArray[np.bool_], easy: NDArray[np.bool_], stride: int) -> NDArray[np.uint8]:
    """For each index, the halves that a step to each neighbour costs, or 0 where there is no such step."""
    size, pad = len(free), stride + 1
    free, price = np.pad(free, pad), np.pad(np.where(easy, np.uint8(1), np.uint8(2)), pad)

    def beside(offset: int) -> slice:
        return slice(pad + offset, pad + offset + size)

    prices = np.empty((size, len(NEIGHBOURS)), np.uint8)
    for way, (dx, dy) in enumerate(NEIGHBOURS):
        there = beside(dx + dy * stride)
        allowed = free[there] & (free[beside(dx)] | free[beside(dy * stride)])
        prices[:, way] = price[there] * allowed * (3 if dx and dy else 2)
    return prices
