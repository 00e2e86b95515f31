"""Searches outward from a goal. They are remembered, for turn after turn asks the same one."""

from bisect import bisect_left
from functools import lru_cache
from itertools import islice
from math import inf

from rules.field.bitboards import SMALL, Board
from rules.field.mover import StepCosts


def _unsearched(step_costs: StepCosts, goal: Board) -> list[tuple[list[Board], float]]:
    """A place for a search's rings so far, and the cost in halves as far as which it has looked in vain."""
    return [([0], 0)]


_small, _large = lru_cache(1024)(_unsearched), lru_cache(48)(_unsearched)


def rings_round(step_costs: StepCosts, goal: Board, start: Board, limit: float = inf) -> list[Board]:
    """The centres within 0 halves of the goal, then 1 and so on, until they hold the start. None past the `limit`."""
    search = (_small if step_costs.frame.area <= SMALL else _large)(step_costs, goal)
    (rings, complete), most = search[0], 2 * limit
    if not rings[-1] & start and complete < most:
        rings, reached = [], 0
        for front in islice(step_costs.fronts_toward(goal), None if most == inf else int(most) + 1):
            rings.append(reached := reached | front)
            if front & start:
                break
        search[0] = rings or [0], 0 if reached & start else most
    halves = bisect_left(rings, 1, key=start.__and__)
    return rings[: halves + 1] if halves < len(rings) and halves <= most else []
