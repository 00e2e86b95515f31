"""Turn order: highest Initiative first among those yet to act, one turn a round."""

from rules.sheet import Slot
from rules.systems.ex3 import holds, initiative, morale
from rules.systems.ex3.unit import Draft, Fighter, War
from rules.turns import give_turn


def rank(unit: Fighter) -> tuple[bool, int, bool, bool, float]:
    """A turn that was interrupted comes first. In a tie, individuals go before groups and then by lot."""
    delayed = unit.waiting is not None
    tick = unit.tick if unit.waiting is None else unit.waiting
    return not unit.started or delayed, -tick, delayed, unit.group, unit.lot


def takes_turns(unit: Fighter) -> bool:
    return unit.state != "out" and not unit.noncombatant


def yet_to_act(battle: War, besides: Fighter, only: Fighter | None = None) -> list[Fighter]:
    """In this round, soonest first."""
    others = (unit for unit in ([only] if only else battle.units.values()) if unit.id != besides.id)
    return sorted((unit for unit in others if takes_turns(unit) and not unit.acted), key=rank)


def slots(battle: War) -> list[Slot]:
    def place(unit: Fighter) -> tuple[object, ...]:
        return unit.id == battle.turn or not unit.acted, unit.id != battle.turn, rank(unit)

    units = sorted(filter(takes_turns, battle.units.values()), key=place)
    return [Slot(unit.id, unit.tick, unit.acted and unit.id != battle.turn) for unit in units]


def begin(r: Draft) -> None:
    for unit in list(r.units.values()):
        if takes_turns(unit):
            initiative.join_battle(r, unit)
    r.say("Round 1")
    next_turn(r)


def end_turn(r: Draft) -> None:
    if unit := r.battle.acting:
        _finish(r, unit)
    next_turn(r)


def next_turn(r: Draft) -> None:
    """Those who are routing or fleeing have nothing to decide, so their turns pass by themselves."""
    while True:
        ready = [unit for unit in r.units.values() if not unit.acted and takes_turns(unit)]
        if not ready:
            if not any(unit.standing and takes_turns(unit) for unit in r.units.values()):
                r.set(turn=None)
                return
            _next_round(r)
            continue
        unit = start(r, min(ready, key=rank))
        if unit.state == "fighting":
            return
        _finish(r, unit)


def take_turn(r: Draft, unit: Fighter) -> None:
    if r.battle.turn == unit.id:
        _finish(r, unit)
    if start(r, r.update(unit, acted=False)).state != "fighting":
        end_turn(r)


def _next_round(r: Draft) -> None:
    r.set(round=r.battle.round + 1)
    for unit in list(r.units.values()):
        if unit.acted:
            r.update(unit, acted=False)
    r.say(f"Round {r.battle.round}")


def start(r: Draft, unit: Fighter) -> Fighter:
    if unit.started:
        r.set(turn=unit.id)
        unit = r.update(unit, waiting=None)
    else:
        unit = _refresh(r, unit)
    if unit.state == "routing":
        morale.dissolve(r, unit)
    if r.now(unit).state == "fleeing":
        morale.run(r, r.now(unit))
    return r.now(unit)


def expire(r: Draft, unit: Fighter) -> None:
    """All that lasts until its next turn."""
    r.update(unit, onslaught=0, flurry=False, full_defense=False, lost_clash=False, defending="")


def _refresh(r: Draft, unit: Fighter) -> Fighter:
    expire(r, r.update(unit, started=True))
    if unit.crashed and unit.crashed_turns >= initiative.CRASH_TURNS:
        initiative.set_to(r, unit, initiative.BASE)
    if unit.holding or unit.held_by:
        holds.begin_turn(r, r.now(unit))
    return give_turn(r, unit)


def act_out_of_turn(r: Draft, unit: Fighter) -> None:
    """What it is about to do is its turn for this round."""
    expire(r, unit)
    spend_turn(r, unit)


def _finish(r: Draft, unit: Fighter) -> None:
    unit = r.now(unit)
    if unit.holding and unit.hold_rounds == 0:
        holds.release(r, unit)
    spend_turn(r, unit)
    for other in [each for each in r.units.values() if each.rushing or each.disengaged]:
        # A rush or a disengage waits on one turn of the enemy's.
        disengaged = tuple(each for each in other.disengaged if each != unit.id)
        r.update(other, rushing="" if other.rushing == unit.id else other.rushing, disengaged=disengaged)


def spend_turn(r: Draft, unit: Fighter) -> None:
    unit = r.now(unit)
    aimed = "aim" in unit.done
    r.update(
        unit,
        acted=True,
        started=False,
        waiting=None,
        done=(),
        moved=False,
        orders=0,
        shifting="",
        aims=unit.aims if aimed else 0,
        aiming_at=unit.aiming_at if aimed else "",
        withdrawn=unit.withdrawn if "withdraw" in unit.done else 0,
        crashed_turns=unit.crashed_turns + 1 if unit.crashed else 0,
    )
