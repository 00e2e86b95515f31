"""What an army rolls in each phase. Resolution and the odds share these."""

from msgspec import Struct

from rules.base import limits
from rules.base.tally import Part, Tally, sum_of, tally
from rules.systems.large_scale import traits
from rules.systems.large_scale.unit import CombatTrait, LargeScaleBattle, LargeScaleUnit


class Pool(Struct, frozen=True):
    label: str
    dice: Tally
    successes: tuple[Part, ...]  # added to the roll, or taken from it

    def with_bonus(self, dice: int) -> "Pool":
        return Pool(self.label, _capped(self.dice.plus((dice, "from initiative"))), self.successes)

    def net(self, rolled: int) -> Tally:
        return tally((rolled, "rolled"), *self.successes)

    @property
    def added_successes(self) -> int:
        return sum_of(self.successes)


def _capped(dice: Tally) -> Tally:
    return dice.plus((limits.DICE - dice.total, "over the limit")) if dice.total > limits.DICE else dice


def wound_penalty(unit: LargeScaleUnit) -> int:
    return unit.health[min(unit.casualties, len(unit.health)) - 1] if unit.casualties and unit.health else 0


def _pool(army: LargeScaleUnit, label: str, trait: Tally, dice: list[Part], successes: list[Part]) -> Pool:
    """Each casualty point takes a success from an army. An Exalt loses dice to wounds instead."""
    if army.group:
        successes = [*successes, (-army.casualties, "casualty points")]
    else:
        dice = [*dice, (-wound_penalty(army), "wounds")]
    return Pool(label, _capped(tally((trait.total, label), *dice)), tuple(successes))


def mobility(battle: LargeScaleBattle, army: LargeScaleUnit) -> Pool:
    return _pool(army, "Mobility", traits.mobility(battle, army), [(army.dug_in, "dug in")], [])


def firepower(battle: LargeScaleBattle, army: LargeScaleUnit) -> Pool:
    successes = army.boosts("successes") + army.boosts("damage")
    trait, sky = traits.firepower(battle, army), battle.sky
    # Bad light and weather take no more than its ranged units gave.
    ranged = sum(amount for amount, name in trait.parts if name == traits.OF_A_FORCE["ranged"])
    lost = max(-ranged, sky.of_light.shots + sky.of_weather.shots)
    unclear = [(lost, sky.description.lower())] if lost < 0 else []
    return _pool(army, "Firepower", trait, [*army.boosts("dice"), *unclear], successes)


def armor(battle: LargeScaleBattle, army: LargeScaleUnit) -> Pool:
    return _pool(army, "Armor", traits.armor(battle, army), army.boosts("defense"), army.boosts("soak"))


def of_trait(battle: LargeScaleBattle, army: LargeScaleUnit, trait: CombatTrait) -> Pool:
    return firepower(battle, army) if trait == "firepower" else armor(battle, army)
