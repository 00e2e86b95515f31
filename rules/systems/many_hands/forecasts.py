"""The exact odds of an attack, with the chances that its target withdraws or is destroyed."""

from functools import reduce
from math import prod

import numpy as np
from msgspec.structs import replace

from rules.model.sheet import Chance, TargetOdds
from rules.systems.ex2_common.attacks import odds_of
from rules.systems.many_hands import morale
from rules.systems.many_hands.strikes import Attacks, levels_per_health
from rules.systems.many_hands.unit import ManyHandsBattle, ManyHandsUnit


def flurry_odds(unit: ManyHandsUnit, target: ManyHandsUnit, attacks: Attacks) -> TargetOdds:
    """The Health that all the attacks together take, and the chance that any of them hits."""
    each = [odds_of(pool, [numbers], target, ()) for pool, numbers in attacks]
    if not unit.as_character:
        return each[0]
    levels = reduce(np.convolve, [np.array(odds.damage) for odds in each])
    health = np.bincount(np.arange(len(levels)) // levels_per_health(unit, target, attacks[0][1].ranged), levels)
    return replace(each[0], hit=1 - prod(1 - odds.hit for odds in each), damage=tuple(health.tolist()))


def target_odds(battle: ManyHandsBattle, unit: ManyHandsUnit, target: ManyHandsUnit, attacks: Attacks) -> TargetOdds:
    found, destroyed, withdraws = flurry_odds(unit, target, attacks), 0.0, 0.0
    for levels, chance in enumerate(found.damage):
        lost = morale.levels_lost(battle.settings, target, target.incoming + levels)
        destroyed += chance * (lost == target.health_left)
        withdraws += chance * morale.chance_to_withdraw(battle.settings, target, lost)
    if target.as_character:
        return replace(found, chances=(Chance("falls", min(1.0, destroyed)),))
    return replace(found, chances=(Chance("withdraws", withdraws), Chance("destroyed", min(1.0, destroyed))))
