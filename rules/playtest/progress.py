"""How near each end of a move is to where a unit is going, by the way that it would really have to take."""

from collections.abc import Sequence
from itertools import chain

from rules.field.boards import Board, Frame, board_of, fitting
from rules.field.field import Field, per_field
from rules.field.formation import ALONE
from rules.field.going import Going, Mover
from rules.field.routes import route
from rules.field.squares import Footprint, Square, bounds, distance, middle
from rules.playtest.outlook import Outlook
from rules.standing import holds_ground

Goals = Sequence[tuple[Footprint, float]]
Levels = list[tuple[float, Board]]  # the cost still to pay from each of these centres, least first

DETOUR = 16
WIDEST = 200 * 200  # for a farther goal it heads for a waypoint


def levels(outlook: Outlook, goals: Goals, frame: Frame, ends: Board) -> Levels:
    """The ends that are no farther than where it stands, which is always in the last level."""
    field, mover = outlook.battle.field, outlook.mover
    # A friend that moved last turn will have moved on, so it is no reason to go the long way round.
    marching = {friend.squares for friend in outlook.friends if friend.last_step and holds_ground(friend)}
    settled = [squares for squares in mover.blocking if squares not in marching]
    for blocking in (settled, ()) if settled else ((),):
        planner = Mover(field, mover.formation, blocking, (), mover.footing)
        if found := _by_way(planner, outlook.at, goals, frame, ends):
            return found
    if frame.area < field.width * field.height:
        waypoint = _waypoint(field, outlook.at, middle(goals[0][0]))
        if waypoint and (found := _by_way(planner, outlook.at, [((waypoint,), 0)], frame, ends)):
            return found
    return _as_the_crow_flies(outlook, goals, frame, ends)


def _by_way(planner: Mover, start: Square, goals: Goals, frame: Frame, ends: Board) -> Levels:
    field, formation, wide = planner.field, planner.formation, frame
    if frame.area < field.width * field.height:
        box = bounds(chain([start], *(squares for squares, _ in goals)))
        wide = Frame.around(field, box, DETOUR + max(formation.width, formation.height))
        if wide.area > WIDEST:
            return []
    going = Going(planner, wide)
    # Part of a squeezed formation is not really there, so then only its centre can be counted on.
    whole, goal = fitting(going.free, formation, wide.stride), 0
    for squares, near in goals:
        goal |= board_of(wide, squares, near)
        if formation.count > 1:
            goal |= board_of(wide, squares, near, formation) & whole
    found, here, ends = [], wide.bit(start), _moved(ends, frame, wide)
    for halves, front in enumerate(going.fronts_toward(goal)):
        if front & ends:
            found.append((halves / 2, _moved(front & ends, wide, frame)))
            if front & here:
                return found
    return []


def _moved(board: Board, old: Frame, new: Frame) -> Board:
    return board if old == new else sum(map(new.bit, old.squares(board)))


@per_field(256)
def _waypoint(field: Field, start: Square, goal: Square) -> Square | None:
    way = route(Mover(field, ALONE), start, goal)
    return way.path[: 2 * DETOUR][-1] if way else None


def _as_the_crow_flies(outlook: Outlook, goals: Goals, frame: Frame, ends: Board) -> Levels:
    def short_by(end: Square) -> float:
        ranks = outlook.mover.formation.at(end)
        return max(0, min(distance(ranks, squares) - near for squares, near in goals))

    found: dict[float, Board] = {}
    now = short_by(outlook.at)
    for end in frame.squares(ends):
        if (short := short_by(end)) <= now:
            found[short] = found.get(short, 0) | frame.bit(end)
    return sorted(found.items())
