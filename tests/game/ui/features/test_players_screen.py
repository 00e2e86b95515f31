"""Playing in the players' view, and the players' window outlasting the evening."""

import pygame
import pytest

from game.session.opening import open_battle
from game.ui.features.projector.controls import ProjectorControls
from game.ui.features.projector.players_screen import PlayersScreen
from game.ui.features.projector.setup import load_setup
from game.ui.screens.battle import BattleScreen
from tests.game.ui.features.test_projector_and_tools import HOST, LURKER, SPEARS, Evening
from tests.support.driver import driver  # noqa: F401


def drag(evening, start, end):
    evening.hands.drag(*map(evening.camera.centre_of, (start, end)))


def test_a_turn_is_drag_enter_space(driver):  # noqa: F811
    evening = Evening(driver, SPEARS, HOST | {"at": [8, 10]})
    session = evening.battle_screen.session
    driver.press("F5")
    drag(evening, (5, 10), (8, 10))
    driver.press("Enter")
    driver.press("Space")
    assert [record.action["do"] for record in session.history.played()[1:]] == ["move", "attack", "end_turn"]
    driver.click("Undo")
    assert (session.battle.turn, type(driver.app.screen)) == ("#spears", PlayersScreen)


def test_nothing_names_an_unseen_unit_or_takes_its_turn(driver):  # noqa: F811
    evening = Evening(driver, SPEARS, HOST, LURKER)
    driver.press("F5")
    for _ in range(2):
        driver.press("Space")
    assert evening.battle_screen.session.battle.turn == "#lurker"
    assert "F5 goes back" in driver.words and "Lurker" not in driver.words


def test_a_victory_does_not_bring_up_the_losses(driver):  # noqa: F811
    evening = Evening(driver)
    driver.press("F5")
    evening.do("edit", unit="Host", values={"state": "fleeing"})
    assert evening.battle_screen.session.battle.outcome and isinstance(driver.app.screen, PlayersScreen)


@pytest.mark.parametrize(
    ("keys", "reopens", "black"), [("F2", True, False), ("F2 F3", True, True), ("F2 F2", False, False)]
)
def test_the_window_reopens_with_a_resumed_battle(driver, tmp_path, keys, reopens, black):  # noqa: F811
    evening = Evening(driver)
    evening.battle_screen.session.save_as(tmp_path / "evening.battle")
    for key in keys.split():
        driver.press(key)
        driver.settle()
    driver.app.pop(evening.battle_screen)
    assert pygame.display.get_allow_screensaver()
    driver.app.push(screen := BattleScreen(driver.app, open_battle(tmp_path / "evening.battle")))
    driver.settle()
    projector = screen.feature(ProjectorControls).projector
    assert (bool(projector.output), projector.picture.blacked_out) == (reopens, black)
    assert pygame.display.get_allow_screensaver() != reopens


def test_animation_is_turned_off_in_both_windows_and_remembered(driver):  # noqa: F811
    evening = Evening(driver)
    driver.press("F2")
    driver.click("View")
    driver.click("No animation")
    evening.shown()
    evening.do("damage", unit="Host", amount=2)
    assert (
        evening.battle_screen.map_view.scene.motion.animations
        == evening.projector.picture._scene.motion.animations
        == []
    )
    assert load_setup().animation == "off"


@pytest.mark.parametrize("key", ["", "F5"])
def test_a_players_roll_is_asked_for_without_the_enemys_numbers(driver, key):  # noqa: F811
    hero = {"name": "Tamsin", "side": "Legion", "player": True, "at": [5, 10], "initiative": 9}
    evening = Evening(driver, hero, {"name": "Chief", "side": "Horde", "at": [6, 10], "initiative": 5, "defense": 17})
    if key:
        driver.press(key)
    driver.press("Enter")
    secret = evening.battle_screen.session.question.advice.secret
    assert "17" in secret and (secret in driver.words) == (not key)
