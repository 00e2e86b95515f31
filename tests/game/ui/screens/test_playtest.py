"""The playtest screen."""

import re
import time
from pathlib import Path

import pytest

from game.files.folders import user_folder
from game.files.recent import recent_battles
from game.files.shipped import shipped
from game.playtest.runner import Runner
from game.render.export.heat_map import backdrop
from game.session.opening import open_battle
from game.ui.screens.battle import BattleScreen
from game.ui.screens.playtest.outcome import binned_rounds
from game.ui.screens.playtest.screen import PlaytestScreen
from game.ui.screens.playtest.trait_picker import TraitPicker
from game.ui.screens.start import StartScreen
from rules.actions.overrides import Damage, Edit
from rules.actions.settings import HandOver
from rules.simulation.playout import play_out
from rules.simulation.stand_ins import stand_ins
from rules.simulation.whatifs import over_trait
from tests.support.battle_screen import notices, sit_down, write_scenario
from tests.support.battles import act, battle_of
from tests.support.command_line import wartable as wartable
from tests.support.folders import ROOT

SCENARIOS = {scenario.system: scenario.path for scenario in reversed(shipped())}
RED = {"name": "Reds", "side": "Red", "size": 5, "at": [4, 6]}
BLUE = {"name": "Blues", "side": "Blue", "size": 2, "at": [10, 6]}
MANUAL = ROOT / "docs" / "playtesting.md"


@pytest.fixture(autouse=True)
def few_battles(monkeypatch):
    monkeypatch.setattr("game.ui.screens.playtest.playtest.USUAL_COUNT", 20)


@pytest.fixture
def one_process(monkeypatch):
    """Starting processes is slow, and most tests are not about them."""
    monkeypatch.setattr("game.ui.screens.playtest.run.Runner", lambda background: Runner(1))


@pytest.fixture
def battle_screen(driver, tmp_path, one_process):
    return sit_down(driver, write_scenario(tmp_path, RED, BLUE, seed=3))


def simulate(driver):
    driver.press("F9")
    driver.settle()
    assert isinstance(driver.app.screen, PlaytestScreen)
    return driver.app.screen


def save(driver, label, path):
    driver.click(label)
    driver.fill("File name", str(path))
    driver.press("Enter")
    driver.settle()


def test_it_finds_and_saves_what_the_command_does(driver, battle_screen, wartable, tmp_path):
    screen = simulate(driver)
    found = wartable(f"simulate '{battle_screen.session.origin}' -n 20 --jobs 1 --json --csv '{tmp_path}/a.csv'").json
    assert screen.playtest.totals.wins == found["wins"] == {"Red": 20, "Blue": 0}
    assert "84% to 100%" in driver.words  # Wilson's interval for 20 of 20
    assert all(sentence in driver.words for sentence in found["summary"])
    driver.click("Each unit, and round by round")
    assert f"{found['units'][0]['dealt']:.1f}" in driver.words
    assert f"{found['units'][1]['lost']:,.0f} of {found['units'][1]['began']}" in driver.words
    assert sum(count for _, count in binned_rounds(screen.playtest.totals)) == 20
    save(driver, "Save the CSV…", tmp_path / "b")
    assert (tmp_path / "b.csv").read_bytes() == (tmp_path / "a.csv").read_bytes()
    assert battle_screen.session.path is None


def test_a_lopsided_fight_is_made_even_and_kept_for_game_night(driver, battle_screen, tmp_path):
    battle_screen.session.go_to(0)
    battle_screen.session.submit(HandOver(side="Blue"))
    driver.press("Space")
    screen = simulate(driver)
    assert "A lopsided fight" in driver.words
    driver.click("Vary one trait")
    driver.click("Find an even fight")
    assert "Reds: Size 2" in driver.words
    save(driver, "Save the report…", tmp_path / "report")
    assert 'class="fairest">Reds: Size 2' in (tmp_path / "report.html").read_text("utf-8")
    driver.click("Apply this")
    assert "With Reds: Size 2" in driver.words
    assert (battle_screen.session.battle.unit("Reds").size, battle_screen.session.battle.round) == (2, 1)
    assert 5 <= screen.playtest.totals.wins["Red"] <= 15
    save(driver, "Keep for game night…", tmp_path / "friday")
    kept = open_battle(tmp_path / "friday.battle")
    assert [(unit.size, unit.computer) for unit in kept.battle.units.values()] == [(2, False), (2, False)]
    assert (kept.battle.round, len(kept.history.records)) == (1, 1)
    assert recent_battles()[0].path == tmp_path / "friday.battle"
    assert battle_screen.session.path != kept.path


