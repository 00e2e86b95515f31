"""Turn order: highest Initiative first among those yet to act, one turn a round."""

from bisect import insort
from collections.abc import Mapping

from rules.mechanics import early_flights
from rules.mechanics.turns import give_turn
from rules.model.sheet import TurnSlot
from rules.model.units import Index
from rules.systems.ex3 import activation, effects, hazards, holds, initiative, morale, rolls
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit

SHAPE = "shape sorcery"  # the action, as `done` names it
# All that lasts until a unit's next turn, as it is once it has ended.
UNTIL_NEXT_TURN = {
    "onslaught": 0,
    "flurry": False,
    "full_defense": False,
    "lost_clash": False,
    "defending": "",
    "off_guard": 0,
}


def rank(unit: Ex3Unit) -> tuple[bool, int, bool, bool, float]:
    """A turn that was interrupted comes first. In a tie, individuals go before groups and then by lot."""
    delayed = unit.waiting is not None
    tick = unit.current_initiative if unit.waiting is None else unit.waiting
    return not unit.started or delayed, -tick, delayed, unit.group, unit.tiebreak


def _place_in_queue(unit: Ex3Unit) -> tuple[object, ...]:
    return rank(unit), unit.id


def _queue(units: Mapping[str, Ex3Unit]) -> list[str]:
    waiting = [unit for unit in units.values() if not unit.acted and unit.state != "out"]
    return [unit.id for unit in sorted(waiting, key=_place_in_queue)]


def _requeued(queue: list[str], units: Mapping[str, Ex3Unit], old: Ex3Unit, new: Ex3Unit) -> list[str] | None:
    if old.acted:
        return queue if new.acted else None  # as a rule, everyone's turn has come round
    first, waits = queue[:1] == [new.id], not new.acted and new.state != "out"
    if first and waits and new.started and not old.started and new.waiting is None:
        return queue
    others = queue[1:] if first else [id for id in queue if id != new.id]
    if waits:
        insort(others, new.id, key=lambda id: _place_in_queue(units[id]))
    return others


# The ids of those yet to act, soonest first.
_QUEUE = Index(_queue, "acted", "state", "started", "waiting", "initiative", "group", "tiebreak", amend=_requeued)


def takes_turns(battle: Ex3Battle, unit: Ex3Unit) -> bool:
    """A noncombatant has turns only if it must escape."""
    return unit.state != "out" and (
        not unit.noncombatant or any(goal.kind == "escape" and goal.unit == unit.id for goal in battle.goals)
    )


def yet_to_act(battle: Ex3Battle, besides: Ex3Unit, only: Ex3Unit | None = None) -> list[Ex3Unit]:
    """The units that have yet to act this round, soonest first."""
    others = (unit for unit in ([only] if only else battle.units.values()) if unit.id != besides.id)
    return sorted((unit for unit in others if takes_turns(battle, unit) and not unit.acted), key=rank)


def order(battle: Ex3Battle) -> list[TurnSlot]:
    def place(unit: Ex3Unit) -> tuple[object, ...]:
        return unit.id == battle.turn or not unit.acted, unit.id != battle.turn, rank(unit)

    units = sorted((unit for unit in battle.units.values() if takes_turns(battle, unit)), key=place)
    return [TurnSlot(unit.id, unit.current_initiative, unit.acted and unit.id != battle.turn) for unit in units]


def begin(resolution: Ex3Resolution) -> None:
    for unit in list(resolution.units.values()):
        if takes_turns(resolution.battle, unit):
            initiative.join_battle(resolution, unit)
    resolution.say("Round 1")
    activation.begin_round(resolution)
    next_turn(resolution)


def end_turn(resolution: Ex3Resolution) -> None:
    if unit := resolution.battle.acting:
        _finish(resolution, unit)
    effects.end_for_absent(resolution)
    next_turn(resolution)


