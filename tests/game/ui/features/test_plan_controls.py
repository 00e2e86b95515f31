"""The computer's plan, tempers and standing orders, on the battle screen."""

import pygame
import pytest
from msgspec.structs import replace

from game.render import theme
from game.session.opening import open_battle
from game.ui.features.plan_arrows import PlanArrows
from game.ui.features.projector.preview_sharing import PreviewSharing
from rules.model.orders import StandingOrder
from rules.opponent.arrows import arrow_of
from rules.views.encoding import encode_for_players
from tests.support.battle_screen import pixel, sit_down, write_scenario

RED = {"name": "Reds", "side": "Red", "size": 2, "at": [3, 5], "initiative": 9}
BLUE = {"name": "Blues", "side": "Blue", "size": 2, "at": [10, 5], "initiative": 5}


@pytest.fixture
def screen(driver, tmp_path):
    return sit_down(driver, write_scenario(tmp_path, RED, BLUE, players=["Red"]))


def order_menu(driver, screen, name, now="none"):
    driver.click(pixel(screen, name), button=3)
    driver.click(f"Standing order: {now}…")


def test_the_plan_is_shown_as_arrows_until_it_is_turned_off(driver, screen):
    for wanted in ({"closes on Blues", "closes on Reds"}, set()):
        driver.click("Playtest")
        driver.click("Show the computer's plan")
        while screen.feature(PlanArrows).tick():  # how many arrows a frame makes depends on the machine
            pass
        assert {each.why for each in screen.feature(PlanArrows).arrows.values()} == wanted


def test_the_arrows_pass_beneath_names_and_never_reach_the_players(driver, screen):
    def picture():
        driver.settle()
        return pygame.surfarray.array3d(driver.app.ui.surface.subsurface(screen.map_view.camera.rect))

    before, blues = picture(), screen.session.battle.unit("Blues")
    up_and_down = tuple((x, y) for x in range(24) for y in (0, 7, 15, 14))
    screen.feature(PlanArrows).arrows = {blues.id: replace(arrow_of(screen.session.battle, blues), path=up_and_down)}
    after, letters = picture(), (before == theme.INK).all(axis=2)
    assert (before != after).any() and letters.any() and (after[letters] == theme.INK).all()
    assert not PreviewSharing().overlays(screen.session.battle, screen.map_view.overlays).routes


def test_a_temper_is_saved(driver, screen):
    for label in "Playtest", "Temper of Blue: steady…", "Reckless":
        driver.click(label)
    assert open_battle(screen.session.path).battle.side("Blue").temper == "reckless"


def test_orders_are_given_on_the_map_and_saved(driver, screen):
    order_menu(driver, screen, "Blues")
    driver.click("Go or attack: click on the map")
    driver.click(pixel(screen, "Reds"))
    order_menu(driver, screen, "Blues", "attack Reds")
    driver.click("Wait until a round…")
    driver.click("Round 4")
    order_menu(driver, screen, "Blues", "wait until round 4, then attack Reds")
    driver.click("Go or attack: click on the map")
    driver.click(pixel(screen, (7, 7)))
    saved = open_battle(screen.session.path).battle
    assert saved.unit("Blues").standing_order == StandingOrder("go", square=(7, 7), from_round=4)


def test_the_players_learn_nothing_of_an_order_or_a_temper(driver, screen):
    def seen():
        return encode_for_players(screen.session.battle)

    before = seen()
    order_menu(driver, screen, "Blues")
    driver.click("Leave the battle")
    for label in "Playtest", "Temper of Blue: steady…", "Cautious":
        driver.click(label)
    assert seen() == before
