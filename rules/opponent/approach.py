"""Ranks the squares that a unit can reach by the cost of the route that is left from each to its goal."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain, islice
from math import inf
from typing import Any, NamedTuple

from rules.field.bitboards import SMALL, Board, Frame, board_of, connected_to, fitting_centres, reframed
from rules.field.field import Field, per_field
from rules.field.formation import ALONE, Formation
from rules.field.mover import Footing, Mover, StepCosts
from rules.field.routes import route
from rules.field.squares import CONTACT, Footprint, Square, bounds, boxes, distance, gap, middle
from rules.field.travel import Access
from rules.mechanics.positions import holds_ground
from rules.opponent.objective import Objective, Squares, Surroundings
from rules.opponent.situation import Situation

Destinations = tuple[Surroundings, ...]
Levels = list[tuple[float, Board]]  # the cost still to pay from each of these centres, least first

DETOUR = 16
LONG_WAY = 5  # turns
BLOCK = 8  # squares across: all who are far from a goal share one search, toward the block that holds it
FAR = 12  # squares
WIDEST = 200 * 200  # for a farther goal it heads for a waypoint


class Search(NamedTuple):
    """All that decides the cost of the way to a goal, so that turn after turn can share the answer."""

    frame: Frame
    formation: Formation
    footing: Footing
    access: Access
    goals: Destinations | Board
    blocking: tuple[Footprint, ...] = ()
    skirts: Destinations = ()


def levels(situation: Situation, objective: Objective, step_costs: StepCosts, ends: Board) -> Levels:
    """Reachable squares grouped by the cost left to pay, least first. The last group holds the unit's own square."""
    field, mover, goals, start = situation.battle.field, situation.mover, objective.goals, situation.at
    frame, ours = step_costs.frame, boxes(situation.unit.squares)
    short, nearest = min([(gap(ours, boxes(squares)) - near, index) for index, (squares, near) in enumerate(goals)])
    if short <= situation.unit.move_left and (there := _goal_board(step_costs, mover.formation, goals) & ends):
        return [(0, there)] if there & frame.bit(start) else [(0, there), (max(short, 1), ends ^ there)]
    # A friend that moved last turn will have moved on, so it is no reason to go the long way round.
    settled = [each.squares for each in situation.neighbours if not each.last_step and holds_ground(each)]
    settled += [foe.squares for away, foe in situation.foes if away <= FAR and holds_ground(foe)]
    blocking = tuple(settled) if mover.blocking else ()
    search = Search(frame, mover.formation, mover.footing, mover.access, goals, (), objective.skirts)
    if (
        short > FAR
        and not objective.skirts
        and (far := _from_afar(situation, search, goals[nearest][0], blocking, ends))
    ):
        return far
    if frame.area < field.width * field.height:
        box = bounds(chain([start], *(squares for squares, _ in goals)))
        search = search._replace(frame=Frame.around(field, box, DETOUR + mover.formation.width))
    if search.frame.area <= WIDEST and (direct := _within(field, search, start)):
        return _round_the_crowd(situation, search, direct, blocking, frame, ends)
    if search.frame.area < field.width * field.height and (
        waypoint := _waypoint(field, start, middle(tuple(goals[0][0])), mover.access)
    ):
        around = Frame.around(field, bounds((start, waypoint)), DETOUR)
        if direct := _within(field, search._replace(frame=around, goals=(((waypoint,), 0),)), start):
            return _levels(direct, around, frame, ends)
    return _by_straight_line(situation, goals, frame, ends)


def _from_afar(
    situation: Situation, search: Search, goal: Squares, blocking: tuple[Footprint, ...], ends: Board
) -> Levels:
    """By the shared search. Obstacles count only on the next stretch of its way."""
    field, frame, start = situation.battle.field, search.frame, situation.at
    if field.width * field.height > WIDEST or not isinstance(goal, tuple):
        return []
    whole = Frame(0, 0, field.width, field.height, field.width + 1)
    block = _block(field, whole, search.access, goal[0])
    if not (direct := _within(field, Search(whole, ALONE, search.footing, search.access, block), start)):
        return []
    ahead = direct[max(len(direct) - 2 * BLOCK, 0)]
    if not (blocking := tuple(each for each in blocking if (direct[-1] ^ ahead) & whole.bit(each[0]))):
        return _levels(direct, whole, frame, ends)
    near = Frame.around(field, start + start, FAR)
    detour = search._replace(frame=near, goals=reframed(ahead, whole, near), blocking=blocking)
    careful = _within(field, detour, start, BLOCK + _long_way(situation))
    return _levels(careful, near, frame, ends) if careful else _levels(direct, whole, frame, ends)


