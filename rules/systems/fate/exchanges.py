"""The order of turns. An exchange gives everyone one action and one zone of movement."""

from rules import turns
from rules.dice import lot
from rules.names import fold
from rules.sheet import Slot
from rules.systems.fate.aspects import check_ground
from rules.systems.fate.battlegroups import review_command, takes_turns
from rules.systems.fate.character import Character, Draft, Fight
from rules.systems.fate.duels import close_duels


def _precedence(unit: Character) -> tuple[float, ...]:
    return -unit.notice, -unit.athletics, -unit.physique, unit.lot


def order(battle: Fight) -> list[Slot]:
    acting = [unit for unit in battle.units.values() if takes_turns(battle, unit) or unit.id == battle.turn]
    return [Slot(unit.id, unit.notice, unit.done) for unit in sorted(acting, key=_precedence)]


def begin(r: Draft) -> None:
    check_ground(r.battle)
    for unit in list(r.units.values()):
        r.update(unit, lot=lot(r.battle.seed, fold(unit.name)))
    _new_exchange(r)
    _next_turn(r)


def join(r: Draft, unit: Character) -> None:
    r.update(unit, lot=lot(r.battle.seed, fold(unit.name)))
    review_command(r)


def end_turn(r: Draft) -> None:
    if unit := r.battle.acting:
        r.update(unit, done=True, obeys=None, origin=None, sprinting=False, move_left=0)
    if not _next_turn(r) and any(unit.standing for unit in r.units.values()):
        r.set(round=r.battle.round + 1)
        _new_exchange(r)
        _next_turn(r)


def _new_exchange(r: Draft) -> None:
    for unit in list(r.units.values()):
        if unit.done or unit.spent or unit.aided:
            r.update(unit, done=False, spent=False, aided=())
    close_duels(r)
    review_command(r)


def _next_turn(r: Draft) -> bool:
    waiting = [unit for unit in r.units.values() if not unit.done and takes_turns(r.battle, unit)]
    if waiting:
        give_turn(r, min(waiting, key=_precedence))
    else:
        r.set(turn=None)
    return bool(waiting)


def give_turn(r: Draft, unit: Character) -> None:
    turns.give_turn(r, r.update(unit, defending=False, move_left=0, last_step=0))
