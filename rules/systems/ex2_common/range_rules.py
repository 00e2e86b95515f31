"""Range, cover, height and surprise."""

from collections.abc import Iterable, Iterator
from math import ceil, inf
from typing import Annotated

from msgspec import Struct

from rules.base.errors import Refusal
from rules.base.schema import Key
from rules.base.tally import Part
from rules.base.words import counted
from rules.field.squares import CONTACT, YARDS, closest_pairs
from rules.mechanics import ranges
from rules.mechanics.positions import flies
from rules.model.battle import Battle
from rules.model.system import RangeBand, S, U
from rules.model.unit import Unit

INCREMENTS = 3
ANY_RANGE = 5000  # yards: the increment of a sheetless character, whose player counts the range


class RangeSettings(Struct, frozen=True, kw_only=True):
    second_increment: Annotated[int, Key("Medium range", "Successes lost at two increments.", 0, 20)] = 1
    third_increment: Annotated[int, Key("Long range", "Successes lost at three increments.", 0, 20)] = 2
    light_cover: Annotated[int, Key("Light cover", "Added to DV against ranged attacks.", 0, 20)] = 1
    heavy_cover: Annotated[int, Key("Heavy cover", "Added to DV against ranged attacks.", 0, 20)] = 2
    high_ground: Annotated[int, Key("High ground", "Added to DV against a close attack from below.", 0, 20)] = 1
    surprise: Annotated[int, Key("Surprise", "Taken from DV against an attack from hiding.", 0, 50)] = 2


def reach(increment: int) -> float:
    """In squares, for a range increment in yards. With none, it fights only in contact."""
    return max(CONTACT, INCREMENTS * increment / YARDS)


def increments(distance: float, increment: int) -> float:
    """A shot at a unit in contact is always within the first."""
    if not increment or distance == inf:
        return inf
    return 1 if distance <= CONTACT else ceil(distance * YARDS / increment)


def range_penalty(settings: RangeSettings, distance: float, increment: int) -> Part:
    steps = increments(distance, increment)
    if steps <= 1:
        return 0, "range"
    return -(settings.second_increment if steps == 2 else settings.third_increment), "range"


def bands(increment: int) -> tuple[RangeBand, ...]:
    steps = (RangeBand(name, step * increment / YARDS) for step, name in enumerate(("short", "medium", "long"), 1))
    return RangeBand("close", CONTACT), *(band for band in steps if band.squares > CONTACT)


def checked_distance(battle: Battle, unit: Unit, target: Unit, increment: int) -> float:
    """Refuses an attack that cannot be made. An increment of 0 is a close attack."""
    if unit.state != "fighting":
        raise Refusal(f"{unit.name} is in no state to attack.")
    distance = ranges.attack_range(battle, unit, battle.foe(unit, target.id))
    if distance > CONTACT:
        if not increment:
            raise Refusal(f"{unit.name} is not in contact with {target.name}.")
        if distance > reach(increment):
            raise Refusal(f"{target.name} is {counted(distance, 'square')} from {unit.name}, and out of range.")
        if not ranges.sees(battle, unit, target):
            raise Refusal(f"{unit.name} cannot see {target.name}.")
    return distance


def within_reach(
    battle: Battle[U, S], unit: Unit, increment: int, among: Iterable[U] | None = None
) -> Iterator[tuple[U, float]]:
    """The enemies still in the fight that it could attack now, each with its distance."""
    limit = reach(increment) if unit.state == "fighting" else -1
    for enemy in battle.enemies(unit) if among is None else among:
        distance = ranges.attack_range(battle, unit, enemy)
        if distance <= limit and enemy.standing and (distance <= CONTACT or ranges.sees(battle, unit, enemy)):
            yield enemy, distance


def usual_target(battle: Battle, unit: Unit, named: Unit | None) -> str:
    if not named and not battle.enemies(unit):
        raise Refusal(f"{unit.name} has no enemy to attack.")
    return named.id if named else ranges.nearest_first(unit, battle.enemies(unit))[0]


def defense_modifiers(battle: Battle, unit: Unit, target: Unit, ranged: bool) -> tuple[Part, ...]:
    """What the ground and surprise add to the target's DV."""
    settings: RangeSettings = battle.settings
    surprise = -settings.surprise * unit.hidden, "surprise"
    if ranged:
        cover = ranges.cover(battle, unit, target)
        worth = {"none": 0, "light": settings.light_cover, "heavy": settings.heavy_cover}[cover]
        return (worth, f"{cover} cover"), surprise
    if ranges.is_scaling(battle, unit, target):
        return (settings.heavy_cover, "heavy cover"), surprise
    if flies(battle, unit) or flies(battle, target):
        return (surprise,)
    height = battle.field.elevation
    above = max(map(height, target.squares)) > min(map(height, unit.squares)) and all(
        height(theirs) > height(ours) for ours, theirs in closest_pairs(unit.squares, target.squares)
    )
    return (settings.high_ground * above, "high ground"), surprise
