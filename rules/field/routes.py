"""The cheapest ways from where a unit stands: `Reach` for a few rounds, `route` for any distance."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import accumulate, islice, pairwise
from math import inf

from msgspec import Struct

from rules.field.bitboards import Board
from rules.field.distance_field import cheapest_way
from rules.field.mover import Mover, StepCosts
from rules.field.squares import NEIGHBOURS, Square, between, bounds, nearest_to

DEAREST_STEP = 3
FLOODED = 128 * 128  # in a larger frame a search by arrays is quicker than moving whole boards


class Allowance(Struct, frozen=True):
    """What is left of this turn's Move, and the cost of the last step taken in it (0 before the first)."""

    left: float
    last_step: float = 0

    def allows(self, step: float) -> bool:
        """Whether a step of this cost can be taken. A unit with any Move can take its first."""
        return step <= self.left if self.last_step else self.left > 0

    def after(self, step: float) -> "Allowance":
        return Allowance(max(self.left - step, 0), step)

    @property
    def carry(self) -> float:
        """A remainder too small for another such step adds to the next turn. A dear first step owes nothing."""
        return self.left if 0 < self.left < self.last_step else 0

    def waiting_for(self, step: float, move: float) -> tuple[int, "Allowance"]:
        """How many turns pass before this step can be taken, and what is left after it. `move` is above 0."""
        turns, allowance = 0, self
        while not allowance.allows(step):
            turns, allowance = turns + 1, Allowance(move + allowance.carry)
        return turns, allowance.after(step)


class Route(Struct, frozen=True):
    """`path` begins where the unit stands, and `steps` has the cost of reaching each centre after that."""

    path: tuple[Square, ...]
    steps: tuple[float, ...] = ()

    @property
    def cost(self) -> float:
        return sum(self.steps)

    def first(self, steps: int) -> "Route":
        return Route(self.path[: steps + 1], self.steps[:steps])

    def affordable(self, allowance: Allowance) -> tuple["Route", Allowance]:
        """As much of it as can be walked this turn, and what is left then."""
        for taken, step in enumerate(self.steps):
            if not allowance.allows(step):
                return self.first(taken), allowance
            allowance = allowance.after(step)
        return self, allowance

    def step_rounds(self, allowance: Allowance, move: float) -> tuple[int, ...]:
        """The round in which each step is taken, this one being 1. `move` is above 0."""
        waits = []
        for step in self.steps:
            turns, allowance = allowance.waiting_for(step, move)
            waits.append(turns)
        return tuple(accumulate(waits, initial=1))[1:]


class Reach:
    """Every centre within a cost of the start. The work follows that cost, not the size of the map."""

    def __init__(self, step_costs: StepCosts, start: Square, cost: float) -> None:
        self.step_costs = step_costs
        self.start = start
        self.fronts = list(islice(step_costs.fronts(step_costs.frame.bit(start)), int(2 * max(cost, 0)) + 1))

    @staticmethod
    def of(mover: Mover, start: Square, cost: float) -> "Reach":
        return Reach(mover.step_costs(start + start, max(cost, 1)), start, cost)

    def costs(self) -> Iterator[tuple[Square, float]]:
        """Cheapest first."""
        for halves, front in enumerate(self.fronts):
            for square in self.step_costs.frame.squares(front):
                yield square, halves / 2


def ends_this_turn(step_costs: StepCosts, start: Square, allowance: Allowance) -> list[Board]:
    """The centres at which this turn's move can end, cheapest first, beginning with the start."""
    fronts = Reach(step_costs, start, allowance.left).fronts
    return [*fronts, step_costs.neighbours(fronts[0])] if allowance.left > 0 and not allowance.last_step else fronts


def rounds_to_reach(mover: Mover, start: Square, allowance: Allowance, move: float, rounds: int) -> dict[Square, int]:
    """The round in which each centre can be reached, this one being 1, as far as `rounds`."""
    if move <= 0:
        return {start: 1}
    reach = Reach.of(mover, start, max(allowance.left, DEAREST_STEP) + (rounds - 1) * max(move, DEAREST_STEP))
    step_costs, frame, costs = reach.step_costs, reach.step_costs.frame, _costs_in(reach.fronts)
    arrivals = {frame.place(start): (1, allowance)}
    for square, cost in islice(reach.costs(), 1, None):
        before, halves = step_costs.step_back(frame.place(square), int(2 * cost), costs)
        round_, left = arrivals[before]
        turns, left = left.waiting_for(cost - halves / 2, move)
        arrivals[frame.place(square)] = round_ + turns, left
    return {frame.square(index): round_ for index, (round_, _) in arrivals.items() if round_ <= rounds}


