import html
import json

import pytest

from game.session.opening import open_battle
from tests.support.battle_screen import write_scenario
from tools.cli.main import main


def simulate(capsys, *arguments, status=0):
    with pytest.raises(SystemExit) as stop:
        main(["simulate", "streets", "-n", "3", "--jobs", "1", *arguments])
    assert stop.value.code == status
    return capsys.readouterr()[bool(status)]


def test_json_counts_every_battle(capsys):
    found = json.loads(simulate(capsys, "--json"))
    assert found["battles"] == sum(found["wins"].values()) + found["draws"] == 3
    assert {side: sum(ways.values()) for side, ways in found["how"].items()} == found["wins"]
    assert found["by_round"][-1]["won"] == {side: wins / 3 for side, wins in found["wins"].items()}
    assert found["turns"] > 30 and found["seconds"] > 0


def test_a_stratagem_changes_the_battle(capsys):
    side = open_battle("streets").battle.sides[0].name
    usual = json.loads(simulate(capsys, "--json"))
    changed = json.loads(simulate(capsys, "--json", "--stratagem", f"DEMORALIZED : {side.lower()}"))
    assert changed["turns"] != usual["turns"]


def test_what_ifs_stand_side_by_side(capsys):
    side = open_battle("streets").battle.sides[0].name
    told = simulate(capsys, "--vary", f"{side}:might=1..2", "--balance", f"{side}:drill")
    assert f"Without the groups of {side}" in simulate(capsys, "--vary", f"{side}:present")
    assert all(words in told for words in ("As it is", "Might 1", "Might 2", "Drill poor", "even fight"))


def test_a_kept_battle_opens_at_its_end(capsys, tmp_path):
    simulate(capsys, "--keep", "2", "-o", str(tmp_path / "second.battle"))
    assert open_battle(tmp_path / "second.battle").battle.outcome


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--stratagem", "fortifications"], "NAME:SIDE"),
        (["--stratagem", "fortification:Watch"], 'Did you mean "fortifications"'),
        (["--vary", "Wach:size"], 'Did you mean "Watch"'),
        (["--vary", "Watch:sise"], 'Did you mean "size"'),
        (["--balance", "Watch:size=1..9"], "is outside 0 to 5"),
        (["--vary", "Watch:troops=1..5000"], "The limit is 64"),
        (["--report", "streets.toml"], "should end in .html"),
        (["--aim", "0.7"], "from 1 to 99"),
        (["--aim", "70:Wach"], 'Did you mean "Watch"'),
        (["--aim", "70", "--apply", "1"], "-o OUT.battle"),
        (["--keep", "upset"], "-o OUT.battle"),
    ],
)
def test_a_mistake_is_named_before_any_battle_is_played(capsys, arguments, message):
    assert message in simulate(capsys, *arguments, status=2)


def test_a_sheetless_character_has_a_stand_in_and_no_invented_numbers(capsys, tmp_path):
    dawn = {"name": "Dawn", "side": "Circle", "at": [4, 6], "player": True}
    scenario = str(write_scenario(tmp_path, dawn, {"name": "Bandits", "side": "Bandits", "size": 2, "at": [5, 6]}))

    def printed(*arguments):
        with pytest.raises(SystemExit, match="0"):
            main([arguments[0], scenario, *arguments[1:]])
        return capsys.readouterr().out

    playing, report = ("simulate", "-n", "3", "--jobs", "1"), tmp_path / "report.html"
    assert json.loads(printed(*playing, "--json"))["stand_ins"] == {"Dawn": "Solar Swordsman"}
    for text in printed(*playing, "--report", str(report)), report.read_text("utf-8"):
        assert "Solar Swordsman stood in for Dawn." in text
    status = json.loads(printed("status", "--json"))["units"][0]
    assert [status[key] for key in ("attack", "damage", "defense", "soak", "wounds")] == [None] * 4 + [0]
    for pair in ("Dawn", "Bandits"), ("Bandits", "Dawn"):
        (odds,) = json.loads(printed("odds", *pair, "--json"))["targets"]
        assert (odds["hit"], odds["damage"], odds["guessed"]) == (None, None, True)


def test_a_change_that_was_aimed_for_is_saved_and_gives_its_chance(capsys, tmp_path):
    armies = [{"name": name, "side": name, "size": 2, "at": [x, 6]} for name, x in (("Red", 4), ("Blue", 6))]
    scenario, out, report = write_scenario(tmp_path, *armies, seed=3), tmp_path / "out.battle", tmp_path / "out.html"

    def printed(file, *arguments):
        with pytest.raises(SystemExit, match="0"):
            main(["simulate", str(file), "-n", "10", "--jobs", "1", *map(str, arguments)])
        return capsys.readouterr().out

    found = json.loads(printed(scenario, "--aim", "90%: blue", "--apply", 2, "-o", out, "--matters", "--json"))
    second = found["aim"]["changes"][1]
    assert json.loads(printed(out, "--json"))["wins"] == second["wins"]
    assert second["met"] == (second["wins"]["Blue"] == 9)
    assert found["matters"]["side"] == "Blue"
    for text in (
        printed(scenario, "--aim", "90:Blue", "--matters", "--by-round", "--report", report),
        html.unescape(report.read_text("utf-8")),
    ):
        assert all(words in text for words in (second["label"], "Red: Soak", "If it goes on", *found["summary"]))
