"""Exact odds of today's fighting, with each army's Mobility successes spent on the trait that it favours."""

from functools import reduce

import numpy as np
from msgspec.structs import replace

from rules.base import odds
from rules.base.odds import Odds
from rules.mechanics import player_characters
from rules.model.sheet import Chance, Forecast, TargetOdds
from rules.systems.large_scale import contact, pools, traits
from rules.systems.large_scale.unit import CombatTrait, LargeScaleBattle, LargeScaleUnit


def _initiative(battle: LargeScaleBattle, army: LargeScaleUnit) -> Odds:
    pool = pools.mobility(battle, army)
    return odds.shifted(odds.successes(pool.dice.total), pool.added_successes)


def _successes(battle: LargeScaleBattle, army: LargeScaleUnit, trait: CombatTrait) -> Odds:
    pool = pools.of_trait(battle, army, trait)
    sizes: dict[int, float] = {}
    for bonus, chance in enumerate(_initiative(battle, army).tolist() if army.favours == trait else [1.0]):
        dice = pool.with_bonus(bonus).dice.total
        sizes[dice] = sizes.get(dice, 0) + chance
    return odds.shifted(odds.of_random_pool(sizes), pool.added_successes)


def casualties(battle: LargeScaleBattle, army: LargeScaleUnit, attackers: list[LargeScaleUnit]) -> Odds:
    if not attackers:
        return np.ones(1)
    hits = reduce(np.convolve, [_successes(battle, each, "firepower") for each in attackers])
    armor = _successes(battle, army, "armor")
    return odds.shifted(np.convolve(hits, armor[::-1]), 1 - len(armor))


def _wins_initiative(battle: LargeScaleBattle, army: LargeScaleUnit, foes: list[LargeScaleUnit]) -> float:
    chances = _initiative(battle, army)
    for foe in foes:
        below = np.concatenate(([0], np.cumsum(_initiative(battle, foe))))
        chances = chances * below[np.minimum(np.arange(len(chances)), len(below) - 1)]
    return min(1.0, float(chances.sum()))


def of_day(battle: LargeScaleBattle, army: LargeScaleUnit, target: LargeScaleUnit) -> Forecast:
    """`army` has its orders already. Allies who attack the same target count too."""
    battle = replace(battle, units=battle.units | {army.id: army})
    foes = contact.engagements(battle)

    def losses(unit: LargeScaleUnit) -> tuple[Odds, float]:
        lost = casualties(battle, unit, [battle.units[id] for id in foes if foes[id][0].id == unit.id])
        return lost, min(1.0, float(lost[max(0, traits.strength(battle, unit) - unit.casualties) :].sum()))

    (theirs, falls), (ours, we_fall) = losses(target), losses(army)
    struck = TargetOdds(
        target.id,
        target.name,
        max(0.0, 1 - float(theirs[0])),
        tuple(theirs.tolist()),
        "casualty points" if target.group else "lethal damage",
        f"Armor {traits.armor(battle, target).total}",
        chances=(Chance("is destroyed" if target.group else "falls", falls),),
    )
    chances = (
        Chance("wins the initiative", _wins_initiative(battle, army, foes[army.id])),
        Chance(f"takes losses itself ({odds.mean(ours):.1f} on average)", max(0.0, 1 - float(ours[0]))),
        Chance("is itself destroyed", we_fall),
    )
    note = f"Firepower {traits.firepower(battle, army).total}, with Mobility successes on {army.favours.title()}"
    forecast = Forecast("Today's battle, fought when all have marched", note, (struck,), chances)
    return player_characters.marked(forecast, battle, army, *foes[army.id], *foes.get(target.id, ()))
