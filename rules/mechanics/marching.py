"""Walking a route, and the moves that the rules make for a unit: following, falling back and fleeing."""

from collections.abc import Sequence
from functools import reduce
from itertools import chain
from operator import or_
from typing import Any

from rules.engine.resolution import Resolution
from rules.field.bitboards import Board, Frame, board_of
from rules.field.mover import Mover, StepCosts
from rules.field.placement import Room
from rules.field.reforming import reform
from rules.field.routes import DEAREST_STEP, Allowance, Route, direct_route, ends_this_turn, route_down, route_to_any
from rules.field.searches import rings_round
from rules.field.squares import CONTACT, Square, between, bounds, distance
from rules.mechanics import apparent_ranks, deployment, fog, triggers
from rules.mechanics.positions import OUTWARD, centre, formation_of, is_stranded, mover_for, place_unit, reveal
from rules.model.battle import Battle
from rules.model.log import Cue
from rules.model.sides import Edge
from rules.model.system import March, S, U
from rules.model.unit import Unit

DETOUR = 32  # how far to one side a unit looks for a way round
SWIM = 3.5  # squares, for troops whose ship is lost


def march_of(mover: Mover, unit: Unit, way: Route) -> March:
    crowded = bool(mover.crowds) and not set(way.path[1:]).isdisjoint(chain.from_iterable(mover.crowds))
    return March(way.path, unit.squares, mover.footprint_after(way.path, unit.squares), crowded)


def hidden_enemies(battle: Battle[U, S], unit: Unit) -> list[U]:
    """The enemies on the field that it does not know of."""
    return [other for other in battle.having("hidden") if other.side != unit.side and other.squares]


def until_ambushed(battle: Battle, mover: Mover, unit: Unit, way: Route) -> tuple[Route, list[Unit]]:
    """The way as far as the last step before it runs into hidden enemies, and who they are."""
    if not battle.having("hidden"):
        return way, []
    if hidden := [each for each in hidden_enemies(battle, unit) if (each.travel == "fly") == (unit.travel == "fly")]:
        footprint = unit.squares
        for taken, square in enumerate(way.path[1:]):
            footprint = mover.footprint(square, footprint)
            covered = set(footprint)
            if found := [other for other in hidden if not covered.isdisjoint(other.squares)]:
                return way.first(taken), found
    return way, []


def run_into(resolution: Resolution, unit: Unit, found: Sequence[Unit]) -> None:
    for other in found:
        reveal(resolution, other)
        resolution.cue(Cue("word", other.id, text="Revealed"))
        resolution.say(f"{unit.name} runs into {other.name}", unit, other, public=True)


def release(resolution: Resolution, group: Unit) -> None:
    """Those who were attached to it are on their own. From a ship or a flyer they make for the nearest ground."""
    for rider in resolution.battle.attached_units(group):
        rider = resolution.update(rider, attached=None)
        if rider.squares and (rider.group or is_stranded(resolution.battle, rider)):
            _make_for_ground(resolution, rider)


def _make_for_ground(resolution: Resolution, unit: Unit) -> None:
    """Troops drown if it is far. An individual is always washed up, if the map has any ground."""
    place = next(
        Room(resolution.battle.field).near(formation_of(resolution.battle, unit), centre(unit), unit.travel), None
    )
    if place and (not unit.group or between(place[0], centre(unit)) <= SWIM):
        deployment.deploy(resolution, [unit], nearby=True)
        resolution.say(f"{unit.name} reaches solid ground", unit, public=True)
    else:
        resolution.say(f"{unit.name} is lost overboard", unit, public=True)
        release(resolution, resolution.update(unit, state="out", fate="drowned", squares=()))


def step_costs_this_turn(battle: Battle, mover: Mover, unit: Unit, move: float) -> StepCosts:
    """The ground that one move could cover, within any confines that the system sets."""
    frame = mover.frame(centre(unit) + centre(unit), max(move, DEAREST_STEP))
    step_costs = mover.step_costs_with(frame, *mover.obstacles_in(frame))
    if (confines := battle.system.confines(battle, unit)) is not None:
        return step_costs.confined_to(board_of(frame, confines))
    return step_costs


def walk(resolution: Resolution[U, S], unit: Unit, march: March, forming: bool = False, **changes: Any) -> U:
    if len(march.path) == 1:
        return resolution.now(unit)
    (from_x, from_y), (x, y) = march.path[-2:]
    resolution.cue(Cue("move", unit.id, path=march.path))
    triggers.note_march(resolution, unit, march.path)
    return place_unit(
        resolution, unit, (x, y), march.squares, facing=(x - from_x, y - from_y), forming=forming, **changes
    )


def _follow(resolution: Resolution, mover: Mover, unit: Unit, way: Route) -> None:
    way, found = until_ambushed(resolution.battle, mover, unit, way)
    march = march_of(mover, unit, way)
    if unit.forming:  # it gets no further with the change than the move itself allows
        squares, done = reform(mover, way.path[-1], unit.squares, way.cost)
        if squares:
            walk(resolution, unit, March(way.path, unit.squares, squares, march.crowded), forming=not done)
    elif len(march.squares) == mover.formation.count:  # fugitives whom others have overrun may have no room
        walk(resolution, unit, march)
    run_into(resolution, unit, found)


