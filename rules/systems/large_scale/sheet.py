"""A unit's sheet, badge and status."""

from typing import Any

from rules.base.words import counted
from rules.mechanics import player_characters
from rules.model.sheet import Badge, Meter, Sheet, Stat, rough, true_keys
from rules.model.unit import Figure
from rules.systems.large_scale import pools, traits
from rules.systems.large_scale.unit import LargeScaleBattle, LargeScaleUnit


def _meter(battle: LargeScaleBattle, army: LargeScaleUnit) -> Meter:
    full = traits.strength(battle, army)
    left = 0 if army.troops == 0 else max(0, full - army.casualties)
    return Meter("Strength" if army.group else "Health", left, full, "casualties")


def sheet_of(battle: LargeScaleBattle, unit: LargeScaleUnit) -> Sheet:
    general, host = traits.general_of(battle, unit), battle.host(unit)
    if unit.group:
        led_by = general.name if general.id != unit.id else unit.general
        subtitle = f"{counted(unit.troops or 0, 'troop')} · {unit.experience}"
        if led_by:
            subtitle += f" · under {led_by}"
        hurt = Stat("Casualties", unit.casualties, key="casualties")
    else:
        subtitle = f"Commands {host.name}" if host else "Fights alone, as an army of one"
        hurt = Stat("Wounds", -pools.wound_penalty(unit))
    stats = (
        Stat("Firepower", traits.firepower(battle, unit), key="firepower_bonus"),
        Stat("Mobility", traits.mobility(battle, unit), key="mobility_bonus"),
        Stat("Armor", traits.armor(battle, unit), key="armor_bonus"),
        hurt,
    )
    lost = unit.defeated + (traits.defeated(unit, unit.strength) if unit.strength else 0)
    more = [Stat("Presence", general.presence), Stat("Dug in", unit.dug_in), Stat("Favours", unit.favours.title())]
    more += [Stat("Troops defeated", f"{lost:,}")] if unit.group else []
    target = battle.units.get(unit.target) if unit.ordered else None
    conditions = (*_tags(unit), *([f"will attack {target.name}"] if target else []))
    if unit.sheetless:
        return Sheet(player_characters.SUBTITLE, (hurt,), (_meter(battle, unit),), (), conditions)
    return Sheet(subtitle, stats, (_meter(battle, unit),), tuple(more), conditions)


def _tags(army: LargeScaleUnit) -> tuple[str, ...]:
    injured = army.injured and not army.travelling_hard
    return true_keys({"travelling hard": army.travelling_hard, "injured": injured, "initiative": army.has_initiative})


def _figure(army: LargeScaleUnit) -> Figure:
    return "undead" if army.undead else "horse" if army.mounted else "spear" if army.spears else "sword"


def badge_of(battle: LargeScaleBattle, unit: LargeScaleUnit) -> Badge:
    meter = _meter(battle, unit)
    return Badge(
        traits.population_bonus(unit.troops or 0, battle.settings) if unit.group else None,
        meter,
        rough(meter) if unit.state == "fighting" else unit.state,
        2 if unit.disciplined else 0 if unit.berserker or unit.experience == "green" else 1,
        _figure(unit),
        _tags(unit),
    )


def status_of(battle: LargeScaleBattle, unit: LargeScaleUnit) -> dict[str, Any]:
    return {
        "troops": unit.troops if unit.group else 1,
        "firepower": traits.firepower(battle, unit).total,
        "mobility": traits.mobility(battle, unit).total,
        "armor": traits.armor(battle, unit).total,
        "casualties": unit.casualties,
        "strength": traits.strength(battle, unit),
        "defeated": unit.defeated,
    }
