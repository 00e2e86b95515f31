"""The numbers of an attack."""

from rules.base.tally import Part, Tally, tally
from rules.systems.ex2_common import range_rules
from rules.systems.ex2_common.attacks import Blow, signed
from rules.systems.many_hands.settings import ManyHandsSettings
from rules.systems.many_hands.unit import ManyHandsUnit


def pool(unit: ManyHandsUnit, ranged: bool) -> Tally:
    if ranged:
        return tally((unit.rating("ranged_attack"), "Ranged Attack"), *unit.boosts("dice"))
    return tally((unit.rating("melee_attack"), "Melee Attack"), *unit.boosts("dice"))


def damage(unit: ManyHandsUnit, ranged: bool) -> Tally:
    if ranged:
        return tally((unit.rating("ranged_damage"), "Ranged Damage"), *unit.boosts("damage"))
    return tally((unit.rating("melee_damage"), "Melee Damage"), *unit.boosts("damage"))


def defense(settings: ManyHandsSettings, unit: ManyHandsUnit, *defense_modifiers: Part) -> Tally:
    packed = -settings.tight_penalty * (unit.spacing == "tight"), "tightly packed"
    return tally((unit.rating("pdv"), "PDV"), packed, *defense_modifiers, *unit.boosts("defense"))


def soak(unit: ManyHandsUnit) -> Tally:
    return tally((unit.rating("soak"), "Soak"), *unit.boosts("soak"))


def blow(
    settings: ManyHandsSettings,
    unit: ManyHandsUnit,
    target: ManyHandsUnit,
    distance: float,
    ranged: bool,
    *defense_modifiers: Part,
) -> Blow:
    far = [range_rules.range_penalty(settings, distance, unit.rating("range"))] if ranged else []
    return Blow(
        signed(*far, *unit.boosts("successes")),
        defense(settings, target, *defense_modifiers),
        damage(unit, ranged),
        soak(target),
        settings.minimum_damage,
        ranged,
    )
