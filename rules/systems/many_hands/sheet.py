"""A unit's sheet, badge and status."""

from collections.abc import Iterator
from typing import Any

from rules.base.tally import Tally
from rules.base.words import counted
from rules.mechanics import essence, player_characters
from rules.model.sheet import Badge, Meter, Sheet, Stat, rough, true_keys
from rules.model.unit import Figure
from rules.systems.many_hands import squads, strikes
from rules.systems.many_hands.companies import headcount
from rules.systems.many_hands.movement import move
from rules.systems.many_hands.roster import Rating, Squad
from rules.systems.many_hands.unit import ManyHandsBattle, ManyHandsUnit

RANGED: tuple[Rating, ...] = ("ranged_attack", "ranged_damage", "range")
OTHERS: tuple[Rating, ...] = (
    "coordination",
    "morale",
    "discipline",
    "loyalty",
    "mdv",
    "perception",
    "resistance",
    "ride",
    "sail",
    "stealth",
    "survival",
)
MEMBERS_TRAITS = ("strength", "dexterity", "stamina", "valor", "compassion", "essence", "willpower", "rate")


def _title(rating: str) -> str:
    return rating.upper() if rating in ("mdv", "pdv") else rating.replace("_", " ").title()


def _plain(number: Tally) -> Tally | int:
    """A number with one part has nothing to explain."""
    return number if any(amount for amount, _ in number.parts[1:]) else number.total


def _health(unit: ManyHandsUnit) -> Meter:
    return Meter("Health", unit.health_left, unit.health, "wounds")


def sheet_of(battle: ManyHandsBattle, unit: ManyHandsUnit) -> Sheet:
    if unit.sheetless:
        shown = (Stat("Move", move(battle, unit), key="rulings.move"),)
        return Sheet(player_characters.SUBTITLE, shown, (_health(unit),), (), conditions(unit))
    whole, listed = unit.company, headcount(unit.squads)
    reserves = f" · {whole.reserves:,} in reserve" if whole.reserves else ""
    full = f" of {unit.full_size:,}" if unit.wounds else ""
    kind = f"one character · Rate {unit.rate}" if unit.as_character else counted(whole.squads, "Squad") + reserves
    shooting = [
        Stat("Ranged Attack", _plain(strikes.pool(unit, True)), key="rulings.ranged_attack"),
        Stat("Ranged Damage", _plain(strikes.damage(unit, True)), key="rulings.ranged_damage"),
        Stat("Range", counted(unit.rating("range"), "yard"), yards=unit.rating("range")),
    ]
    return Sheet(
        f"Size {unit.troops:,}{full} · {kind}",
        (
            Stat("Attack", _plain(strikes.pool(unit, False)), key="rulings.melee_attack"),
            Stat("Damage", _plain(strikes.damage(unit, False)), key="rulings.melee_damage"),
            Stat("PDV", _plain(strikes.defense(battle.settings, unit)), key="rulings.pdv"),
            Stat("Soak", _plain(strikes.soak(unit)), key="rulings.soak"),
            Stat("Move", move(battle, unit), key="rulings.move"),
        ),
        (_health(unit), *essence.meters(unit)),
        (
            *(shooting if unit.rating("range") else ()),
            *([] if unit.as_character else [Stat("Can coordinate", f"{whole.limit:,} Squads")]),
            *(Stat(_title(rating), unit.rating(rating), key=f"rulings.{rating}") for rating in OTHERS),
            *([Stat("Roster", f"scaled from {counted(listed, 'troop')}")] if listed != unit.full_size else []),
            *(stat for squad in unit.squads for stat in _squad(squad)),
        ),
        conditions(unit),
    )


def _squad(squad: Squad) -> Iterator[Stat]:
    simple = squads.simplified(squad)
    shoots = simple.ratings["range"].total
    yield Stat(squad.name, f"{squad.count:,} × {simple.size} members", heading=True)
    if crowding := squads.in_the_way(squad):
        yield Stat("In the way", f"{crowding} past its leader's {squads.coordinated(squad)}")
    for rating, value in simple.ratings.items():
        if shoots or rating not in RANGED:
            yield Stat(_title(rating), value if rating in ("soak", "pdv") else _plain(value))
    yield Stat("Melee Speed", simple.melee_speed)
    if shoots:
        yield Stat("Ranged Speed", simple.ranged_speed)
    yield from (Stat(_title(trait), squads.combined(squad, trait)) for trait in MEMBERS_TRAITS)
    yield Stat("Flurry penalty eased by", squads.flurry_relief(squad))


def conditions(unit: ManyHandsUnit) -> tuple[str, ...]:
    marks = {
        f"{unit.incoming} damage to land": unit.incoming,
        f"PDV -{unit.dv_penalty}": unit.dv_penalty,
        "tightly packed: call a penalty": unit.group and unit.spacing == "tight",
        "has held at half Health": unit.morale_rolled and unit.standing,
    }
    return true_keys(marks)


def badge_of(battle: ManyHandsBattle, unit: ManyHandsUnit) -> Badge:
    meter, discipline = _health(unit), unit.rating("discipline")
    figure: Figure = "horse" if unit.mounted else "bow" if unit.rating("range") else "spear"
    state = {"fighting": rough(meter), "fleeing": "withdrawing"}.get(unit.state, unit.state)
    return Badge(
        unit.troops if unit.group else None,
        meter,
        state,
        0 if discipline < 5 else 1 if discipline < 8 else 2,
        figure,
        ("tightly packed",) if unit.group and unit.spacing == "tight" else (),
        anima=unit.anima,
    )


def status_of(battle: ManyHandsBattle, unit: ManyHandsUnit) -> dict[str, Any]:
    return {
        "size": unit.troops,
        "squads": unit.company.squads,
        "reserves": unit.company.reserves,
        "attack": strikes.pool(unit, False).total,
        "damage": strikes.damage(unit, False).total,
        **{rating: unit.rating(rating) for rating in RANGED},
        "defense": strikes.defense(battle.settings, unit).total,
        "soak": strikes.soak(unit).total,
        "move": move(battle, unit).total,
        "morale": unit.rating("morale"),
        "health": unit.health_left,
        "health_max": unit.health,
        "incoming": unit.incoming,
        **essence.status(unit),
    }
