"""The log that is given to the players."""

from random import Random

import pytest
from msgspec.structs import replace

from game.files.log_export import log_markdown
from rules import play as rules
from rules.actions.turns import Begin, EndTurn
from rules.engine.history import History
from rules.mechanics.setup import new_battle
from rules.opponent.turn import play_turn
from rules.systems import NAMES, system_named
from tests.support.meadow import meadow
from tests.support.samples import SCENARIO, opened_scenario, play

SPY = {"name": "Spy", "side": "Horde", "at": [14, 1]}


def test_it_has_the_results_of_rolls_and_no_number_of_the_enemys(tmp_path):
    pages = []
    for soak in (1, 6):
        opened = opened_scenario(tmp_path, f'description = "Soak {soak}"\n{SCENARIO}')
        play(opened, "edit", unit="Ashen Horde", values={"soak": soak, "notes": f"Soak {soak}"})
        play(opened, "attack", unit="Third Dragon", rolls=[9, 3])
        pages.append((log_markdown(opened.history, players=True), log_markdown(opened.history)))
    (first, first_whole), (second, second_whole) = pages
    assert first == second and first_whole != second_whole
    assert "attack: 9" in first.lower() and "| Legion |" in first and "| Horde |" not in first


def test_it_has_no_ambush_being_set_and_no_undone_step(tmp_path):
    plain, spied = opened_scenario(tmp_path), opened_scenario(tmp_path)
    play(spied, "add", values=SPY)
    play(spied, "edit", unit="Spy", values={"hidden": True})
    for opened in (plain, spied):
        play(opened, "attack", unit="Third Dragon")
    play(spied, "add", values=SPY | {"name": "Slip"})
    spied.undo()
    assert log_markdown(plain.history, players=True) == log_markdown(spied.history, players=True)


def test_it_keeps_what_they_saw_of_a_unit_that_has_since_hidden(tmp_path):
    opened = opened_scenario(tmp_path)
    play(opened, "attack", unit="Third Dragon")
    play(opened, "edit", unit="Ashen Horde", values={"hidden": True})
    assert "Ashen Horde" in log_markdown(opened.history, players=True)


@pytest.mark.parametrize("system", NAMES)
def test_a_hidden_unit_changes_no_letter_of_it(system):
    random = Random(system)
    units = [
        {"name": f"Unit {n}", "side": side, "troops": 200, "at": [random.randrange(4, 16), 2 + 6 * n]}
        for n, side in enumerate(("Horde", "Legion", "Horde"))
    ]
    lurker = {"name": "Lurker", "side": "Fair Folk", "troops": 50, "hidden": True, "at": [34, 23]}
    plain, ambushed = (
        History(new_battle(system_named(system), meadow().field, listed, players=["Legion"]))
        for listed in (units, [lurker, *units])
    )
    for history in (plain, ambushed):
        history.commit(rules.resolve(history.battle, Begin()))
    while ambushed.battle.turn == "#lurker":
        ambushed.commit(rules.resolve(ambushed.battle, EndTurn()))
    for _ in range(15):
        steps = list(play_turn(plain.battle))
        if any(step.battle.outcome for step in steps):
            break
        for step in steps:
            plain.commit(step)
            ambushed.commit(rules.resolve(ambushed.battle, step.action))
        while ambushed.battle.turn == "#lurker":
            ambushed.commit(rules.resolve(ambushed.battle, EndTurn()))
    page = log_markdown(plain, players=True)
    assert page == log_markdown(ambushed, players=True) and "Unit 1" in page


def test_it_has_no_losses_of_a_side_that_was_only_guessed_to_be_theirs(tmp_path):
    battle = opened_scenario(tmp_path).battle
    guessed = replace(battle, players=(battle.sides[0].name,), players_named=False)
    assert "## Losses" not in log_markdown(History(guessed), players=True)
    assert "## Losses" in log_markdown(History(replace(guessed, players_named=True)), players=True)
