"""The order of turns. An exchange gives everyone one action and one zone of movement."""

from rules.base.dice import tiebreak
from rules.base.names import fold
from rules.mechanics.turns import anyone_standing, give_turn, next_turn
from rules.model.sheet import TurnSlot
from rules.systems.fate.aspects import check_zone_aspects
from rules.systems.fate.battlegroups import takes_turns, update_mobs
from rules.systems.fate.duels import close_duels
from rules.systems.fate.obedience import acting_for
from rules.systems.fate.unit import FateBattle, FateResolution, FateUnit


def _queue_key(unit: FateUnit) -> tuple[float, ...]:
    return -unit.notice, -unit.athletics, -unit.physique, unit.tiebreak


def order(battle: FateBattle) -> list[TurnSlot]:
    acting = [unit for unit in battle.units.values() if takes_turns(battle, unit) or unit.id == battle.turn]
    return [TurnSlot(unit.id, unit.notice, unit.acted) for unit in sorted(acting, key=_queue_key)]


def begin(resolution: FateResolution) -> None:
    check_zone_aspects(resolution.battle)
    for unit in list(resolution.units.values()):
        resolution.update(unit, tiebreak=tiebreak(resolution.battle.seed, fold(unit.name)))
    _new_exchange(resolution)
    next_turn(resolution, _first_waiting, start_turn, _end_exchange)


def join(resolution: FateResolution, unit: FateUnit) -> None:
    resolution.update(unit, tiebreak=tiebreak(resolution.battle.seed, fold(unit.name)))
    update_mobs(resolution)


def end_turn(resolution: FateResolution) -> None:
    if unit := resolution.battle.acting:
        resolution.update(unit, acted=True, obeys=None, origin=None, sprinting=False, move_left=0)
    next_turn(resolution, _first_waiting, start_turn, _end_exchange)


def _new_exchange(resolution: FateResolution) -> None:
    for unit in list(resolution.units.values()):
        if unit.acted or unit.action_used or unit.aided:
            resolution.update(unit, acted=False, action_used=False, aided=())
    close_duels(resolution)
    update_mobs(resolution)


def _end_exchange(resolution: FateResolution) -> None:
    if anyone_standing(resolution):
        resolution.set(round=resolution.battle.round + 1)
        _new_exchange(resolution)


def _first_waiting(battle: FateBattle) -> FateUnit | None:
    waiting = (unit for unit in battle.units.values() if not unit.acted and takes_turns(battle, unit))
    return min(waiting, key=_queue_key, default=None)


def take_turn(resolution: FateResolution, unit: FateUnit) -> None:
    unit = acting_for(resolution.battle, unit)
    start_turn(resolution, resolution.update(unit, action_used=False, acted=False, obeys=None, origin=None))


def start_turn(resolution: FateResolution, unit: FateUnit) -> None:
    give_turn(resolution, resolution.update(unit, defending=False, move_left=0, last_step=0))
