"""The cheapest way across a very large map, by Dijkstra's search. Costs are in halves."""

from heapq import heappop, heappush

import numpy as np
from numpy.typing import NDArray

from rules.field.mover import StepCosts
from rules.field.regions import label_regions

Indexes = NDArray[np.int64]

UNREACHED = 2**30
_NARROW = 8  # squares waiting: in so small a front, it is quicker to take one at a time
_WAYS = (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (-1, 1), (1, -1)  # as `StepCosts.step_back` prefers them


def cheapest_way(step_costs: StepCosts, start: int, goal: int) -> list[tuple[int, int]] | None:
    """Each index of the frame from the start to the goal, with the cost of getting there. None if there is no way."""
    frame = step_costs.frame
    free = frame.unpack(step_costs.free | 1 << start)
    # A diagonal step needs a free square beside it, so straight steps alone say what connects.
    regions = label_regions(free.reshape(frame.height, frame.stride)).ravel()
    if regions[start] != regions[goal]:
        return None
    offsets = np.array([dx + dy * frame.stride for dx, dy in _WAYS])
    easy, levels = frame.unpack(step_costs.easy), map(frame.unpack, step_costs.levels)
    by_level = [_step_prices(free & level, easy, frame.stride) * level[:, None] for level in levels]
    prices = np.maximum(*by_level) if by_level else _step_prices(free, easy, frame.stride)
    search, waiting = _Search(prices, offsets, start, goal), np.array([start])
    while len(waiting):
        waiting = search.settle_squares(waiting) if len(waiting) <= _NARROW else search.settle_front(waiting)
    return search.traced() if search.halves[goal] < UNREACHED else None


class _Search:
    """Each `settle` takes the squares that are waiting, and gives those that then are: none once it is over."""

    def __init__(self, prices: NDArray[np.uint8], offsets: Indexes, start: int, goal: int) -> None:
        self.prices, self.offsets, self.start, self.goal = prices, offsets, start, goal
        self.halves = np.full(len(prices), UNREACHED, np.int32)
        self.halves[start] = 0

    def settle_front(self, waiting: Indexes) -> Indexes:
        halves, costs = self.halves, self.halves[waiting]
        final = costs.min() + 1  # no step costs under 2
        if halves[self.goal] <= final:
            return waiting[:0]
        settled = costs <= final
        front = waiting[settled]
        price = self.prices.take(front, axis=0)
        ends = front[:, None] + self.offsets * (price > 0)
        totals, known = costs[settled][:, None] + price, halves[ends]
        better = totals < known
        np.minimum.at(halves, ends[better], totals[better])
        found = np.sort(ends[known == UNREACHED])
        return np.concatenate((waiting[~settled], found[:1], found[1:][found[1:] != found[:-1]]))

    def settle_squares(self, waiting: Indexes) -> Indexes:
        halves, prices, offsets = self.halves.data, self.prices.ravel().data, self.offsets.tolist()
        heap = sorted((halves[index], index) for index in waiting.tolist())
        while heap and len(heap) <= 2 * _NARROW:
            cost, index = heappop(heap)
            if index == self.goal:
                return waiting[:0]
            for offset, price in zip(offsets, prices[8 * index : 8 * index + 8], strict=True):
                if price and cost + price < halves[end := index + offset]:
                    halves[end] = cost + price
                    heappush(heap, (cost + price, end))
        return np.array([index for cost, index in heap if cost == halves[index]], np.int64)

    def traced(self) -> list[tuple[int, int]]:
        halves, prices, ways = self.halves.data, self.prices.ravel().data, list(enumerate(self.offsets.tolist()))
        index, way_back = self.goal, []
        while index != self.start:
            way_back.append((index, cost := halves[index]))
            # A neighbour of the start is always one step away.
            for way, offset in sorted(ways, key=lambda each: each[1] != index - self.start) if cost <= 6 else ways:
                before = index - offset
                if 0 <= before < len(halves) and 0 < prices[8 * before + way] == cost - halves[before]:
                    break
            index = before
        return [(index, 0), *reversed(way_back)]


def _step_prices(free: NDArray[np.bool_], easy: NDArray[np.bool_], stride: int) -> NDArray[np.uint8]:
    """For each index, the halves that a step to each neighbour costs, or 0 where there is no such step."""
    size, pad = len(free), stride + 1
    free, price = np.pad(free, pad), np.pad(np.where(easy, np.uint8(1), np.uint8(2)), pad)

    def beside(offset: int) -> slice:
        return slice(pad + offset, pad + offset + size)

    prices = np.empty((size, len(_WAYS)), np.uint8)
    for way, (dx, dy) in enumerate(_WAYS):
        there = beside(dx + dy * stride)
        allowed = free[there] & (free[beside(dx)] | free[beside(dy * stride)])
        prices[:, way] = price[there] * allowed * (3 if dx and dy else 2)
    return prices
