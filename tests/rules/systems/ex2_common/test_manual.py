"""The manual pages and shipped scenarios of the two 2e rule sets."""

import re

import pytest

from game.files.finding import find_file
from game.files.scenario import read_scenario
from rules.base.schema import form_of
from rules.model.unit import Unit
from rules.simulation import playout
from rules.systems import system_named
from rules.systems.ex2_common import worth_cache
from tests.support.folders import ROOT

SCENARIOS = ["winter-gate", "salt-road"]


def keys_in(entries):
    for entry in entries:
        yield entry.key
        yield from keys_in((entry.item or entry).entries)


@pytest.mark.parametrize("name", ["ex2", "many-hands"])
def test_the_manual_names_every_key_and_action_and_its_example_opens(name, tmp_path):
    system, page = system_named(name), (ROOT / "docs" / "systems" / f"{name}.md").read_text("utf-8")
    keys = {
        key for shape in (system.unit_type, system.settings_type, *system.actions) for key in keys_in(form_of(shape))
    }
    keys -= {*keys_in(form_of(Unit)), "choices", "unordered", "skirmish", "relaxed", "close"}
    tags = {action.__struct_config__.tag for action in system.actions}
    assert {word for word in keys | tags if f"`{word}`" not in page} == set()
    example = re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1].replace('map = "', f'map = "{ROOT.as_posix()}/maps/')
    (tmp_path / "example.toml").write_text(example)
    assert read_scenario(tmp_path / "example.toml")[1].system is system


@pytest.mark.parametrize("name", SCENARIOS)
def test_three_battles_in_four_have_a_winner(name):
    _, start = read_scenario(find_file(name))
    assert sum(playout.play_out(start, 1, number).winner is not None for number in range(8)) >= 6


@pytest.mark.parametrize("name", SCENARIOS)
def test_what_the_computer_remembers_never_changes_a_battle(name, monkeypatch):
    _, start = read_scenario(find_file(name))
    remembering = [playout.play_out(start, 2, number) for number in range(4)]
    monkeypatch.setattr(worth_cache, "_slot", lambda _: [])
    assert [playout.play_out(start, 2, number) for number in range(4)] == remembering