def test_what_matters_is_ranked_and_an_aim_is_applied_with_a_click(driver, tmp_path, one_process, monkeypatch):
    monkeypatch.setattr("game.ui.screens.playtest.playtest.USUAL_COUNT", 10)
    sit_down(driver, write_scenario(tmp_path, RED | {"size": 2, "at": [8, 6]}, BLUE, seed=3))
    playtest = simulate(driver).playtest
    driver.click("What matters most")
    driver.click(next(label for label in driver.labels if label.endswith("that were tried")))
    assert all(effect.trial.what_if.label in driver.words for effect in playtest.ranking.effects[:10])
    playtest.percent = 90
    driver.click("Aim for 90%")
    assert driver.labels.count("Apply") == 3
    last = playtest.findings.aim.changes[-1]
    driver.click("Apply")
    assert f"With {last.what_if.label}" in driver.words
    assert playtest.totals.wins == last.totals.wins


def test_a_position_is_kept_for_game_night_as_it_stands(driver, battle_screen, tmp_path):
    battle_screen.session.submit(Damage(unit="Reds", amount=3))
    driver.press("Space")
    simulate(driver)
    save(driver, "Keep for game night…", tmp_path / "friday")
    kept = open_battle(tmp_path / "friday.battle")
    assert (kept.battle.units, kept.battle.turn) == (
        battle_screen.session.battle.units,
        battle_screen.session.battle.turn,
    )
    assert not kept.history.records


def test_a_prepared_battle_is_offered_by_name_and_kept_among_the_battles(driver, one_process):
    (maps := user_folder("maps")).mkdir(parents=True)
    write_scenario(maps, RED, BLUE, name="Raven Keep")
    driver.app.push(StartScreen(driver.app))
    for label in ("Playtest a battle", "Raven Keep", "Keep for game night…", "Save"):
        driver.settle()
        driver.click(label)
    driver.settle()
    assert (user_folder("battles") / "Raven Keep game night.battle").exists()


def test_game_night_cannot_replace_the_battle_that_is_open(driver, battle_screen):
    battle_screen.session.submit(Damage(unit="Reds"))
    simulate(driver)
    save(driver, "Keep for game night…", battle_screen.session.path)
    driver.click("Replace")
    assert "is the battle that is open" in driver.words
    assert len(open_battle(battle_screen.session.path).history.records) == 2


def test_it_plays_from_this_position_or_the_start_and_applying_loses_no_step(driver, battle_screen):
    battle_screen.session.submit(Edit(unit="Blues", values={"size": 3}))
    played, step = battle_screen.session.battle, battle_screen.session.history.head
    screen = simulate(driver)
    assert screen.playtest.totals.start is played
    driver.click("The start")
    for label in "Vary one trait", "Trait", "Drill", "From", "average", "Try each value":
        driver.click(label)
    assert re.findall(r"Reds: Drill (\w+)", driver.words) == ["average", "elite"]
    assert screen.playtest.totals.start.deploying
    driver.click("Apply")
    assert (
        battle_screen.session.battle.unit("Reds").drill,
        battle_screen.session.battle.unit("Blues").size,
    ) == ("elite", 2)
    assert battle_screen.session.history.at(step) == played


