"""Walking a route, and the moves that the rules make for a unit: following, falling back and fleeing."""

from collections.abc import Sequence
from typing import Any

from rules.battle import Battle, Edge, S, U
from rules.field.boards import Board, Frame, board_of
from rules.field.going import Going, Mover
from rules.field.reforming import reform
from rules.field.routes import DEAREST_STEP, Allowance, Reach, Route, route_to_any
from rules.field.squares import CONTACT, Square, between, bounds, distance
from rules.log import Cue
from rules.resolution import Resolution
from rules.standing import OUTWARD, centre, mover_for, reveal, stand
from rules.system import March
from rules.unit import Unit

DETOUR = 32  # how far to one side a unit looks for a way round


def march_of(mover: Mover, unit: Unit, way: Route) -> March:
    crowded = any(square in crowd for crowd in mover.crowds for square in way.path[1:])
    return March(way.path, unit.squares, mover.footprint_after(way.path, unit.squares), crowded)


def lurking(battle: Battle[U, S], unit: Unit) -> list[U]:
    """Its hidden enemies."""
    return [
        other for other in battle.units.values() if other.hidden and other.side != unit.side and other.squares
    ]


def until_ambushed(battle: Battle, mover: Mover, unit: Unit, way: Route) -> tuple[Route, list[Unit]]:
    """The way as far as the last step before it runs into hidden enemies, and who they are."""
    if hidden := lurking(battle, unit):
        footprint = unit.squares
        for taken, square in enumerate(way.path[1:]):
            footprint = mover.footprint(square, footprint)
            covered = set(footprint)
            if found := [other for other in hidden if not covered.isdisjoint(other.squares)]:
                return way.first(taken), found
    return way, []


def run_into(r: Resolution, unit: Unit, found: Sequence[Unit]) -> None:
    for other in found:
        reveal(r, other)
        r.cue(Cue("word", other.id, text="Revealed"))
        r.say(f"{unit.name} runs into {other.name}", unit, other, public=True)


def release(r: Resolution, group: Unit) -> None:
    """Those who were attached to it are on their own."""
    for rider in r.battle.riders(group):
        r.update(rider, attached=None)


def going_this_turn(battle: Battle, mover: Mover, unit: Unit, move: float) -> Going:
    """The ground that one move could cover, within any confines that the system sets."""
    going = mover.going(centre(unit) + centre(unit), max(move, DEAREST_STEP))
    if (confines := battle.system.confines(battle, unit)) is not None:
        going.free &= board_of(going.frame, confines)
    return going


def walk(r: Resolution[U, S], unit: Unit, march: March, forming: bool = False, **changes: Any) -> U:
    if len(march.path) == 1:
        return r.now(unit)
    (from_x, from_y), (x, y) = march.path[-2:]
    r.cue(Cue("move", unit.id, path=march.path))
    return stand(r, unit, (x, y), march.squares, facing=(x - from_x, y - from_y), forming=forming, **changes)


def _follow(r: Resolution, mover: Mover, unit: Unit, way: Route) -> None:
    way, found = until_ambushed(r.battle, mover, unit, way)
    march = march_of(mover, unit, way)
    if unit.forming:  # it gets no further with the change than the move itself allows
        squares, done = reform(mover, way.path[-1], unit.squares, way.cost)
        if squares:
            walk(r, unit, March(way.path, unit.squares, squares, march.crowded), forming=not done)
    elif len(march.squares) == mover.formation.count:  # fugitives whom others have overrun may have no room
        walk(r, unit, march)
    run_into(r, unit, found)


def _extreme(mover: Mover, unit: Unit, allowance: float, squares: Sequence[Square], sign: int) -> Route:
    """The move that ends nearest to these squares or, with a sign of -1, farthest from them."""
    start = centre(unit)
    going = mover.going(start + start, max(allowance, DEAREST_STEP))
    reach = Reach.this_turn(going, start, Allowance(allowance))
    ends = going.frame.squares(reach.affordable(Allowance(allowance)))
    end = min(ends, key=lambda end: (sign * distance(mover.formation.at(end), squares), between(start, end)))
    return reach.route(end) or Route((start,))


def advance(r: Resolution, unit: Unit, toward: Sequence[Square], allowance: float) -> None:
    """A free move into contact with these squares, or as far along the way as the allowance goes."""
    unit = r.now(unit)
    mover = mover_for(r.battle, unit)
    going = mover.going(bounds((*unit.squares, *toward)), DETOUR)
    way = route_to_any(going, centre(unit), board_of(going.frame, tuple(toward), CONTACT, mover.formation))
    way = way or _extreme(mover, unit, allowance, toward, 1)
    _follow(r, mover, unit, way.affordable(Allowance(allowance))[0])


def fall_back(r: Resolution, unit: Unit, away_from: Sequence[Square], allowance: float) -> None:
    """A free move that ends as far from these squares as it can."""
    unit = r.now(unit)
    mover = mover_for(r.battle, unit)
    _follow(r, mover, unit, _extreme(mover, unit, allowance, away_from, -1))


def border(frame: Frame, edge: Edge) -> Board:
    if edge in ("north", "south"):
        return (1 << frame.width) - 1 << (frame.stride * (frame.height - 1) if edge == "south" else 0)
    column = ((1 << frame.stride * frame.height) - 1) // ((1 << frame.stride) - 1)
    return column << frame.width - 1 if edge == "east" else column


def flee(r: Resolution, unit: Unit, allowance: float) -> bool:
    """A move toward its side's edge, leaving its heroes behind. True when that would take it off the map."""
    release(r, unit)
    unit, edge = r.now(unit), r.battle.side(unit.side).edge
    mover, (dx, dy), (x, y) = mover_for(r.battle, unit), OUTWARD[edge], centre(unit)
    going = mover.going((x, y, x, y), DETOUR)
    way = route_to_any(going, (x, y), border(going.frame, edge))
    beyond = x + dx * 2 * DETOUR, y + dy * 2 * DETOUR
    walked, left = (way or _extreme(mover, unit, allowance, [beyond], 1)).affordable(Allowance(allowance))
    _follow(r, mover, unit, walked)
    x, y = centre(r.update(unit, move_left=left.left, last_step=left.last_step))
    return left.allows(1) and not r.battle.field.holds((x + dx, y + dy))
