"""A round is a day. Each army marches and gives its orders in turn, and then all in contact fight."""

from rules.base.dice import tiebreak
from rules.base.names import fold
from rules.mechanics.turns import give_turn, next_turn, visible_last
from rules.model.sheet import Slot
from rules.systems.large_scale import attacks, casualties, pools, traits
from rules.systems.large_scale.unit import LargeScaleBattle, LargeScaleResolution, LargeScaleUnit


def order(battle: LargeScaleBattle) -> list[Slot]:
    marching = [army for army in battle.units.values() if pools.fights(army) or army.id == battle.turn]
    marching = _in_order(battle, marching)
    return [Slot(army.id, traits.mobility(battle, army).total, army.marched) for army in marching]


def _in_order(battle: LargeScaleBattle, armies: list[LargeScaleUnit]) -> list[LargeScaleUnit]:
    return visible_last(battle, sorted(armies, key=lambda army: -army.place))


def join(resolution: LargeScaleResolution, unit: LargeScaleUnit) -> None:
    """The most mobile march first."""
    place = traits.mobility(resolution.battle, unit).total + tiebreak(
        resolution.battle.seed, fold(unit.name), resolution.battle.round
    )
    resolution.update(unit, place=place, marched=False, ordered=False, denied=False)


def dawn(resolution: LargeScaleResolution) -> None:
    for army in list(resolution.units.values()):
        if army.standing:
            join(resolution, resolution.update(army, hard=False) if army.hard else army)


def begin(resolution: LargeScaleResolution) -> None:
    dawn(resolution)
    end_turn(resolution)


def end_turn(resolution: LargeScaleResolution) -> None:
    if army := resolution.battle.acting:
        resolution.update(army, marched=True)
    next_turn(resolution, _first_waiting, take_turn, dusk)


def dusk(resolution: LargeScaleResolution) -> None:
    for army in list(resolution.units.values()):
        casualties.fall_if_spent(resolution, army)  # by the Storyteller's edit
    attacks.fight(resolution)
    casualties.settle(resolution)
    if any(map(pools.fights, resolution.units.values())):
        resolution.set(round=resolution.battle.round + 1)
    dawn(resolution)
    resolution.set(turn=None)


def _first_waiting(battle: LargeScaleBattle) -> LargeScaleUnit | None:
    waiting = [army for army in battle.units.values() if not army.marched and pools.fights(army)]
    return next(iter(_in_order(battle, waiting)), None)


def take_turn(resolution: LargeScaleResolution, unit: LargeScaleUnit) -> None:
    give_turn(resolution, resolution.update(unit, ordered=False))
