"""Hazards on the map, and poison. Both do their harm as each round ends."""

from collections.abc import Iterator
from math import dist
from typing import Annotated

from msgspec.structs import replace

from rules.actions.area_attacks import ShapeKey
from rules.base import odds, words
from rules.base.dice import D10_SINGLE
from rules.base.errors import BadInput, Refusal
from rules.base.schema import Key
from rules.base.tally import Tally, tally
from rules.base.words import counted_dice
from rules.field.squares import Square, middle
from rules.field.travel import NOWHERE
from rules.mechanics.shapes import Shape, points_of
from rules.model.action import Action
from rules.model.drawings import Drawing
from rules.model.sheet import Chance, Forecast, TargetOdds
from rules.model.sky import Fire
from rules.systems.ex3 import damage, morale, rolls, traits
from rules.systems.ex3.settings import Hazard
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit


def place(resolution: Ex3Resolution, hazard: Hazard) -> None:
    resolution.update_settings(placed_hazards=(*resolution.battle.settings.placed_hazards, hazard))


def dangerous_squares(battle: Ex3Battle) -> frozenset[Square]:
    hazards = battle.settings.placed_hazards if battle.settings.hazards != "off" else ()
    return NOWHERE.union(*[hazard.shape.squares(battle.field) for hazard in hazards]) if hazards else NOWHERE


def fires(battle: Ex3Battle) -> Iterator[Fire]:
    for hazard in battle.settings.placed_hazards:
        if hazard.alight and (squares := tuple(hazard.shape.squares(battle.field))):
            at = middle(squares)
            yield Fire(at, round(max(dist(at, square) for square in squares)) + 1.5)


def drawings(battle: Ex3Battle) -> Iterator[Drawing]:
    for hazard in battle.settings.placed_hazards:
        outline = hazard.shape.outline()
        yield Drawing(outline, ink="red")
        yield Drawing((min(outline, key=lambda point: point[::-1]),), hazard.name, "red")


def _exposed(battle: Ex3Battle, shape: Shape) -> list[Ex3Unit]:
    """Those inside it who are not flying."""
    inside = (battle.units[each.id] for each in shape.catches(battle))
    return [unit for unit in inside if not any(charm.fly for charm in unit.in_force)]


def _resistance(unit: Ex3Unit) -> Tally:
    return traits.reflex_pool(unit, (traits.skill(unit, "resistance"), "Resistance"), kind="resistance")


def end_round(resolution: Ex3Resolution) -> None:
    if hazards := resolution.battle.settings.placed_hazards:
        for hazard in hazards if resolution.battle.settings.hazards != "off" else ():
            for unit in _exposed(resolution.battle, hazard.shape):
                _suffer_hazard(resolution, unit, hazard)
        lasting = (replace(each, rounds=max(0, each.rounds - 1)) for each in hazards if each.rounds != 1)
        resolution.update_settings(placed_hazards=tuple(lasting))
    for unit in [each for each in resolution.battle.having("poison_rounds") if each.squares]:
        _suffer_poison(resolution, unit)


def _suffer_hazard(resolution: Ex3Resolution, unit: Ex3Unit, hazard: Hazard) -> None:
    if resolution.battle.settings.hazards == "resisted":
        label = f"resisting {hazard.name}, difficulty {hazard.difficulty}"
        if (rolled := rolls.roll(resolution, unit, label, _resistance(unit))) >= hazard.difficulty:
            note = f"{words.counted_successes(rolled)} against difficulty {hazard.difficulty}"
            resolution.say(f"{unit.name} withstands {hazard.name}", unit, note=note, public=True)
            return
    amount = resolution.roll(unit, f"damage from {hazard.name}", tally((hazard.damage, hazard.name)), D10_SINGLE)
    note = damage.describe(resolution.battle, unit, 0, amount)
    resolution.say(f"{unit.name} takes {amount} damage from {hazard.name}", unit, note=note, public=True)
    damage.deal_damage(resolution, unit, 0, amount)


