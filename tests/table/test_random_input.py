"""Random clicks, drags and keys through every screen and system: no crash, and undo returns to the start.

WARTABLE_INPUTS=100000 makes it a long run.
"""

import os
from collections import Counter

import pytest

from game.files.shipped import shipped
from game.table import maps
from tests.monkey import Monkey, confine, files_to_drop

SCENARIOS = {scenario.system: scenario.path for scenario in reversed(shipped())}
STARTS = [*SCENARIOS, "painting", "start screen"]
INPUTS = int(os.environ.get("WARTABLE_INPUTS", 420)) // len(STARTS)
SITTING = 250  # inputs, after which it begins again


def sit(start, seed, files, tried):
    monkey = Monkey(seed, files, tried)
    if start in SCENARIOS:
        monkey.app.open(SCENARIOS[start])
    elif start == "painting":
        maps.paint(monkey.app, monkey.random.choice(shipped()).path)
    monkey.driver.settle()
    return monkey


@pytest.mark.parametrize("start", STARTS)
def test_random_input_breaks_nothing(start, own_home, monkeypatch):
    confine(monkeypatch, own_home)
    files, tried, visited = files_to_drop(own_home), Counter(), Counter()
    for done in range(0, INPUTS, SITTING):
        monkey = sit(start, f"{os.environ.get('WARTABLE_SEED')} {start} {done}", files, tried)
        try:
            for _ in range(min(SITTING, INPUTS - done)):
                monkey.one_input()
            monkey.check_undo()
        finally:
            monkey.app.close()
        visited += monkey.visited
    assert len(visited) > 2
