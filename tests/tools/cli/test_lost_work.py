"""No command replaces what somebody made or played unless it is told to, or drops its own files."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from game.session.opening import open_battle
from tests.support.command_line import wartable as wartable
from tests.support.folders import ROOT
from tests.support.samples import ATEMI

SCENARIO = """name = "{}"
map = "field.tmx"
unit = [{{ name = "Spears", side = "Blue", size = 1 }}, {{ name = "Axes", side = "Red", size = 1 }}]
"""


@pytest.fixture(autouse=True)
def played(wartable, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wartable("map new field.tmx --size 8x8")
    for name in ("first", "other"):
        Path(f"{name}.toml").write_text(SCENARIO.format(name))
    Path("a.jsonl").write_text('{"do": "end_turn"}\n')
    Image.new("RGB", (64, 64)).save("photo.png")
    wartable("run first.toml a.jsonl -o night.battle")


@pytest.mark.parametrize(
    "line, name",
    [
        ("run other.toml a.jsonl -o", "night.battle"),
        ("simulate other.toml -n 1 --jobs 1 --keep 1 -o", "night.battle"),
        ("map new --size 9x9", "field.tmx"),
        ("map import photo.png --yards 200 -o", "field.tmx"),
    ],
)
def test_work_is_replaced_only_by_force(wartable, line, name):
    before, files = Path(name).read_bytes(), set(Path().iterdir())
    refused = wartable(f"{line} {name}", 2)
    assert name in refused.err and "--force" in refused.err and not refused.out
    assert Path(name).read_bytes() == before and set(Path().iterdir()) == files
    wartable(f"{line} {name} --force")
    assert Path(name).read_bytes() != before


def test_a_damaged_battle_is_work_too_but_an_empty_file_is_not(wartable):
    Path("torn.battle").write_bytes(b"\0" * 100)
    wartable("run first.toml a.jsonl -o torn.battle", 2)
    Path("empty.battle").touch()
    wartable("run first.toml a.jsonl -o empty.battle")


def test_a_battle_plays_on_in_its_own_file_however_that_is_named(wartable):
    wartable(f"run NIGHT.battle a.jsonl -o {Path.cwd()}/night.battle")
    assert len(open_battle("night.battle").history.records) == 3


@pytest.mark.parametrize(
    "line",
    [
        "log first.toml -o out.txt",
        "render first.toml --size 200x200 -o out.png",
        "replay first.toml --size 200x200 -o out.gif",
        "map print first.toml -o out.pdf",
        "simulate first.toml -n 1 --jobs 1 --report out.html",
        "simulate first.toml -n 1 --jobs 1 --csv out.csv",
    ],
)
def test_a_picture_or_report_is_written_again_but_never_over_work(wartable, line):
    out = Path(line.split()[-1])
    wartable(line)
    wartable(line)
    for work in ("night.battle", "field.tmx", "other.toml"):
        before = Path(work).read_bytes()
        wartable(line.replace(out.name, work), 2)
        for disguise in (shutil.copy, os.symlink):
            out.unlink()
            disguise(work, out)
            assert "--force" in wartable(line, 2).err
            assert out.read_bytes() == Path(work).read_bytes() == before


def stat_blocks(*soaks, names=("Guard", "guard", "Guard 2")):
    blocks = [ATEMI | {"name": name, "soak": soak} for name, soak in zip(names, soaks, strict=False)]
    Path("blocks.json").write_text(json.dumps(blocks))


def own_soaks(wartable):
    found = wartable("template list --json").json["templates"]
    return {each["name"]: each["keys"]["soak"] for each in found if each["own"]}


def test_a_template_is_replaced_only_by_force(wartable):
    stat_blocks(4)
    wartable("template import blocks.json --save")
    wartable("template import blocks.json --save")  # the same again loses nothing
    stat_blocks(1, 9, names=("Porter", "GUARD"))
    assert '"Guard"' in wartable("template import blocks.json --save", 2).err
    assert own_soaks(wartable) == {"Guard": 4}
    wartable("template import blocks.json --save --force")
    assert own_soaks(wartable) == {"Porter": 1, "GUARD": 9}


def test_blocks_that_share_a_name_are_all_kept(wartable):
    stat_blocks(4, 5, 6)
    wartable("template import blocks.json --save")
    assert own_soaks(wartable) == {"Guard": 4, "guard 3": 5, "Guard 2": 6}


def test_a_closed_pipe_loses_no_file():
    reader, writer = os.pipe()
    os.close(reader)
    line = "simulate first.toml -n 1 --jobs 1 --report r.html --csv r.csv --keep 1 -o r.battle"
    command = [sys.executable, "-u", "-m", "tools.cli", *line.split()]
    done = subprocess.run(command, stdout=writer, stderr=writer, env=os.environ | {"PYTHONPATH": str(ROOT)})
    os.close(writer)
    assert done.returncode == 0
    assert sorted(path.name for path in Path().glob("r.*")) == ["r.battle", "r.csv", "r.html"]
