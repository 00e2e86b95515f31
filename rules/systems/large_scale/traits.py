"""Firepower, Mobility and Armor, each with the parts that the text's armies list."""

from bisect import bisect_right

from msgspec.structs import replace

from rules.base import limits
from rules.base.errors import BadInput
from rules.base.tally import Part, Tally, tally
from rules.systems.large_scale.settings import LargeScaleSettings
from rules.systems.large_scale.unit import LargeScaleBattle, LargeScaleUnit

SPEEDS = (5, 15, 30, 60, 120)  # miles an hour, for +1 to +5
FEWEST_COMMANDED = 100
FEWEST_TROOPS = 2  # one alone would count as an Exalt
# Keys of an army, with their words. A lone Exalt has no formation and no mixed force.
OF_ANYONE = {
    "exalted": "Exalted",
    "rested": "fed and rested",
    "homeland": "homeland",
    "berserker": "berserker",
    "artifacts": "war artifacts",
    "glamour": "glamour",
}
OF_A_FORCE = {
    "ranged": "ranged units",
    "shields": "shield units",
    "spears": "spear units",
    "swords": "sword units",
    "firewands": "firewands",
    "catapults": "catapults",
    "cannon": "cannon",
    "warstriders": "warstriders",
    "disciplined": "disciplined formation",
}
OF_MOBILITY = {"beasts": "armoured beasts", "affinity": "elemental affinity"}
OF_ARMOR = {"stealth": "stealth", "demanifest": "demanifesting", "fortitude": "fortitude", "berserker": "berserker"}


