"""A round is a day. Each army marches and gives its orders in turn, and then all in contact fight."""

from rules.base.dice import tiebreak
from rules.base.names import fold
from rules.mechanics.turns import give_turn, next_turn, visible_last
from rules.model.sheet import TurnSlot
from rules.systems.large_scale import attacks, casualties, contact, traits
from rules.systems.large_scale.unit import LargeScaleBattle, LargeScaleResolution, LargeScaleUnit


def order(battle: LargeScaleBattle) -> list[TurnSlot]:
    marching = [army for army in battle.units.values() if contact.fights(army) or army.id == battle.turn]
    marching = _in_order(battle, marching)
    return [TurnSlot(army.id, traits.mobility(battle, army).total, army.acted) for army in marching]


def _in_order(battle: LargeScaleBattle, armies: list[LargeScaleUnit]) -> list[LargeScaleUnit]:
    return visible_last(battle, sorted(armies, key=lambda army: -army.march_order))


def join(resolution: LargeScaleResolution, unit: LargeScaleUnit) -> None:
    """The most mobile march first."""
    place = traits.mobility(resolution.battle, unit).total + tiebreak(
        resolution.battle.seed, fold(unit.name), resolution.battle.round
    )
    resolution.update(unit, march_order=place, acted=False, ordered=False, retreat_denied=False)


def start_day(resolution: LargeScaleResolution) -> None:
    for army in list(resolution.units.values()):
        if army.standing:
            join(resolution, resolution.update(army, travelling_hard=False) if army.travelling_hard else army)


def begin(resolution: LargeScaleResolution) -> None:
    start_day(resolution)
    end_turn(resolution)


def end_turn(resolution: LargeScaleResolution) -> None:
    if army := resolution.battle.acting:
        resolution.update(army, acted=True)
    next_turn(resolution, _first_waiting, take_turn, end_day)


def end_day(resolution: LargeScaleResolution) -> None:
    for army in list(resolution.units.values()):
        casualties.destroy_if_beaten(resolution, army)  # by the Storyteller's edit
    attacks.fight(resolution)
    casualties.end_war_if_over(resolution)
    if any(map(contact.fights, resolution.units.values())):
        resolution.set(round=resolution.battle.round + 1)
    start_day(resolution)
    resolution.set(turn=None)


def _first_waiting(battle: LargeScaleBattle) -> LargeScaleUnit | None:
    waiting = [army for army in battle.units.values() if not army.acted and contact.fights(army)]
    return next(iter(_in_order(battle, waiting)), None)


def take_turn(resolution: LargeScaleResolution, unit: LargeScaleUnit) -> None:
    give_turn(resolution, resolution.update(unit, ordered=False))
