"""Whose eyes the projector has, and what it shows while the Storyteller looks through the timeline."""

import pytest
from msgspec.structs import replace

from game.ui.features.projector.players_screen import PlayersScreen
from game.ui.features.timeline import Timeline
from game.ui.kit.dialogs import Command
from rules.mechanics.setup import new_battle
from rules.play import read_action, resolve
from rules.systems import NAMES, system_named
from rules.views.view import view_of
from tests.game.ui.features.test_projector_and_tools import HOST, LURKER, SPEARS, Evening
from tests.support.driver import driver  # noqa: F401
from tests.support.meadow import meadow

HERO = {"name": "Hero", "side": "Legion", "player": True}
QUESTION = "Which side is the players'?"


def mustered(*units, system="ex3", players=None):
    return new_battle(system_named(system), meadow().field, units, players=players)


def after(battle, do, **keys):
    return resolve(battle, read_action(battle.system, {"do": do, **keys})).battle


@pytest.mark.parametrize("system", NAMES)
def test_until_a_side_is_named_nobodys_hidden_units_are_shown(system):
    units = [
        {"name": f"{side} {hidden}", "side": side, "troops": 50, "hidden": hidden}
        for side in ("Horde", "Legion")
        for hidden in (False, True)
    ]
    view = view_of(mustered(*units, system=system), players=True)
    assert sorted(view.pieces) == ["#horde false", "#legion false"]


def test_a_side_with_a_players_character_is_the_players():
    assert mustered(HOST, HERO).players == ("Legion",)
    assert after(mustered(HOST), "add", values=HERO).players == ("Legion",)
    edited = after(mustered(HOST, HERO | {"player": False}), "edit", unit="Hero", values={"player": True})
    assert edited.players == ("Legion",)
    ally = HERO | {"name": "Ally", "side": "Guild"}
    assert after(mustered(HOST, HERO), "add", values=ally).players == ("Legion", "Guild")


def test_a_character_among_the_enemy_does_not_give_its_secrets_away():
    traitor = HERO | {"side": "Horde"}
    assert mustered(SPEARS, traitor, players=["Legion"]).players == ("Legion",)
    assert after(after(mustered(HOST), "players"), "add", values=traitor).players == ()
    assert after(mustered(HOST, HERO), "edit", unit="Hero", values={"side": "Horde"}).players == ("Legion",)


@pytest.mark.parametrize("key", ["F2", "F5"])
@pytest.mark.parametrize("answer, sides", [("Legion", ("Legion",)), ("None: show no secrets", ())])
def test_the_window_asks_once_and_one_click_answers(driver, key, answer, sides):  # noqa: F811
    evening = Evening(driver, HOST, LURKER, SPEARS, players=None)

    def showing():
        driver.settle()
        return bool(evening.projector.output) or isinstance(driver.app.screen, PlayersScreen)

    driver.press(key)
    driver.press("Enter")
    assert not showing() and driver.app.screen.heading == QUESTION
    driver.click(answer)
    assert showing() and evening.battle_screen.session.battle.players == sides
    assert "#lurker" not in evening.projector.picture.snapshot.view.pieces
    driver.press(key)
    assert not showing()
    driver.press(key)
    assert showing()


def test_it_does_not_ask_when_a_players_character_tells(driver):  # noqa: F811
    evening = Evening(driver, HOST, HERO | {"initiative": 3}, players=None)
    driver.press("F2")
    driver.settle()
    assert evening.projector.output


def test_it_asks_about_a_side_that_an_older_battle_only_guessed(driver):  # noqa: F811
    evening = Evening(driver, HOST, LURKER, SPEARS, players=None)
    evening.battle_screen.session.history.battle = replace(evening.battle_screen.session.battle, players=("Horde",))
    driver.press("F2")
    assert driver.app.screen.heading == QUESTION and not evening.projector.output


def test_the_projector_waits_while_the_storyteller_looks_through_the_timeline(driver):  # noqa: F811
    evening = Evening(driver, SPEARS, HOST, LURKER | {"hidden": False})
    evening.do("edit", unit="Lurker", values={"hidden": True})
    evening.do("end_turn")
    evening.do("edit", unit="Lurker", values={"hidden": False})
    driver.press("Ctrl+Z")
    driver.press("F2")
    present, timeline = evening.shown(), evening.battle_screen.feature(Timeline)
    driver.press("F8")
    for place in (1, 0, 4, 3, 2):
        timeline.seek(place)
        assert (evening.shown(), evening.battle_screen.session.history.head) == (present, place)
    evening.do("place", unit="Host", to=[20, 10])
    assert evening.shown() != present
    assert evening.projector.picture.snapshot.view.pieces["#host"].at == (20, 10)
    driver.press("Ctrl+Z")
    driver.settle()
    assert evening.projector.picture.snapshot.view.pieces["#host"].at == (10, 10)


def test_a_side_called_players_is_suggested_but_shown_nothing_until_it_is_clicked(driver, monkeypatch):  # noqa: F811
    evening, lit = Evening(driver, HOST, SPEARS | {"side": "Players"}, players=None), {}
    draw = Command.draw
    monkeypatch.setattr(Command, "draw", lambda self, *args: (lit.update({self.label: self.on}), draw(self, *args)))
    driver.press("F2")
    driver.press("Enter")
    driver.settle()
    assert (lit["Players"], lit["Horde"]) == (True, False)
    assert not evening.projector.output and evening.battle_screen.session.battle.players == ()
    driver.click("Players")
    driver.settle()
    assert evening.projector.output and evening.battle_screen.session.battle.players == ("Players",)
