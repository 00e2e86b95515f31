"""Fate and Large Scale War in the window: every action by the mouse, and each shipped battle to its end."""

import pytest

from game.ui.battle.question_dialogs import ChoiceDialog
from rules.actions.moves import Move
from rules.actions.turns import TakeTurn
from rules.opponent.turn import play_turn
from rules.simulation.playout import steps_of
from tests.rules.systems.fate.builders import blue, red, within
from tests.rules.systems.large_scale import builders
from tests.support.battle_screen import march, sit_down, write_scenario
from tests.support.driver import driver  # noqa: F401


def answer(window, *wanted):
    """Whatever the rules ask: with one of these if it is offered, or else the first option."""
    while isinstance(dialog := window.app.screen, ChoiceDialog):
        options = dialog.question.options
        window.click(next((each for each in wanted if each in options), options[0]))


def order(window, screen, name, label, *answers):
    """Picks the action from the unit's menu, and gives the word for what was done."""
    if "Back to the field" in window.labels:
        window.click("Back to the field")
    screen.session.submit(TakeTurn(unit=name))
    screen.selection.select(screen.session.battle.unit(name).id)
    before = screen.session.history.head
    window.click("Actions")
    window.click(label)
    for button in (f"{label}…", "Roll", "OK", f"Confirm: {label}"):
        answer(window, *answers)
        if screen.session.history.head == before and button in window.labels:
            window.click(button)
    answer(window, *answers)
    assert screen.session.history.head != before, (label, window.words)
    return screen.session.history.records[screen.session.history.head].action["do"]


def tags(screen):
    return {action.__struct_config__.tag for action in screen.session.battle.system.actions}


def test_every_fate_action_can_be_given_with_the_mouse(driver, tmp_path):  # noqa: F811
    ours, theirs = red(magnitude=2, shoot=1, physique=3), blue(magnitude=3, physique=3)
    company = within(ours, "Ash", "leader", war=3), within(ours, "Second", "hero", fight=4)
    units = ours, *company, theirs, within(theirs, "Birch", "leader", war=2)
    screen = sit_down(driver, write_scenario(tmp_path, *units, system="fate"))
    labels = "Attack|Shoot|Special attack|Hinder|Prepare|Shape the zone|Overcome|Sprint|Full defence"
    script = [("Red", label) for label in labels.split("|")]
    script += [("Second", "Aid the group"), ("Second", "Serve as a relay"), ("Second", "Serve as a hero")]
    script += [("Red", "Duel"), ("Second", "Join the duel"), ("Red", "Draw into the duel")]
    script += [("Ash", "Break off"), ("Blue", "Concede")]
    assert {order(driver, screen, name, label, "Accept") for name, label in script} == tags(screen)


def test_every_order_of_a_general_can_be_given_with_the_mouse(driver, tmp_path):  # noqa: F811
    units = builders.red(speed=30, injured=True), builders.blue(casualties=2)
    screen = sit_down(driver, write_scenario(tmp_path, *units, system="large-scale"))
    script = [("Red", label) for label in ("Travel hard", "Attack", "Guarded attack", "Fight the day")]
    script += [("Blue", "Retreat"), ("Red", "Prisoners of Blue")]
    assert {order(driver, screen, name, label, "Yes") for name, label in script} == tags(screen)


def play_by_hand(window, screen, rounds):
    """Marches where the computer would, and then takes whatever attack the window suggests."""
    window.press("F")
    while not screen.session.battle.outcome and screen.session.battle.round <= rounds:
        unit = screen.session.battle.unit(screen.session.battle.turn)
        if isinstance(first := next(play_turn(screen.session.battle, quiet=True)).action, Move):
            march(window, screen, unit.name, first.to)
            answer(window)
        for button in ("Roll", "Confirm: Attack", "End turn"):
            if not screen.session.battle.outcome and screen.session.battle.turn == unit.id and button in window.labels:
                window.click(button)
                answer(window)


@pytest.mark.parametrize("name", ["bell-valley", "river-province"])
def test_the_shipped_battle_can_be_played_to_its_end(driver, name):  # noqa: F811
    screen = sit_down(driver, name)
    play_by_hand(driver, screen, rounds=2)
    for _, step in steps_of(screen.session.battle):
        screen.session.commit(step)
    assert f"Victory for {screen.session.battle.outcome.winner}" in driver.words
