"""What a move would do, before it is made: for dragging, for showing reach, and for `wartable route`."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from rules.actions.moves import Reform
from rules.base.errors import Refusal
from rules.base.names import possessive
from rules.field.mover import Mover
from rules.field.routes import Allowance, Route, ends_this_turn, quick_route, rounds_to_reach, route
from rules.field.squares import Footprint, Square
from rules.mechanics import deployment, ranges
from rules.mechanics.marching import march_of, step_costs_this_turn
from rules.mechanics.moving import reformed, route_this_turn
from rules.mechanics.positions import centre, formation_of, mover_for, remaining_move
from rules.model.battle import Battle
from rules.model.system import March
from rules.model.unit import Unit

MOST_SQUEEZED = 3000  # squares, between two frames


class Preview(Struct, frozen=True):
    """The result of a move that has not been made. It ignores hidden enemies, so it cannot reveal one."""

    squares: Footprint  # the footprint that it would have
    path: tuple[Square, ...] = ()  # of the centre, from where it stands; empty if there is no way
    cost: float | None = None
    step_rounds: tuple[int, ...] = ()  # the round in which each step is taken, its next move being 1
    contact: tuple[str, ...] = ()  # the ids of the enemies that it would touch
    notes: tuple[str, ...] = ()
    refusal: str = ""  # why it cannot be done now

    @property
    def rounds(self) -> int | None:
        """How many rounds the move takes. None if it would never arrive."""
        if self.step_rounds:
            return self.step_rounds[-1]
        return 0 if self.cost == 0 else None

    @property
    def stop(self) -> Square | None:
        """The farthest centre on the way that its next move reaches, if it reaches any."""
        steps = self.step_rounds.count(1)
        return self.path[steps] if steps else None


def allowance_of(battle: Battle, unit: Unit) -> Allowance:
    """The movement that the unit has left this turn or, if it is not its turn, will have in its next."""
    allowance = remaining_move(unit)
    if battle.turn == unit.id:
        return allowance
    return Allowance(battle.system.speed(battle, unit) + allowance.carry)


def reach(battle: Battle, unit: Unit, rounds: int = 1) -> dict[Square, int]:
    """Each centre that it can reach within so many rounds, and in which of them."""
    if not unit.squares:
        return {}
    mover, speed = mover_for(battle, unit), battle.system.speed(battle, unit)
    if battle.system.confines(battle, unit) is not None:
        allowance = allowance_of(battle, unit)
        step_costs = step_costs_this_turn(battle, mover, unit, allowance.left)
        ends = ends_this_turn(step_costs, centre(unit), allowance)
        return {square: 1 for board in ends for square in step_costs.frame.squares(board)}
    return rounds_to_reach(mover, centre(unit), allowance_of(battle, unit), speed, rounds)


def preview_route(battle: Battle, unit: Unit, to: Square, quick: bool = False) -> Preview:
    """The cheapest route to a square over any number of rounds, whoever's turn it is."""
    return _preview_way(battle, mover_for(battle, unit), unit, to, quick)


def _preview_way(battle: Battle, mover: Mover, unit: Unit, to: Square, quick: bool) -> Preview:
    way = (quick_route if quick else route)(mover, centre(unit), to) if unit.squares else None
    return _along(battle, mover, unit, way, quick) if way else Preview(_outline(battle, unit, to))


def preview_move(battle: Battle, unit: Unit, to: Square) -> Preview:
    """For dragging a unit: what `Move` would do, or why not along with the way over later rounds."""
    if battle.deploying:
        return preview_place(battle, unit, to, in_zone=True)
    mover = mover_for(battle, unit)
    try:
        if battle.turn != unit.id:
            raise Refusal(f"It is not {possessive(unit.name)} turn.")
        return _along(battle, mover, unit, route_this_turn(battle, mover, unit, to))
    except Refusal as refusal:
        return replace(_preview_way(battle, mover, unit, to, quick=True), refusal=str(refusal))


def move_costs(battle: Battle, unit: Unit, places: Iterable[Square]) -> dict[Square, float]:
    """The cost of moving to each of these places that the unit can reach this turn. Quicker than previews."""
    mover, costs = mover_for(battle, unit), {}
    for place in places:
        with suppress(Refusal):
            costs[place] = route_this_turn(battle, mover, unit, place).cost
    return costs


