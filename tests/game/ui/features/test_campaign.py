"""Several units at once, playing to a player, names, and the way from one battle to the next, by mouse and keys."""

from contextlib import contextmanager

import pygame
import pytest

from game.files.folders import MAPS
from game.session.carry import next_name
from game.ui.features import pace
from game.ui.features.computer_controls import ComputerControls
from game.ui.features.projector.controls import ProjectorControls
from game.ui.screens.battle import BattleScreen
from tests.support.battle_screen import pixel, sit_down, write_scenario
from tests.support.battles import battle_of

UNITS = (
    {"name": "Sun", "side": "Circle", "player": True, "at": [2, 2], "initiative": 5, "wounds": 2},
    {"name": "Guard", "side": "Circle", "size": 3, "at": [3, 12], "initiative": 4},
    {"name": "Van", "side": "Horde", "size": 2, "at": [14, 4], "initiative": 9},
    {"name": "Rear", "side": "Horde", "size": 2, "at": [14, 9], "initiative": 8},
)


@contextmanager
def shift(driver):
    driver.send(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=pygame.KMOD_LSHIFT, unicode="")
    yield
    driver.send(pygame.KEYUP, key=pygame.K_LSHIFT, mod=0, unicode="")


def test_boxed_units_change_together_in_one_step(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, *UNITS))
    start = screen.session.battle

    def both(key):
        driver.settle()
        return [getattr(screen.session.battle.unit(name), key) for name in ("Van", "Rear")]

    with shift(driver):
        driver.drag(pixel(screen, (12, 2)), pixel(screen, (17, 11)))
    assert "Van, Rear" in driver.words
    driver.drag(pixel(screen, "Van"), pixel(screen, (12, 5)))
    assert both("at") == [(12, 5), (12, 10)]
    driver.press("H")
    assert both("hidden") == [True, True]
    driver.click("Hand them to the computer")
    assert both("computer") == [True, True]
    screen.feature(ComputerControls).autopilot.pause()
    driver.press("D")
    driver.fill("Amount", "3")
    driver.press("Enter")
    assert both("magnitude") == [6, 6]
    driver.press("Del")
    for _ in range(4):
        driver.settle()
        driver.press("Ctrl+Z")
    driver.settle()
    assert screen.session.battle.units == start.units


def test_shift_click_does_not_take_in_the_enemy_whose_turn_it_is(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, *UNITS))
    with shift(driver):
        driver.click(pixel(screen, "Sun"))
        driver.click(pixel(screen, "Guard"))
    assert screen.modes.current.ids == ["#sun", "#guard"]
    driver.click(pixel(screen, "Sun"))
    assert screen.modes.current.ids == ["#guard"]


def test_one_key_plays_until_a_player_is_up(driver, tmp_path, monkeypatch):
    screen = sit_down(driver, write_scenario(tmp_path, *UNITS))
    autopilot = screen.feature(ComputerControls).autopilot
    monkeypatch.setitem(pace.SECONDS, "Normal", 0)
    driver.press("J")
    for _ in range(40):
        driver.settle()
    battle = screen.session.battle
    assert (battle.turn, battle.round, autopilot.until_player) == ("#sun", 1, False)
    assert battle.unit("Van").at != (14, 4) and not any(unit.computer for unit in battle.units.values())


def test_that_key_plays_the_players_troops_but_never_a_character(driver, tmp_path, monkeypatch):
    screen = sit_down(driver, write_scenario(tmp_path, UNITS[0], UNITS[1] | {"initiative": 12}, *UNITS[2:]))
    monkeypatch.setitem(pace.SECONDS, "Normal", 0)
    assert screen.session.battle.turn == "#guard"
    for _ in range(2):
        driver.press("J")
        for _ in range(40):
            driver.settle()
        assert (screen.session.battle.turn, screen.session.battle.round) == ("#sun", 1)


