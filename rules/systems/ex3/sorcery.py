"""Shaping a spell over turns, aiming it, casting it, and countermagic."""

from cmath import phase, rect
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from rules.base import words
from rules.base.errors import BadInput, Refusal, WartableError
from rules.base.names import find, possessive, require
from rules.base.schema import Key, OptionalTarget, TargetKey
from rules.base.tally import Tally
from rules.field.bands import BANDS
from rules.field.squares import CONTACT, Square, distance, written
from rules.mechanics import essence, ranges
from rules.mechanics.positions import centre, reveal
from rules.mechanics.shapes import Shape
from rules.model.action import Variant
from rules.model.log import Cue
from rules.model.sheet import Chance, Forecast
from rules.systems.ex3 import activation, attack_steps, basic_actions, morale, reactions, rolls, strikes, traits, turns
from rules.systems.ex3.charm import Charm, RollKind
from rules.systems.ex3.charm_actions import RollAction
from rules.systems.ex3.charm_text import effects_in_words
from rules.systems.ex3.equipment import Weapon
from rules.systems.ex3.spell import Spell
from rules.systems.ex3.strikes import Strike
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit

CRASH_COST = 3


class SpellTarget(Struct, frozen=True):
    square: Square
    target: Ex3Unit | None = None


def spell_being_shaped(unit: Ex3Unit) -> Spell | None:
    return find(unit.shaping_spell, unit.spells) if unit.shaping_spell else None


def motes_needed(unit: Ex3Unit, spell: Spell) -> int:
    return spell.price.sorcerous + CRASH_COST * unit.crashed


def motes_gathered(unit: Ex3Unit, spell: Spell) -> int:
    return unit.shaping if unit.shaping_spell == spell.name else 0


def sorcery_pool(unit: Ex3Unit) -> Tally:
    return traits.action_pool(unit, (unit.sorcery, "sorcery"), kind="sorcery")


def extent(battle: Ex3Battle, spell: Spell) -> float:
    """Its `length`, in squares."""
    return CONTACT + spell.length * battle.settings.band_squares


def reach(battle: Ex3Battle, spell: Spell) -> float:
    """The greatest distance at which it can be aimed to some effect."""
    return extent(battle, spell) if spell.starts_at_sorcerer else traits.band_end(battle, BANDS.index(spell.range))


def describe_spell(spell: Spell) -> str:
    bands = words.counted(spell.length, "range band")
    place = {
        None: f"To {spell.range} range",
        "circle": f"A circle {bands} past close, to {spell.range} range",
        "cone": f"A cone {bands} past close",
        "line": f"A line {bands} past close, and {spell.width} wide",
    }[spell.area]
    attack = f"{spell.damage} decisive damage dice." if spell.attacks else ""
    others = effects_in_words(replace(spell.as_charm(), damage=0 if spell.attacks else spell.damage))
    others = others.replace("one square", "its area") if spell.area else others
    return " ".join(filter(None, (f"{spell.price}.", f"{place}." if spell.aimed else "", attack, others)))


def aim_at(battle: Ex3Battle, unit: Ex3Unit, spell: Spell, at: str | Square) -> SpellTarget:
    """`at` is a unit's name or a square. Raises Refusal if the spell cannot be aimed there."""
    if isinstance(at, str):
        target = battle.present(at)
        squares = (target if target.side == unit.side else battle.foe(unit, target.id)).squares
        aim, name = SpellTarget(centre(target), target), target.name
    elif battle.field.holds(at):
        aim, name, squares = SpellTarget(at), written(at), (at,)
    else:
        raise Refusal(f"{written(at)} is off the map.")
    if spell.starts_at_sorcerer:
        if aim.square == unit.at:
            raise Refusal(f"{spell.name} starts at {unit.name}, so it needs a direction.")
    elif distance(unit.squares, squares) > reach(battle, spell):
        raise Refusal(f"{spell.name} reaches only {spell.range} range, and {name} is farther.")
    elif not ranges.sees_ground(battle, unit, squares):
        raise Refusal(f"{unit.name} cannot see {name}.")
    return aim


