"""The computer's plan, tempers and standing orders, on the battle screen."""

import pytest

from game.session.opening import open_battle
from game.ui.features.plan_controls import PlanControls
from rules.model.orders import StandingOrder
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
        while screen.feature(PlanControls).tick():  # how many arrows a frame makes depends on the machine
            pass
        assert {each.why for each in screen.feature(PlanControls).arrows.values()} == wanted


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