def test_the_battle_and_a_side_are_renamed(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, *UNITS))
    for what, name in (("The battle…", "Red Night"), ("Horde…", "Ash")):
        for label in ("Battle", "Rename…", what):
            driver.click(label)
        driver.fill("Name", name)
        driver.press("Enter")
        driver.settle()
    assert (screen.title, screen.session.battle.unit("Van").side) == ("Red Night", "Ash")


def test_from_the_losses_to_the_recap_and_the_next_battle(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, *UNITS))
    for label in ("Battle", "Losses…", "Fate of Guard", "Captured", "Rulings…"):
        driver.click(label)
    driver.fill("Days a health level: Exalt", "7")
    driver.press("Enter")
    driver.click("Recap…")
    driver.fill("File name", str(tmp_path / "night"))
    driver.press("Enter")
    driver.click("Close")
    assert "200 captured" in (tmp_path / "night.html").read_text("utf-8")
    driver.click("Carry on…")
    driver.fill("Days of rest", "soon")
    assert "not a number" in driver.words
    for label in ("A week", "Kestrel Crown", "Deploy"):
        driver.click(label)
    driver.settle()
    second = driver.app.screen
    assert isinstance(second, BattleScreen) and second is not screen and second.session.battle.deploying
    assert [(unit.name, unit.wounds) for unit in second.session.battle.units.values()] == [("Sun", 1)]
    for label in ("Battle", "Bring in a side…", "Test", "Side", "Horde", "Bring them in"):
        driver.click(label)
    driver.settle()
    assert [unit.name for unit in second.session.battle.on_field()] == ["Sun", "Van", "Rear"]


@pytest.mark.parametrize("cover", ["", "F3", "F4"])
def test_the_players_window_stays_open_for_the_next_battle_and_keeps_its_secrets(driver, tmp_path, cover):
    sit_down(driver, write_scenario(tmp_path, *UNITS[:3], UNITS[3] | {"hidden": True}, players=["Circle"]))
    for key in filter(None, ["F2", cover]):
        driver.press(key)
        driver.settle()
    (window,) = driver.app.other_windows
    driver.app.routes.carry_on(driver.app.screen.session)
    driver.click("Horde")
    driver.click("Deploy")
    driver.settle()
    battle, projector = driver.app.screen.session.battle, driver.app.screen.feature(ProjectorControls).projector
    assert battle.deploying and len(driver.app.screens) == 2
    assert driver.app.other_windows == [window] and window.owner is projector
    assert (pygame.transform.average_color(window.window.get_surface())[:3] == (0, 0, 0)) == bool(cover)
    shown = window.update().view.pieces
    assert battle.unit("Van").id in shown and battle.unit("Rear").id not in shown
    driver.press("F2")
    assert not driver.app.other_windows


def test_survivors_draw_up_on_a_new_map_and_an_enemy_is_added_and_fought(driver):
    sit_down(driver, MAPS / "ford.toml")
    driver.app.routes.carry_on(driver.app.screen.session)
    driver.click("Kestrel Crown")
    driver.click("Deploy")
    assert "There is no enemy yet" in driver.words
    screen = driver.app.screen
    battle = screen.session.battle
    assert battle.name == "After the Ford"
    assert not any(battle.field.terrain(square).work for square in battle.unit("Heron Lancers").squares)
    driver.press("N")
    assert "Garrison" not in driver.labels  # the Legion has taken its ground
    driver.type("shambling")
    driver.press("Enter")
    driver.click(pixel(screen, (10, 12)))
    driver.click("Begin battle")
    battle = screen.session.battle
    assert (battle.unit("Shambling Dead").side, battle.round, battle.outcome) == ("Besiegers", 1, None)


@pytest.mark.parametrize(
    "name, following",
    [
        ("Battle of Thorns", "After the Battle of Thorns"),
        ("After the Ford", "After the Ford 2"),
        ("After the Ford 2", "After the Ford 3"),
        ("", "After the battle"),
    ],
)
def test_the_next_battle_is_named_after_the_last(name, following):
    assert next_name(battle_of(name=name, begin=False)) == following