def test_each_stratagem_stands_beside_the_battle_as_it_is(driver, battle_screen):
    simulate(driver).playtest.battles = 2
    driver.click("Try each stratagem")
    assert driver.labels.count("Apply") == 2 * len(battle_screen.session.battle.system.stratagems)
    assert all(words in driver.words for words in ("As it is", "Ambush for Blue", "Fortifications for Red"))
    driver.click("Apply")
    assert battle_screen.session.battle.stratagem.side == "Blue"


def test_a_simulated_battle_opens_over_the_results_and_the_open_battle(driver, battle_screen):
    before, screen = battle_screen.session.battle, simulate(driver)
    totals = screen.playtest.totals
    driver.click("Upset")
    assert driver.app.screen is screen  # there was none
    driver.click("Closest")
    driver.click("To the end")
    watched, result = driver.app.screen, play_out(totals.start, 3, totals.picks()["closest"])
    assert (watched.session.battle.outcome.winner, watched.session.battle.round) == (
        result.winner,
        result.rounds,
    )
    assert watched.session.path is None
    driver.click("Back to the results")
    driver.press("Esc")
    assert driver.app.screen is battle_screen
    assert battle_screen.session.battle is before
    assert simulate(driver).playtest.totals is totals


def test_with_one_side_it_says_why_not(driver, tmp_path):
    battle_screen = sit_down(driver, write_scenario(tmp_path, RED))
    driver.press("F9")
    assert driver.app.screen is battle_screen
    assert "two sides" in notices(driver)


@pytest.mark.parametrize("system", SCENARIOS)
def test_every_rule_set_has_results_and_traits_to_vary(driver, system, one_process, monkeypatch):
    monkeypatch.setattr("game.ui.screens.playtest.playtest.USUAL_COUNT", 2)
    battle_screen = sit_down(driver, SCENARIOS[system])
    screen = simulate(driver)
    for layer in "Breaking", "The armies", "Each unit, and round by round":
        driver.click(layer)
    assert all(unit.name in driver.words for unit in list(battle_screen.session.battle.units.values())[:2])
    varying = TraitPicker(driver.app, screen.playtest.origin.battle)
    assert len(varying.what_ifs) > 2
    for trait in varying.traits:
        varying.choose(varying.who, trait)
        labels = {each.label for each in varying.values.values()}
        assert len(labels) == len(over_trait(varying.battle, varying.who, trait.key))


def test_in_a_real_window_it_runs_from_the_start_screen_and_stops_when_asked(xwindow, monkeypatch):
    monkeypatch.setattr("game.ui.screens.playtest.playtest.USUAL_COUNT", 10_000)
    app = xwindow.app
    app.push(StartScreen(app))
    xwindow.click("Playtest a battle")
    xwindow.click("The Ford")
    deadline = time.monotonic() + 60
    while not any(words.endswith(" left") for words in app.ui.frame.words):
        assert time.monotonic() < deadline
        time.sleep(0.05)
        app.tick()
        app.draw()
    assert any(re.match(r"So far: \d+% \(.*\) won by ", words) for words in app.ui.frame.words)
    xwindow.press("Esc")
    assert "Stopped after" in xwindow.words
    assert 0 < app.screen.playtest.totals.battles < 10_000
    xwindow.click("Typical")
    xwindow.click("Scrub")
    watched = app.screen
    assert isinstance(watched, BattleScreen)
    assert abs(watched.session.history.head - len(watched.session.history.records) / 2) <= 1


def test_rout_checks_rallies_and_the_strategic_maneuver_show_their_odds(driver, tmp_path):
    leader = {"name": "Captain", "side": "Red", "at": [1, 1], "leads": "Reds", "command": 6, "initiative": 20}
    battle_screen = sit_down(driver, write_scenario(tmp_path, RED, BLUE, leader))
    driver.click(next(label for label in driver.labels if label.startswith("Strategic Maneuver")))
    assert re.search(r"\d+%", driver.words)
    driver.press("Esc")
    battle_screen.selection.select(battle_screen.session.battle.unit("Reds").id)
    driver.click("The whole sheet")
    assert re.search(r"Rout check .* \d+% holds", driver.words)
    battle_screen.session.submit(Edit(unit="Reds", values={"state": "routing"}))
    battle_screen.selection.select(battle_screen.session.battle.turn)
    driver.click("Rally")
    assert re.search(r"Rally: Reds .* >?\d+%", driver.words)


