"""What breaks an army in 2e, Many Hands and Fate. The odds are worked out again in icepool."""

import icepool
import pytest

from rules import play
from rules.simulation.playout import play_out
from tests.rules.systems.ex2 import builders
from tests.rules.systems.ex2.builders import dice_rolled, log_text
from tests.rules.systems.ex2_common.oracle import ATTACK_DIE, DAMAGE_DIE
from tests.rules.systems.fate.builders import attack, blue, fate_battle, red, within
from tests.rules.systems.many_hands import test_attacks
from tests.support.battles import act, battle_of, step_of

TROOPS = {"ex2": {"magnitude": 4}, "many-hands": {}, "fate": {"troops": 400, "consequences": 1}}
TO_THE_DEATH = {
    "ex2": {"rout_step": 0, "breaks_after": 0},
    "many-hands": test_attacks.AS_WRITTEN,
    "fate": {"morale_at": 0},
}
FOUR = 4 @ icepool.Die([-1, 0, 1])


def results(system, **scenario):
    units = [{"name": side, "side": side, "at": [x, 5]} | TROOPS[system] for side, x in (("A", 8), ("B", 15))]
    battle = battle_of(*units, system=system, begin=False, **scenario)
    return [play_out(battle, 1, number) for number in range(1, 51)]


def routs(played):
    return sum(any(unit.routed for unit in result.units) for result in played)


def chance(battle, label, do="attack"):
    action = play.read_action(battle.system, {"do": do, "unit": "Red", "target": "Blue"})
    (odds,) = action.forecast(battle).targets
    return next(each.chance for each in odds.chances if each.label == label)


def fails(pool, difficulty):
    return float((pool @ ATTACK_DIE).probability("<", difficulty))


@pytest.mark.parametrize("system", TROOPS)
def test_equal_armies_mostly_end_in_a_rout_and_seldom_draw(system):
    played = results(system)
    assert routs(played) >= 33
    assert sum(result.winner is None for result in played) <= 3
    assert min(sum(result.winner == side for result in played) for side in "AB") >= 15


@pytest.mark.parametrize("system", TROOPS)
def test_the_settings_can_have_them_fight_to_the_death(system):
    assert routs(results(system, settings=TO_THE_DEATH[system])) <= 8


# 2e


@pytest.mark.parametrize(("rolled", "state"), [(3, "fleeing"), (4, "fighting")])
def test_a_second_lost_magnitude_is_a_harder_check_and_failure_is_flight(rolled, state):
    step = step_of(builders.ex2_battle(), "damage", unit="Red", amount=14, rolls=[1, rolled])
    unit = step.battle.unit("Red")
    assert "against difficulty 4" in log_text(step)
    assert (unit.state, unit.magnitude, unit.troops) == (state, 2, 75)


def test_troops_that_are_rallied_back_no_longer_count_as_lost():
    battle = act(builders.ex2_battle(), "rout_check", unit="Red", difficulty=2, rolls=[0])
    assert battle.unit("Red").magnitude_lost == 2
    assert act(battle, "rally", unit="Red", cause="numbers", rolls=[5]).unit("Red").magnitude_lost == 1


def test_the_odds_of_a_2e_rout():
    battle = builders.ex2_battle(None, {"magnitude": 3, "magnitude_lost": 1, "wounds": 6})
    # 6 dice + rating 2 + Magnitude 1 against DV 4; damage 5 + 2 against soak 6, and at least 4 dice
    damage = (6 @ ATTACK_DIE).map(lambda n: max(4, n) if n > 1 else 0) @ DAMAGE_DIE
    first, second = (float(damage.probability(">=", levels)) for levels in (1, 8))
    expected = first * fails(6, 4) + second * (1 - fails(6, 4)) * fails(7, 7)
    assert chance(battle, "routs", "war_attack") == pytest.approx(expected)


# Many Hands


