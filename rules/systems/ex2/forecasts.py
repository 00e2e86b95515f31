"""The exact odds of an attack, with the chances of lost Magnitude and of a rout."""

from msgspec.structs import replace

from rules.model.sheet import Chance, TargetOdds
from rules.systems.ex2 import morale, traits
from rules.systems.ex2.strikes import AttackRoll
from rules.systems.ex2.unit import Ex2Battle
from rules.systems.ex2_common.attacks import odds_of


def target_odds(battle: Ex2Battle, attack_roll: AttackRoll) -> TargetOdds:
    target = attack_roll.target
    threshold = "loses Magnitude" if target.group else "falls", traits.health_left(battle.settings, target)
    found = odds_of(attack_roll.pool, attack_roll.strike_numbers(battle), target, [threshold])
    if target.group and target.standing and (routs := morale.chance_to_rout(battle, target, found.damage)):
        return replace(found, chances=(*found.chances, Chance("routs", routs)))
    return found
