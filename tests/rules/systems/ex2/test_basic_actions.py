import pytest

from rules.base.errors import Refusal
from tests.rules.systems.ex2.builders import BLUE, OFFICER, RED, dice_rolled, ex2_battle, log_text, status
from tests.support.battles import act, battle_of, step_of

FAR = {"at": [20, 5]}


def test_join_war_sets_the_first_ticks_and_speed_the_rest():
    third = {"name": "Solo", "side": "B", "at": [9, 9]}
    step = step_of(battle_of(RED, BLUE, third, system="ex2", begin=False), "begin", rolls=[9, 7, 0])
    assert [count for _, count in dice_rolled(step)] == [2, 2, 6]
    battle, turns = step.battle, []
    for _ in range(5):
        turns.append((battle.settings.tick, battle.unit(battle.turn).name))
        battle = act(act(battle, "guard", unit=battle.turn), "end_turn")
    assert turns == [(0, "Red"), (2, "Blue"), (3, "Red"), (5, "Blue"), (6, "Red")]
    assert (battle.unit(battle.turn).name, battle.round) == ("Solo", 2)


def test_a_hidden_unit_does_not_delay_the_others():
    battle = act(battle_of(RED, BLUE | {"hidden": True}, system="ex2", begin=False), "begin", rolls=[1, 5])
    assert [unit.next_tick for unit in battle.units.values()] == [0, 0]


def test_a_unit_that_only_marches_moves_again_on_the_next_tick():
    battle = ex2_battle(None, FAR)
    after = act(act(battle, "move", unit="Red", to=[12, 5]), "end_turn")
    assert after.unit("Red").next_tick == battle.settings.tick + 1


@pytest.mark.parametrize(("rolled", "formation", "squares"), [(1, "relaxed", 3), (2, "skirmish", 12)])
def test_changing_formation_is_a_manoeuvre_that_changes_the_footprint(rolled, formation, squares):
    battle = ex2_battle(None, FAR)
    step = step_of(battle, "change_formation", unit="Red", formation="skirmish", rolls=[rolled])
    red = step.battle.unit("Red")
    assert dice_rolled(step) == [("Change Formation", 6)]
    assert (red.formation, len(red.squares), red.next_tick - battle.settings.tick) == (formation, squares, 5)


def test_formation_is_free_while_deploying():
    battle = battle_of(RED, BLUE, system="ex2", begin=False)
    assert len(act(battle, "change_formation", unit="Red", formation="close").unit("Red").squares) == 1


def test_a_move_cannot_change_spacing_behind_the_formations_back():
    with pytest.raises(Refusal):
        act(ex2_battle(None, FAR), "reform", unit="Red", spacing="tight")


def test_a_unit_short_of_relays_cannot_form_up_until_it_promotes_one():
    battle = ex2_battle({"relays": 3}, FAR)
    with pytest.raises(Refusal, match="too few relays"):
        act(battle, "change_formation", unit="Red")
    battle = act(act(battle, "rally", unit="Red", cause="organization", rolls=[4]), "take_turn", unit="Red")
    assert act(battle, "change_formation", unit="Red", rolls=[2]).unit("Red").formation == "close"


@pytest.mark.parametrize(("rolled", "move"), [(1, 7), (2, 42)])
def test_a_dash_doubles_three_ticks_of_movement(rolled, move):
    battle = act(ex2_battle(), "dash", unit="Red", rolls=[rolled])
    assert (battle.unit("Red").move_left, status(battle, "Red")["defense"]) == (move, 2)


@pytest.mark.parametrize(("unit", "difficulty"), [("Red", 2), ("Officer", 6)])
def test_a_lone_officer_rallies_at_a_greater_difficulty(unit, difficulty):
    battle = ex2_battle({"magnitude": 5, "drill": 3, "tired": 4}, FAR, OFFICER, turn=unit)
    step = step_of(battle, "rally", unit=unit, rolls=[difficulty])
    assert f"against difficulty {difficulty}" in log_text(step)
    assert (step.battle.unit("Red").tired, step.battle.unit(unit).next_tick - battle.settings.tick) == (1, 4)


def test_a_rally_uses_performance_when_that_is_higher():
    assert dice_rolled(step_of(ex2_battle({"performance": 5}), "rally", unit="Red", cause="other")) == [("Rally", 8)]


def rallied(cause):
    return act(ex2_battle(None, None, OFFICER, turn="Officer"), "rally", unit="Officer", cause=cause, rolls=[5])


@pytest.mark.parametrize(("cause", "plain"), [("drill", 2), ("morale", 3)])
def test_an_officers_rally_lasts_through_the_units_next_action(cause, plain):
    battle = act(rallied(cause), "take_turn", unit="Red")
    assert status(battle, "Red")[cause] == plain + 1
    assert status(act(battle, "war_attack", unit="Red", target="Blue"), "Red")[cause] == plain


def test_ferocity_adds_to_close_combat_damage():
    battle = act(rallied("ferocity"), "take_turn", unit="Red")
    assert "2 Close Combat Damage + 1 rally" in log_text(
        step_of(battle, "war_attack", unit="Red", target="Blue", rolls=[9])
    )


def test_rallies_do_not_stack_and_the_variants_are_an_officers():
    with pytest.raises(Refusal, match="do not stack"):
        act(act(rallied("drill"), "take_turn", unit="Officer"), "rally", unit="Officer", cause="drill")
    with pytest.raises(Refusal, match="Only an Officer"):
        act(ex2_battle(), "rally", unit="Red", cause="drill")


def test_a_rally_for_numbers_brings_back_only_those_who_routed():
    battle = act(ex2_battle(None, FAR), "rout_check", unit="Red", rolls=[0])
    battle = act(battle, "rally", unit="Red", cause="numbers", rolls=[3])
    assert (battle.unit("Red").troops, len(battle.unit("Red").squares)) == (300, 3)
    with pytest.raises(Refusal, match="lost no Magnitude"):
        act(act(battle, "take_turn", unit="Red"), "rally", unit="Red", cause="numbers")


def test_an_officer_signals_a_guarding_unit_to_act_at_once():
    battle = act(act(ex2_battle(None, FAR, OFFICER), "guard", unit="Red"), "take_turn", unit="Officer")
    battle = act(battle, "signal", unit="Officer", target="Red", rolls=[2])
    assert battle.unit("Red").next_tick == battle.settings.tick == battle.unit("Officer").next_tick - 3


def test_a_scenario_can_change_one_speed_and_keep_the_rest():
    battle = ex2_battle(settings={"speeds": {"rally": 2}})
    assert (battle.settings.speeds.rally, battle.settings.speeds.dash) == (2, 3)
    assert act(battle, "rally", unit="Red", cause="other").unit("Red").next_tick == battle.settings.tick + 2


def test_a_unit_withdraws_over_its_own_edge():
    assert act(ex2_battle(None, FAR), "withdraw", unit="Red").unit("Red").fate == "withdrew"


def test_a_unit_that_the_storyteller_puts_to_flight_runs_by_itself():
    battle = act(ex2_battle(None, FAR, OFFICER), "edit", unit="Red", values={"state": "fleeing"})
    for _ in range(6):
        battle = act(battle, "end_turn")
    assert battle.unit("Red").fate == "fled"
