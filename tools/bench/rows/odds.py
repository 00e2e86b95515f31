"""One attack's exact damage distribution, 18 dice, with nothing cached on either side."""

from collections.abc import Iterator
from random import Random
from typing import Any

import icepool
import numpy as np

from rules.base import odds
from rules.field.field import Field
from rules.field.terrain import TERRAINS
from rules.mechanics.setup import new_battle
from rules.systems import system_named
from tools.bench.row import Row, timed

DICE = 18


def measure(seed: int) -> Iterator[Row]:
    random = Random(seed)
    defense, soak, raw = random.randint(3, 6), random.randint(6, 12), random.randint(10, 16)
    units: list[dict[str, Any]] = [
        {"name": "A", "side": "A", "at": [0, 0], "attacks": [{"pool": DICE, "damage": raw, "minimum": 1}]},
        {"name": "B", "side": "B", "at": [1, 0], "defense": defense, "soak": soak, "initiative": 8},
    ]
    battle = new_battle(system_named("ex3"), Field((TERRAINS["open"],), np.zeros((2, 2), np.uint8)), units)
    attack = battle.system.attack(battle, battle.unit("A"), battle.unit("B"))

    def ours() -> list[float]:
        odds.clear_caches()
        forecast = attack.forecast(battle)
        assert forecast
        return list(forecast.targets[0].damage)

    def theirs() -> list[float]:
        die = icepool.Die({0: 6, 1: 3, 2: 1})  # a new one, for icepool keeps its sums on the die
        damage = (DICE @ die).map(lambda n: max(raw + n - defense - soak, 1) @ die if n >= defense else 0)
        return [float(chance) for chance in damage.probabilities()]

    assert np.allclose(ours(), theirs(), atol=1e-12)
    yield Row("odds", timed(ours, 200), timed(theirs, 20), 30, "icepool")
