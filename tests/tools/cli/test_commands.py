import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.support.command_line import wartable as wartable
from tests.support.folders import ROOT
from tests.support.samples import ACTIONS, ATEMI, SCENARIO, write, write_scenario


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    write_scenario(tmp_path)
    write(tmp_path / "actions.jsonl", ACTIONS)
    monkeypatch.chdir(tmp_path)


def unit_in(status, name):
    return next(unit for unit in status["units"] if unit["name"] == name)


def test_the_status_table_gives_a_groups_initiative(wartable):
    _, headings, first, *_ = wartable("status crossing.toml").out.splitlines()
    assert first[headings.index("Initiative") :].split()[0] == "9"


def test_status_has_every_bonus_in(wartable):
    status = wartable("status crossing.toml --json").json
    assert (status["round"], status["turn"]) == (1, "Third Dragon")
    expected = {
        "side": "Legion",
        "size": 3,
        "squares": [[3, 3], [4, 3]],
        "initiative": 9,
        "state": "fighting",
    }
    expected |= {"attack": 10, "damage": 15, "defense": 5, "soak": 11, "magnitude": 10, "magnitude_max": 10}
    assert unit_in(status, "Third Dragon").items() >= expected.items()
    assert unit_in(status, "Ilsabét").items() >= {"size": 0, "wounds": 0}.items()
    assert "Round 1 · Third Dragon to act" in wartable("Status crossing.toml").out


def test_range_runs_from_edge_to_edge(wartable):
    near = wartable("range crossing.toml 'third dragon' 'ASHEN HORDE' --json").json
    assert near.items() >= {"squares": 1, "yards": 20, "band": "close", "contact": True, "sight": True}.items()
    far = wartable("range crossing.toml ilsabét 'third dragon'").out
    assert far == "Ilsabét to Third Dragon: 6 squares (120 yards), long range, in sight.\n"


def test_route(wartable):
    way = wartable("route crossing.toml Ilsabét 5,8 --json").json
    assert way == {"cost": 4, "rounds": 2, "path": [[x, 8] for x in range(1, 6)], "squares": [[5, 8]]}
    assert wartable("route crossing.toml Ilsabét 12,7 --json").json["cost"] is None
    assert "no way" in wartable("route crossing.toml Ilsabét 12,7").out


def test_odds_and_status_know_a_heros_charms_and_motes(wartable):
    charms = [{"name": "True Eye", "cost": "6 M", "dice": 1}, {"name": "Keen", "double": 9}]
    hero = {"name": "Ember", "side": "Third", "at": [1, 1], "exalt": "solar", "essence": 2, "charms": charms}
    foe = {"name": "Foe", "side": "Fourth", "at": [2, 1], "size": 1}
    write(Path("more.jsonl"), "\n".join(json.dumps({"do": "add", "values": each}) for each in (hero, foe)))
    status = wartable("run crossing.toml more.jsonl -o heroes.battle --json").json
    numbers = [unit_in(status, "Ember")[key] for key in ("personal", "peripheral", "committed", "anima", "willpower")]
    assert numbers == [16, 40, 0, "dim", 4]
    note = wartable("odds heroes.battle Ember Foe --charm 'true eye' --charm Keen --excellency 4 --json").json["note"]
    assert note == "12 dice = 7 attack + 1 True Eye + 4 Excellency, double 9s"


def test_odds_agree_with_icepool(wartable):
    from icepool import Die

    (target,) = wartable("odds crossing.toml 'Third Dragon' --json").json["targets"]
    attack, single = 10 @ Die([0] * 6 + [1] * 3 + [2]), Die([0] * 6 + [1] * 4)
    damage = attack.map(lambda successes: (15 + successes - 3 - 9) @ single if successes >= 3 else 0)
    assert (target["name"], target["hit"]) == (
        "Ashen Horde",
        pytest.approx(float(attack.probability(">=", 3))),
    )
    assert target["damage"] == pytest.approx([float(damage.probability(n)) for n in range(len(target["damage"]))])
    assert sum(target["damage"]) == pytest.approx(1)
    assert "Ashen Horde" in wartable("odds crossing.toml 'Third Dragon'").out


def test_run_writes_a_battle_that_every_command_reads_and_none_changes(wartable, own_home):
    after = wartable("run crossing.toml actions.jsonl -o out.battle --json").json
    assert unit_in(after, "Ashen Horde").items() >= {"size": 2, "magnitude": 6}.items()
    saved = Path("out.battle").read_bytes()
    write(Path("next.jsonl"), '{"do": "end_turn"}')
    assert wartable("status out.battle --json").json == after
    for command in ("range {} Ilsabét Ilsabét", "route {} Ilsabét 0,0", "log {}", "run {} next.jsonl"):
        assert wartable(command.format("out.battle")).out
    assert (Path("out.battle").read_bytes(), list(own_home.iterdir())) == (saved, [])
    wartable("run out.battle next.jsonl -o out.battle")
    assert wartable("status out.battle --json").json["turn"] == "Ashen Horde"


def test_a_battle_run_in_two_halves_rolls_the_same_dice(wartable):
    first = '{"do": "attack", "unit": "Third Dragon"}\n{"do": "end_turn"}\n{"do": "end_turn"}\n'
    second = '{"do": "end_turn"}\n{"do": "attack", "unit": "Third Dragon"}\n'
    for name, text in (("first", first), ("second", second), ("both", first + second)):
        write(Path(name), text)
    wartable("run crossing.toml first -o half.battle")
    assert wartable("run half.battle second --json").json == wartable("run crossing.toml both --json").json


