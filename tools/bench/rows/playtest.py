"""A simulated turn in each rule set, and the memory of a long run."""

import tracemalloc
from collections.abc import Iterator
from time import perf_counter

from game.playtest.runner import Runner
from rules.model.battle import Battle
from rules.systems import NAMES
from tools.bench.armies import COMMON, MIXED, generated, mirrored_battle, with_heroes
from tools.bench.row import Row
from tools.bench.rows.reach import BASELINE, whole_map_search


def a_turn(battle: Battle, battles: int, seed: int) -> float:
    """In milliseconds on one core, over whole battles, with their setting up."""
    began = perf_counter()
    turns = Runner(jobs=1).run(battle, battles, seed).turns
    return (perf_counter() - began) * 1000 / turns


def memory_after(battle: Battle, battles: int, seed: int) -> float:
    """The most that this process holds while others play, in kilobytes."""
    with Runner(background=True) as runner:
        runner.run(battle, 4, seed)
        tracemalloc.start()
        runner.run(battle, battles, seed)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return peak / 1000


def measure(seed: int) -> Iterator[Row]:
    field = generated("river", (40, 40), seed)
    twelve = mirrored_battle(field, MIXED)
    turn = a_turn(twelve, 40, seed)
    yield Row("turn", turn, whole_map_search(field, 200), 1, BASELINE)
    yield Row("turn, heroes", a_turn(mirrored_battle(field, with_heroes()), 40, seed), turn, 0.6, "`turn`")
    crowd = mirrored_battle(generated("river", (120, 120), seed), MIXED, copies=34)
    yield Row("turn, 400 units", a_turn(crowd, 1, seed), turn, 0.5, "`turn`")
    for name in NAMES:
        if name != "ex3":
            yield Row(f"turn, {name}", a_turn(mirrored_battle(field, COMMON, name), 20, seed), turn, 0.5, "an ex3 turn")
    yield Row(
        "memory, 240 battles",
        memory_after(twelve, 240, seed),
        memory_after(twelve, 60, seed),
        0.5,
        "60 battles",
        "kB",
    )