def next_turn(resolution: Ex3Resolution) -> None:
    """Those who are routing or fleeing have nothing to decide, so their turns pass by themselves."""
    while True:
        if not (unit := _first_waiting(resolution.battle)):
            if not any(unit.standing and takes_turns(resolution.battle, unit) for unit in resolution.units.values()):
                resolution.set(turn=None)
                return
            _next_round(resolution)
            continue
        if unseen := early_flights.overtaken(resolution.battle, unit):
            _rout_early(resolution, unseen)
            unit = resolution.now(unit)
        unit = start_turn(resolution, unit)
        if unit.state == "fighting":
            return
        _finish(resolution, unit)


def _first_waiting(battle: Ex3Battle) -> Ex3Unit | None:
    for id in battle.look_up(_QUEUE):
        if not (unit := battle.units[id]).noncombatant or takes_turns(battle, unit):
            return unit
    return None


def _rout_early(resolution: Ex3Resolution, unseen: frozenset[str]) -> None:
    for next_round in (False, True):
        others = [
            unit for unit in resolution.units.values() if takes_turns(resolution.battle, unit) and unit.id not in unseen
        ]
        if next_round and not any(unit.standing for unit in others):
            return
        for unit in sorted((each for each in others if not (each.acted_early if next_round else each.acted)), key=rank):
            waits = unit.state == "routing" and _rally_early(resolution, unit, unseen, next_round)
            if waits or resolution.now(unit).state == "fighting":
                return
            with early_flights.in_round(resolution, resolution.battle.round + next_round):
                _finish(resolution, start_turn(resolution, resolution.now(unit)))
            resolution.update(unit, acted_early=next_round)


def _rally_early(resolution: Ex3Resolution, group: Ex3Unit, unseen: frozenset[str], next_round: bool) -> bool:
    """Each unseen leader with a turn before the group's may spend that turn's action on a rally now.

    True if the Storyteller would rather play that turn first, for all that the players may guess from it.
    """
    for leader in sorted((resolution.units[id] for id in unseen), key=rank):
        sooner, group = rank(leader) < rank(group), resolution.now(group)
        in_time = (sooner or not leader.acted) if next_round else (sooner and not leader.acted)
        busy = leader.done or leader.restrained or holds.victim(resolution.battle, leader)
        if busy or not (in_time and takes_turns(resolution.battle, leader)):
            continue
        if group.state == "routing" and morale.follows(group, leader):
            prompt = f"{group.name} is about to dissolve. Does {leader.name}, unseen, spend its action on a rally?"
            choice = "Rally" if leader.computer else resolution.choose(leader, prompt, ("Rally", "No", "Play its turn"))
            if choice == "Play its turn":
                return True
            if choice == "Rally":
                leader = resolution.update(leader, done=("command",))
                pool = morale.rally_pool(resolution.battle, leader, group)
                morale.rally(resolution, leader, group, rolls.roll(resolution, leader, "rally", pool))
    return False


def take_turn(resolution: Ex3Resolution, unit: Ex3Unit) -> None:
    if resolution.battle.turn == unit.id:
        _finish(resolution, unit)
    if start_turn(resolution, resolution.update(unit, acted=False)).state != "fighting":
        end_turn(resolution)


def _next_round(resolution: Ex3Resolution) -> None:
    hazards.end_round(resolution)
    resolution.set(round=resolution.battle.round + 1)
    for unit in list(resolution.units.values()):
        if unit.acted:
            resolution.update(unit, acted=unit.acted_early, acted_early=False)
    resolution.say(f"Round {resolution.battle.round}")
    activation.begin_round(resolution)


def start_turn(resolution: Ex3Resolution, unit: Ex3Unit) -> Ex3Unit:
    if unit.started:
        resolution.set(turn=unit.id)
        unit = resolution.update(unit, waiting=None)
    else:
        unit = _refresh(resolution, unit)
    if unit.state == "fighting":
        return unit
    if unit.state == "routing":
        morale.dissolve(resolution, unit)
    if resolution.now(unit).state == "fleeing":
        morale.flee(resolution, resolution.now(unit))
    return resolution.now(unit)


