"""Ranks the squares that a unit can reach by the cost of the route that is left from each to its goal."""

from collections.abc import Sequence
from itertools import chain

from rules.field.bitboards import Board, Frame, board_of, fitting_centres
from rules.field.field import Field, per_field
from rules.field.formation import ALONE, Formation
from rules.field.mover import FEW, Mover, StepCosts
from rules.field.routes import route
from rules.field.squares import CONTACT, Square, bounds, distance, middle
from rules.field.travel import Access
from rules.mechanics.positions import holds_ground
from rules.opponent.objective import Objective, Squares, Surroundings
from rules.opponent.situation import Situation

Destinations = Sequence[Surroundings]
Levels = list[tuple[float, Board]]  # the cost still to pay from each of these centres, least first

DETOUR = 16
LONG_WAY = 5  # turns
WIDEST = 200 * 200  # for a farther goal it heads for a waypoint


def levels(situation: Situation, objective: Objective, frame: Frame, ends: Board) -> Levels:
    """Reachable squares grouped by the cost left to pay, least first. The last group holds the unit's own square."""
    field, mover, goals = situation.battle.field, situation.mover, objective.goals
    # A friend that moved last turn will have moved on, so it is no reason to go the long way round.
    marching = {friend.squares for friend in situation.neighbours if friend.last_step and holds_ground(friend)}
    near = mover.blocking
    if len(near) > FEW:
        near = [
            each.squares for each in (*situation.neighbours, *(foe for _, foe in situation.foes)) if holds_ground(each)
        ]
    settled = [squares for squares in near if squares not in marching]
    planner, found = Mover(field, mover.formation, (), (), mover.footing, mover.access), []
    if settled:
        careful = Mover(field, mover.formation, settled, (), mover.footing, mover.access)
        found = _by_route(careful, situation.at, goals, frame, ends, objective.skirts)
    # Rather than march far round a crowd, it waits its turn or fights its way through.
    long_way = LONG_WAY * max(situation.unit.move_left, 2)
    straight = min(distance((situation.at,), squares) for squares, _ in goals) if found else 0
    if not found or found[-1][0] > straight + long_way:
        direct = _by_route(planner, situation.at, goals, frame, ends, objective.skirts)
        found = direct if direct and (not found or found[-1][0] > direct[-1][0] + long_way) else found
    if found:
        return found
    if frame.area < field.width * field.height:
        waypoint = _waypoint(field, situation.at, middle(tuple(goals[0][0])), mover.access)
        if waypoint and (found := _by_route(planner, situation.at, [((waypoint,), 0)], frame, ends)):
            return found
    return _by_straight_line(situation, goals, frame, ends)


def avoid(step_costs: StepCosts, skirts: Destinations, formation: Formation) -> None:
    """Makes that ground difficult, so that a route goes round it if the way is not twice as long."""
    for squares, near in skirts:
        step_costs.easy &= ~board_of(step_costs.frame, squares, near, formation)


def on_level_of(step_costs: StepCosts, squares: Squares) -> Board:
    """The centres from which those squares are not out of touch, up or down a battlement."""
    if not step_costs.levels:
        return -1
    (ground, walk), theirs = step_costs.levels, board_of(step_costs.frame, squares)
    return (ground if theirs & ground else 0) | (walk if theirs & ~ground else 0)


def _by_route(
    planner: Mover, start: Square, goals: Destinations, frame: Frame, ends: Board, skirts: Destinations = ()
) -> Levels:
    field, formation, wide = planner.field, planner.formation, frame
    if frame.area < field.width * field.height:
        box = bounds(chain([start], *(squares for squares, _ in goals)))
        wide = Frame.around(field, box, DETOUR + max(formation.width, formation.height))
        if wide.area > WIDEST:
            return []
    step_costs = StepCosts(planner, wide)
    # Part of a squeezed formation is not really there, so then only its centre can be counted on.
    whole, goal = fitting_centres(step_costs.free, formation, wide.stride), 0
    for squares, near in goals:
        close = board_of(wide, squares, near)
        if formation.count > 1:
            close |= board_of(wide, squares, near, formation) & whole
        goal |= close if near > CONTACT else close & on_level_of(step_costs, squares)
    avoid(step_costs, skirts, formation)
    found, here, ends = [], wide.bit(start), _reframed(ends, frame, wide)
    for halves, front in enumerate(step_costs.fronts_toward(goal)):
        if front & ends:
            found.append((halves / 2, _reframed(front & ends, wide, frame)))
            if front & here:
                return found
    return []


def _reframed(board: Board, old: Frame, new: Frame) -> Board:
    return board if old == new else sum(map(new.bit, old.squares(board)))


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