def population_bonus(troops: int, settings: LargeScaleSettings) -> int:
    rows = bisect_right(settings.population, troops)
    return rows + (troops // settings.population_step if rows == len(settings.population) else 0)


def general_of(battle: LargeScaleBattle, army: LargeScaleUnit) -> LargeScaleUnit:
    """Whoever holds the Presence: an individual attached to it, if any has more than its own general."""
    best = army
    for unit in battle.attached_units(army) if army.group else ():
        if unit.standing and _presence(unit) >= _presence(best):
            best = unit
    return best


def _presence(general: LargeScaleUnit) -> int:
    return 0 if general.cut_off else general.presence + general.presence_charms


def _numbers_and_command(army: LargeScaleUnit, general: LargeScaleUnit, settings: LargeScaleSettings) -> list[Part]:
    troops = army.troops or 0
    parts = [(population_bonus(troops, settings), "population")] if army.group else []
    if troops >= FEWEST_COMMANDED and (presence := _presence(general)):
        parts.append((presence, general.name if general.id != army.id else army.general or "general"))
    return parts


def _flag_bonuses(army: LargeScaleUnit, chart: object, words: dict[str, str]) -> list[Part]:
    return [(getattr(chart, key), word) for key, word in words.items() if getattr(army, key)]


def _grade_bonus(chart: object, grade: str, noun: str) -> list[Part]:
    return [] if grade == "none" else [(getattr(chart, f"{grade}_{noun}"), f"{grade} {noun}")]


def _firepower(army: LargeScaleUnit, general: LargeScaleUnit, settings: LargeScaleSettings) -> Tally:
    chart, parts = settings.firepower, _numbers_and_command(army, general, settings)
    if army.experience != "green":
        parts.append((chart.trained, "trained"))
    if army.experience == "elite":
        parts.append((chart.elite, "elite"))
    if army.combat_medicine and not army.undead:
        parts.append((chart.combat_medicine, "combat medicine"))
    if army.flight == "controlled":
        parts.append((chart.controlled_flight, "controlled flight"))
    if army.group:
        parts += _flag_bonuses(army, chart, OF_A_FORCE)
    parts += _flag_bonuses(army, chart, OF_ANYONE) + _grade_bonus(chart, army.weapons, "weapons")
    return tally(*parts, (army.charms * chart.charm, "Charms"), (army.firepower_bonus, "by ruling"))


def _armor(army: LargeScaleUnit, general: LargeScaleUnit, settings: LargeScaleSettings, fortified: bool) -> Tally:
    chart, parts = settings.armor, _numbers_and_command(army, general, settings)
    parts += _grade_bonus(chart, army.armor, "armor") + _flag_bonuses(army, chart, OF_ARMOR)
    if not army.undead:
        parts += _grade_bonus(chart, army.healing, "healing")
    return tally(*parts, (chart.fortress * fortified, "fortress"), (army.armor_bonus, "by ruling"))


def firepower(battle: LargeScaleBattle, army: LargeScaleUnit) -> Tally:
    return _firepower(army, general_of(battle, army), battle.settings)


def armor(battle: LargeScaleBattle, army: LargeScaleUnit) -> Tally:
    covered = [battle.field.terrain(square).cover for square in army.squares].count("heavy")
    fortified = army.fortress or (covered > 0 and 2 * covered >= len(army.squares))
    return _armor(army, general_of(battle, army), battle.settings, fortified)


def presence_needed(troops: int, doublings: int) -> int:
    """1 for 100 men, 2 for 1,000 and so on, to the nearest: 5,500 men round up to 10,000."""
    needed = 1
    while troops >= 55 * 10**needed * 2**doublings:
        needed += 1
    return needed


def slowed(army: LargeScaleUnit) -> bool:
    return army.injured and not army.travelling_hard and army.speed >= SPEEDS[1]


def mobility(battle: LargeScaleBattle, army: LargeScaleUnit) -> Tally:
    chart, general = battle.settings.mobility, general_of(battle, army)
    if army.stragglers:
        parts = [(1, "held back")]
    else:
        speed, why = (SPEEDS[0], " with its injured") if slowed(army) else (army.speed, "")
        parts = [(bisect_right(SPEEDS, speed), f"for {speed} mph{why}")]
        parts += _flag_bonuses(army, chart, OF_MOBILITY)
        parts += ((chart.flight * (army.flight != "none"), "flight"), (army.speed_charms * chart.charm, "Charms"))
        if army.communications != "none":
            parts.append((getattr(chart, army.communications), army.communications))
    if army.group and general.presence and not general.cut_off:
        lacking = presence_needed(army.troops or 0, general.command_charms) - general.presence
        parts.append((-max(0, lacking), "for too many to command"))
    return tally(*parts, (army.mobility_bonus, "by ruling"), least=1)


def strength(battle: LargeScaleBattle, army: LargeScaleUnit) -> int:
    """The casualty points that destroy it, or the health levels of an individual."""
    if not army.group:
        return len(army.health) + 1
    return army.strength or max(1, firepower(battle, army).total + armor(battle, army).total)


def defeated(army: LargeScaleUnit, full: int) -> int:
    """The same share of its troops as its casualty points are of its strength, but for the last few."""
    troops = army.troops or 0
    if army.casualties >= full:
        return troops
    return max(0, min(round(troops * (army.casualties / full)), troops - FEWEST_TROOPS))


def _own_traits(army: LargeScaleUnit, settings: LargeScaleSettings) -> tuple[int, int]:
    return _firepower(army, army, settings).total, _armor(army, army, settings, army.fortress).total


def complete_unit(
    unit: LargeScaleUnit, settings: LargeScaleSettings, old: LargeScaleUnit | None = None
) -> LargeScaleUnit:
    if list(settings.population) != sorted(settings.population):
        raise BadInput('the setting "population" must rise from each number to the next.')
    if unit.troops == 0 and unit.state != "out":
        raise BadInput("troops: an army needs some. Leave the key out for an individual.")
    group = unit.troops is not None and unit.troops != 1
    covers = max(1, population_bonus(unit.troops or 0, settings)) if group else 1
    unit = replace(unit, group=group, troops=unit.troops if group else None, square_count=covers)
    own = _own_traits(unit, settings)
    if max(own) > limits.DICE:
        raise BadInput(f"it would roll {max(own):,} dice. The limit is {limits.DICE}: make it two armies.")
    if old is None or not old.strength:
        return replace(unit, strength=max(1, sum(own)) if group and unit.casualties else 0)
    # Whatever changes in mid-war, the same share of it stays defeated.
    full = max(1, old.strength + sum(own) - sum(_own_traits(old, settings)))
    if unit.casualties == old.casualties:
        unit = replace(unit, casualties=old.casualties * full // old.strength)
    return replace(unit, strength=full if group else 0)