def _round_the_crowd(
    situation: Situation,
    search: Search,
    direct: list[Board],
    blocking: tuple[Footprint, ...],
    frame: Frame,
    ends: Board,
) -> Levels:
    """Rather than march far round those who are in its way, it waits its turn or fights its way through."""
    limit = len(direct) / 2 + _long_way(situation)
    careful = blocking and _within(situation.battle.field, search._replace(blocking=blocking), situation.at, limit)
    return _levels(careful or direct, search.frame, frame, ends)


def _long_way(situation: Situation) -> float:
    return LONG_WAY * max(situation.unit.move_left, 2)


@per_field(2048)
def _block(field: Field, frame: Frame, access: Access, square: Square) -> Board:
    """The part of a square's block that is joined to it."""
    left, top = square[0] - square[0] % BLOCK, square[1] - square[1] % BLOCK
    row = (1 << min(BLOCK, field.width - left)) - 1 << left
    block = sum(row << y * frame.stride for y in range(top, top + BLOCK))
    passable, _, heights = access.ground(frame)
    level = next((each for each in heights if each & frame.bit(square)), passable)
    return connected_to(frame.bit(square), block & passable & level, frame.stride)


def _goal_board(step_costs: StepCosts, formation: Formation, goals: Destinations) -> Board:
    """Part of a squeezed formation is not really there, so then only its centre can be counted on."""
    frame, goal = step_costs.frame, 0
    whole = fitting_centres(step_costs.free, formation, frame.stride)
    for squares, near in goals:
        close = board_of(frame, squares, near)
        if formation.count > 1:
            close |= board_of(frame, squares, near, formation) & whole
        goal |= close & on_level_of(step_costs, squares) if near <= CONTACT and step_costs.levels else close
    return goal


def _within(field: Field, search: Search, start: Square, limit: float = inf) -> list[Board]:
    """The centres within 0 halves of the goal, then 1 and so on, until one holds the start. Empty past the `limit`."""
    known = (_small_searches if search.frame.area <= SMALL else _large_searches)(field, search)
    boards, here, most = known[0], search.frame.bit(start), 2 * limit
    if not boards or not (boards[-1] & here or known[1] >= most):
        step_costs = StepCosts(
            Mover(field, search.formation, search.blocking, (), search.footing, search.access), search.frame
        )
        goal = (
            search.goals if isinstance(search.goals, int) else _goal_board(step_costs, search.formation, search.goals)
        )
        avoid(step_costs, search.skirts, search.formation)
        boards, reached = [], 0
        for front in islice(step_costs.fronts_toward(goal), None if most == inf else int(most)):
            boards.append(reached := reached | front)
            if front & here:
                break
        known[:] = boards or [0], 0 if reached & here else most
    count = bisect_left(boards, 1, key=here.__and__)
    return boards[: count + 1] if count < min(len(boards), most) else []


# What each search has found so far, and the cost in halves as far as which it has looked in vain.
@per_field(512)
def _small_searches(field: Field, search: Search) -> list[Any]:
    return [[], 0]


@per_field(48)
def _large_searches(field: Field, search: Search) -> list[Any]:
    return [[], 0]


def _levels(boards: list[Board], searched: Frame, frame: Frame, ends: Board) -> Levels:
    found, left = [], reframed(ends, frame, searched)
    for halves in range(bisect_left(boards, 1, key=left.__and__), len(boards)):
        if level := boards[halves] & left:
            found.append((halves / 2, level if frame == searched else reframed(level, searched, frame)))
            left ^= level
    return found


def avoid(step_costs: StepCosts, skirts: Sequence[Surroundings], formation: Formation) -> None:
    """Makes that ground difficult, so that a route goes round it if the way is not twice as long."""
    for squares, near in skirts:
        step_costs.easy &= ~board_of(step_costs.frame, squares, near, formation)


def on_level_of(step_costs: StepCosts, squares: Squares) -> Board:
    """The centres from which those squares are not out of touch, up or down a battlement."""
    (ground, walk), theirs = step_costs.levels, board_of(step_costs.frame, squares)
    return (ground if theirs & ground else 0) | (walk if theirs & ~ground else 0)


@per_field(256)
def _waypoint(field: Field, start: Square, goal: Square, access: Access) -> Square | None:
    way = route(Mover(field, ALONE, access=access), start, goal)
    return way.path[: 2 * DETOUR][-1] if way else None


def _by_straight_line(situation: Situation, goals: Destinations, frame: Frame, ends: Board) -> Levels:
    def short_by(end: Square) -> float:
        ranks = situation.mover.formation.at(end)
        return max(0, min(distance(ranks, squares) - near for squares, near in goals))

    found: dict[float, Board] = {}
    now = short_by(situation.at)
    for end in frame.squares(ends):
        if (short := short_by(end)) <= now:
            found[short] = found.get(short, 0) | frame.bit(end)
    return sorted(found.items())
