"""What matters most: each unit and event left out, and each main trait raised, ranked by its effect on one side."""

from collections.abc import Iterable

from msgspec import Struct

from rules.model.battle import Battle
from rules.simulation import whatifs
from rules.simulation.playout import contenders
from rules.simulation.totals import Rate, difference
from rules.simulation.traits import main_traits
from rules.simulation.trials import FEWEST_COMPARED, Trial, Trials
from rules.simulation.whatifs import AS_IT_IS, WhatIf

LEADING = 5  # a what-if is played on only while it may be among so many greatest effects
CLEAR_Z = 2.5  # stricter than usual, since among dozens a few will be lucky
CONTENDER_Z = 1.2


class Effect(Struct, frozen=True):
    trial: Trial
    rate: Rate
    change: float  # in the side's chance
    error: float  # the standard error of that

    @property
    def clear(self) -> bool:
        return abs(self.change) > CLEAR_Z * self.error


class Ranking(Struct, frozen=True):
    side: str
    usual: Rate
    effects: tuple[Effect, ...]  # the clear ones first, and the greatest first


def everything_to_try(battle: Battle) -> list[WhatIf]:
    """A trait is raised by a step for a whole side or, if none of them can rise, lowered."""
    found = [whatifs.without(battle, [unit]) for unit in battle.roster if unit.standing]
    found += [whatifs.without_event(battle, index) for index, event in enumerate(battle.events) if not event.fired]
    tried: list[WhatIf | None] = [each for each in found if each.is_legal(battle)]
    for side in contenders(battle):
        units = [unit for unit in battle.roster if unit.side == side and unit.standing and not unit.bystander]
        for trait in main_traits(battle):
            tried.append(whatifs.by_steps(battle, units, trait, 1) or whatifs.by_steps(battle, units, trait, -1))
    return [each for each in tried if each]


def ranking(side: str, usual: Rate, tried: Iterable[Trial]) -> Ranking:
    effects = [Effect(each, rate, *difference(rate, usual)) for each in tried for rate in [each.totals.win_rate(side)]]
    return Ranking(side, usual, tuple(sorted(effects, key=lambda each: (not each.clear, -abs(each.change)))))


def what_matters(trials: Trials, side: str) -> Ranking:
    usual = trials.play(AS_IT_IS, trials.battles).totals.win_rate(side)
    tried = [trials.play(each, FEWEST_COMPARED) for each in everything_to_try(trials.start)]
    while True:
        ranked = ranking(side, usual, tried)
        bar = min(sorted((abs(each.change) for each in ranked.effects), reverse=True)[:LEADING], default=0)
        unsure = [
            each.trial
            for each in ranked.effects
            if abs(each.change) + CONTENDER_Z * each.error >= bar and not trials.is_precise(each.trial.totals)
        ]
        if not unsure:
            return ranked
        for trial in unsure:
            trials.play_more(trial)
