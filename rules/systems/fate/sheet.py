"""A unit's sheet, badge and status."""

from typing import Any

from rules.base.words import counted
from rules.mechanics import player_characters
from rules.model.sheet import Badge, Meter, Sheet, Stat, rough, true_keys
from rules.model.unit import Figure
from rules.systems.fate.battlegroups import (
    attached_characters,
    duel_of,
    duellists,
    host_of,
    rating,
    role_of,
    scale,
    why_mob,
)
from rules.systems.fate.movement import zone_name
from rules.systems.fate.settings import SEVERITIES, Aspect
from rules.systems.fate.unit import (
    ABILITIES,
    FateBattle,
    FateUnit,
    absorbable,
    absorbable_unhurt,
    open_slots,
    stress_boxes,
)


def describe(aspect: Aspect) -> str:
    kind = [] if aspect.kind == "situation" else [aspect.kind]
    free = [f"{aspect.invokes} free for {aspect.side}"] if aspect.invokes and aspect.side else []
    return f"{aspect.name} ({', '.join(kind + free)})" if kind or free else aspect.name


def sheet_of(battle: FateBattle, unit: FateUnit) -> Sheet:
    host, boxes = host_of(battle, unit), stress_boxes(unit, battle.settings)
    if unit.group:
        what = f"{counted(unit.troops or 0, 'troop')} · Magnitude {unit.magnitude}"
    else:
        what = f"{role_of(battle, unit).title()} of {host.name}" if host else "Individual"
    large = ("fight", "shoot" if unit.shoot else "physique", "athletics", "drill" if unit.group else "war")
    abilities = [each for each in ABILITIES if unit.group or each != "drill"]
    rated = {str(each): Stat(each.title(), rating(battle, unit, each)) for each in abilities}
    more = [stat for each, stat in rated.items() if each not in large]
    more += [Stat("Range in zones", unit.range)] if unit.shoot else []
    more += [Stat("Fate points", unit.fate_points)]
    more += [Stat(role_of(battle, each).title(), each.name) for each in attached_characters(battle, unit)]
    meters = [Meter("Stress", boxes - unit.stress, boxes, "stress")] if boxes else []
    meters += [Meter("Consequences", len(open_slots(unit)), unit.consequences)] if unit.consequences else []
    conditions = (*_conditions(battle, unit), *map(describe, unit.passing), *unit.aspects)
    if unit.sheetless:
        return Sheet(player_characters.SUBTITLE, (Stat("Scale", scale(unit)),), tuple(meters), (), conditions)
    return Sheet(
        " · ".join(filter(None, (what, "Commander" if unit.commander else "", zone_name(battle, unit)))),
        (Stat("Scale", scale(unit)), *(rated[each] for each in large)),
        tuple(meters),
        tuple(more),
        conditions,
    )


def _conditions(battle: FateBattle, unit: FateUnit) -> list[str]:
    conditions = [f"Mob: {why}"] if (why := why_mob(battle, unit)) else []
    if duel := duel_of(battle, unit):
        rivals = ", ".join(each.name for each in duellists(battle, duel) if each.side != unit.side)
        conditions.append(f"Duelling {rivals}" + (f" through exchange {duel.until}" if duel.until else ""))
    if unit.defending:
        conditions.append("Full defence")
    return conditions


def badge_of(battle: FateBattle, unit: FateUnit) -> Badge:
    settings, mob = battle.settings, bool(why_mob(battle, unit))
    meter = Meter("Stress and consequences", absorbable(unit, settings), absorbable_unhurt(unit, settings))
    tags = true_keys({"Mob": mob, "duel": duel_of(battle, unit), "defending": unit.defending})
    figure: Figure = "horse" if unit.mounted else "bow" if unit.shoot > unit.fight else "spear"
    return Badge(
        unit.magnitude if unit.group else None,
        meter,
        rough(meter) if unit.state == "fighting" else unit.state,
        0 if mob else 2 if unit.drill >= 4 else 1,
        figure,
        tags,
    )


def status_of(battle: FateBattle, unit: FateUnit) -> dict[str, Any]:
    return {
        "zone": zone_name(battle, unit),
        "scale": unit.scale,
        "magnitude": unit.magnitude,
        **{each: rating(battle, unit, each).total for each in ("drill", "fight", "shoot", "athletics")},
        "mob": bool(why_mob(battle, unit)),
        "stress": unit.stress,
        "stress_max": stress_boxes(unit, battle.settings),
        "consequences": [aspect.kind for aspect in unit.passing if aspect.kind in SEVERITIES],
        "fate_points": unit.fate_points,
    }