def test_the_manuals_commands_run(wartable, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = MANUAL.read_text("utf-8")
    for name, text in re.findall(r"`([\w.]+)`:\n\n```json\n(.*?)```", page, re.DOTALL):
        Path(name).write_text(text, "utf-8")
    lines = re.findall("^wartable (.*)", page, re.MULTILINE)
    assert len(lines) > 3
    for line in lines:
        wartable(re.sub(r"-n \d+", "-n 1 --jobs 1", line))
        assert all(Path(out).stat().st_size for out in re.findall(r"(?:-o|--report|--csv) (\S+)", line))
    assert all((MANUAL.parent / path).is_file() for path in re.findall(r"\((pictures/.*?)\)", page))


def test_it_asks_once_who_stands_in_for_a_player_s_character(driver, tmp_path, one_process):
    dawn = {"name": "Dawn", "side": "Red", "at": [4, 6], "player": True}
    session = sit_down(driver, write_scenario(tmp_path, dawn, BLUE, seed=3)).session
    driver.press("F9")
    driver.click("Dawn plays as")
    driver.click("Mortal Champion")
    driver.press("Enter")
    driver.settle()
    playtest = driver.app.screen.playtest
    assert stand_ins(playtest.totals.start) == {"Dawn": "Mortal Champion"}
    assert [origin.label for origin in playtest.origins] == ["The start"]
    assert session.battle.unit("Dawn").sheetless
    driver.press("Esc")
    simulate(driver)
    driver.click("Stand-ins…")
    driver.click("Dawn plays as")
    driver.click("Solar Swordsman")
    driver.press("Enter")
    driver.settle()
    assert stand_ins(playtest.totals.start) == {"Dawn": "Solar Swordsman"}


def test_a_night_battle_s_heat_map_is_drawn_by_day():
    assert backdrop(act(battle_of(RED, BLUE), "sky", light="night"), armies=False).light == "day"


def test_an_aim_that_is_cut_short_lists_its_nearest_changes_first(driver, tmp_path, one_process, monkeypatch):
    monkeypatch.setattr("game.ui.screens.playtest.playtest.USUAL_COUNT", 10)
    sit_down(driver, write_scenario(tmp_path, RED | {"size": 2, "at": [8, 6]}, BLUE, seed=3))
    playtest = simulate(driver).playtest
    playtest.percent = 90
    driver.click("Aim for 90%")
    run = playtest.runs[playtest.tab]
    driver.settle()
    run.answer = None
    driver.click("Aim")
    shown = [each for each in run.trials if each.what_if.actions and each.what_if.label in driver.words]
    shown.sort(key=lambda each: driver.words.index(each.what_if.label))
    misses = [abs(each.totals.win_rate(playtest.side).share - 0.9) for each in shown]
    assert len(misses) > 2 and misses == sorted(misses)
    playtest.side, playtest.percent = "Blue", 20  # for the next question
    driver.app.redraw()
    assert "The nearest to 90% so far" in driver.words and driver.words.count("WON BY RED") == 1
    monkeypatch.setattr("game.ui.screens.playtest.run.Run.running", property(lambda each: each is run))
    driver.app.redraw()
    assert re.search(r"Trying .+: \d+ of \d+\. Found 3 of 3", driver.words)
    assert f"Now playing {run.latest.what_if.label}" in driver.words


def test_an_aim_that_is_met_already_counts_the_battles_that_show_it(driver, battle_screen):
    playtest = simulate(driver).playtest
    playtest.percent = 95
    driver.click("Aim for 95%")
    assert "as near to 95%" in driver.words and re.findall(r"(\d+) battles ·", driver.words) == ["20"]
