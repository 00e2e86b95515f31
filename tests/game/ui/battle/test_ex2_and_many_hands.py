"""The two 2e rule sets in the window: every action by the mouse, and the Company builder."""

import pytest

from rules import play
from rules.actions.turns import TakeTurn
from rules.systems.ex2_common.charms import UseCharm
from tests.support.battle_screen import march, sit_down, write_scenario
from tests.support.driver import driver  # noqa: F401
from tests.support.xwindow import xwindow  # noqa: F401

BLUE = {"name": "Blue", "side": "B", "at": [6, 5], "width": 1}
EX2 = (
    {
        "name": "Red",
        "side": "A",
        "magnitude": 4,
        "at": [5, 5],
        "width": 1,
        "tired": 1,
        "personal": 10,
        "formation": "unordered",
    },
    {"name": "Wing", "side": "A", "magnitude": 3, "at": [7, 5], "width": 1, "relays": 2},
    {"name": "Officer", "side": "A", "role": "officer", "attached": "Red"},
    BLUE | {"magnitude": 4},
)
MANY_HANDS = {"name": "Red", "side": "A", "at": [5, 5], "template": "Archers", "personal": 10}, BLUE


def order(window, screen, name, label):
    """Gives the unit the turn, picks the action from its menu, and rolls for it."""
    screen.session.submit(TakeTurn(unit=name))
    before = screen.session.history.head
    window.click("Actions")
    window.click(label)
    if screen.session.history.head == before:
        window.click(next(each for each in ("Roll", "OK", "Do it") if each in window.labels))
    assert screen.session.history.head != before, (label, window.words)
    return next(iter(screen.session.history.back_from(screen.session.history.head))).action["do"]


@pytest.mark.parametrize(("system", "units"), [("ex2", EX2), ("many-hands", MANY_HANDS)])
def test_every_action_can_be_given_with_the_mouse(driver, tmp_path, system, units):  # noqa: F811
    screen = sit_down(driver, write_scenario(tmp_path, *units, system=system))
    if system == "ex2":
        order(driver, screen, "Wing", "Guard")
    screen.session.submit(UseCharm(unit="Red", name="Hide", cost="1m", what="soak", lasting=True))
    start, done = screen.session.history.head, set()
    for name in {"ex2": ["Red", "Officer"], "many-hands": ["Red"]}[system]:
        turn = TakeTurn(unit=name)
        battle = play.resolve(screen.session.battle, turn).battle
        for offer in play.offers(battle, battle.unit(name)):
            if not offer.refusal:
                done.add(order(driver, screen, name, offer.label))
                screen.session.go_to(start)
    assert done == {action.__struct_config__.tag for action in screen.session.battle.system.actions}


def test_the_builder_shows_a_change_to_a_member_in_the_company(driver, tmp_path):  # noqa: F811
    screen = sit_down(driver, write_scenario(tmp_path, BLUE, system="many-hands"))
    driver.press("E")
    for row in ("20 × Squad", "4 × Soldier"):
        driver.click(row)
    driver.fill("Melee damage", "1")
    assert "(Damage 2 × 12)" in driver.words
    driver.click("OK")
    assert screen.session.battle.unit("Blue").rating("melee_damage") == 20 * (4 + 2) * 12 // 60


def test_a_battle_is_played_to_its_end_in_the_real_window(xwindow, tmp_path):  # noqa: F811
    red = {"name": "Red", "side": "A", "at": [3, 5], "troops": 180}
    screen = sit_down(xwindow, write_scenario(tmp_path, red, BLUE, system="many-hands"))
    screen.session.submit(TakeTurn(unit="Red"))
    march(xwindow, screen, "Red", (4, 5))
    for label in ("Type my dice", "6", "12"):
        xwindow.click(label)
    for _ in range(2):
        xwindow.click("End turn")
    assert (screen.session.battle.outcome.winner, screen.session.battle.round) == ("A", 2)