def poison(resolution: Ex3Resolution, unit: Ex3Unit, amount: int, rounds: int) -> None:
    """A second dose keeps the greater strength and the longer time."""
    unit = resolution.now(unit)
    if unit.squares:
        amount, rounds = max(amount, unit.poison if unit.poison_rounds else 0), max(rounds, unit.poison_rounds)
        resolution.update(unit, poison=amount, poison_rounds=rounds)
        note = f"{amount} a round, for {words.counted(rounds, 'round')}"
        resolution.say(f"{unit.name} is poisoned", unit, note=note, public=True)


def _suffer_poison(resolution: Ex3Resolution, unit: Ex3Unit) -> None:
    to_body = unit.crashed or unit.has_inert_initiative or resolution.battle.settings.poison == "health"
    shares = (0, unit.poison) if to_body else (unit.poison, 0)
    note = damage.describe(resolution.battle, unit, *shares)
    resolution.say(f"{unit.name} suffers from poison", unit, note=note, public=True)
    damage.deal_damage(resolution, resolution.update(unit, poison_rounds=unit.poison_rounds - 1), *shares)


class PlaceHazard(Action, frozen=True, kw_only=True, tag="hazard"):
    """The Storyteller's, at any time. Its defaults are a bonfire's."""

    shape: ShapeKey
    name: Annotated[str, Key("Name", "The players read this.")] = "Bonfire"
    damage: Annotated[int, Key("Damage dice", "Each round, past soak.", 1, 200)] = 4
    difficulty: Annotated[int, Key("Difficulty", "Of the roll to resist it.", 1, 100)] = 5
    rounds: Annotated[int, Key("Rounds", "0 until it is removed.", 0, 1000)] = 0
    alight: Annotated[bool, Key("Alight", "It is a fire, and lights the ground round it.")] = True

    def forecast(self, battle: Ex3Battle) -> Forecast:
        targets = tuple(self._odds(battle, unit) for unit in _exposed(battle, self.shape))
        return Forecast(self.name, "As each round ends, for those who are still inside", targets)

    def _odds(self, battle: Ex3Battle, unit: Ex3Unit) -> TargetOdds:
        pool, rule = _resistance(unit), battle.settings.hazards
        hit = 1 - rolls.chance(unit, pool, self.difficulty) if rule == "resisted" else float(rule != "off")
        harm = odds.successes(self.damage, D10_SINGLE) * hit
        harm[0] += 1 - hit
        chances: tuple[Chance, ...] = ()
        if not unit.group:
            chances = (Chance("falls", float(harm[unit.health_left :].sum())),)
        elif unit.state == "fighting":
            breaks = morale.chance_to_break(morale.breaking_points(battle, unit), harm)
            chances = (Chance("routs" if unit.size > 1 and not unit.fearless else "is destroyed", breaks),)
        measure, note = "Magnitude" if unit.group else "health", f"Resists with {counted_dice(pool.total)}"
        return TargetOdds(unit.id, unit.name, hit, tuple(harm.tolist()), measure, note, False, chances, unit.player)

    def resolve(self, resolution: Ex3Resolution) -> None:
        if self.shape.kind not in ("circle", "cone", "line"):
            raise BadInput("shape: a hazard is a circle, a cone or a line.")
        shape = replace(self.shape, points=points_of(self.shape.points))
        if not shape.covers(resolution.battle.field).any():
            raise Refusal("That covers no square of the map.")
        name = self.name or "Hazard"
        place(resolution, Hazard(name, shape, self.damage, self.difficulty, self.rounds, self.alight))
        note = f"{self.damage} damage dice each round, resisted at difficulty {self.difficulty}"
        resolution.say(f"Storyteller: places {name}", note=note)


class RemoveHazards(Action, frozen=True, kw_only=True, tag="remove_hazards"):
    """Every hazard that the shape touches."""

    shape: ShapeKey

    def resolve(self, resolution: Ex3Resolution) -> None:
        field, hazards = resolution.battle.field, resolution.battle.settings.placed_hazards
        covered = self.shape.covers(field)
        if not (gone := [each for each in hazards if (each.shape.covers(field) & covered).any()]):
            raise Refusal("There is no hazard under the template.")
        resolution.update_settings(placed_hazards=tuple(each for each in hazards if each not in gone))
        resolution.say(f"Storyteller: removes {' and '.join(each.name for each in gone)}")
