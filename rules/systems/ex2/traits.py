"""A unit's derived traits, each under the name that the house rules give it."""

from rules.base.tally import Part, Tally, tally
from rules.field.squares import YARDS
from rules.mechanics import sky
from rules.mechanics.positions import attached_to
from rules.systems.ex2.settings import Ex2Settings
from rules.systems.ex2.unit import DamageType, Ex2Battle, Ex2Unit, FormationName, LeadershipSource, Nature

LEADERSHIP_CAP: dict[LeadershipSource, int] = {"mortal": 0, "terrestrial": 1, "celestial": 2, "solar": 3}
COMMANDER_HEALTH: dict[Nature, int] = {
    "extra": 1,
    "heroic-mortal": 2,
    "terrestrial": 3,
    "celestial": 4,
    "solar": 5,
}
WOUND_PENALTIES = {5: 1, 4: 1, 3: 2, 2: 2, 1: 4}  # by the health levels left
NEEDS_RELAYS = 3


def magnitude(unit: Ex2Unit) -> int:
    return unit.magnitude or 0


def is_divine(unit: Ex2Unit) -> bool:
    return unit.nature != "extra" and unit.nature != "heroic-mortal"


# Special characters


def officers(battle: Ex2Battle, unit: Ex2Unit) -> list[Ex2Unit]:
    return [each for each in attached_to(battle, unit) if each.role == "officer" and each.state == "fighting"]


def relays(battle: Ex2Battle, unit: Ex2Unit) -> int:
    """An Officer counts as a Relay."""
    named = sum(each.role in ("officer", "relay") for each in attached_to(battle, unit))
    return named + (magnitude(unit) if unit.relays is None else unit.relays)


def short_of_relays(battle: Ex2Battle, unit: Ex2Unit) -> bool:
    if unit.relays is None or magnitude(unit) < NEEDS_RELAYS:
        return False
    return unit.relays < magnitude(unit) and relays(battle, unit) < magnitude(unit)


def formation(battle: Ex2Battle, unit: Ex2Unit) -> FormationName:
    return "unordered" if short_of_relays(battle, unit) else unit.formation


# The troops


def drill(battle: Ex2Battle, unit: Ex2Unit) -> Tally:
    lacking = battle.settings.no_relays if short_of_relays(battle, unit) else 0
    return tally((unit.drill, "Drill"), (-lacking, "too few relays"), (unit.inspired.count("drill"), "rally"))


def base_morale(unit: Ex2Unit) -> int:
    return min(unit.valor, unit.troop_valor or unit.valor)


def morale(unit: Ex2Unit) -> Tally:
    return tally((base_morale(unit), "lower Valor"), (unit.inspired.count("morale"), "rally"))


def full_endurance(unit: Ex2Unit) -> int:
    return unit.drill + (unit.troop_stamina or unit.stamina)


def endurance(unit: Ex2Unit) -> int:
    return max(0, full_endurance(unit) - unit.tired)


def leadership_bonus(unit: Ex2Unit) -> int:
    """No magic gives more than its own cap, and together they give no more than the highest cap."""
    if not unit.leadership:
        return 0
    given = sum(min(each.bonus, LEADERSHIP_CAP[each.source]) for each in unit.leadership)
    return min(given, max(LEADERSHIP_CAP[each.source] for each in unit.leadership))


def might(unit: Ex2Unit) -> Tally:
    return tally((unit.might, "base"), (unit.equipment, "equipment"), (leadership_bonus(unit), "leadership"))


def combat_rating(unit: Ex2Unit, ranged: bool) -> int:
    return (unit.troop_dexterity + (unit.ranged_ability if ranged else unit.close_ability)) // 2


def damage_rating(unit: Ex2Unit, ranged: bool) -> tuple[Part, ...]:
    if ranged:
        return ((unit.ranged_damage, "Ranged Damage"),)
    return (unit.close_damage, "Close Combat Damage"), (unit.inspired.count("ferocity"), "rally")