def shape_of(battle: Ex3Battle, unit: Ex3Unit, spell: Spell, square: Square) -> Shape:
    """The ground that it covers. With no `area`, that is its `radius` round the square."""
    middle, size = complex(*square) + 0.5 + 0.5j, extent(battle, spell)
    if spell.starts_at_sorcerer:
        origin = complex(*centre(unit)) + 0.5 + 0.5j
        ahead = rect(1, phase(middle - origin))
        start, end = origin + ahead / 2 * (spell.area == "line"), origin + ahead * size
    else:
        start, end = middle, middle + (size if spell.area else spell.radius + 0.5)
    points = (start.real, start.imag), (end.real, end.imag)
    return Shape(spell.area or "circle", points, spell.width * battle.settings.band_squares)


def caught(battle: Ex3Battle, unit: Ex3Unit, spell: Spell, aim: SpellTarget, hidden: bool = False) -> list[Ex3Unit]:
    """Those on whom it falls. Hidden enemies are left out, unless `hidden`. A harmful spell spares the sorcerer."""
    if spell.area or spell.radius or not aim.target:
        inside = [battle.units[each.id] for each in shape_of(battle, unit, spell, aim.square).catches(battle)]
    else:
        inside = [battle.units[aim.target.id]]
    return [
        each
        for each in inside
        if hidden or not each.hidden or each.side == unit.side
        if each.id != unit.id or not spell.hostile
        if not spell.starts_at_sorcerer or ranges.sees(battle, unit, each)
    ]


def helped(unit: Ex3Unit, spell: Spell, inside: list[Ex3Unit]) -> list[Ex3Unit]:
    """Of those on whom it falls, the ones who gain its benefits."""
    friends = [each for each in inside if each.side == unit.side and (each.group or spell.scope != "group")]
    return [] if spell.attacks else friends


def strike_of(battle: Ex3Battle, unit: Ex3Unit, spell: Spell, targets: list[Ex3Unit]) -> Strike:
    """The spell's own effects take the place of the sorcerer's Charms. A stunt has gone into the shaping roll."""
    modifiers = tuple(each for each in unit.modifiers if each.lasting or each.what == "damage")
    effect, weapon = _as_attack(spell, unit.sorcery)
    caster = strikes.with_bonus(replace(unit, charms=(), active=(), modifiers=modifiers), effect)
    pool = traits.attack_pool(battle, caster, weapon, True)
    return Strike(caster, weapon, tuple(targets), pool, True, 0, supernatural=True, template=True, spell=True)


@lru_cache(256)
def _as_attack(spell: Spell, sorcery: int) -> tuple[Charm, Weapon]:
    effect = replace(spell.as_charm(), on="decisive", weapon=None, keep_initiative=True, uncapped=True)
    return effect, Weapon(spell.name, "thrown", pool=sorcery if spell.pool is None else spell.pool, accuracy=0)


