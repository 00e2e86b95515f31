"""A unit's sheet, badge and status."""

from typing import Any

from rules.base.tally import Tally, tally
from rules.base.words import counted
from rules.field.squares import YARDS
from rules.mechanics import essence, player_characters
from rules.model.sheet import Badge, Meter, Sheet, Stat, rough, true_keys
from rules.model.unit import Figure
from rules.systems.ex2 import morale, strikes, traits
from rules.systems.ex2.attacks import is_ready, troops_led
from rules.systems.ex2.unit import Ex2Battle, Ex2Unit


def _health(battle: Ex2Battle, unit: Ex2Unit) -> Meter:
    return Meter(
        "Health", traits.health_left(battle.settings, unit), traits.health_levels(battle.settings, unit).total, "wounds"
    )


def _war_dice(battle: Ex2Battle, unit: Ex2Unit) -> Tally:
    return strikes.pool(battle, strikes.war_based(unit, unit, unit, 0), (unit.positioned, "Position Troops"))


def _war_damage(battle: Ex2Battle, unit: Ex2Unit) -> Tally:
    return tally(*strikes.base_damage(battle, strikes.war_based(unit, unit, unit, 0)))


def _weapons(battle: Ex2Battle, unit: Ex2Unit) -> list[Stat]:
    stats = []
    for weapon in unit.attacks:
        strike = strikes.heroic_assault(unit, unit if unit.group else None, unit, 0, weapon)
        reach = f" · {counted(weapon.range, 'yard')}" if weapon.range else ""
        stats += [
            Stat(f"{weapon.name} dice", strikes.pool(battle, strike, (unit.aimed, "aim"))),
            Stat(
                f"{weapon.name} damage",
                f"{weapon.damage}{weapon.harm[0].upper()} · Speed {weapon.speed}{reach}",
                yards=weapon.range,
            ),
        ]
    return stats


def _defenses(battle: Ex2Battle, unit: Ex2Unit) -> list[Stat]:
    yards = traits.pace(battle, unit) * YARDS
    return [
        Stat("Dodge DV", unit.dodge_dv),
        Stat("Parry DV", unit.parry_dv),
        Stat("Bashing soak", traits.soak(battle, unit, "bashing")),
        Stat("Move", f"{counted(yards, 'yard')} a tick", yards=yards),
        Stat("Acts on tick", unit.next_tick),
    ]


def sheet_of(battle: Ex2Battle, unit: Ex2Unit) -> Sheet:
    if unit.sheetless:
        stats = [Stat("Magnitude", traits.magnitude(unit)), Stat("Might", traits.might(unit))] if unit.group else []
        shown = (*stats, Stat("Acts on tick", unit.next_tick))
        return Sheet(player_characters.SUBTITLE, shown, (_health(battle, unit),), (), conditions(battle, unit))
    defense = traits.defense(battle, unit)
    basis = {"Dodge DV": "dodge_dv", "Parry DV": "parry_dv"}.get(defense.parts[0][1], "")
    guard = Stat("DV", defense, key=basis), Stat("Soak", traits.soak(battle, unit, "lethal"), key="armor")
    if not unit.group:
        weapons, role = _weapons(battle, unit), unit.role.title() if unit.attached else "Solo Unit"
        attack = (
            [
                Stat("Attack", weapons[0].value, key="attacks.0.accuracy"),
                Stat("Damage", unit.attacks[0].damage, key="attacks.0.damage"),
            ]
            if weapons
            else []
        )
        return Sheet(
            f"{role} · {unit.nature.replace('-', ' ')}",
            (*attack, *guard, Stat("War", unit.war)),
            (_health(battle, unit), *essence.meters(unit)),
            (*weapons, Stat("War-based dice", _war_dice(battle, unit), key="war_bonus"), *_defenses(battle, unit)),
            conditions(battle, unit),
        )
    shooting = f"{traits.combat_rating(unit, True)} · damage {unit.ranged_damage} · {counted(unit.range, 'yard')}"
    rout = morale.rout_check(battle, unit, battle.settings.rout_difficulty)
    more = [
        Stat("War-based damage", _war_damage(battle, unit)),
        Stat("War DV", traits.war_dv(battle, unit)),
        Stat("Close Combat Rating", traits.combat_rating(unit, False)),
        Stat("Close Combat Damage", tally(*traits.damage_rating(unit, False))),
        *([Stat("Ranged Combat Rating", shooting, yards=unit.range)] if unit.range else []),
        *_weapons(battle, unit),
        Stat("Drill", traits.drill(battle, unit)),
        Stat("Morale", traits.morale(unit)),
        Stat("Health levels", traits.health_levels(battle.settings, unit)),
        Stat("Rout check", f"{rout.chance:.0%} holds"),
        Stat("Rout dice", rout.pool),
        Stat("Rout difficulty", rout.difficulty),
        Stat("Manoeuvre difficulty", traits.manoeuvre_difficulty(battle, unit)),
        Stat("Relays", traits.relays(battle, unit)),
        *_defenses(battle, unit),
    ]
    return Sheet(
        f"{counted(unit.troops or 0, 'troop')} · {traits.formation(battle, unit)} formation · Drill {unit.drill}",
        (
            Stat("Magnitude", traits.magnitude(unit)),
            Stat("War dice", _war_dice(battle, unit), key="war_bonus"),
            Stat("Might", traits.might(unit)),
            *guard,
        ),
        (
            _health(battle, unit),
            Meter("Endurance", traits.endurance(unit), traits.full_endurance(unit), "tired"),
            *essence.meters(unit),
        ),
        tuple(more),
        conditions(battle, unit),
    )


