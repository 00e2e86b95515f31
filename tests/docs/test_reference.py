"""The examples in the reference pages run, and their tables name everything that there is."""

import re
from pathlib import Path

import pytest

from game.files.scenario import ScenarioKeys
from rules.base.schema import form_of
from rules.model.unit import Unit
from rules.play import actions_of
from rules.systems import system_named
from tests.support.command_line import wartable as wartable
from tests.support.folders import ROOT
from tools.cli.commands import app
from tools.cli.main import COMMANDS

DOCS = ROOT / "docs"
EXAMPLE = re.compile(r"(?:`([\w.]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


@pytest.mark.parametrize("page", ["commands.md", "events.md", "files.md", "heroes.md"])
def test_the_examples_run(page, wartable, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = EXAMPLE.findall((DOCS / page).read_text("utf-8"))
    assert len(examples) >= 2
    for name, language, text in examples:
        if language != "sh":
            Path(name).write_text(text, "utf-8")
            continue
        for line in text.splitlines():
            wartable(line.removeprefix("wartable "))
            assert all(Path(out).stat().st_size for out in re.findall(r"(?:-o|--report|--csv) (\S+)", line))


def test_every_command_is_listed():
    page = (DOCS / "commands.md").read_text("utf-8")
    assert set(app.commands) == set(COMMANDS)
    assert [name for name in COMMANDS if f"| `wartable {name} " not in page] == []


def test_every_common_key_and_action_is_listed():
    page, system = (DOCS / "files.md").read_text("utf-8"), system_named("ex3")
    first_cells = " ".join(re.findall(r"^\|([^|]+)", page, re.MULTILINE))
    assert [each.key for each in (*form_of(ScenarioKeys), *form_of(Unit)) if f"`{each.key}`" not in first_cells] == []
    for name, action in actions_of(system).items():
        keys = {entry.key for entry in form_of(action)} - {"rolls", "choices"}
        rows = re.findall(rf"^\| `{name}` \|([^|]*)", page, re.MULTILINE)
        assert action in system.actions or keys in [set(re.findall(r"\w+", row)) for row in rows], name


def test_every_key_of_a_charm_is_listed():
    first_cells = " ".join(re.findall(r"^\|([^|]+)", (DOCS / "heroes.md").read_text("utf-8"), re.MULTILINE))
    (charms,) = (entry for entry in form_of(system_named("ex3").unit_type) if entry.key == "charms")
    assert [each.key for each in charms.item.entries if f"`{each.key}`" not in first_cells] == []
