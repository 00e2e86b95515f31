"""A thousand battles of each shipped scenario, and of the opponent against a plain charge."""

from collections.abc import Iterator
from functools import partial

from game.files.folders import MAPS
from game.mapmaking.generate import KINDS
from game.playtest.runner import Runner
from game.session.opening import open_battle
from rules.simulation.playout import starting_point
from tools.bench.armies import MIXED, against_the_charge, generated, mirrored_battle
from tools.bench.row import Row, timed

FIELDS, PAIRS = 50, 10  # each pair is two battles with the sides swapped


def measure(seed: int) -> Iterator[Row]:
    for scenario in sorted(MAPS.glob("*.toml")):
        start = starting_point(open_battle(scenario).history)
        with Runner() as runner:
            seconds = timed(partial(runner.run, start, 1000, seed)) / 1000
        yield Row(f"1,000 battles, {scenario.stem}", seconds, 60, unit="s")

    kinds, wins, losses = list(KINDS), 0, 0
    for number in range(FIELDS):
        battle = mirrored_battle(generated(kinds[number % len(kinds)], (36, 24), seed * FIELDS + number), MIXED)
        won, lost = against_the_charge(battle, PAIRS, seed)
        wins, losses = wins + won, losses + lost
    yield Row("opponent's losses to a plain charge", 100 * losses / (wins + losses), 35, unit="%")
