"""Saved battles of each rule set, which every later release must open. Add to them; never remake one."""

import json
import shutil
from pathlib import Path

import pytest

from game.session.opening import open_battle
from rules.systems import NAMES
from tests.support.samples import opened_scenario, play

RELEASED = Path(__file__).with_name("released")


def facts(history):
    def units(battle):
        return [
            f"{unit.name} of {unit.side}, {unit.state}, {unit.troops} troops on {list(unit.squares)}"
            for unit in battle.units.values()
        ]

    return {
        "steps": [history.head, len(history.records), history.battle.round],
        "start": units(history.at(0)),
        "now": units(history.battle),
        "log": [f"{line.text} {[roll.result for roll in line.rolls]}" for line in history.lines()],
    }


@pytest.mark.parametrize("system", NAMES)
def test_it_opens_as_it_was_saved_and_can_be_played_on(system, tmp_path):
    files = sorted(RELEASED.glob(f"{system}-*.battle"))
    assert files
    for file in files:
        opened = open_battle(shutil.copy(file, tmp_path))
        assert opened.battle.system.name == system
        assert facts(opened.history) == json.loads(file.with_suffix(".json").read_text("utf-8"))
        number = play(opened, "end_turn").number
        assert open_battle(opened.path).history.head == number


def format_of(path):
    return int.from_bytes(path.read_bytes()[60:64])


def test_an_earlier_format_is_raised_only_when_a_step_is_written(tmp_path):
    opened = open_battle(shutil.copy(RELEASED / "ex3-1.battle", tmp_path))
    opened.undo()
    assert (open_battle(opened.path).history.head, format_of(opened.path)) == (opened.history.head, 1)
    opened.redo()
    play(opened, "end_turn")
    assert format_of(opened.path) == 2


def test_a_battle_saved_over_one_of_an_earlier_format_has_the_present_one(tmp_path):
    target = Path(shutil.copy(RELEASED / "fate-1.battle", tmp_path))
    opened_scenario(tmp_path).save_as(target)
    assert format_of(target) == 2