def _nearest_or_farthest(mover: Mover, unit: Unit, allowance: float, squares: Sequence[Square], sign: int) -> Route:
    """The move that ends nearest to these squares or, with a sign of -1, farthest from them."""
    start = centre(unit)
    step_costs = mover.step_costs(start + start, max(allowance, DEAREST_STEP))
    ends = step_costs.frame.squares(reduce(or_, ends_this_turn(step_costs, start, Allowance(allowance))))
    end = min(ends, key=lambda end: (sign * distance(mover.formation.at(end), squares), between(start, end)))
    return route_to_any(step_costs, start, step_costs.frame.bit(end)) or Route((start,))


def advance(resolution: Resolution, unit: Unit, toward: Sequence[Square], allowance: float) -> None:
    """A free move into contact with these squares, or as far along the way as the allowance goes."""
    unit = resolution.now(unit)
    mover = mover_for(resolution.battle, unit)
    step_costs = mover.step_costs(bounds((*unit.squares, *toward)), DETOUR)
    way = route_to_any(step_costs, centre(unit), board_of(step_costs.frame, tuple(toward), CONTACT, mover.formation))
    way = way or _nearest_or_farthest(mover, unit, allowance, toward, 1)
    _follow(resolution, mover, unit, way.affordable(Allowance(allowance))[0])


def fall_back(resolution: Resolution, unit: Unit, away_from: Sequence[Square], allowance: float) -> None:
    """A free move that ends as far from these squares as it can."""
    unit = resolution.now(unit)
    mover = mover_for(resolution.battle, unit)
    _follow(resolution, mover, unit, _nearest_or_farthest(mover, unit, allowance, away_from, -1))


def edge_board(frame: Frame, edge: Edge) -> Board:
    if edge in ("north", "south"):
        return (1 << frame.width) - 1 << (frame.stride * (frame.height - 1) if edge == "south" else 0)
    column = ((1 << frame.stride * frame.height) - 1) // ((1 << frame.stride) - 1)
    return column << frame.width - 1 if edge == "east" else column


def flee(resolution: Resolution, unit: Unit, allowance: float) -> bool:
    """A move toward its side's edge, leaving its heroes behind. True when that would take it off the map.

    An engine's crew scatters at once, and leaves the engine where it stands.
    """
    if resolution.now(unit).state == "fleeing" and resolution.system.is_engine(unit):
        resolution.update(unit, abandoned=True)
        return True
    if unit.travel != "sail" or resolution.now(unit).state == "fleeing":
        release(resolution, unit)
    unit, edge = resolution.now(unit), resolution.battle.side(unit.side).edge
    (dx, dy), (x, y) = OUTWARD[edge], centre(unit)
    mover = mover_for(_past_unseen_friends(resolution.battle, unit), unit, span=DETOUR)
    way = _way_out(mover, (x, y), edge, allowance)
    beyond = _beyond((x, y), edge, 2 * DETOUR)
    walked, left = (way or _nearest_or_farthest(mover, unit, allowance, [beyond], 1)).affordable(Allowance(allowance))
    _follow(resolution, mover, unit, walked)
    x, y = centre(resolution.update(unit, move_left=left.left, last_step=left.last_step))
    return left.allows(1) and not resolution.battle.field.holds((x + dx, y + dy))


def _way_out(mover: Mover, start: Square, edge: Edge, allowance: float) -> Route | None:
    """This turn's part of the cheapest way to that edge. Fugitives with nobody ahead of them share one search."""
    frame = mover.frame(start + start, DETOUR)
    (held, crowded), here, way_out = mover.obstacles_in(frame), frame.bit(start), edge_board(frame, edge)
    bare, step_costs = mover.step_costs_with(frame), mover.step_costs_with(frame, held & ~here, crowded)
    rings = rings_round(bare, way_out, here)
    if len(rings) > 1 and rings[-2] & (bare.free ^ step_costs.free | bare.easy ^ step_costs.easy):
        if direct := direct_route(step_costs, start, frame.clamp(_beyond(start, edge, frame.area))):
            return direct
        rings = rings_round(step_costs, way_out, here)
    return route_down(step_costs, start, rings, OUTWARD[edge], allowance) if rings else None


def _beyond(start: Square, edge: Edge, squares: int) -> Square:
    return start[0] + OUTWARD[edge][0] * squares, start[1] + OUTWARD[edge][1] * squares


def _past_unseen_friends(battle: Battle, unit: Unit) -> Battle:
    """Fugitives in sight run through them. Going round would show the players that they are there."""
    unseen = fog.out_of_sight(battle) if unit.state == "fleeing" and unit.group else frozenset()
    friends = frozenset(id for id in unseen if battle.units[id].side == unit.side)
    return apparent_ranks.without(battle, friends) if friends and unit.id not in unseen else battle
