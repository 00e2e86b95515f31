import pytest

from rules.base.errors import Refusal
from rules.systems.ex2.basic_actions import RoutCheck
from tests.rules.systems.ex2.builders import OFFICER, dice_rolled, ex2_battle, log_text, status
from tests.rules.systems.ex2_common.oracle import ATTACK_DIE
from tests.support.battles import act, step_of


def test_rout_dice_are_morale_and_endurance_less_magnitude():
    battle = ex2_battle({"valor": 3, "drill": 2, "stamina": 3})
    assert dice_rolled(step_of(battle, "rout_check", unit="Red")) == [("Rout check", 4)]
    (holds,) = RoutCheck(unit="Red", difficulty=2).forecast(battle).chances
    assert holds.chance == pytest.approx(float((4 @ ATTACK_DIE).probability(">=", 2)))


def test_an_empty_track_costs_a_magnitude_refills_and_forces_a_rout_check():
    step = step_of(ex2_battle(), "damage", unit="Red", amount=9, rolls=[1])
    red = step.battle.unit("Red")
    assert (red.magnitude, red.troops, red.wounds, len(red.squares)) == (3, 150, 2, 2)
    assert dice_rolled(step) == [("Rout check", 5)]


def test_each_track_emptied_has_its_own_check():
    step = step_of(ex2_battle(), "damage", unit="Red", amount=14, rolls=[1, 1])
    assert (step.battle.unit("Red").magnitude, len(dice_rolled(step))) == (2, 2)


@pytest.mark.parametrize(("formation", "difficulty"), [("unordered", 5), ("skirmish", 5), ("relaxed", 3), ("close", 1)])
def test_formation_changes_the_rout_difficulty(formation, difficulty):
    battle = ex2_battle({"formation": formation, "at": [2, 8]})
    assert f"against difficulty {difficulty}" in log_text(step_of(battle, "rout_check", unit="Red", difficulty=3))


def test_a_failed_check_costs_magnitude_and_stops_movement_until_it_acts():
    battle = act(ex2_battle(), "rout_check", unit="Red", difficulty=3, rolls=[1])
    assert battle.unit("Red").magnitude == 2
    with pytest.raises(Refusal, match="hesitating"):
        act(battle, "move", unit="Red", to=[3, 5])
    assert act(act(battle, "guard", unit="Red"), "move", unit="Red", to=[3, 5]).unit("Red").at == (3, 5)


def test_a_unit_that_routs_away_to_nothing_loses_the_battle():
    battle = act(ex2_battle(), "rout_check", unit="Red", difficulty=4, rolls=[0])
    assert (battle.unit("Red").fate, battle.outcome.winner) == ("routed", "B")


def test_a_supernatural_assault_forces_a_check_without_any_loss():
    assert dice_rolled(step_of(ex2_battle(), "damage", unit="Red", amount=1, supernatural=True)) == [("Rout check", 4)]


@pytest.mark.parametrize(("rolled", "endurance"), [(1, 4), (2, 5)])
def test_an_exhaustion_roll_against_fatigue_follows_an_attack(rolled, endurance):
    step = step_of(ex2_battle({"fatigue": 2}), "war_attack", unit="Red", target="Blue", rolls=[0, rolled])
    assert dice_rolled(step)[-1] == ("Exhaustion", 6)
    assert status(step.battle, "Red")["endurance"] == endurance


def test_a_better_officer_makes_the_exhaustion_roll():
    battle = ex2_battle(None, None, OFFICER | {"charisma": 5})
    assert dice_rolled(step_of(battle, "exhaustion", unit="Red")) == [("Exhaustion", 8)]


def test_no_endurance_costs_two_dice():
    assert [status(ex2_battle({"tired": tired}), "Red")["attack"] for tired in (4, 5)] == [6, 4]
