"""Numbers with two readings, keys that disagree, and files that are something else."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from game.files.portraits import portrait_from
from game.mapmaking.paint.draft import MapDraft
from game.session.opening import open_battle
from rules.base.errors import BadInput
from rules.mechanics.size_warnings import size_doubts
from rules.systems import NAMES
from tests.support.command_line import wartable as wartable
from tests.support.samples import ATEMI


@pytest.fixture(autouse=True)
def folder(wartable, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wartable("map new field.tmx --size 24x16")


def scenario(keys, system="ex3"):
    text = f'map = "field.tmx"\nsystem = "{system}"\n[[unit]]\nname = "Host"\nside = "Red"\n{keys}\n'
    Path("s.toml").write_text(text, "utf-8")
    return "s.toml"


@pytest.mark.parametrize("system", NAMES)
@pytest.mark.parametrize("typed", ['"1,200"', '"1 200"', '"1\u202f200"', '"1\'200"', "1_200", "1200.0"])
def test_thousands_are_read_where_they_are_plain(system, typed):
    battle = open_battle(scenario(f"troops = {typed}", system)).battle
    assert battle.unit("Host").troops == 1200 and not size_doubts(battle)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("troops = 3.000", "ambiguous. Write 3000 or 3,"),
        ('troops = "3.000"', "ambiguous. Write 3000 or 3,"),
        ("troops = 1.200", "written 1200"),
        ("troops = 1,200", "Write 1200,"),
        ("troops = 1 200  # men", "Write 1200,"),
        ("troops = 1.200.000", "Write 1200000,"),
        ("initiative = 1.000", "Write 1000 or 1,"),
        ("move = 1,5", "Write 1.5,"),
        ('move = "1,5"', "Write 1.5 "),
    ],
)
def test_any_other_number_is_told_how_to_be_written(wartable, keys, message):
    refused = wartable(f"status {scenario(keys)}", 2).err
    assert "s.toml: line 6" in refused and message in refused


def test_a_point_is_a_point_where_thousands_could_not_be_meant():
    unit = open_battle(scenario("size = 3.000\nmove = 1.125")).battle.unit("Host")
    assert (unit.size, unit.move) == (3, 1.125)


@pytest.mark.parametrize(("typed", "message"), [("3.000", "Write 3000 or 3,"), ("1,200", "Write 1200,")])
def test_an_action_file_is_read_in_the_same_way(wartable, typed, message):
    Path("a.jsonl").write_text(f'{{"do": "edit", "unit": "Host", "values": {{"troops": {typed}}}}}')
    assert message in wartable(f"run {scenario('size = 1')} a.jsonl", 2).err
    Path("a.jsonl").write_text('{"do": "draw", "points": [[1.250, 2.000], [3, 4]]}')
    wartable("run s.toml a.jsonl -o a.battle")
    assert open_battle("a.battle").battle.drawings[0].points == ((1.25, 2), (3, 4))


@pytest.mark.parametrize(
    ("line", "message"),
    [("```json", "``` mark"), ("# round 2", "a comment"), ('{"do": "end_turn",}', "comma")],
)
def test_a_slip_in_an_action_file_is_named(wartable, line, message):
    Path("a.jsonl").write_text(line)
    assert message in wartable(f"run {scenario('')} a.jsonl", 2).err


def test_troops_and_a_size_that_disagree_still_open_but_not_in_silence(wartable):
    doubt = "Host fights as Size 1, but 1,000 troops are Size 5"
    printed = wartable(f"status {scenario('troops = 1000' + chr(10) + 'size = 1')} --json")
    assert doubt in printed.err and printed.json["units"][0]["size"] == 1
    assert doubt in wartable("map check s.toml", 1).out
    Path("a.jsonl").write_text('{"do": "edit", "unit": "Host", "values": {"troops": 1000, "size": 1}}')
    assert f"a.jsonl: {doubt}" in wartable(f"run {scenario('size = 2')} a.jsonl").err
    assert not wartable(f"status {scenario('troops = 1000' + chr(10) + 'size = 5')}").err


@pytest.fixture
def one_of_each(wartable):
    Path("a.jsonl").write_text('{"do": "end_turn"}\n')
    Path("block.json").write_text(json.dumps(ATEMI))
    Image.new("RGB", (8, 8)).save("photo.png")
    wartable(f"run {scenario('')} a.jsonl -o night.battle")
    return {
        "night.battle": "a saved battle",
        "field.tmx": "a map",
        "s.toml": "a scenario",
        "a.jsonl": "a file of actions",
        "block.json": "a file of stat blocks",
        "photo.png": "a picture",
    }


@pytest.mark.parametrize(
    ("line", "right"),
    [
        ("template import {}", "block.json"),
        ("map import {} -o new.tmx --yards 100", "photo.png"),
        ("run s.toml {}", "a.jsonl"),
        ("status {}", "night.battle field.tmx s.toml"),
        ("map check {}", "night.battle field.tmx s.toml"),
        ("render {} --bare -o art.png", "night.battle field.tmx s.toml"),
    ],
)
def test_a_command_says_what_a_wrong_file_is(wartable, one_of_each, line, right):
    for name, noun in one_of_each.items():
        if name not in right:
            refused = wartable(line.format(name), 2).err
            assert f"{name}: this is {noun}, not " in refused and "UTF-8" not in refused


def test_so_do_the_painter_a_portrait_and_a_scenarios_map(one_of_each):
    for read in MapDraft, portrait_from:
        with pytest.raises(BadInput, match=r"night\.battle: this is a saved battle, not "):
            read(Path("night.battle"))
    Path("other.toml").write_text('map = "night.battle"')
    assert open_battle(Path("other.toml")).map.files() == open_battle(Path("night.battle")).map.files()
    Path("t.toml").write_text('map = "other.toml"')
    with pytest.raises(BadInput, match=r"other\.toml: this is a scenario, not "):
        open_battle(Path("t.toml"))


@pytest.mark.parametrize("name", ["night.toml", "night.json", "night.bak"])
def test_a_battle_under_another_name_is_known(wartable, one_of_each, name):
    shutil.copy("night.battle", name)
    assert "ends in .battle" in wartable(f"status {name}", 2).err
