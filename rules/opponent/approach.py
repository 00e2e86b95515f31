"""Ranks the squares that a unit can reach by the cost of the route that is left from each to its goal."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from rules.field.bitboards import Board, Frame, board_of, board_of_all, connected_to, fitting_centres, reframed
from rules.field.field import Field, per_field
from rules.field.formation import ALONE, Formation
from rules.field.mover import Mover, StepCosts
from rules.field.routes import route
from rules.field.searches import rings_round
from rules.field.squares import CONTACT, Square, apart, bounds, distance, middle
from rules.field.travel import Access
from rules.mechanics.positions import holds_ground
from rules.model.battle import FEW
from rules.opponent.objective import Objective, Squares, Surroundings
from rules.opponent.situation import Situation

Destinations = Sequence[Surroundings]
Levels = list[tuple[float, Board]]  # the cost still to pay from each of these centres, least first

DETOUR = 16
LONG_WAY, LONG_WAY_IN_A_CROWD = 5, 2  # turns
BLOCK = 8  # squares across: all who are far from a goal share one search, toward the block that holds it
FAR = 12  # squares
WIDEST = 200 * 200  # for a farther goal it heads for a waypoint


def levels(situation: Situation, objective: Objective, step_costs: StepCosts, ends: Board, here: Board) -> Levels:
    """Reachable squares grouped by the cost left to pay, least first. The last group holds the unit's own square."""
    field, unit, goals, frame = situation.battle.field, situation.unit, objective.goals, step_costs.frame
    short, nearest = min([(apart(unit.squares, squares) - near, index) for index, (squares, near) in enumerate(goals)])
    if short <= unit.move_left and (there := _goal_board(step_costs, situation.mover.formation, goals) & ends):
        return [(0, there)] if there & here else [(0, there), (max(short, 1), ends ^ there)]
    if short > FAR and not objective.skirts and (found := _from_afar(situation, goals[nearest][0], frame, ends)):
        return found
    whole = frame.area == field.width * field.height
    found = _by_route(situation, objective, short, frame, frame, ends) if whole or short <= FAR else []
    if found or whole:
        return found or _by_straight_line(situation, goals, frame, ends)
    box = bounds(chain([situation.at], *(squares for squares, _ in goals)))
    wide = Frame.around(field, box, DETOUR + situation.mover.formation.width)
    found = _by_route(situation, objective, short, wide, frame, ends) if wide.area <= WIDEST else []
    if not found and (waypoint := _waypoint(field, situation.at, middle(tuple(goals[0][0])), situation.access)):
        wide = Frame.around(field, bounds((situation.at, waypoint)), DETOUR)
        found = _by_route(situation, replace(objective, goals=(((waypoint,), 0),)), 0, wide, frame, ends)
    return found or _by_straight_line(situation, goals, frame, ends)


def _by_route(
    situation: Situation, objective: Objective, short: float, wide: Frame, frame: Frame, ends: Board
) -> Levels:
    """Rather than march far round those who are in its way, it waits its turn or fights its way through.

    The goal is at least `short` away, and the search keeps to the `wide` frame.
    """
    mover, here, long_way = situation.mover, wide.bit(situation.at), _long_way(situation)

    def search(held: Board) -> tuple[StepCosts, Board]:
        step_costs = mover.step_costs_with(wide, held)
        goal = _goal_board(step_costs, mover.formation, objective.goals)
        return avoiding(step_costs, objective.skirts, mover.formation), goal

    round_them = search(_held(situation, wide))
    if not (rings := rings_round(*round_them, here, short + long_way)):
        if not (through := rings_round(*search(0), here)):
            return []
        rings = rings_round(*round_them, here, len(through) / 2 + long_way) or through
    return _levels(rings, wide, frame, ends)


def _from_afar(situation: Situation, goal: Squares, frame: Frame, ends: Board) -> Levels:
    """All who make for one block of the map share a search. Obstacles count only on the next stretch of the way."""
    field, mover, start = situation.battle.field, situation.mover, situation.at
    if field.width * field.height > WIDEST or not isinstance(goal, tuple):
        return []
    whole = Frame.of((0, 0, field.width - 1, field.height - 1))
    step_costs = Mover(field, ALONE, footing=mover.footing, access=mover.access).step_costs_with(whole)
    if not (rings := rings_round(step_costs, _block(field, whole, mover.access, goal[0]), whole.bit(start))):
        return []
    ahead = rings[max(len(rings) - 2 * BLOCK, 0)]
    if _held(situation, whole) & (rings[-1] ^ ahead):
        near = Frame.around(field, start + start, FAR)
        step_costs = mover.step_costs_with(near, _held(situation, near))
        limit = BLOCK + _long_way(situation)
        if detour := rings_round(step_costs, reframed(ahead, whole, near), near.bit(start), limit):
            return _levels(detour, near, frame, ends)
    return _levels(rings, whole, frame, ends)


def _held(situation: Situation, frame: Frame) -> Board:
    """The ground that hazards and other units bar. A friend that moved last turn will have moved on."""
    dangerous = situation.system.dangerous_squares(situation.battle)
    held = board_of(frame, dangerous) & ~frame.bit(situation.at) if dangerous else 0
    if not holds_ground(situation.unit) or situation.system.overlap:
        return held
    settled = [each for each in situation.neighbours if not each.last_step]
    settled += [foe for away, foe in situation.foes if away <= FAR]
    return held | board_of_all(frame, [each.squares for each in settled if holds_ground(each)])


def _long_way(situation: Situation) -> float:
    turns = LONG_WAY if len(situation.battle.units) <= FEW else LONG_WAY_IN_A_CROWD
    return turns * max(situation.unit.move_left, 2)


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


def _levels(rings: list[Board], searched: Frame, frame: Frame, ends: Board) -> Levels:
    found, left = [], reframed(ends, frame, searched)
    for halves in range(bisect_left(rings, 1, key=left.__and__), len(rings)):
        if level := rings[halves] & left:
            found.append((halves / 2, level if frame == searched else reframed(level, searched, frame)))
            left ^= level
    return found


def avoiding(step_costs: StepCosts, skirts: Destinations, formation: Formation) -> StepCosts:
    """With that ground difficult, so that a route goes round it if the way is not twice as long."""
    for squares, near in skirts:
        step_costs = replace(step_costs, easy=step_costs.easy & ~board_of(step_costs.frame, squares, near, formation))
    return step_costs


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