def exchange(ours, theirs, *morale):
    battle = act(test_attacks.attack(test_attacks.war(), 6, ours).battle, "end_turn")
    battle = test_attacks.attack(battle, 6, theirs, unit="Blue", target="Red").battle
    return step_of(battle, "end_turn", rolls=list(morale))


@pytest.mark.parametrize(("damage", "left"), [(3, 6), (5, 4), (35, 4), (36, 0)])
def test_a_fresh_company_gives_ground_at_half_health_unless_it_is_overrun(damage, left):
    assert exchange(damage, 0).battle.unit("Blue").health_left == left


@pytest.mark.parametrize(("ours", "theirs", "winner"), [(15, 14, "A"), (14, 15, "B"), (14, 14, "A")])
def test_the_worse_hit_rolls_first_and_its_flight_spares_the_other_a_roll(ours, theirs, winner):
    step = exchange(ours, theirs, 4)
    assert "Morale: 4 against difficulty 5" in log_text(step)  # 1, and 4 for the 55% that is lost
    assert (dice_rolled(step), step.battle.outcome.winner) == ([("Morale", 6)], winner)


def test_a_company_that_held_rolls_again_at_each_loss():
    battle = exchange(14, 14, 5, 5).battle
    assert "against difficulty 8" in log_text(step_of(battle, "damage", unit="Blue", amount=3))  # 88% lost


def test_the_odds_of_a_company_withdrawing():
    damage = (10 @ ATTACK_DIE).map(lambda n: 33 + n - 4 if n > 4 else 0) @ DAMAGE_DIE
    shaken = float(damage.probability(">=", 5) - damage.probability(">=", 36))
    assert chance(test_attacks.war(), "withdraws") == pytest.approx(shaken * fails(6, 5))


def test_the_computer_wastes_no_attack_on_a_company_that_is_already_giving_ground():
    units = [
        {"name": name, "side": side, "at": [x, 5]}
        for name, side, x in (("Red", "A", 5), ("Wing", "A", 5), ("Blue", "B", 6), ("Green", "B", 4))
    ]
    battle = act(battle_of(*units, system="many-hands", begin=False), "begin", rolls=[5, 4, 1, 0])
    battle = act(test_attacks.attack(battle, 6, 5).battle, "end_turn")
    best = max(battle.system.options(battle, battle.unit("Wing")), key=lambda option: option.score)
    assert best.action.target == "#green"


# Fate

GROUP = {"troops": 100, "consequences": 1}  # 6 stress and a mild consequence, and Will 1


@pytest.mark.parametrize(("harm", "will", "end"), [(3, [], ""), (4, [2], ""), (4, [1], "routed")])
def test_a_group_hurt_to_half_rolls_will_to_stand(harm, will, end):
    battle = attack(fate_battle(red(**GROUP), blue(**GROUP)), harm, 0, *will)
    unit = battle.unit("Blue")
    assert (unit.fate, unit.rolled, battle.system.survivors(unit)) == (end, 0, 100)


def test_a_leader_lends_its_will_and_an_individual_never_rolls():
    group = blue(**GROUP)
    battle = fate_battle(red(), group, within(group, "Captain", "leader", will=4, war=3))
    assert act(battle, "damage", unit="Blue", amount=4, rolls=[-1]).unit("Blue").standing
    assert dice_rolled(step_of(battle, "damage", unit="Red", amount=12)) == []


def test_the_odds_of_a_fate_rout():
    shifts = FOUR - FOUR
    shaken = float(shifts.probability(">=", 4) - shifts.probability(">", 8))
    expected = shaken * float(FOUR.probability("<", 2))
    assert chance(fate_battle(red(**GROUP), blue(**GROUP)), "routs") == pytest.approx(expected)


def test_a_hurt_computer_hero_concedes_once_its_army_is_lost():
    battle = fate_battle(red(stress=1), red("Army", at=[20, 15], notice=0, **GROUP), blue(at=[20, 2]))
    assert play_out(act(battle, "concede", unit="Army"), 1).turns == 1
    assert play_out(battle, 1).turns > 1
