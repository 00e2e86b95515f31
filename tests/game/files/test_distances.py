"""Yards or metres."""

import pytest

from game.files import distances
from rules.model.log import LogLine
from tools.cli.main import main


def said(capsys, *words):
    with pytest.raises(SystemExit, match="0"):
        main(list(words))
    return capsys.readouterr().out


def test_the_command_chooses_metres_and_json_stays_in_yards(capsys):
    measure = "range", "ford", "Hill Archers", "Ashen Horde"
    yards, data = said(capsys, *measure), said(capsys, *measure, "--json")
    assert said(capsys, "distances", "Meters") == said(capsys, "distances") == "Distances are shown in metres.\n"
    assert "yards" in yards and "metres" in said(capsys, *measure) and said(capsys, *measure, "--json") == data


def test_the_rules_wording_is_converted_and_the_storyteller_s_is_not():
    distances.set_unit("metres")
    assert distances.converted("8 · damage 2 · 1,000 yards") == "8 · damage 2 · 914 metres"
    notes = "200 yards north-east", "Leaps 40 yards east"
    assert [distances.log_note(LogLine(text="", note=note)) for note in notes] == ["183 metres north-east", notes[1]]