def _refresh(resolution: Ex3Resolution, unit: Ex3Unit) -> Ex3Unit:
    if unit.flurry or unit.full_defense or unit.lost_clash or unit.defending or unit.off_guard or unit.extra_attacks:
        resolution.update(unit, extra_attacks=0, **UNTIL_NEXT_TURN)
    if unit.used or unit.running:
        effects.expire(resolution, unit)
    if unit.crashed_turns >= initiative.CRASH_TURNS and unit.crashed:
        initiative.set_to(resolution, unit, initiative.BASE)
    if unit.holding or unit.held_by:
        holds.begin_turn(resolution, resolution.now(unit))
    return give_turn(resolution, unit, started=True, onslaught=0)


def act_out_of_turn(resolution: Ex3Resolution, unit: Ex3Unit) -> None:
    """Spends its turn for this round on an action made out of order."""
    resolution.update(unit, **UNTIL_NEXT_TURN)
    spend_turn(resolution, unit)


def _finish(resolution: Ex3Resolution, unit: Ex3Unit) -> None:
    unit = resolution.now(unit)
    if unit.holding and unit.hold_rounds == 0:
        holds.release(resolution, unit)
    spend_turn(resolution, unit)
    for other in resolution.battle.having("rushing", "disengaged"):
        # A rush or a disengage waits on one turn of the enemy's.
        disengaged = tuple(each for each in other.disengaged if each != unit.id)
        resolution.update(other, rushing="" if other.rushing == unit.id else other.rushing, disengaged=disengaged)


def _lapse(resolution: Ex3Resolution, unit: Ex3Unit) -> Ex3Unit:
    """Takes away what it did not keep up this turn: a spell's motes, a distraction's Initiative, a run of hiding."""
    if unit.shaping_spell and SHAPE not in unit.done and unit.state != "out":
        lost = min(unit.shaping, resolution.battle.settings.shaping_loss)
        text = f"{unit.name} does not shape {unit.shaping_spell}"
        note = f"sorcerous motes {unit.shaping} → {unit.shaping - lost}"
        resolution.say(text, unit, note=note.capitalize(), public=f"{text}: {note}")
        lose_sorcerous_motes(resolution, unit, resolution.battle.settings.shaping_loss)
    if (unused := sum(gained for _, gained in unit.openings)) and unit.state != "out":
        resolution.say(f"{unit.name} wastes a distraction", unit, note=f"It loses {unused} Initiative", public=True)
        initiative.set_to(resolution, unit, unit.current_initiative - unused)
    hiding_turns, sneaking = unit.hiding_turns if "hide" in unit.done else 0, unit.sneaking and unit.hidden
    return resolution.update(unit, restrained=False, openings=(), hiding_turns=hiding_turns, sneaking=sneaking)


def lose_sorcerous_motes(resolution: Ex3Resolution, unit: Ex3Unit, motes: int) -> None:
    """A spell that loses its last mote is lost."""
    unit = resolution.now(unit)
    if motes and motes >= unit.shaping:
        resolution.say(f"{unit.name} loses {unit.shaping_spell}", unit, public=True)
        resolution.update(unit, shaping=0, shaping_spell="", shaping_at=None)
    else:
        resolution.update(unit, shaping=unit.shaping - motes)


def spend_turn(resolution: Ex3Resolution, unit: Ex3Unit) -> None:
    unit = resolution.now(unit)
    if unit.restrained or unit.openings or unit.sneaking or unit.shaping_spell:
        unit = _lapse(resolution, unit)
    # Most turns leave none of these.
    waited, in_crash = unit.waiting is not None, unit.crashed_turns or unit.crashed
    if waited or in_crash or unit.extra_attacks or unit.shifting or unit.aims or unit.aiming_at or unit.withdrawn:
        aimed = "aim" in unit.done
        resolution.update(
            unit,
            waiting=None,
            extra_attacks=0,
            shifting="",
            aims=unit.aims if aimed else 0,
            aiming_at=unit.aiming_at if aimed else "",
            withdrawn=unit.withdrawn if "withdraw" in unit.done else 0,
            crashed_turns=unit.crashed_turns + 1 if unit.crashed else 0,
        )
    resolution.update(unit, acted=True, started=False, done=(), moved=False, orders=0)
