"""The computer opponent and the timeline, on the battle screen."""

import re
from threading import Event

import pytest
from PIL import Image

from game.files.shipped import shipped
from game.render import text, theme
from game.session.opening import open_battle
from game.ui.battle.question_dialogs import RollDialog
from game.ui.battle.summary_dialog import SummaryDialog
from game.ui.features.computer_controls import ComputerControls
from game.ui.features.timeline import Timeline
from rules import play
from rules.actions.overrides import Damage, Edit
from rules.actions.turns import EndTurn
from rules.opponent import turn
from rules.simulation.playout import steps_of
from tests.support.battle_screen import sit_down, write_scenario

SCENARIOS = {scenario.system: scenario.path for scenario in reversed(shipped())}
RED = {"name": "Reds", "side": "Red", "size": 2, "at": [3, 5], "initiative": 9}
BLUE = {"name": "Blues", "side": "Blue", "size": 2, "at": [10, 5], "initiative": 5}


def hurried(driver, file):
    screen = sit_down(driver, file)
    screen.feature(ComputerControls).autopilot.pace.speed = "Fastest"
    return screen


@pytest.fixture
def screen(driver, tmp_path):
    return hurried(driver, write_scenario(tmp_path, RED, BLUE))


def wait(driver, screen, steps=2000):
    """Until nothing more happens by itself. Gives the number of steps that did."""
    for count in range(steps):
        head = screen.session.history.head
        driver.app.tick()
        while driver.app.jobs:
            driver.settle()
        if screen.session.history.head == head:
            return count
    return steps


def choose(driver, *labels):
    """With no time passing after the last click."""
    for label in labels:
        driver.click(label)


def test_a_long_name_is_shown_whole_when_it_is_its_turn(driver, tmp_path, monkeypatch):
    hurried(driver, write_scenario(tmp_path, RED | {"name": "Ilsabet of the Lanterns"}, BLUE | {"computer": True}))
    drawn, render = [], text.render
    monkeypatch.setattr(text, "render", lambda *how: drawn.append(how) or render(*how))
    driver.app.redraw()
    assert "Your turn: Ilsabet of the Lanterns" in driver.words
    status = [how for how in drawn if how[1:3] == (theme.SMALL, theme.MUTED) and re.search("Your|Lanterns", how[0])]
    assert status and all(text.measure(words, size) <= room for words, size, _, _, room in status)


def test_it_plays_its_own_side_says_why_and_waits_for_the_other(driver, screen):
    choose(driver, "Playtest", "The computer plays Blue")
    assert wait(driver, screen) == 0
    assert "Your turn: Reds" in driver.words
    driver.press("Space")
    wait(driver, screen)
    assert (screen.session.battle.round, screen.session.battle.unit("Reds").id) == (
        2,
        screen.session.battle.turn,
    )
    assert screen.session.battle.unit("Blues").at[0] < 10
    assert screen.session.battle.unit("Reds").at == (3, 5)
    assert "Computer: Blues" in driver.words
    assert open_battle(screen.session.path).battle.units == screen.session.battle.units


def test_it_plays_the_battle_that_the_simulator_would_and_stops_at_its_end(driver, screen):
    driver.press("F6")
    *_, (_, last) = steps_of(screen.session.battle)
    wait(driver, screen)
    assert isinstance(driver.app.screen, SummaryDialog)
    assert screen.session.battle == last.battle
    driver.press("Enter")
    assert wait(driver, screen) == 0
    assert "The battle is over." in driver.words


def test_undo_holds_it_until_a_person_passes_it_the_turn(driver, screen):
    choose(driver, "Playtest", "The computer plays Blue")
    driver.press("Space")
    wait(driver, screen)
    driver.press("Ctrl+Z")
    assert screen.session.battle.turn == screen.session.battle.unit("Blues").id
    screen.session.submit(Damage(unit="Blues"))
    assert wait(driver, screen) == 0
    screen.session.go_to(2)
    driver.press("Space")
    assert wait(driver, screen) > 0


def test_a_pause_outlasts_the_turn_and_step_takes_one_action(driver, screen):
    choose(driver, "Playtest", "The computer plays Blue", "Pause", "End turn")
    assert wait(driver, screen) == 0
    driver.press("F7")
    driver.press("F7")
    assert wait(driver, screen) == 2
    assert "Play" in driver.labels


def test_a_side_is_taken_back_in_the_middle_of_its_turn(driver, screen):
    driver.press("F6")
    wait(driver, screen, 1)
    screen.feature(ComputerControls).autopilot.pace.speed = "Slow"
    driver.click("Who plays Red")
    screen.feature(ComputerControls).autopilot.pace.speed = "Fastest"
    wait(driver, screen)
    assert not screen.session.battle.unit("Reds").computer
    assert screen.session.battle.turn == screen.session.battle.unit("Reds").id


def test_opening_a_battle_plays_nothing_and_leaves_the_window_idle(driver, tmp_path):
    screen = hurried(driver, write_scenario(tmp_path, RED | {"computer": True}, BLUE))
    assert wait(driver, screen) == 0
    assert "Paused." in driver.words
    assert screen.session.path is None
    driver.press("F6")
    wait(driver, screen)
    screen.map_view.scene.motion.stop()
    for _ in range(5):
        driver.settle()
    assert not driver.app.tick()
    assert not driver.app.dirty


