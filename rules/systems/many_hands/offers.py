"""A unit's actions, as buttons."""

from collections.abc import Iterator

from rules.mechanics import ranges
from rules.model.action import Offer
from rules.systems.ex2_common import charms
from rules.systems.many_hands.attacks import Attack
from rules.systems.many_hands.basic_actions import MoraleRoll, Search, TraitRoll
from rules.systems.many_hands.movement import Withdraw
from rules.systems.many_hands.unit import ManyHandsBattle, ManyHandsUnit

MOST_OFFERED = 4  # attacks in a flurry, besides a flurry at its full Rate


def offers(battle: ManyHandsBattle, unit: ManyHandsUnit) -> Iterator[Offer]:
    enemies = ranges.nearest_first(unit, battle.enemies(unit))
    melee = Attack(unit=unit.id, target="", ranged=False)
    yield Offer("Melee attack", melee, "At a Company that it touches or overlaps.", "attack", enemies)
    if unit.increment:
        shot = Attack(unit=unit.id, target="", ranged=True)
        yield Offer("Ranged attack", shot, "Out to three range increments.", "attack", enemies)
    most = MOST_OFFERED if unit.sheetless else unit.rate
    for attacks in sorted({*range(2, min(most, MOST_OFFERED) + 1), most} - {1}):
        flurry = Attack(unit=unit.id, target="", attacks=attacks)
        help = f"At one target, with fewer dice each, and -{attacks - 1} PDV until its next turn."
        yield Offer(f"Flurry of {attacks}", flurry, help, "attack", enemies)
    yield from charms.offers(unit)
    yield Offer("Search", Search(unit=unit.id), "Perception against hidden enemies, in place of its attack.")
    yield Withdraw(unit=unit.id).offer()
    help = "When you call for one. If it fails, it withdraws."
    yield Offer("Morale roll", MoraleRoll(unit=unit.id), help, asks=("difficulty",))
    help = "Discipline, Loyalty, Resistance, Ride and the rest."
    yield Offer("Roll a trait", TraitRoll(unit=unit.id), help, asks=("trait", "difficulty"))
