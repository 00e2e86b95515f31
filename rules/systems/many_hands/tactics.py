"""How the computer values attacks and chooses among its actions."""

from collections.abc import Iterator
from math import ceil

from rules.field.squares import CONTACT
from rules.model.system import Option
from rules.systems.ex2_common import range_rules
from rules.systems.ex2_common.worth_cache import cached, key_reader
from rules.systems.many_hands import morale, strikes
from rules.systems.many_hands.attacks import Attack
from rules.systems.many_hands.forecasts import flurry_odds
from rules.systems.many_hands.settings import ManyHandsSettings
from rules.systems.many_hands.unit import ManyHandsBattle, ManyHandsUnit

OVERKILL_WORTH = 0.01  # what is left of the worth of a target to which more damage in this tick would do nothing
EXPOSURE = 0.9  # of a flurry's worth, for each point of PDV that it costs

_unit_key = key_reader(ManyHandsUnit, "incoming", "attackers", "morale_rolled", "initiative", "acted", "attacked")


def worth(battle: ManyHandsBattle, unit: ManyHandsUnit, target: ManyHandsUnit, distance: float) -> float:
    return _best(battle.settings, unit, target, distance)[0]


def options(battle: ManyHandsBattle, unit: ManyHandsUnit) -> Iterator[Option]:
    if not unit.attacked:
        for enemy, distance in range_rules.within_reach(battle, unit, unit.rating("range")):
            score, ranged, attacks = _best(battle.settings, unit, enemy, distance)
            attack = Attack(unit=unit.id, target=enemy.id, ranged=ranged, attacks=attacks)
            yield Option(score, attack, f"attacks {enemy.name}, where it can do the most")


def _best(
    settings: ManyHandsSettings, unit: ManyHandsUnit, target: ManyHandsUnit, distance: float
) -> tuple[float, bool, int]:
    """The worth of its best attack, whether that is ranged, and how many attacks are in the flurry."""
    steps = 0 if distance <= CONTACT else range_rules.increments(distance, unit.rating("range"))
    if steps > range_rules.INCREMENTS:
        return 0, False, 1
    key = _unit_key(unit), _unit_key(target), steps, settings
    levels, ranged, attacks = cached(key, lambda: max(_mean_damages(settings, unit, target, distance)))
    if not (whole := ceil(levels)):
        return 0, ranged, 1
    gain = _share_removed(settings, target, target.incoming + whole) - _share_removed(settings, target, target.incoming)
    return (gain or OVERKILL_WORTH) * levels / whole, ranged, attacks


def _share_removed(settings: ManyHandsSettings, unit: ManyHandsUnit, damage: int) -> float:
    """The share of it that so much damage should put out of the fight, slain or withdrawing."""
    if not damage:
        return 0
    lost = morale.levels_lost(settings, unit, damage)
    return 1 - (1 - lost / (unit.health_left or 1)) * (1 - morale.chance_to_withdraw(settings, unit, lost))


def _mean_damages(
    settings: ManyHandsSettings, unit: ManyHandsUnit, target: ManyHandsUnit, distance: float
) -> Iterator[tuple[float, bool, int]]:
    """The mean damage of each attack or flurry that it could make, as for `_best`."""
    for ranged, able in (False, distance <= CONTACT), (True, unit.rating("range") > 0):
        if able:
            numbers = strikes.attack_numbers(settings, unit, target, distance, ranged)
            if not unit.as_character:
                yield numbers.expected(strikes.pool(unit, ranged).total), ranged, 1
                continue
            for attacks in range(1, unit.rate + 1):
                mean = flurry_odds(unit, target, strikes.flurry(unit, numbers, attacks)).mean
                yield mean * EXPOSURE ** (attacks - 1), ranged, attacks
