"""A round is a day. Each army marches and gives its orders in turn, and then all in contact fight."""

from rules import turns
from rules.dice import lot
from rules.names import fold
from rules.sheet import Slot
from rules.systems.large_scale import aftermath, phases, pools, traits
from rules.systems.large_scale.army import Army, Draft, War


def order(battle: War) -> list[Slot]:
    marching = [army for army in battle.units.values() if pools.fights(army) or army.id == battle.turn]
    marching = _in_order(battle, marching)
    return [Slot(army.id, traits.mobility(battle, army).total, army.marched) for army in marching]


def _in_order(battle: War, armies: list[Army]) -> list[Army]:
    return turns.ending_in_sight(battle, sorted(armies, key=lambda army: -army.place))


def join(r: Draft, unit: Army) -> None:
    """The most mobile march first."""
    place = traits.mobility(r.battle, unit).total + lot(r.battle.seed, fold(unit.name), r.battle.round)
    r.update(unit, place=place, marched=False, ordered=False, denied=False)


def dawn(r: Draft) -> None:
    for army in list(r.units.values()):
        if army.standing:
            join(r, r.update(army, hard=False) if army.hard else army)
    _next_march(r)


def end_turn(r: Draft) -> None:
    if army := r.battle.acting:
        r.update(army, marched=True)
    if not _next_march(r):
        dusk(r)


def dusk(r: Draft) -> None:
    for army in list(r.units.values()):
        aftermath.fall_if_spent(r, army)  # by the Storyteller's edit
    phases.fight(r)
    aftermath.settle(r)
    if any(map(pools.fights, r.units.values())):
        r.set(round=r.battle.round + 1)
    dawn(r)


def _next_march(r: Draft) -> bool:
    waiting = [army for army in r.units.values() if not army.marched and pools.fights(army)]
    if waiting:
        take_turn(r, _in_order(r.battle, waiting)[0])
    else:
        r.set(turn=None)
    return bool(waiting)


def take_turn(r: Draft, unit: Army) -> None:
    turns.give_turn(r, r.update(unit, ordered=False))
