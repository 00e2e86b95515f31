"""Searches outward from a goal. They are remembered, for turn after turn asks the same one."""

from bisect import bisect_left
from functools import lru_cache
from math import inf

from rules.field.bitboards import SMALL, Board
from rules.field.mover import StepCosts


def _unsearched(step_costs: StepCosts, goal: Board) -> list[list[Board]]:
    """A place for a search's rings so far."""
    return [[goal & step_costs.free]]


_small, _large = lru_cache(1024)(_unsearched), lru_cache(64)(_unsearched)


def rings_round(step_costs: StepCosts, goal: Board, start: Board, limit: float = inf) -> list[Board]:
    """The centres within 0 halves of the goal, then 1 and so on, until they hold the start. None past the `limit`."""
    search = (_small if step_costs.frame.area <= SMALL else _large)(step_costs, goal)
    if not (rings := search[0])[-1] & start:
        search[0] = rings = step_costs.extended_rings(rings, start, 2 * limit)
    halves = bisect_left(rings, 1, key=start.__and__)
    return rings[: halves + 1] if halves < len(rings) and halves <= 2 * limit else []