def route(mover: Mover, start: Square, goal: Square, quick: bool = False) -> Route | None:
    """The cheapest way, over any number of rounds. It looks near the straight line first.

    A `quick` search gives up rather than look over more ground than it can between two frames.
    """
    if start == goal:
        return Route((start,))
    if not mover.free(goal):
        return None
    field, margin, found = mover.field, 8.0, None
    while True:
        frame = mover.frame(bounds((start, goal)), margin)
        if frame.area <= FLOODED:
            found = route_to_any(mover.step_costs_in(frame), start, frame.bit(goal))
        elif quick:
            return found
        else:
            found = _searched(mover.step_costs_in(frame), start, goal)
        # A way that leaves the margin is longer than the straight line by more than the margin.
        whole = frame.area == field.width * field.height
        if whole or (found and found.cost <= between(start, goal) + margin):
            return found
        margin = found.cost - between(start, goal) if found else margin * 4


@lru_cache(maxsize=1)
def quick_route(mover: Mover, start: Square, goal: Square) -> Route | None:
    """Kept, for a drag asks twice: for why it is refused, and for the way to draw."""
    return route(mover, start, goal, quick=True)


def direct_route(step_costs: StepCosts, start: Square, goal: Square) -> Route | None:
    """Diagonally and then straight, if that is all easy going. A search would find the same, and take far longer."""
    frame, free = step_costs.frame, step_costs.free
    if step_costs.levels or not frame.bit(goal):
        return None
    easy, stride, index = step_costs.easy & free, frame.stride, frame.place(start)
    (x, y), (to_x, to_y), path, steps = start, goal, [start], list[float]()
    while x != to_x or y != to_y:
        dx, dy = (x < to_x) - (x > to_x), (y < to_y) - (y > to_y)
        x, y, index = x + dx, y + dy, index + dx + dy * stride
        if not easy >> index & 1 or (dx and dy and not (free >> index - dx | free >> index - dy * stride) & 1):
            return None
        path.append((x, y))
        steps.append(1.5 if dx and dy else 1.0)
    return Route(tuple(path), tuple(steps))


def route_to_any(step_costs: StepCosts, start: Square, goals: Board, most: float = inf) -> Route | None:
    """The cheapest way to any of these centres that stays within the frame, and costs at most so much."""
    fronts = []
    for halves, front in enumerate(step_costs.fronts(step_costs.frame.bit(start))):
        fronts.append(front)
        if front & goals:
            goal = nearest_to(start, step_costs.frame.squares(front & goals))
            return _traced(step_costs, goal, halves, _costs_in(fronts))
        if halves >= 2 * most:
            break
    return None


def route_down(step_costs: StepCosts, start: Square, rings: list[Board], heading: Square, cost: float) -> Route:
    """The first part of a cheapest way to the middle of the rings: all that costs so much, and one step more.

    Of equal ways it keeps nearest to the heading.
    """
    frame, halves, path, steps = step_costs.frame, len(rings) - 1, [start], list[float]()
    while halves and sum(steps) <= cost:
        (x, y), near = path[-1], step_costs.neighbours(frame.bit(path[-1]))
        for dx, dy in _turning_from(heading):
            if bit := frame.bit((x + dx, y + dy)) & near:
                step = (3 if dx and dy else 2) * (1 if bit & step_costs.easy else 2)
                if step <= halves and bit & rings[halves - step]:
                    break
        halves -= step
        path.append((x + dx, y + dy))
        steps.append(step / 2)
    return Route(tuple(path), tuple(steps))


@cache
def _turning_from(heading: Square) -> list[Square]:
    return sorted(NEIGHBOURS, key=partial(between, (2 * heading[0], 2 * heading[1])))


def _searched(step_costs: StepCosts, start: Square, goal: Square) -> Route | None:
    frame = step_costs.frame
    if not (way := cheapest_way(step_costs, frame.place(start), frame.place(goal))):
        return None
    indexes, costs = zip(*way, strict=True)
    return Route(tuple(map(frame.square, indexes)), tuple((after - before) / 2 for before, after in pairwise(costs)))


def _costs_in(fronts: list[Board]) -> Callable[[int, int], bool]:
    return lambda index, halves: fronts[halves] >> index & 1 == 1


def _traced(step_costs: StepCosts, goal: Square, halves: int, costs: Callable[[int, int], bool]) -> Route:
    index, path, steps = step_costs.frame.place(goal), [goal], []
    while halves:
        index, before = step_costs.step_back(index, halves, costs)
        path.append(step_costs.frame.square(index))
        steps.append((halves - before) / 2)
        halves = before
    return Route(tuple(reversed(path)), tuple(reversed(steps)))