def preview_place(battle: Battle, unit: Unit, to: Square, in_zone: bool = False) -> Preview:
    try:
        squares = (deployment.footprint_in_zone if in_zone else deployment.footprint_at)(battle, unit, to)
    except Refusal as refusal:
        return Preview(_outline(battle, unit, to), refusal=str(refusal))
    return Preview(squares, contact=_touching(battle, unit, squares))


def preview_reform(battle: Battle, action: Reform) -> Preview:
    """Its footprint after one turn of the change."""
    unit = battle.unit(action.unit)
    try:
        wanted = replace(action.applied(battle, unit), move_left=allowance_of(battle, unit).left)
        squares, done = reformed(battle, wanted)
    except Refusal as refusal:
        return Preview(unit.squares, refusal=str(refusal))
    notes = () if done else ("It will take more than one turn.",)
    return Preview(squares, contact=_touching(battle, unit, squares), notes=notes)


def _along(battle: Battle, mover: Mover, unit: Unit, way: Route, quick: bool = False) -> Preview:
    """The preview of a route. With `quick`, a huge group is fitted only to the last square of a long route."""
    speed = battle.system.speed(battle, unit)
    if quick and len(unit.squares) * len(way.steps) > MOST_SQUEEZED:
        march = March(way.path, unit.squares, mover.footprint(way.path[-1]), False)
    else:
        march = march_of(mover, unit, way)
    rounds = way.step_rounds(allowance_of(battle, unit), speed) if speed > 0 else ()
    if (confines := battle.system.confines(battle, unit)) is not None:
        rounds = _rounds_by_zone(battle, unit, way, confines)
    notes = tuple(battle.system.move_notes(battle, unit, march)) if way.steps else ()
    notes = (*notes, *_travel_notes(battle, mover, way))
    if way.steps and not quick and _squeezes(mover, way, march):
        notes = (*notes, "Too narrow for its formation: difficult ground")
    return Preview(march.squares, way.path, way.cost, rounds, _touching(battle, unit, march.squares), notes)


def _travel_notes(battle: Battle, mover: Mover, way: Route) -> Iterator[str]:
    """How it crosses what would stop a walker."""
    access, terrain = mover.access, battle.field.terrain
    barriers = dict.fromkeys(
        terrain(each).name
        for each in way.path[1:]
        if terrain(each).movement == "impassable" or terrain(each).work == "battlement"
    )
    if barriers and access.travel == "fly":
        yield f"Flies over the {' and '.join(barriers)}"
    elif access.travel == "climb" and (climbed := [name for name in barriers if name != "gate"]):
        yield f"Climbs the {' and '.join(climbed)}"
    elif access.travel == "swim" and "water" in barriers:
        yield "Swims"
    if not access.gates.isdisjoint(way.path[1:]):
        yield "The gate opens for it"
    steps = (step for step in pairwise(way.path) if not access.ways_up.isdisjoint(step))
    if access.two_levels and any(terrain(each).work == "battlement" for step in steps for each in step):
        yield "By ladder or siege tower"


def _squeezes(mover: Mover, way: Route, march: March) -> bool:
    """Its last step costs double, and ends out of formation."""
    return way.steps[-1] >= 2 and set(march.squares) != set(mover.formation.at(way.path[-1]))


def _rounds_by_zone(battle: Battle, unit: Unit, way: Route, confines: frozenset[Square]) -> tuple[int, ...]:
    rounds, round_ = [], 1 if allowance_of(battle, unit).allows(1) else 2
    for here, there in pairwise(way.path):
        if there not in confines:
            round_ += 1
            confines = battle.system.confines(battle, replace(unit, at=here)) or frozenset()
        rounds.append(round_)
    return tuple(rounds)


def _outline(battle: Battle, unit: Unit, at: Square) -> Footprint:
    return tuple(filter(battle.field.holds, formation_of(battle, unit).at(at)))


def _touching(battle: Battle, unit: Unit, squares: Footprint) -> tuple[str, ...]:
    return tuple(enemy.id for enemy in ranges.in_contact(battle, unit, squares))
