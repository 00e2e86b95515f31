"""Passing the turn from one unit to the next. Each rule set says who is next."""

from collections.abc import Callable

from rules.engine.resolution import Resolution
from rules.mechanics import fog
from rules.mechanics.positions import remaining_move
from rules.model.battle import Battle
from rules.model.system import S, U
from rules.model.unit import Unit


def give_turn(resolution: Resolution[U, S], unit: Unit, **changes: object) -> U:
    """With a fresh Move, plus any remainder that was too small for its last kind of step."""
    now = resolution.units[unit.id]
    carried = remaining_move(now).carry if now.last_step else 0
    resolution.set(turn=unit.id)
    move = resolution.system.speed(resolution.battle, now) + carried
    return resolution.update(unit, move_left=move, last_step=0, swooped=False, **changes)


def visible_last(battle: Battle[U, S], queue: list[U]) -> list[U]:
    """The queue, with the last unit that the players can see moved behind any unseen ones.

    Where blows land at the end of the round, a pause before them would give the unseen away.
    """
    unseen = fog.out_of_sight(battle)
    seen = [unit for unit in queue if unit.standing and unit.id not in unseen]
    if not seen or not any(unit.id in unseen for unit in queue[queue.index(seen[-1]) :]):
        return queue
    return [*(unit for unit in queue if unit is not seen[-1]), seen[-1]]


def next_turn(
    resolution: Resolution[U, S],
    first_waiting: Callable[[Battle[U, S]], U | None],
    start_turn: Callable[[Resolution[U, S], U], object],
    end_round: Callable[[Resolution[U, S]], None],
) -> None:
    """For rule sets that give each unit one turn a round. When nobody is waiting, the round ends."""
    if not (unit := first_waiting(resolution.battle)):
        resolution.set(turn=None)
        end_round(resolution)
        unit = first_waiting(resolution.battle)
    if unit:
        start_turn(resolution, unit)


def anyone_standing(resolution: Resolution[U, S]) -> bool:
    return any(unit.standing for unit in resolution.units.values())
