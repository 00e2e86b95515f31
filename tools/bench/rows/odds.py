"""One attack's exact damage distribution, 18 dice, plain and with Charms, with nothing cached on either side."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import icepool
import numpy as np

from rules.base import odds
from rules.base.schema import rebuild
from rules.field.field import Field
from rules.field.terrain import TERRAINS
from rules.mechanics.setup import new_battle
from rules.systems import system_named
from tools.bench.row import Row, timed

DICE = 18
CHARM = {"name": "Tricks", "double": 9, "reroll": [1], "reroll_failures": True}


def _plain_die() -> icepool.Die[int]:
    """A new one each time, for icepool keeps its sums on the die."""
    return icepool.Die({0: 6, 1: 3, 2: 1})


def _charmed_die() -> icepool.Die[int]:
    faces = icepool.Die(range(1, 11)).reroll([1], depth="inf").reroll(lambda face: face < 7, depth=1)
    return faces.map(lambda face: (face >= 7) + (face >= 9))


def measure(seed: int) -> Iterator[Row]:
    yield _row("odds", seed, [], _plain_die, 75)
    yield _row("odds, charms", seed, [CHARM], _charmed_die, 50)


def _row(name: str, seed: int, charms: list[Any], attack_die: Callable[[], icepool.Die[int]], target: int) -> Row:
    random = Random(seed)
    defense, soak, raw = random.randint(3, 6), random.randint(6, 12), random.randint(10, 16)
    units: list[dict[str, Any]] = [
        {"name": "A", "side": "A", "at": [0, 0], "attacks": [{"pool": DICE, "damage": raw, "minimum": 1}]},
        {"name": "B", "side": "B", "at": [1, 0], "defense": defense, "soak": soak, "initiative": 8},
    ]
    units[0]["charms"] = charms
    battle = new_battle(system_named("ex3"), Field((TERRAINS["open"],), np.zeros((2, 2), np.uint8)), units)
    attack = battle.system.attack(battle, battle.unit("A"), battle.unit("B"))
    attack = rebuild(attack, {"charms": [charm["name"] for charm in charms]})

    def ours() -> list[float]:
        odds.clear_caches()
        forecast = attack.forecast(battle)
        assert forecast
        return list(forecast.targets[0].damage)

    def theirs() -> list[float]:
        die = _plain_die()
        rolled = DICE @ (attack_die() if charms else die)
        damage = rolled.map(lambda n: max(raw + n - defense - soak, 1) @ die if n >= defense else 0)
        return [float(chance) for chance in damage.probabilities()]

    assert np.allclose(ours(), theirs(), atol=1e-12)
    return Row(name, timed(ours, 200), timed(theirs, 20), target, "icepool")
