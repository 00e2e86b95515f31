"""The numbers of an attack."""

from msgspec.structs import replace

from rules.base.tally import Part, Tally, tally
from rules.systems.ex2_common import range_rules
from rules.systems.ex2_common.attacks import AttackNumbers, flurry_penalty, signed
from rules.systems.many_hands.settings import ManyHandsSettings
from rules.systems.many_hands.squads import flurry_relief, weapon_speed
from rules.systems.many_hands.unit import ManyHandsUnit

Attacks = list[tuple[Tally, AttackNumbers]]


def pool(unit: ManyHandsUnit, ranged: bool) -> Tally:
    own = (unit.rating("ranged_attack"), "Ranged Attack") if ranged else (unit.rating("melee_attack"), "Melee Attack")
    return tally(own, *unit.boosts("dice"))


def damage(unit: ManyHandsUnit, ranged: bool) -> Tally:
    own = (unit.rating("ranged_damage"), "Ranged Damage") if ranged else (unit.rating("melee_damage"), "Melee Damage")
    return tally(own, *unit.boosts("damage"))


def defense(settings: ManyHandsSettings, unit: ManyHandsUnit, *defense_modifiers: Part) -> Tally:
    packed = -settings.tight_penalty * (unit.spacing == "tight"), "tightly packed"
    return tally(
        (unit.rating("pdv"), "PDV"),
        packed,
        (-unit.dv_penalty, "its flurry"),
        *defense_modifiers,
        *unit.boosts("defense"),
    )


def soak(unit: ManyHandsUnit) -> Tally:
    return tally((unit.rating("soak"), "Soak"), *unit.boosts("soak"))


def attack_numbers(
    settings: ManyHandsSettings,
    unit: ManyHandsUnit,
    target: ManyHandsUnit,
    distance: float,
    ranged: bool,
    *defense_modifiers: Part,
) -> AttackNumbers:
    far = [range_rules.range_penalty(settings, distance, unit.increment)] if ranged else []
    return AttackNumbers(
        signed(*far, *unit.boosts("successes")),
        defense(settings, target, *defense_modifiers),
        damage(unit, ranged),
        soak(target),
        settings.minimum_damage,
        ranged,
    )


def flurry(unit: ManyHandsUnit, first: AttackNumbers, attacks: int, *penalties: Part) -> Attacks:
    """Each attack's pool and numbers. Drill eases the flurry penalty, and each attack lowers the PDV for the next."""
    dice = pool(unit, first.ranged).plus(*penalties)
    if attacks == 1:
        return [(dice, first)]
    relief = flurry_relief(unit.squads[0])
    return [
        (
            dice.plus((-max(0, flurry_penalty(attacks, place) - relief), "flurry")),
            replace(first, defense=first.defense.plus((-place, "onslaught"))),
        )
        for place in range(attacks)
    ]


def levels_per_health(unit: ManyHandsUnit, target: ManyHandsUnit, ranged: bool) -> int:
    """A Company's Health is 60 levels, and a character strikes it 60 / Speed times in a long tick."""
    if not unit.as_character or target.as_character:
        return 1
    return weapon_speed(unit.squads[0], "ranged_speed" if ranged else "speed")