def pace(battle: Ex2Battle, unit: Ex2Unit) -> float:
    """Squares in one tick, to the half square."""
    settings = battle.settings
    if unit.group:
        yards: float = getattr(settings.pace, formation(battle, unit)) * unit.troop_dexterity
    else:
        yards = settings.pace.solo * unit.dexterity
    yards /= 1 if unit.engine == "none" else 2
    squares = int(2 * yards * (settings.mounted_pace if unit.mounted else 1) / YARDS) / 2
    return sky.slowed(battle, unit, max(1.0, squares))


# Health Levels, Soak and Armor


def health_levels(settings: Ex2Settings, unit: Ex2Unit) -> Tally:
    """A rally or a lack of relays does not change the length of the track."""
    if not unit.group:
        return tally((unit.health, "levels"))
    return tally(
        (base_morale(unit) * (settings.morale_health + unit.morale_points), "from Morale"),
        (unit.drill * (settings.drill_health + unit.drill_points), "from Drill"),
        (COMMANDER_HEALTH[unit.nature], "commander"),
    )


def health_left(settings: Ex2Settings, unit: Ex2Unit) -> int:
    return max(0, health_levels(settings, unit).total - unit.wounds)


def wound_penalty(unit: Ex2Unit) -> int:
    """A Complementary Unit's levels are all -0."""
    return 0 if unit.group or not unit.wounds else WOUND_PENALTIES.get(unit.health - unit.wounds, 0)


def soak(battle: Ex2Battle, unit: Ex2Unit, harm: DamageType) -> Tally:
    if unit.group:
        stamina = unit.stamina + drill(battle, unit).total + might(unit).total
        lethal = (stamina + 1) // 2
    else:
        stamina, lethal = unit.stamina, unit.stamina // 2 if is_divine(unit) else 0
    natural = stamina if harm == "bashing" else lethal if harm == "lethal" else 0
    armor = unit.bashing_armor if harm == "bashing" and unit.bashing_armor is not None else unit.armor
    return tally((natural, "natural"), (armor, "armor"), *unit.boosts("soak"))


# Dice and DVs


def dice_penalty(settings: Ex2Settings, unit: Ex2Unit) -> Part:
    """What comes off its dice pools."""
    if unit.group:
        return (0 if endurance(unit) else -settings.exhausted), "exhausted"
    return -wound_penalty(unit), "wounds"


def war_dice(unit: Ex2Unit) -> tuple[Part, Part]:
    return (unit.war, "War"), (unit.specialty, "specialty")


def command_pool(settings: Ex2Settings, unit: Ex2Unit) -> Tally:
    return tally((unit.charisma, "Charisma"), *war_dice(unit), dice_penalty(settings, unit))


def war_dv(battle: Ex2Battle, unit: Ex2Unit) -> int:
    """The Exalted and other divine beings round up."""
    return (unit.wits + unit.war + unit.specialty + drill(battle, unit).total + is_divine(unit)) // 2


def defense(battle: Ex2Battle, unit: Ex2Unit, war_based: bool = False, ranged: bool = False) -> Tally:
    """Its best DV. Only a Dedicated Stunt lets Dodge or Parry meet a War-based Attack."""
    settings = battle.settings
    usable = [(war_dv(battle, unit), "War DV") if unit.group else (0, "with no Dedicated Stunt")]
    if not war_based or unit.stunt_defense or (settings.solos_stunt and not unit.group):
        usable += (unit.dodge_dv, "Dodge DV"), (unit.parry_dv, "Parry DV")
    host = battle.host(unit)
    skirmishing = ranged and unit.group and formation(battle, unit) == "skirmish"
    return tally(
        max(usable),
        (settings.skirmish_dv * skirmishing, "skirmish formation"),
        (int(settings.shelter * magnitude(host)) if host else 0, "shelter"),
        (-unit.dv_penalty, "its last action"),
        (-wound_penalty(unit), "wounds"),
        *unit.boosts("defense"),
    )


def rout_dice(unit: Ex2Unit) -> Tally:
    return tally((morale(unit).total, "Morale"), (endurance(unit), "Endurance"), (-magnitude(unit), "Magnitude"))


def manoeuvre_difficulty(battle: Ex2Battle, unit: Ex2Unit) -> Tally:
    return tally((magnitude(unit), "Magnitude"), (-drill(battle, unit).total, "Drill"), least=1)
