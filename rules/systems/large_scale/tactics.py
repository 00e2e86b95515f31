"""What an army could do: as buttons for the Storyteller, and as scores for the computer."""

from collections.abc import Iterator
from math import erf, exp, pi, sqrt

from rules.field.squares import CONTACT
from rules.model.action import Offer
from rules.model.system import Option
from rules.systems.large_scale import pools, traits
from rules.systems.large_scale.orders import Engage, FightDay, Prisoners, Retreat, TravelHard, may_retreat
from rules.systems.large_scale.unit import Favoured, LargeScaleBattle, LargeScaleUnit

MEAN, VARIANCE = 0.5, 0.45  # of one die's successes
BEATEN = 0.4  # the share of its strength lost, past which an army that is losing gets away if it can


def offers(battle: LargeScaleBattle, unit: LargeScaleUnit) -> Iterator[Offer]:
    enemies = tuple(enemy.id for enemy in battle.enemies(unit) if pools.fights(enemy))
    stances: list[tuple[str, Favoured]] = [("Attack", "firepower"), ("Guarded attack", "armor")]
    for label, trait in sorted(stances, key=lambda each: each[1] != unit.favours):
        tip = f"Fought at the day's end, with Mobility successes on {trait.title()}."
        yield Offer(label, Engage(unit=unit.id, favours=trait), tip, "attack", enemies)
    tip = "Play the four phases now. Armies that have not marched stay where they are."
    yield Offer("Fight the day", FightDay(), tip, "command")
    tip = "Leave the war. In contact, that takes the initiative or the enemy's leave."
    yield Offer("Retreat", Retreat(unit=unit.id), tip, "movement")
    tip = "Its full speed today, at the risk of casualties among its injured."
    yield Offer("Travel hard", TravelHard(unit=unit.id), tip, "command")
    for beaten in battle.units.values():
        if beaten.captives and beaten.side != unit.side:
            tip = f"{beaten.captives:,} of its defeated are alive."
            yield Offer(f"Prisoners of {beaten.name}", Prisoners(unit=beaten.id), tip, "command", asks=("fate",))


def _mean_successes(battle: LargeScaleBattle, army: LargeScaleUnit, trait: Favoured) -> tuple[float, float]:
    """And their variance."""
    pool = pools.of_trait(battle, army, trait)
    dice: float = pool.dice.total
    if army.favours == trait:
        mobility = pools.mobility(battle, army)
        dice += max(0, MEAN * mobility.dice.total + mobility.shift)
    return max(0, MEAN * dice + pool.shift), VARIANCE * dice


def worth(battle: LargeScaleBattle, unit: LargeScaleUnit, target: LargeScaleUnit, distance: float = CONTACT) -> float:
    """A normal curve stands in for the exact odds, which cost a hundred times as much."""
    if distance > CONTACT or unit.attached or target.attached:
        return 0
    blows, ours = _mean_successes(battle, unit, "firepower")
    armor, theirs = _mean_successes(battle, target, "armor")
    spread = sqrt(ours + theirs + VARIANCE)
    z = (blows - armor) / spread
    points = spread * (z * (1 + erf(z / sqrt(2))) / 2 + exp(-z * z / 2) / sqrt(2 * pi))
    return min(1.0, max(0.001, points / max(1, traits.strength(battle, target) - target.casualties)))


def options(battle: LargeScaleBattle, unit: LargeScaleUnit) -> Iterator[Option]:
    if unit.ordered or not (foes := pools.foes(battle, unit)):
        return
    gains = [worth(battle, unit, foe) for foe in foes]
    danger = sum(worth(battle, foe, unit) for foe in foes)
    losing = danger > 1.5 * max(gains)
    if losing and unit.casualties >= BEATEN * traits.strength(battle, unit) and may_retreat(battle, unit):
        yield Option(2, Retreat(unit=unit.id), "retreats while it still can")
    favours: Favoured = "armor" if losing else "firepower"
    for foe, gain in zip(foes, gains, strict=True):
        why = f"{'holds off' if losing else 'presses'} {foe.name}"
        yield Option(gain, Engage(unit=unit.id, target=foe.id, favours=favours), why)
