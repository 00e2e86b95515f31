"""Where a spell is best aimed, and what shaping or countering one is worth to the computer opponent."""

from collections.abc import Iterator
from contextlib import suppress

from rules.base.errors import Refusal
from rules.field.squares import CONTACT
from rules.mechanics import ranges
from rules.model.system import Option
from rules.systems.ex3 import activation, damage_dice, defenses, morale, rolls, sorcery, tactics
from rules.systems.ex3.sorcery import Countermagic, ShapeSorcery
from rules.systems.ex3.spell import Spell
from rules.systems.ex3.unit import Ex3Battle, Ex3Unit

MOST_AIMS = 8  # the nearest units, at each of which it tries a spell
SUMMONING = 0.6
BLESSING = 0.3  # for each unit that gains a lasting benefit
HAZARD_ROUNDS = 1.5  # before those in it get clear
PERSISTENCE = 1.5  # motes already gathered are lost if it turns to something else
PREPARING = 0.002  # shaping with no target yet is better than doing nothing
APPROACH = 8  # squares beyond a spell's reach at which an enemy is worth preparing for


def _harm(battle: Ex3Battle, unit: Ex3Unit, spell: Spell, target: Ex3Unit) -> float:
    """The share of the target that the spell should destroy."""
    if target.state != "fighting" or target.noncombatant:
        return 0
    damage, lands = tactics.DECISIVE_MEAN * spell.hazard * HAZARD_ROUNDS, 1.0
    if spell.attacks:
        strike = sorcery.strike_of(battle, unit, spell, [target])
        defense = defenses.defense_against(battle, strike, target, cover=False).total
        lands = rolls.chance(unit, strike.pool, defenses.needed(strike, defense))
        if spell.damage > defenses.hardness_against(strike, target):
            damage += lands * (
                tactics.DECISIVE_MEAN * spell.damage + damage_dice.automatic_damage(target, spell.damage)
            )
    share = damage / (tactics.staying_power(target) if target.group else target.health_left)
    if spell.force_rout and target.group:
        share += lands * morale.chance_to_rout(battle, target, spell.rout_difficulty, supernatural=True)
    return min(1.0, share)


def _help(spell: Spell, friend: Ex3Unit) -> float:
    if friend.state != "fighting":
        return 0
    if friend.group:
        mended = min(spell.restore_magnitude, friend.full_magnitude - (friend.magnitude or 0))
        share = mended / tactics.staying_power(friend)
    else:
        share = min(spell.restore_health, friend.wounds - friend.aggravated) / friend.health
    return share + BLESSING * (spell.lasting and spell.helpful)


def _value(battle: Ex3Battle, unit: Ex3Unit, spell: Spell, inside: list[Ex3Unit]) -> float:
    value = sum(_harm(battle, unit, spell, each) for each in inside if each.side != unit.side)
    if spell.hazard:  # nobody can be left out of that
        value -= tactics.FRIENDLY_FIRE * sum(_harm(battle, unit, spell, e) for e in inside if e.side == unit.side)
    value += sum(_help(spell, each) for each in sorcery.helped(unit, spell, inside))
    if spell.summon:  # one at a time
        value += SUMMONING * not_yet_summoned(battle, unit, spell.summon.name)
    return value


def not_yet_summoned(battle: Ex3Battle, unit: Ex3Unit, name: str) -> bool:
    return not any(each.name.startswith(name) for each in battle.friends(unit))


def best_aim(battle: Ex3Battle, unit: Ex3Unit, spell: Spell) -> tuple[float, Ex3Unit | None, list[Ex3Unit]]:
    """What the spell is worth at best, the unit to aim it at, and those on whom it would then fall."""
    others = battle.enemies(unit) if spell.hostile else battle.friends(unit) if spell.aimed else []
    limit = sorcery.reach(battle, spell)
    near = ranges.nearest_first(unit, (each for each in others if ranges.gap(unit, each) <= limit))[:MOST_AIMS]
    best: tuple[float, Ex3Unit | None, list[Ex3Unit]] = 0, None, []
    for id in near if spell.hostile else (unit.id, *near):
        with suppress(Refusal):
            inside = sorcery.caught(battle, unit, spell, sorcery.aim_at(battle, unit, spell, id))
            if (value := _value(battle, unit, spell, inside)) > best[0]:
                best = value, battle.units[id], inside
    return best