def test_it_waits_while_a_menu_is_open(driver, screen):
    driver.press("F6")
    driver.click("Battle")
    assert wait(driver, screen) == 0


def test_input_goes_on_while_it_thinks_and_outranks_its_thought(driver, screen, monkeypatch):
    thought, play_turn = Event(), turn.play_turn
    monkeypatch.setattr(turn, "play_turn", lambda battle: thought.wait(20) and play_turn(battle))
    driver.press("F6")
    driver.app.tick()
    driver.press("Ctrl+Z")
    steps = len(screen.session.history.records)
    thought.set()
    wait(driver, screen)
    assert len(screen.session.history.records) == steps


def test_one_unit_is_handed_over_with_a_stance(driver, tmp_path):
    guard = RED | {"name": "Guards", "at": [3, 9], "initiative": 1}
    screen = hurried(driver, write_scenario(tmp_path, RED, BLUE, guard))
    choose(driver, "Unit menu", "Stance: attack…", "Guard Guards")
    assert (screen.session.battle.unit("Reds").stance, screen.session.battle.unit("Reds").guards) == (
        "guard",
        screen.session.battle.unit("Guards").id,
    )
    choose(driver, "Unit menu", "Stance: guard…", "Withdraw", "Unit menu", "Played by the computer")
    wait(driver, screen)
    assert "Shared" in driver.words
    assert screen.session.battle.turn == screen.session.battle.unit("Blues").id
    assert all(x < 4 for x, _ in screen.session.battle.unit("Reds").squares)


def test_it_asks_for_a_players_defense(driver, tmp_path):
    player = {"name": "Mira", "side": "Blue", "player": True, "at": [4, 5], "initiative": 5}
    screen = hurried(driver, write_scenario(tmp_path, RED | {"computer": True, "size": 1}, player))
    driver.press("F6")
    wait(driver, screen)
    assert isinstance(driver.app.screen, RollDialog)
    assert "Mira: Defense" in driver.words
    driver.press("Esc")
    assert wait(driver, screen) == 0
    driver.press("F6")
    wait(driver, screen)
    driver.click("19")
    attack = screen.session.history.records[screen.session.history.head]
    assert attack.lines[0].text == "Computer: Reds"
    assert 19 in attack.action["rolls"]
    wait(driver, screen)
    assert screen.session.battle.turn == screen.session.battle.unit("Mira").id


@pytest.mark.parametrize("system", SCENARIOS)
def test_it_plays_every_rule_set(driver, system):
    screen = hurried(driver, SCENARIOS[system])
    driver.press("F6")
    driver.press("F8")
    assert wait(driver, screen, 25) > 5
    assert any(line.text.startswith("Computer: ") for line in screen.session.history.lines())
    assert driver.words


@pytest.fixture
def fought(driver, screen):
    driver.press("F6")
    wait(driver, screen)
    driver.press("Enter")
    driver.press("F8")
    return screen


def test_scrubbing_goes_to_any_step_and_adds_none(driver, fought):
    end, last = fought.session.battle, len(fought.session.history.records)
    x, y = driver.find("Scrub")
    driver.drag((x, y), (0, y))
    assert fought.session.history.head == 0
    driver.click((x, y))
    assert abs(fought.session.history.head - last / 2) <= 1
    assert f"Step {fought.session.history.head} of {last}" in driver.words
    head = fought.session.history.head
    driver.press(",")
    assert fought.session.history.head == head - 1
    driver.click("To the end")
    assert (fought.session.battle, len(fought.session.history.records)) == (end, last)


def test_playing_on_makes_a_branch_and_the_original_is_a_click_away(driver, fought):
    end, last = fought.session.battle, len(fought.session.history.records)
    fought.session.go_to(4)
    fought.session.submit(Edit(unit="Reds", values={"size": 4}))
    changed = fought.session.battle
    choose(driver, "Branches", f"{last - 4} steps from step 4: won by {end.outcome.winner}")
    assert fought.session.battle == end
    choose(driver, "Branches from step 4", "1 step from step 4: Storyteller: edits Reds")
    assert fought.session.battle == changed
    assert len(open_battle(fought.session.path).history.records) == last + 1


def test_a_replay_runs_to_the_end_and_stops_for_the_storyteller(driver, fought):
    end, last = fought.session.battle, len(fought.session.history.records)
    driver.click("Replay")
    assert wait(driver, fought) == last
    assert (fought.session.battle, len(fought.session.history.records)) == (end, last)
    driver.click("Replay")
    wait(driver, fought, 3)
    fought.session.commit(play.resolve(fought.session.battle, EndTurn()))
    assert not fought.feature(Timeline).replaying


def test_the_timeline_exports_as_an_animated_picture(driver, screen, tmp_path):
    driver.press("F6")
    wait(driver, screen, 4)
    driver.press("F6")
    driver.press("F8")
    choose(driver, "Export", "Animated picture of everything…")
    driver.fill("File name", str(tmp_path / "fight"))
    driver.press("Enter")
    driver.settle()
    with Image.open(tmp_path / "fight.gif") as picture:
        assert picture.n_frames > 2
