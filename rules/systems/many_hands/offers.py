"""A unit's actions, as buttons."""

from collections.abc import Iterator

from rules.mechanics import ranges
from rules.model.action import Offer
from rules.systems.many_hands.attacks import Attack
from rules.systems.many_hands.movement import Withdraw
from rules.systems.many_hands.trait_rolls import MoraleRoll, Search, TraitRoll
from rules.systems.many_hands.unit import ManyHandsBattle, ManyHandsUnit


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
