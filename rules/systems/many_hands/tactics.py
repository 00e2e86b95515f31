"""What a Company could do: as buttons for the Storyteller, and as scores for the computer."""

from collections.abc import Iterator
from math import ceil

from rules.field.squares import CONTACT
from rules.mechanics import ranges
from rules.model.action import Offer
from rules.model.system import Option
from rules.systems.ex2_common import range_rules
from rules.systems.ex2_common.memory import remembered, traits_of
from rules.systems.many_hands import attacks, morale
from rules.systems.many_hands.attacks import Attack, MoraleRoll, Search, TraitRoll, Withdraw
from rules.systems.many_hands.settings import ManyHandsSettings
from rules.systems.many_hands.unit import ManyHandsBattle, ManyHandsUnit

DOOMED = 0.01  # what is left of the worth of a target to which more damage in this tick would do nothing

_unit_traits = traits_of(ManyHandsUnit, "incoming", "attackers", "steeled", "initiative", "acted", "attacked")


def offers(battle: ManyHandsBattle, unit: ManyHandsUnit) -> Iterator[Offer]:
    enemies = ranges.nearest_first(unit, battle.enemies(unit))
    melee = Attack(unit=unit.id, target="", ranged=False)
    yield Offer("Melee attack", melee, "At a Company that it touches or overlaps.", "attack", enemies)
    if unit.rating("range"):
        shot = Attack(unit=unit.id, target="", ranged=True)
        yield Offer("Ranged attack", shot, "Out to three range increments.", "attack", enemies)
    yield Offer("Search", Search(unit=unit.id), "Perception against hidden enemies, in place of its attack.")
    yield Withdraw(unit=unit.id).offer()
    help = "When you call for one. If it fails, it withdraws."
    yield Offer("Morale roll", MoraleRoll(unit=unit.id), help, asks=("difficulty",))
    help = "Discipline, Loyalty, Resistance, Ride and the rest."
    yield Offer("Roll a trait", TraitRoll(unit=unit.id), help, asks=("trait", "difficulty"))


def worth(battle: ManyHandsBattle, unit: ManyHandsUnit, target: ManyHandsUnit, distance: float) -> float:
    return _best(battle.settings, unit, target, distance)[0]


def options(battle: ManyHandsBattle, unit: ManyHandsUnit) -> Iterator[Option]:
    if not unit.attacked:
        for enemy, distance in range_rules.within_reach(battle, unit, unit.rating("range")):
            score, ranged = _best(battle.settings, unit, enemy, distance)
            attack = Attack(unit=unit.id, target=enemy.id, ranged=ranged)
            yield Option(score, attack, f"attacks {enemy.name}, where it can do the most")


def _best(
    settings: ManyHandsSettings, unit: ManyHandsUnit, target: ManyHandsUnit, distance: float
) -> tuple[float, bool]:
    """The worth of its better attack, and whether that is the ranged one."""
    steps = 0 if distance <= CONTACT else range_rules.increments(distance, unit.rating("range"))
    if steps > range_rules.INCREMENTS:
        return 0, False
    key = _unit_traits(unit), _unit_traits(target), steps, settings
    levels, ranged = remembered(key, lambda: max(_weighed(settings, unit, target, distance)))
    if not (whole := ceil(levels)):
        return 0, ranged
    gain = _toll(settings, target, target.incoming + whole) - _toll(settings, target, target.incoming)
    return (gain or DOOMED) * levels / whole, ranged


def _toll(settings: ManyHandsSettings, unit: ManyHandsUnit, damage: int) -> float:
    """The share of it that so much damage should put out of the fight, slain or withdrawing."""
    if not damage:
        return 0
    lost = morale.levels_lost(settings, unit, damage)
    return 1 - (1 - lost / (unit.health_left or 1)) * (1 - morale.chance_to_withdraw(settings, unit, lost))


def _weighed(
    settings: ManyHandsSettings, unit: ManyHandsUnit, target: ManyHandsUnit, distance: float
) -> Iterator[tuple[float, bool]]:
    """The mean damage of each attack that it could make, and whether that is the ranged one."""
    for ranged, able in (False, distance <= CONTACT), (True, unit.rating("range") > 0):
        if able:
            blow = attacks.blow(settings, unit, target, distance, ranged)
            yield blow.expected(attacks.pool(unit, ranged).total), ranged