def _turns_to_cast(unit: Ex3Unit, spell: Spell) -> float:
    left = sorcery.motes_needed(unit, spell) - sorcery.motes_gathered(unit, spell)
    return max(1, left / max(0.5, tactics.ROLL_MEAN * unit.sorcery))


def _castable(unit: Ex3Unit) -> Iterator[Spell]:
    for spell in unit.spells if unit.sorcery else ():
        begun = spell.name == unit.shaping_spell
        if begun or not (activation.cannot_pay(unit, spell.price) or activation.unavailable(unit, spell)):
            yield spell


def reach(battle: Ex3Battle, unit: Ex3Unit) -> float:
    """As `tactics.reach`, with its spells counted."""
    farthest = max((sorcery.reach(battle, spell) for spell in _castable(unit) if spell.hostile), default=0)
    return max(tactics.reach(battle, unit), min(farthest, CONTACT + 6 * battle.settings.band_squares))


def worth(battle: Ex3Battle, unit: Ex3Unit, target: Ex3Unit, distance: float) -> float:
    """As `tactics.worth`, with its spells counted."""
    spells = (spell for spell in _castable(unit) if spell.hostile and distance <= sorcery.reach(battle, spell))
    shares = (_harm(battle, unit, spell, target) / _turns_to_cast(unit, spell) for spell in spells)
    return max([tactics.worth(battle, unit, target, distance), *shares])


def keeps_back(unit: Ex3Unit) -> bool:
    """Whether it is a better sorcerer than a fighter, and so stays behind its troops."""
    skill = unit.attacks[0].skill
    return unit.sorcery >= skill and any(spell.hostile for spell in _castable(unit))


def options(battle: Ex3Battle, unit: Ex3Unit) -> Iterator[Option]:
    """It starts no other spell while the one that it is shaping has a target."""
    nearest = min((ranges.gap(unit, each) for each in battle.enemies(unit) if each.standing), default=None)
    aims = {spell: best_aim(battle, unit, spell) for spell in _castable(unit) if nearest is not None}
    begun = {spell: aim for spell, aim in aims.items() if spell.name == unit.shaping_spell and aim[1]}
    for spell, (value, target, inside) in (begun or aims).items():
        eagerness = (PERSISTENCE if spell.name == unit.shaping_spell else 1) / _turns_to_cast(unit, spell)
        if target:
            spare = tuple(each.id for each in inside if each.side == unit.side and spell.attacks)
            shape = ShapeSorcery(unit=unit.id, spell=spell.name, target=target.id, spare=spare)
            yield Option(value * eagerness, shape, f"shapes {spell.name} at {target.name}")
        elif spell.hostile and nearest and nearest <= sorcery.reach(battle, spell) + APPROACH:
            shape = ShapeSorcery(unit=unit.id, spell=spell.name)
            if shape.aim(battle) is None:
                yield Option(PREPARING * eagerness, shape, f"shapes {spell.name} as the enemy nears")
    yield from _countering(battle, unit)


def _countering(battle: Ex3Battle, unit: Ex3Unit) -> Iterator[Option]:
    """The share of the spell that it should undo, of what that spell would do."""
    taken = tactics.ROLL_MEAN * unit.sorcery / battle.settings.countermagic
    for enemy in battle.enemies(unit):
        if enemy.shaping and (spell := sorcery.spell_being_shaped(enemy)) and ranges.sees(battle, unit, enemy):
            undone = min(taken, enemy.shaping) / max(1, sorcery.motes_needed(enemy, spell))
            counter = Countermagic(unit=unit.id, target=enemy.id)
            yield Option(undone * best_aim(battle, enemy, spell)[0], counter, f"{spell.name} is gathering")
