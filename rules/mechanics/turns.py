"""Giving a unit the turn. The order of turns is the rule set's."""

from rules.engine.resolution import Resolution
from rules.mechanics.positions import remaining_move
from rules.model.system import S, U
from rules.model.unit import Unit


def give_turn(resolution: Resolution[U, S], unit: Unit) -> U:
    """With a fresh Move, less what it overspent or plus a remainder too small for its last kind of step."""
    now = resolution.now(unit)
    carried = remaining_move(now).carry
    resolution.set(turn=unit.id)
    return resolution.update(unit, move_left=resolution.system.speed(resolution.battle, now) + carried, last_step=0)
