"""How the computer values attacks and chooses among its actions."""

from collections.abc import Iterator
from math import erf, exp, pi, sqrt

from rules.field.squares import CONTACT
from rules.model.system import Option
from rules.systems.large_scale import contact, pools, traits
from rules.systems.large_scale.basic_actions import Engage
from rules.systems.large_scale.movement import Retreat, may_retreat
from rules.systems.large_scale.unit import CombatTrait, LargeScaleBattle, LargeScaleUnit

MEAN, VARIANCE = 0.5, 0.45  # of one die's successes
RETREAT_SHARE = 0.4  # the share of its strength lost, past which an army that is losing gets away if it can


def _mean_successes(battle: LargeScaleBattle, army: LargeScaleUnit, trait: CombatTrait) -> tuple[float, float]:
    """The mean and the variance of its successes."""
    pool = pools.of_trait(battle, army, trait)
    dice: float = pool.dice.total
    if army.favours == trait:
        mobility = pools.mobility(battle, army)
        dice += max(0, MEAN * mobility.dice.total + mobility.added_successes)
    return max(0, MEAN * dice + pool.added_successes), VARIANCE * dice


def worth(battle: LargeScaleBattle, unit: LargeScaleUnit, target: LargeScaleUnit, distance: float = CONTACT) -> float:
    """A normal curve stands in for the exact odds, which cost a hundred times as much."""
    if distance > CONTACT or unit.attached or target.attached:
        return 0
    hits, ours = _mean_successes(battle, unit, "firepower")
    armor, theirs = _mean_successes(battle, target, "armor")
    spread = sqrt(ours + theirs + VARIANCE)
    z = (hits - armor) / spread
    points = spread * (z * (1 + erf(z / sqrt(2))) / 2 + exp(-z * z / 2) / sqrt(2 * pi))
    return min(1.0, max(0.001, points / max(1, traits.strength(battle, target) - target.casualties)))


def options(battle: LargeScaleBattle, unit: LargeScaleUnit) -> Iterator[Option]:
    if unit.ordered or not (foes := contact.foes(battle, unit)):
        return
    gains = [worth(battle, unit, foe) for foe in foes]
    danger = sum(worth(battle, foe, unit) for foe in foes)
    losing = danger > 1.5 * max(gains)
    if losing and unit.casualties >= RETREAT_SHARE * traits.strength(battle, unit) and may_retreat(battle, unit):
        yield Option(2, Retreat(unit=unit.id), "retreats while it still can")
    favours: CombatTrait = "armor" if losing else "firepower"
    for foe, gain in zip(foes, gains, strict=True):
        why = f"{'holds off' if losing else 'presses'} {foe.name}"
        yield Option(gain, Engage(unit=unit.id, target=foe.id, favours=favours), why)
