"""Two equal armies on a generated field, for timing turns and for measuring the opponent."""

from typing import Any

from game.files.templates import Library
from game.mapmaking.generate import preview
from game.tiles.tileset import LOOKS
from rules.field.field import Field
from rules.mechanics.setup import new_battle
from rules.model.battle import Battle
from rules.opponent.turn import charge
from rules.simulation.playout import play_out
from rules.systems import system_named

BOW = {"name": "Bow", "kind": "archery", "range": "long", "pool": 8, "damage": 10}
MIXED: dict[str, dict[str, Any]] = {
    "Spears": {"size": 4, "defense": 4, "soak": 8, "attacks": [{"name": "Spear", "pool": 7, "damage": 12}]},
    "Axes": {"size": 3, "defense": 3, "soak": 6, "attacks": [{"name": "Axe", "pool": 7, "damage": 12}]},
    "Levy": {"size": 3, "drill": "poor", "defense": 3, "soak": 5},
    "Bows": {"size": 3, "defense": 3, "soak": 5, "attacks": [BOW, {"name": "Knife", "pool": 5, "damage": 9}]},
    "Horse": {"size": 3, "mounted": True, "attacks": [{"name": "Lance", "pool": 8, "damage": 13}]},
    "Captain": {"hero": True, "command": 8, "attacks": [{"name": "Sword", "pool": 9, "damage": 12}]},
}
# Two of MIXED, as the templates of heroes who take their places.
HEROES = {"Levy": "Solar Swordsman", "Captain": "Dragon-Blooded Officer"}
# Only keys that every rule set has.
COMMON: dict[str, dict[str, Any]] = {
    "Guard": {"troops": 600},
    "Left": {"troops": 200},
    "Right": {"troops": 200},
    "Reserve": {"troops": 200},
    "Horse": {"troops": 200, "mounted": True},
    "Scouts": {"troops": 100},
}


def with_heroes() -> dict[str, dict[str, Any]]:
    library = Library(system_named("ex3"))
    return MIXED | {name: library.filled({"template": template}) for name, template in HEROES.items()}


def generated(kind: str, size: tuple[int, int], seed: int) -> Field:
    return preview(kind, size, seed, LOOKS[0]).field


def deploying_sides(field: Field) -> list[str]:
    return list(dict.fromkeys(zone.side for zone in field.zones if zone.kind == "deploy"))


def mirrored_battle(field: Field, army: dict[str, dict[str, Any]], system: str = "ex3", copies: int = 1) -> Battle:
    units = [
        keys | {"name": f"{side} {name} {copy + 1}", "side": side}
        for side in deploying_sides(field)
        for copy in range(copies)
        for name, keys in army.items()
    ]
    return new_battle(system_named(system), field, units, players=deploying_sides(field)[:1])


def against_the_charge(battle: Battle, pairs: int, seed: int) -> tuple[int, int]:
    """The opponent's wins and losses against the plain policy, on each side in turn with the same dice."""
    wins = losses = 0
    for number in range(1, pairs + 1):
        for plain in battle.sides:
            result = play_out(battle, seed, number, {plain.name: charge})
            if result and result.winner:
                losses += result.winner == plain.name
                wins += result.winner != plain.name
    return wins, losses
