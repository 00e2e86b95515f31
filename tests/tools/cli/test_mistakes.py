"""Ordinary slips, and what the command says about each."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from game.render.units.tokens import emblem
from game.session.opening import open_battle
from rules.base.errors import suggestion
from rules.model.sides import Heraldry
from tests.support.command_line import wartable as wartable
from tests.support.folders import ROOT
from tests.support.samples import SCENARIO, write, write_scenario


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    write_scenario(tmp_path)
    monkeypatch.chdir(tmp_path)


def command(*arguments, stdout=subprocess.PIPE, **settings):
    line = [sys.executable, "-c", "from tools.cli.main import main; main()", *arguments]
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | settings
    return subprocess.run(line, stdout=stdout, stderr=subprocess.PIPE, env=environment, check=False)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (SCENARIO + "seed = 3", 'line 32: unit "Ashen Horde": seed: this is the scenario\'s key'),
        (SCENARIO.replace("crossing.tmx", "crossing"), 'Did you mean "crossing.t'),
        (SCENARIO.replace("crossing.tmx", "crosing.tmx"), 'no such file. Did you mean "crossing.tmx"?'),
        (SCENARIO.replace("pool = 7,", "pool = 7,\n"), "line 15: whatever is between { and } must be on one"),
        (SCENARIO.replace("Ashen Horde", "\u200b"), '"name" is missing'),
        (SCENARIO.replace("Ashen Horde", "Third\xad Dragon\u200b"), "another unit has this name"),
    ],
    ids=range(6),
)
def test_a_slip_in_a_scenario(wartable, text, told):
    write(Path("slip.toml"), text)
    assert told in wartable("status slip.toml", status=2).err


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('{\n"do": "end_turn"\n}', "line 1: write each action whole on its own line"),
        ('{"do": "end_turn"},', "with no comma after it"),
        ("{'do': 'end_turn'}", "Use straight quotes"),
        ('{"do": "edit", "unit": "Ilsabét", "values": {"portrait": "x.png"}}', "line 1: portrait: x.png"),
    ],
)
def test_a_slip_in_an_action_file(wartable, text, told):
    write(Path("slip.jsonl"), text)
    assert told in wartable("run crossing.toml slip.jsonl", status=2).err


def test_a_suggestion_is_a_likely_one():
    assert suggestion("third", ["Thorn", "Third Dragon"]) == ' Did you mean "Third Dragon"?'
    assert suggestion("bow", ["brawl", "archery"]) == " Choose from: brawl, archery."


def test_a_name_is_one_line_and_matches_as_it_would_be_typed(wartable):
    write(Path("odd.toml"), SCENARIO.replace("Ashen Horde", "Heaven’s\\nHand\\u0000"))
    assert "to Heaven’s Hand:" in wartable('range odd.toml Ilsabét "heaven\'s hand"').out


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_portrait_from_an_action_file_is_drawn_on_the_token(wartable, mode):
    Image.new(mode, (300, 400), "lime").save("face.png")
    write(Path("a.jsonl"), json.dumps({"do": "edit", "unit": "Ilsabét", "values": {"portrait": "face.png"}}))
    wartable("run crossing.toml a.jsonl -o out.battle")
    portrait = open_battle("out.battle").battle.unit("Ilsabét").portrait
    assert emblem(Heraldry(), 40, "I", portrait=portrait).get_at((20, 20))[:3] == pytest.approx((0, 255, 0), abs=6)


def test_results_sent_to_a_file_are_utf_8_whatever_the_code_page():
    assert "Ilsabét".encode() in command("log", "crossing.toml", PYTHONIOENCODING="cp1252").stdout


@pytest.mark.skipif(os.name == "nt", reason="Windows has no broken pipe signal")
def test_a_reader_that_stops_early_causes_no_message():
    reader, writer = os.pipe()
    os.close(reader)
    assert command("status", "crossing.toml", "--json", stdout=writer).stderr == b""
    os.close(writer)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always text")
def test_a_map_whose_name_is_not_text_can_be_saved(wartable):
    odd = Path("crossing.tmx").rename(os.fsdecode(b"caf\xe9.tmx"))
    write(Path("none.jsonl"), "")
    wartable(f"run {odd} none.jsonl -o out.battle")
    assert open_battle("out.battle").battle.field.width == 16


@pytest.mark.parametrize(
    "parts",
    [
        "<objectgroup>" + "<object/>" * 200_001 + "</objectgroup>",
        '<tileset firstgid="1" source="a.tsx"/>' * 9,
    ],
    ids=["objects", "one tileset again and again"],
)
def test_a_map_of_too_many_parts(wartable, monkeypatch, parts):
    monkeypatch.setattr("game.files.tiled.reader.MOST_PARTS", 50)
    write(Path("a.tsx"), '<tileset tilewidth="8" tileheight="8">' + '<tile id="1"/>' * 9 + "</tileset>")
    write(Path("a.tmx"), f'<map width="4" height="4" tilewidth="8" tileheight="8">{parts}</map>')
    assert "limit of 200,000 layers, objects" in wartable("status a.tmx", status=2).err


def test_no_result_is_written_over_what_it_was_made_from(wartable):
    Image.new("RGB", (64, 64)).save("moor.png")
    layer = '<imagelayer name="a"><image source="moor.png"/></imagelayer>'
    write(Path("moor.tmx"), f'<map width="8" height="8" tilewidth="8" tileheight="8">{layer}</map>')
    write(Path("none.jsonl"), "")
    wartable("run crossing.toml none.jsonl -o night.battle")
    for line, kept in (("render moor.tmx", "moor.png"), ("simulate night.battle -n 1", "night.battle")):
        before = Path(kept).read_bytes()
        assert "would be lost" in wartable(f"{line} -o ./{kept}", status=2).err
        assert Path(kept).read_bytes() == before


def test_a_misspelling_in_a_map_is_told_along_with_the_answer(wartable):
    own = '<property name="sytem" value="ex2"/><property name="Players" value="red, blue"/>'
    units = "".join(
        f'<object name="{side}" class="unit" x="{x}"><properties><property name="side" value="{side}"/>'
        "</properties></object>"
        for side, x in (("Red", 0), ("Blue", 40))
    )
    parts = f'<properties>{own}</properties><objectgroup>{units}<object class="forrest"/></objectgroup>'
    write(Path("a.tmx"), f'<map width="8" height="8" tilewidth="8" tileheight="8">{parts}</map>')
    printed = wartable("route a.tmx Red 3,3 --json")
    assert printed.json["cost"]
    assert 'Did you mean "system"?' in printed.err and 'Did you mean "forest"?' in printed.err
    assert open_battle("a.tmx").battle.players == ("Red", "Blue")


def test_a_map_with_no_armies_is_named_as_nothing_to_simulate(wartable):
    assert "crossing.tmx: There is nothing to play out" in wartable("simulate crossing.tmx", status=2).err