def conditions(battle: Ex2Battle, unit: Ex2Unit) -> tuple[str, ...]:
    troops = troops_led(battle, unit, unit.role)
    marks = {
        "hesitating": unit.hesitating,
        "exhausted": unit.group and not traits.endurance(unit),
        "too few relays": traits.short_of_relays(battle, unit),
        "guarding": unit.guarding,
        f"aimed +{unit.aimed}": unit.aimed,
        f"positioned +{unit.positioned}": unit.positioned,
        f"DV -{unit.dv_penalty}": unit.dv_penalty,
        "stunt defense": unit.stunt_defense,
        f"troops ready on tick {troops and troops.troops_ready}": troops and not is_ready(battle, troops),
    }
    return *true_keys(marks), *(f"rallied: {each}" for each in unit.inspired)


def badge_of(battle: Ex2Battle, unit: Ex2Unit) -> Badge:
    meter, order = _health(battle, unit), traits.formation(battle, unit)
    # A track refills as Magnitude goes, so the look of a unit is by the troops that it has left.
    after_losses = Meter("", meter.left * (unit.troops or 1), meter.full * max(unit.first_troops, 1))
    state = unit.state if unit.state != "fighting" else "hesitating" if unit.hesitating else rough(after_losses)
    figure: Figure = "horse" if unit.mounted else "bow" if unit.range else "spear" if unit.group else "sword"
    return Badge(
        unit.magnitude if unit.group else None,
        meter,
        state,
        {"unordered": 0, "skirmish": 0, "relaxed": 1, "close": 2}[order],
        figure,
        (order,) if unit.group and order != "relaxed" else (),
        anima=unit.anima,
    )


def status_of(battle: Ex2Battle, unit: Ex2Unit) -> dict[str, Any]:
    meter = _health(battle, unit)
    numbers = {
        "magnitude": traits.magnitude(unit),
        "tick": unit.next_tick,
        "defense": traits.defense(battle, unit).total,
        "soak": traits.soak(battle, unit, "lethal").total,
        "health": meter.left,
        "health_max": meter.full,
        **essence.status(unit),
    }
    if not unit.group:
        return numbers
    return numbers | {
        "troops": unit.troops,
        "formation": traits.formation(battle, unit),
        "attack": _war_dice(battle, unit).total,
        "damage": _war_damage(battle, unit).total,
        "war_dv": traits.war_dv(battle, unit),
        "drill": traits.drill(battle, unit).total,
        "might": traits.might(unit).total,
        "morale": traits.morale(unit).total,
        "endurance": traits.endurance(unit),
    }
