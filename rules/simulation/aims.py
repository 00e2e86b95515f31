"""Aiming for a chance: three different small changes, each of which gives it to a side."""

from collections.abc import Iterator

from msgspec import Struct

from rules.base.schema import KeyInfo
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.simulation import whatifs
from rules.simulation.playout import contenders, is_players_character
from rules.simulation.search import Target, nearest
from rules.simulation.totals import Rate
from rules.simulation.traits import PRESENT, main_traits, traits
from rules.simulation.trials import FIRST_STAGE, Trial, Trials
from rules.simulation.whatifs import AS_IT_IS, WhatIf

WANTED = 3
TOLERANCE = 0.05
MOST_STEPS = 2, 6  # in a change: the larger are tried only if the smaller do not serve
MOST_UNITS = 3  # of a side, that are changed singly
HOPELESS_Z = 1.2


class WaysToChance(Struct, frozen=True):
    side: str
    chance: float
    usual: Rate
    changes: tuple[Trial, ...]  # those that give it, and then the nearest misses. Empty if it is met already.

    @property
    def target(self) -> Target:
        return _target(self.side, self.chance)

    @property
    def met_already(self) -> bool:
        return round(abs(self.usual.share - self.chance), 9) <= TOLERANCE


def _target(side: str, chance: float) -> Target:
    return Target(chance, TOLERANCE, lambda totals: totals.win_rate(side), useless=TOLERANCE / 2)


def players_side(battle: Battle) -> str:
    """Or else the first."""
    sides = contenders(battle)
    return next((side for side in battle.players if side in sides), sides[0])


def aim_for(trials: Trials, side: str, chance: float) -> WaysToChance:
    """No two of the changes are to the same trait, and none is to a player's character."""
    target, usual = _target(side, chance), trials.play(AS_IT_IS, trials.battles)
    best: dict[str, Trial] = {}  # by trait
    lopsided = not TOLERANCE < usual.totals.win_rate(side).share < 1 - TOLERANCE
    candidates = _series(trials.start, side, target.lead(usual) < 0, lopsided)
    for trait, series in () if target.is_met(usual) else candidates:
        if trait in best and target.is_met(best[trait]):
            continue
        found = trials.play(series[-1], FIRST_STAGE)
        if _may_reach(target, found, usual):
            found, _ = nearest(trials, [AS_IT_IS, *series], target, side)
        if found is not usual and (trait not in best or _miss(target, found) < _miss(target, best[trait])):
            best[trait] = found
        if sum(map(target.is_met, best.values())) == WANTED:
            break
    likeliest = sorted(best.values(), key=lambda each: _miss(target, each))[:WANTED]
    changes = [trials.play(each.what_if, trials.battles) for each in likeliest]
    helpful = [each for each in changes if abs(target.lead(each)) < abs(target.lead(usual))]
    helpful.sort(key=lambda each: abs(target.lead(each)))
    return WaysToChance(side, chance, usual.totals.win_rate(side), tuple(helpful))


def _miss(target: Target, trial: Trial) -> float:
    return abs(target.lead(trial))


def _may_reach(target: Target, greatest: Trial, usual: Trial) -> bool:
    overshoots = target.lead(greatest) * target.lead(usual) <= 0
    return overshoots or target.least_miss(greatest, HOPELESS_Z) <= TOLERANCE


def _series(battle: Battle, side: str, rising: bool, lopsided: bool) -> Iterator[tuple[str, list[WhatIf]]]:
    """Each is one trait of some units, changed by more and more.

    The smallest kinds of change come first, unless the fight is too `lopsided` for them to tell.
    """
    armies = [
        [unit for unit in battle.roster if unit.side == name and unit.standing and _is_storytellers(unit)]
        for name in sorted(contenders(battle), key=lambda name: name == side)
    ]
    armies = [sorted(army, key=battle.system.survivors, reverse=True) for army in armies if army]
    singly = [[army[place]] for place in range(MOST_UNITS) for army in armies if place < len(army)]
    together = [army for army in armies if len(army) > 1]
    first = 0 if lopsided else len(armies)
    for most in MOST_STEPS[-1:] if lopsided else MOST_STEPS:
        for units in *singly[:first], *together, *singly[first:]:
            stronger = (units[0].side == side) == rising
            for trait, way in _ways(battle, units, stronger):
                series = [whatifs.by_steps(battle, units, trait, way * steps) for steps in range(1, most + 1)]
                if legal := [each for each in series if each]:
                    yield trait.key, legal


def _ways(battle: Battle, units: list[Unit], stronger: bool) -> Iterator[tuple[KeyInfo, int]]:
    """Traits, each with the direction in which to move it."""
    for trait in main_traits(battle):
        yield trait, 1 if stronger else -1
    if len(units) == 1 and all(goal.unit != units[0].id for goal in battle.goals):
        yield traits(battle)["arrives"], -1 if stronger else 1
        yield PRESENT, 1 if stronger else -1


def _is_storytellers(unit: Unit) -> bool:
    return not is_players_character(unit) and not unit.bystander
