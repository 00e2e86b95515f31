"""Saved battles of each rule set, which every later release must open. Add to them; never remake one."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.msgpack import decode, encode

from game.files.saves.codec import encode_battle
from game.files.saves.database import checked, reading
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


def lost(stored, kept, path=""):
    """The places where `kept` lacks or alters something of `stored`. It may have more."""
    if isinstance(stored, dict) and isinstance(kept, dict):
        return [each for key in stored for each in lost(stored[key], kept.get(key, "gone"), f"{path}.{key}")]
    if isinstance(stored, list) and isinstance(kept, list) and len(stored) == len(kept):
        return [each for pair in zip(stored, kept, strict=True) for each in lost(*pair, path)]
    return [] if stored == kept else [path]


@pytest.mark.parametrize("file", sorted(RELEASED.rglob("*.battle")), ids=lambda file: file.stem)
def test_every_stored_value_is_read(file):
    history = open_battle(file).history
    with reading(file) as database:
        for table in "snapshots", "steps":
            for number, data in database.execute(f"SELECT * FROM {table}"):
                kept = encode(history.records[number]) if table == "steps" else encode_battle(history.at(number))
                assert lost(decode(checked(number, data)), decode(kept)) == []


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
