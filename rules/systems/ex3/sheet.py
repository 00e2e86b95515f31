"""A fighter's sheet, label and status line."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from rules.base.words import counted, counted_dice
from rules.field.bands import BANDS
from rules.mechanics import essence, orders, player_characters
from rules.model.sheet import Badge, Meter, Sheet, Stat, rough, true_keys
from rules.model.unit import Figure
from rules.systems.ex3 import hiding, holds, morale, movement, sorcery, traits
from rules.systems.ex3.charm_text import describe_charm
from rules.systems.ex3.unit import DRILLS, Ex3Battle, Ex3Unit


def meter(unit: Ex3Unit) -> Meter:
    if unit.group:
        return Meter("Magnitude", unit.magnitude or 0, unit.full_magnitude, "magnitude", counts_loss=False)
    return Meter("Health", unit.health_left, unit.health, "wounds")


def meters(unit: Ex3Unit) -> tuple[Meter, ...]:
    if unit.group:
        return meter(unit), *essence.meters(unit)
    boxes = ("×", *(str(-penalty) for penalty in reversed(traits.health_track(unit)[: unit.health - 1])))
    return replace(meter(unit), boxes=boxes), *essence.meters(unit)


def badge_of(battle: Ex3Battle, unit: Ex3Unit) -> Badge:
    figure: Figure = "horse" if unit.mounted else "bow" if unit.attacks[0].ranged else "spear"
    state = unit.state if unit.state != "fighting" else "battered" if unit.size_lost else rough(meter(unit))
    marks = {
        "Crashed": unit.crashed,
        "Demoralized": unit.group and traits.suffers(battle, unit, "demoralized"),
        "Held": unit.held_by,
        "Prone": unit.prone,
        "Disarmed": unit.dropped,
        "Aiming": unit.aims,
        "Withdrawing": unit.withdrawn,
    }
    tags = true_keys(marks)
    if unit.shaping_spell and (spell := sorcery.spell_being_shaped(unit)):
        tags += (f"Shaping {unit.shaping}/{sorcery.motes_needed(unit, spell)}",)
    return Badge(
        unit.size if unit.group else None,
        meter(unit),
        state,
        DRILLS.index(unit.current_drill),
        figure,
        tags,
        anima=unit.anima,
    )


def status_of(battle: Ex3Battle, unit: Ex3Unit) -> dict[str, Any]:
    weapon = unit.weapons[0]
    numbers = {
        "size": unit.size,
        "initiative": unit.initiative,
        "attack": traits.attack_pool(battle, unit, weapon).total,
        "damage": traits.raw_damage(unit, weapon).total,
        "defense": traits.defense(battle, unit).total,
        "soak": traits.soak(unit).total,
    }
    if unit.group:
        return numbers | {"magnitude": unit.magnitude, "magnitude_max": unit.full_magnitude, "troops": unit.troops}
    return numbers | {"wounds": unit.wounds, "shaping": unit.shaping, **essence.status(unit)}


def sheet_of(battle: Ex3Battle, unit: Ex3Unit) -> Sheet:
    initiative = Stat("Initiative", "-" if unit.initiative is None else unit.initiative, key="initiative")
    choices = (Stat("Defends", unit.defends, key="defends"),) if unit.has_magic else ()
    conditions = _conditions(battle, unit)
    if unit.sheetless or traits.defences_unknown(unit):
        return Sheet(player_characters.SUBTITLE, (initiative,), meters(unit), tuple(_charms(unit)), conditions, choices)
    weapon = unit.weapons[0]
    defense, place = (
        traits.defense(battle, unit),
        f"attacks.{unit.attacks.index(weapon) if weapon in unit.attacks else 0}",
    )
    basis = "defense" if None not in (unit.parry, unit.evasion) else defense.parts[0][1].lower()
    stats = (
        Stat("Size", unit.size) if unit.group else initiative,
        Stat("Attack", traits.attack_pool(battle, unit, weapon), key=f"{place}.pool"),
        Stat("Damage", traits.raw_damage(unit, weapon), key=f"{place}.damage"),
        Stat("Defense", defense, key=basis),
        Stat("Soak", traits.soak(unit)),
    )
    return Sheet(
        _subtitle(battle, unit),
        stats,
        meters(unit),
        (*[initiative] * unit.group, *_more(battle, unit)),
        conditions,
        choices,
    )


def _subtitle(battle: Ex3Battle, unit: Ex3Unit) -> str:
    if unit.group:
        count = len(unit.squares) or battle.system.footprint(unit)
        words = [counted(unit.troops or 0, "troop"), counted(count, "square"), f"{unit.current_drill} Drill"]
        if unit.current_might:
            words.append(f"Might {unit.current_might}")
        return " · ".join(words)
    led = [battle.units[each].name for each in unit.leads if each in battle.units]
    role = "Noncombatant" if unit.noncombatant else "Trivial opponent" if unit.trivial else "Individual"
    words = ["Hero" if unit.hero else role]
    if unit.exalt not in ("mortal", "other"):
        words = [unit.exalt.title(), f"Essence {unit.essence}"]
    if unit.player:
        words.append("a player's")
    if unit.mounted:
        words.append(f"on a {unit.mount}" if unit.mount else "mounted")
    if unit.legendary_size:
        words.append("Legendary Size")
    if host := battle.host(unit):
        words.append(f"with {host.name}")
    elif led:
        words.append(f"leads {', '.join(led)}")
    return " · ".join(words)


def _more(battle: Ex3Battle, unit: Ex3Unit) -> Iterator[Stat]:
    for weapon in unit.attacks:
        reach = f", to {BANDS[weapon.farthest]} range" if weapon.ranged else ""
        at = " at short range" if weapon.style == "siege" and weapon.farthest else ""  # far from its best
        pool, raw = traits.attack_pool(battle, unit, weapon).total, traits.raw_damage(unit, weapon).total
        yield Stat(
            weapon.name, f"{counted_dice(pool)}{at}, damage {raw}{reach}" + "".join(f", {tag}" for tag in weapon.tags)
        )
    if unit.group and unit.state == "fighting" and unit.size > 1 and not unit.fearless:
        dice, difficulty = morale.rout_pool(battle, unit).total, morale.rout_difficulty(battle, unit).total
        yield Stat(
            "Rout check",
            f"{counted_dice(dice)}, difficulty {difficulty}: {morale.chance_to_hold(battle, unit):.0%} holds",
        )
    if not unit.group:
        yield Stat("Command", unit.command)
    if unit.parry is not None or unit.evasion is not None:
        yield Stat("Parry", traits.defense(battle, unit, undodgeable=True))
        yield Stat("Evasion", traits.defense(battle, unit, unblockable=True))
    if unit.health_levels and not unit.group:
        levels = zip(traits.LEVEL_PENALTIES, unit.health_levels, strict=True)
        yield Stat("Health track", ", ".join(f"{count} at -{penalty}" for penalty, count in levels if count))
    if unit.bashing or unit.aggravated:
        kinds = {
            "aggravated": unit.aggravated,
            "lethal": unit.wounds - unit.bashing - unit.aggravated,
            "bashing": unit.bashing,
        }
        yield Stat("Wounds", ", ".join(f"{count} {kind}" for kind, count in kinds.items() if count))
    if traits.hardness(unit):
        yield Stat("Hardness", traits.hardness(unit))
    yield Stat("Move", counted(traits.speed(battle, unit), "square"))
    yield from _charms(unit)


def _charms(unit: Ex3Unit) -> Iterator[Stat]:
    if unit.motes_committed:
        yield Stat("Committed", counted(unit.motes_committed, "mote"))
    if unit.charms:
        yield Stat("Charms", "", heading=True)
    for charm in unit.charms:
        yield Stat(charm.name, describe_charm(charm))
    if unit.spells:
        yield Stat(f"Spells: {counted_dice(unit.sorcery)} to shape", "", heading=True)
    for spell in unit.spells:
        yield Stat(spell.name, sorcery.describe_spell(spell))


def _conditions(battle: Ex3Battle, unit: Ex3Unit) -> tuple[str, ...]:
    def name(id: str) -> str:
        return battle.units[id].name if id in battle.units else "an enemy"

    held = traits.grappling(battle, unit)
    span = "no control" if unit.hold_rounds == holds.NO_CONTROL else f"{unit.hold_rounds} more"
    order, turns_hidden = orders.order_in_force(battle, unit), hiding.turns_hidden(unit)
    every = {
        f"Routing: a rally needs {unit.rout_difficulty}": unit.state == "routing",
        "Fleeing": unit.state == "fleeing",
        "Crashed": unit.crashed,
        "Perfect morale": unit.group and unit.fearless,
        "Demoralized": traits.suffers(battle, unit, "demoralized"),
        "Spread out: no Size on attacks": traits.spread_out(unit),
        f"Wounds - {traits.wound_penalty(unit)}": traits.wound_penalty(unit),
        f"Onslaught - {unit.onslaught}": unit.onslaught,
        f"Orders + {unit.orders}": unit.orders,
        f"Ordered to {order and orders.describe_order(battle, order)}": order,
        f"Shaping {unit.shaping_spell}: {counted(unit.shaping, 'mote')}": unit.shaping_spell,
        "Prone": unit.prone,
        "Restrained: no action": unit.restrained,
        f"Dropped its {unit.dropped}": unit.dropped,
        f"Poisoned: {unit.poison} for {counted(unit.poison_rounds, 'round')}": unit.poison_rounds,
        f"In {unit.cover} cover": unit.cover_at and unit.cover_at == unit.at,
        f"Going to ground: {turns_hidden} of {len(hiding.PENALTIES)}": turns_hidden,
        f"Off guard - {unit.off_guard}": unit.off_guard,
        **{f"Must attack {name(foe)}, or lose {gained}": True for foe, gained in unit.openings},
        "Flurry": unit.flurry,
        "Full Defense": unit.full_defense,
        "Lost a clash": unit.lost_clash,
        f"Defending {name(unit.defending)}": unit.defending,
        f"Aiming{' again' if unit.aims > 1 else ''} at {name(unit.aiming_at)}": unit.aims,
        f"Rushing {name(unit.rushing)}": unit.rushing,
        "Disengaged": unit.disengaged,
        f"Withdrawing: {unit.withdrawn} of {movement.WITHDRAW_GOAL}": unit.withdrawn,
        f"Holding {name(unit.holding)}: {span}": unit.holding and held,
        f"Held by {name(unit.held_by)}": unit.held_by and held,
        "Rallied for numbers": unit.rallied_for_numbers,
        f"{counted(unit.extra_attacks, 'extra attack')} left": unit.extra_attacks,
        **{each.charm.name: True for each in unit.active},
        **{charm.name: True for charm in unit.running},
    }
    return true_keys(every)