class ShapeSorcery(RollAction, frozen=True, kw_only=True, tag="shape"):
    """With no target or square, the spell stays aimed where it last was."""

    spell: Annotated[str, Key("Spell")]
    target: OptionalTarget = None
    square: Annotated[Square | None, Key("Square", "In place of a target.")] = None
    spare: Annotated[tuple[str, ...], Key("Leave out", "Units in its area that it is not to touch.", kind="unit")] = ()

    def roll_kind(self) -> RollKind:
        return "sorcery"

    def chosen(self, battle: Ex3Battle) -> tuple[Ex3Unit, Spell]:
        unit = battle.present(self.unit)
        return unit, require(self.spell, unit.spells, f"{unit.name} has no spell")

    def aim(self, battle: Ex3Battle) -> SpellTarget | None:
        unit, spell = self.chosen(battle)
        if self.target and self.square:
            raise BadInput("Give a spell a target or a square, but not both.")
        if at := self.target or self.square:
            return aim_at(battle, unit, spell, at)
        if unit.shaping_at and unit.shaping_spell == spell.name:
            with suppress(WartableError):  # the target may have gone, or moved out of range
                return aim_at(battle, unit, spell, unit.shaping_at)
        return None if spell.aimed else SpellTarget(centre(unit), unit)

    def touched(self, battle: Ex3Battle, aim: SpellTarget, hidden: bool = False) -> list[Ex3Unit]:
        spared = {battle.unit(name).id for name in self.spare}
        return [each for each in caught(battle, *self.chosen(battle), aim, hidden) if each.id not in spared]

    def odds(self, battle: Ex3Battle) -> Forecast:
        (unit, spell), aim = self.chosen(battle), self.aim(battle)
        gathered, needed, pool = motes_gathered(unit, spell), motes_needed(unit, spell), sorcery_pool(unit)
        title, note = f"{spell.name}: {gathered} of {needed} motes", f"{pool.describe('dice')}."
        if (old := spell_being_shaped(unit)) and old != spell:
            note += f" It loses the {words.counted(unit.shaping, 'mote')} of {old.name}."
        ready = Chance("goes off this turn" if aim else "is ready", rolls.chance(unit, pool, needed - gathered))
        if not aim:
            return Forecast(title, f"{note} It is not yet aimed.", chances=(ready,), guessed=unit.player)
        inside = self.touched(battle, aim)
        if spell.attacks and inside:
            strike = strike_of(battle, unit, spell, inside)
            note += f" It attacks with {strike.pool.total}."
            targets = sorted(reactions.forecast(battle, strike).targets, key=lambda each: each.friendly)
            return Forecast(title, note, tuple(targets), (ready,), unit.player)
        names = ", ".join(each.name for each in helped(unit, spell, inside))
        note += " Nobody is in its area." if spell.attacks else f" {describe_spell(spell)}"
        note += f" It helps {names}." if names and spell.helpful else ""
        routs = (
            Chance(f"{each.name} then routs", morale.chance_to_rout(battle, each, spell.rout_difficulty, True))
            for each in _frightened(unit, spell, inside)
        )
        return Forecast(title, note, chances=(ready, *routs), guessed=unit.player)

    def area(self, battle: Ex3Battle) -> Shape | None:
        with suppress(WartableError):
            unit, spell = self.chosen(battle)
            if spell.aimed and (aim := self.aim(battle)):
                return shape_of(battle, unit, spell, aim.square)
        return None

    def keys_for_click(self, battle: Ex3Battle, square: Square, unit: Ex3Unit | None) -> dict[str, Any] | None:
        sorcerer, spell = self.chosen(battle)
        if unit is None:
            return {"target": None, "square": square} if spell.area or spell.radius or spell.places else None
        if spell.hostile == (unit.side == sorcerer.side) and not spell.places:
            return None
        on_its_square = unit.hidden and unit.side != sorcerer.side
        return {"target": None, "square": square} if on_its_square else {"target": unit.id, "square": None}

    def variants(self, battle: Ex3Battle) -> tuple[Variant, ...]:
        """A button to leave out each friend whom it would harm."""
        with suppress(WartableError):
            unit, spell = self.chosen(battle)
            inside = caught(battle, unit, spell, aim) if spell.attacks and (aim := self.aim(battle)) else []
            return tuple(
                Variant(
                    f"Leave out {each.name}",
                    {"spare": tuple(sorted(set(self.spare) ^ {each.id}))},
                    each.id in self.spare,
                )
                for each in inside
                if each.side == unit.side
            )
        return ()

    def perform(self, resolution: Ex3Resolution) -> None:
        resolution.actor(self.unit)
        (unit, spell), aim = self.chosen(resolution.battle), self.aim(resolution.battle)
        spared = tuple(resolution.battle.unit(name).id for name in self.spare)
        basic_actions.spend(resolution, unit, turns.SHAPE)
        reveal(resolution, unit)
        if unit.shaping_spell != spell.name:
            self._begin(resolution, unit, spell)
        unit = resolution.now(unit)
        needed = motes_needed(unit, spell)
        so_far = f"Each success is a sorcerous mote. It has {unit.shaping} of {needed}."
        rolled = (
            rolls.roll(resolution, unit, "shaping sorcery", sorcery_pool(unit), so_far) if unit.shaping < needed else 0
        )
        gathered = min(needed, unit.shaping + rolled)
        text, note = f"{unit.name} shapes {spell.name}", f"{gathered} of {needed} sorcerous motes"
        resolution.say(text, unit, note=f"{words.counted_successes(rolled)}: {note}", public=f"{text}: {note}")
        if aim and gathered == needed:
            _cast(resolution, resolution.now(unit), spell, aim, self.touched(resolution.battle, aim, hidden=True))
        else:
            at = aim and (aim.target.id if aim.target else aim.square)
            resolution.update(unit, shaping=gathered, shaping_at=at, shaping_spares=spared)

    def _begin(self, resolution: Ex3Resolution, unit: Ex3Unit, spell: Spell) -> None:
        """Pays all of the cost but its sorcerous motes."""
        if reason := activation.unavailable(unit, spell):
            raise Refusal(reason)
        if not (unit.sorcery or unit.player):
            raise Refusal(f"{unit.name} has no Sorcery pool. Edit it to give it one.")
        if unit.shaping_spell:
            resolution.say(f"{unit.name} gives up {unit.shaping_spell}", unit, public=True)
        if cost := replace(spell.price, sorcerous=0):
            activation.pay(resolution, unit, cost, spell.name, self.overrule, self.personal)
        resolution.update(unit, shaping_spell=spell.name, shaping=0, shaping_at=None)