def test_an_action_file_reads_the_same_however_it_was_saved(wartable):
    typed = ACTIONS.replace('"do": "end_turn"', '"Do": "End Turn"').replace("é", "E\u0301")
    write(Path("typed.jsonl"), "\ufeff" + typed.replace("\n", "  \r\n\r\n"))
    clean = wartable("run crossing.toml actions.jsonl --json").json
    assert wartable("run crossing.toml typed.jsonl --json").json == clean


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"do": "atack"}', 'line 5: unknown action "atack". Did you mean "attack"?'),
        ('{"do": "move", "unit": "Third Dragon", "to": [0, 0]}', "line 5: It is not Third Dragon's turn."),
        ('{"do": "damage", "unit": "Ashen Hoard"}', 'line 5: There is no unit "Ashen Hoard". Did you mean'),
        ('{"do": "end_turn", "do": "end_turn"}', 'line 5: "do" is given twice.'),
        ("{'do': 'end_turn'}", "line 5, column 2: this is not JSON"),
        ("[]", "line 5: each line is one action"),
        ("[" * 100_000, "line 5: it is nested too deeply"),
    ],
    ids=lambda value: value[:24],
)
def test_one_bad_action_means_that_none_is_applied(wartable, line, message):
    write(Path("bad.jsonl"), ACTIONS + line)
    assert f"bad.jsonl: {message}" in wartable("run crossing.toml bad.jsonl -o out.battle", status=2).err
    assert not Path("out.battle").exists()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("status frod", 'frod: there is no such file or shipped scenario. Did you mean "ford"?'),
        ("stauts", 'Did you mean "status"?'),
        ("stauts ford", "No such command"),
        ("missing.toml", "no such file"),
        (
            "range crossing.toml Ilsabet x",
            'crossing.toml: There is no unit "Ilsabet". Did you mean "Ilsabét"?',
        ),
        ("route crossing.toml Ilsabét 16,0", "off the map, which runs from 0,0 to 15,9"),
        ("route crossing.toml Ilsabét there", "Write it as X,Y"),
        ("run crossing.toml actions.jsonl -o crossing.toml", "should end in .battle"),
        ("run crossing.toml actions.jsonl -o art.png/x.battle", "cannot be written"),
        ("run crossing.toml gone.jsonl", "gone.jsonl: there is no such file"),
        ("render crossing.toml -o crossing.tmx", "should end in .png"),
        ("render -o a.png --size 9x9", "1920x1080"),
    ],
)
def test_a_mistake_exits_2_with_a_message_and_no_result(wartable, command, message):
    result = wartable(command, status=2)
    assert message in result.err
    assert not result.out


def test_names_are_neither_markup_nor_escapes(wartable):
    name = "[bold red]:smile:[/x] 戦 " + "n" * 170
    write(Path("odd.toml"), SCENARIO.replace("Ashen Horde", name + "\\u001b[2J"))
    for result in (wartable("status odd.toml").out, wartable(f"range odd.toml '{name}' x", status=2).err):
        assert name in result
        assert "\x1b" not in result
    assert wartable("status odd.toml --json").json["units"][2]["name"] == name + " [2J"


def test_render(wartable):
    wartable("render crossing.toml --bare -o bare.png")
    with Image.open("bare.png") as bare:
        assert (bare.size, bare.getpixel((60, 4))) == ((128, 80), (0, 0, 255, 255))
    write(Path("hiding.toml"), SCENARIO + '[[unit]]\nname = "Spy"\nside = "Horde"\nat = [12, 2]\nhidden = true')
    pictures = {}
    for file in ("crossing", "hiding"):
        for option in ("", "--player"):
            assert not wartable(f"render {file}.toml {option} -o out.png --size 640x400").out
            pictures[file, option] = Path("out.png").read_bytes()
    assert pictures["crossing", ""] != pictures["hiding", ""]
    assert pictures["crossing", "--player"] == pictures["hiding", "--player"]


def test_an_imported_stat_block_can_be_pasted_into_a_scenario_or_kept(wartable):
    write(Path("block.json"), ATEMI | {"qc_charms": [{"name": "Hail"}]})
    printed = wartable("template import block.json --save").out
    assert "Not used: the effect of Hail." in printed
    write(Path("pasted.toml"), SCENARIO + printed.replace("[[unit]]", '[[unit]]\nside = "Horde"'))
    assert unit_in(wartable("status pasted.toml --json").json, "Reed Slingers")["magnitude"] == 5
    assert wartable("template list reed --json").json["templates"][0]["own"]


def test_a_bug_is_reported_without_a_traceback(wartable, monkeypatch, own_home):
    monkeypatch.setattr("game.session.opening.open_battle", lambda file: 1 / 0)
    assert "Traceback" not in wartable("status ford", status=70).err
    assert "ZeroDivisionError" in next((own_home / "reports").iterdir()).read_text()


def test_commands_that_draw_nothing_import_nothing_that_draws(tmp_path):
    program = (
        "import contextlib, json, sys; from tools.cli.main import main\n"
        "for line in (['--help'], ['--version'], ['status', 'ford'], ['route', 'ford', 'Ilsabet', '9,9']):\n"
        "    with contextlib.suppress(SystemExit): main(line)\n"
        "    print(json.dumps(sorted(sys.modules)), file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True)
    for_help, *_, for_all = map(json.loads, done.stderr.splitlines())
    assert not {"numpy", "msgspec"} & set(for_help)
    assert not {"pygame", "matplotlib", "reportlab", "scipy", "jinja2"} & set(for_all)


def test_the_players_log_has_the_attack_and_none_of_its_arithmetic(wartable):
    wartable("run crossing.toml actions.jsonl -o night.battle")
    whole, theirs = wartable("log night.battle").out, wartable("log night.battle --player").out
    assert "Defense" in whole and "Defense" not in theirs and "Third Dragon" in theirs
    wartable("log night.battle --player -o night.md")
    assert Path("night.md").read_text().strip() == theirs.strip()
