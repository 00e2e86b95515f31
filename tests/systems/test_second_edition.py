"""The shipped scenarios of the two 2e rule sets, in the computer's hands."""

import pytest

from game.files.opening import find_file
from game.files.scenario import read_scenario
from rules.playtest import simulation
from rules.systems.second_edition import memory

SCENARIOS = ["winter-gate", "salt-road"]


@pytest.mark.parametrize("name", SCENARIOS)
def test_three_battles_in_four_have_a_winner(name):
    _, start = read_scenario(find_file(name))
    assert sum(simulation.play_out(start, 1, number).winner is not None for number in range(8)) >= 6


@pytest.mark.parametrize("name", SCENARIOS)
def test_what_the_computer_remembers_never_changes_a_battle(name, monkeypatch):
    _, start = read_scenario(find_file(name))
    remembering = [simulation.play_out(start, 2, number) for number in range(4)]
    monkeypatch.setattr(memory.Memory, "get", lambda *_: None)
    assert [simulation.play_out(start, 2, number) for number in range(4)] == remembering
