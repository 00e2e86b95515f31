"""Yards or metres."""

import pytest

from game.files import distances
from game.files.shipped import shipped
from game.session.opening import open_battle
from rules import play
from rules.actions.events import SetEvent
from rules.actions.moves import Move
from rules.actions.turns import Begin
from rules.mechanics.setup import new_battle
from rules.model.events import Trigger
from rules.model.sheet import Stat
from rules.systems import NAMES, system_named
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
    assert distances.stat_text(Stat("", "8 · damage 2 · 1,000 yards", yards=1000)) == "8 · damage 2 · 914 metres"
    assert distances.stat_text(Stat("A Charm", "Leaps 40 yards.")) == "Leaps 40 yards."
    bows = {"name": "Bows", "side": "A", "at": [5, 5], "troops": 50}
    battle = play.resolve(new_battle(system_named("ex2"), open_battle("ford").battle.field, [bows]), Begin()).battle
    actions = SetEvent(when=Trigger(round=9), say="40 yards east"), Move(unit="Bows", to=(6, 4))
    notes = [distances.log_note(play.resolve(battle, action).lines[-1]) for action in actions]
    assert notes == ["40 yards east", "18 metres north-east"]


@pytest.mark.parametrize("system", NAMES)
def test_no_shipped_sheet_is_left_in_yards(system):
    distances.set_unit("metres")
    battle = open_battle(next(each.path for each in shipped() if each.system == system)).battle
    sheets = [battle.system.sheet(battle, unit) for unit in battle.units.values()]
    assert not [stat for each in sheets for stat in (*each.stats, *each.more) if " yard" in distances.stat_text(stat)]
