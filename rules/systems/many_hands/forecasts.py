"""The exact odds of an attack, with the chances that its target withdraws or is destroyed."""

from msgspec.structs import replace

from rules.base.tally import Tally
from rules.model.sheet import Chance, TargetOdds
from rules.systems.ex2_common.attacks import Blow, odds_of
from rules.systems.many_hands import morale
from rules.systems.many_hands.unit import ManyHandsBattle, ManyHandsUnit


def target_odds(battle: ManyHandsBattle, target: ManyHandsUnit, pool: Tally, blow: Blow) -> TargetOdds:
    found, destroyed, withdraws = odds_of(pool, [blow], target, ()), 0.0, 0.0
    for levels, chance in enumerate(found.damage):
        lost = morale.levels_lost(battle.settings, target, target.incoming + levels)
        destroyed += chance * (lost == target.health_left)
        withdraws += chance * morale.chance_to_withdraw(battle.settings, target, lost)
    return replace(found, chances=(Chance("withdraws", withdraws), Chance("destroyed", min(1.0, destroyed))))