def _frightened(unit: Ex3Unit, spell: Spell, inside: list[Ex3Unit]) -> list[Ex3Unit]:
    """The groups that must check for rout. A spell that attacks forces the check only on those that it hits."""
    groups = [each for each in inside if each.group and each.state == "fighting" and each.side != unit.side]
    return groups if spell.force_rout and not spell.attacks else []


def _cast(resolution: Ex3Resolution, unit: Ex3Unit, spell: Spell, aim: SpellTarget, inside: list[Ex3Unit]) -> None:
    resolution.update(unit, shaping_spell="", shaping=0, shaping_at=None)
    regained = spell.price.willpower and not unit.crashed and essence.restore_willpower(resolution, unit, 1)
    note = ". ".join(filter(None, (spell.note.rstrip("."), "1 Willpower comes back" if regained else "")))
    resolution.cue(Cue("word", unit.id, text=spell.name))
    resolution.say(f"{unit.name} casts {spell.name}", unit, note=note, public=True)
    charm, shape = spell.as_charm(), shape_of(resolution.battle, unit, spell, aim.square)
    area = tuple(sorted(shape.squares(resolution.battle.field))) or (aim.square,)
    resolution.cue(Cue("spell", unit.id, area=area, harmful=bool(spell.attacks)))
    if spell.attacks and inside:
        attack_steps.deliver(resolution, strike_of(resolution.battle, unit, spell, inside))
    for each in _frightened(unit, spell, inside):
        morale.force_check(resolution, each, spell.rout_difficulty, supernatural=True)
    if spell.helpful and (friends := helped(unit, spell, inside)):
        activation.put_in_force(resolution, unit, charm, friends=friends)
        for each in friends:
            activation.restore(resolution, resolution.now(each), charm)
    activation.leave_on_map(resolution, unit, charm, shape, aim.square)


class Countermagic(RollAction, frozen=True, kw_only=True, tag="countermagic"):
    target: TargetKey

    def roll_kind(self) -> RollKind:
        return "sorcery"

    def between(self, battle: Ex3Battle) -> tuple[Ex3Unit, Ex3Unit]:
        unit = battle.present(self.unit)
        target = battle.foe(unit, self.target)
        if not (unit.sorcery or unit.player):
            raise Refusal(f"{unit.name} is no sorcerer.")
        if not target.shaping_spell:
            raise Refusal(f"{target.name} is not shaping a spell.")
        if not ranges.sees(battle, unit, target):
            raise Refusal(f"{unit.name} cannot see {target.name}.")
        return unit, target

    def odds(self, battle: Ex3Battle) -> Forecast:
        unit, target = self.between(battle)
        pool, each = sorcery_pool(unit), battle.settings.countermagic
        some = (motes for motes in (1, 2, 4) if motes < target.shaping)
        chances = [Chance(f"takes {motes} or more", rolls.chance(unit, pool, motes * each)) for motes in some]
        chances.append(Chance("breaks the spell", rolls.chance(unit, pool, max(1, target.shaping) * each)))
        title = f"Counter {target.shaping_spell}: {words.counted(target.shaping, 'mote')}"
        return Forecast(title, pool.describe("dice"), chances=tuple(chances), guessed=unit.player)

    def perform(self, resolution: Ex3Resolution) -> None:
        basic_actions.spend(resolution, resolution.actor(self.unit), "countermagic")
        unit, target = self.between(resolution.battle)
        stakes = f"It takes away a mote for every {words.counted_successes(resolution.battle.settings.countermagic)}."
        rolled = rolls.roll(resolution, unit, "countermagic", sorcery_pool(unit), stakes)
        taken = rolled // resolution.battle.settings.countermagic
        text = f"{unit.name} counters {possessive(target.name)} {target.shaping_spell}"
        note = f"{words.counted_successes(rolled)}: sorcerous motes {target.shaping} → {max(0, target.shaping - taken)}"
        resolution.say(text, unit, target, note=note, public=f"{text}: {note}")
        turns.lose_sorcerous_motes(resolution, target, taken)
