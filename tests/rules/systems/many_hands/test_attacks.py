"""An ordinary Company has 10 dice, Damage 40, PDV 4, Soak 7, Health 9, Morale 6 and Move 3."""

import pytest

from rules.base.errors import Refusal
from rules.systems.many_hands.attacks import Attack
from tests.rules.systems.ex2.builders import dice_rolled, log_text, status
from tests.rules.systems.ex2_common.oracle import assert_odds
from tests.support.battles import act, battle_of, step_of

BOWS = {"squads": [{"count": 20, "members": [{"war": 4, "archery": 2, "range": 60, "count": 5}]}]}
AS_WRITTEN = {"overrun": 0, "morale_step": 0}


def war(red=None, blue=None, **scenario):
    units = {"name": "Red", "side": "A", "at": [5, 5]}, {"name": "Blue", "side": "B", "at": [6, 5]}
    battle = battle_of(units[0] | (red or {}), units[1] | (blue or {}), system="many-hands", begin=False, **scenario)
    return act(battle, "begin", rolls=[5, 1])


def attack(battle, *rolls, unit="Red", target="Blue", **keys):
    return step_of(battle, "attack", unit=unit, target=target, rolls=list(rolls), **keys)


def test_companies_act_in_order_of_a_coordination_roll():
    battle = act(war(), "end_turn")
    assert (war().turn, battle.turn, act(battle, "end_turn").round) == ("#red", "#blue", 2)


def test_an_attack_follows_the_2e_steps():
    assert dice_rolled(attack(war(), 4)) == [("Melee attack", 10)]
    assert dice_rolled(attack(war(), 6))[1] == ("damage to Blue", 40 + 2 - 7)


def test_a_hit_does_at_least_one_die():
    battle = act(war(), "modify", unit="Blue", what="soak", amount=100)
    step = attack(battle, 5)
    assert (dice_rolled(step)[1][1], step.battle.unit("Blue").modifiers) == (1, ())


def test_one_attack_a_long_tick():
    with pytest.raises(Refusal, match="already attacked"):
        attack(attack(war()).battle)


def test_equal_companies_that_give_no_ground_destroy_each_other_because_attacks_land_together():
    battle = act(attack(war(settings=AS_WRITTEN), 6, 14).battle, "end_turn")
    step = attack(battle, 6, 14, unit="Blue", target="Red")
    assert dice_rolled(step)[1][1] == 35
    end = act(step.battle, "end_turn")
    assert ([unit.fate for unit in end.units.values()], end.outcome.winner) == (["destroyed"] * 2, None)


def test_the_health_multiplier_keeps_the_share_that_is_lost():
    battle = act(act(war(), "damage", unit="Blue", amount=3), "settings", values={"health_multiplier": 5})
    blue = status(battle, "Blue")
    assert (blue["health"], blue["health_max"], blue["size"]) == (30, 45, 67)


def test_size_damage_and_footprint_shrink_with_health():
    battle = act(war(None, {"troops": 150}), "damage", unit="Blue", amount=5)
    blue = status(battle, "Blue")
    assert (blue["size"], blue["damage"], len(battle.unit("Blue").squares)) == (97, 60 * 9 // 14, 1)


def test_reserves_step_up_before_damage_falls():
    battle = war(None, {"troops": 370})  # twice the 37 Squads that can fight
    damage = [status(act(battle, "damage", unit="Blue", amount=n, rolls=[1]), "Blue")["damage"] for n in (0, 17, 25)]
    assert damage == [74, 74, 148 * 9 // 34]


def test_without_mounting_losses_morale_is_rolled_once_at_half_health():
    assert dice_rolled(step_of(war(), "damage", unit="Blue", amount=4)) == []
    step = step_of(war(settings=AS_WRITTEN), "damage", unit="Blue", amount=5, rolls=[1])
    assert (dice_rolled(step), step.battle.unit("Blue").state) == ([("Morale", 6)], "fighting")
    assert dice_rolled(step_of(step.battle, "damage", unit="Blue", amount=1)) == []


def test_a_company_that_fails_its_morale_withdraws_by_itself():
    battle = act(war(), "damage", unit="Blue", amount=5, rolls=[0])
    assert battle.outcome.winner == "A"
    for _ in range(7):
        battle = act(battle, "end_turn")
    assert battle.unit("Blue").fate == "fled"


def test_a_company_cannot_outrun_damage_that_is_about_to_land():
    battle = act(attack(war({"at": [22, 5]}, {"at": [23, 5]}), 6, 36).battle, "end_turn")
    assert act(act(battle, "withdraw", unit="Blue"), "end_turn").unit("Blue").fate == "destroyed"


def test_a_diagonal_counts_one_and_a_half_and_companies_may_overlap():
    battle = act(war(None, {"at": [7, 7]}), "move", unit="Red", to=[7, 7])
    assert battle.unit("Red").move_left == 0
    assert "Red strikes Blue" in log_text(attack(battle, 5))


@pytest.mark.parametrize(("x", "successes"), [(8, 7), (9, 6), (11, 6), (12, 5), (14, 5)])
def test_range_is_in_yards_and_costs_successes(x, successes):
    assert f"{successes} against DV 4" in log_text(attack(war(BOWS, {"at": [x, 5]}), 7))


@pytest.mark.parametrize(
    ("red", "x", "ranged", "cause"),
    [
        (BOWS, 15, None, "out of range"),
        (BOWS, 8, False, "not in contact"),
        ({}, 6, True, "no ranged weapons"),
    ],
)
def test_an_attack_that_cannot_be_made_says_why(red, x, ranged, cause):
    with pytest.raises(Refusal, match=cause):
        attack(war(red, {"at": [x, 5]}), ranged=ranged)


def test_cover_counts_against_shots_and_walls_stop_them():
    shooter = BOWS | {"at": [0, 0]}
    assert "against DV 5" in log_text(attack(war(shooter, {"at": [3, 0]}, picture="...T")))
    with pytest.raises(Refusal, match="cannot see"):
        attack(war(shooter, {"at": [3, 0]}, picture=".#.."))


def test_high_ground_counts_against_an_attack_from_below():
    battle = war({"at": [0, 0]}, {"at": [1, 0]}, picture=".1")
    assert "against DV 5" in log_text(attack(battle))
    assert "against DV 4" in log_text(attack(act(battle, "end_turn"), unit="Blue", target="Red"))


def test_the_storyteller_sets_the_penalty_for_tight_packing():
    assert status(war({"spacing": "tight"}, settings={"tight_penalty": 3}), "Red")["defense"] == 1


@pytest.mark.parametrize(("perception", "hidden"), [(2, True), (3, False)])
def test_a_search_pits_perception_against_stealth(perception, hidden):
    battle = act(war(None, {"hidden": True, "at": [12, 5]}), "take_turn", unit="Red")
    battle = act(battle, "search", unit="Red", rolls=[perception, 2])
    assert battle.unit("Blue").hidden == hidden


def test_the_storyteller_can_call_for_any_roll():
    step = step_of(war(), "roll", unit="Blue", trait="loyalty", difficulty=3, rolls=[2])
    assert (dice_rolled(step), step.lines[0].text) == ([("Loyalty", 6)], "Blue fails its Loyalty roll")
    assert act(war(), "morale", unit="Blue", difficulty=3, rolls=[2]).unit("Blue").state == "fleeing"


def test_damage_past_the_largest_pool_is_thrown_in_handfuls():
    mighty = {"squads": [{"bonuses": [{"to": "melee_damage", "amount": 9000}], "count": 2}]}
    step = attack(war(mighty), 5, 60, 40)
    assert [count for _, count in dice_rolled(step)[1:]] == [200, 304 + 1 - 7 - 200]
    assert step.battle.unit("Blue").incoming == 100


def test_odds_agree_with_icepool_and_count_damage_still_to_land():
    assert_odds(Attack(unit="Red", target="Blue").forecast(war()), 10, [(-4, 40 - 7, 1)], left=36, mark=-1)
    battle = attack(war(BOWS, {"at": [10, 5]}, settings=AS_WRITTEN), 9, 2).battle
    assert_odds(Attack(unit="Red", target="Blue").forecast(battle), 8, [(-1 - 4, 26 - 7, 1)], left=7, mark=-1)


def test_a_split_and_a_merge_keep_the_troops_and_the_share_of_health():
    battle = act(war({"troops": 150}, settings={"health_multiplier": 10}), "damage", unit="Red", amount=28)
    split = act(battle, "split", unit="Red", name="Wing")
    halves = [status(split, name) for name in ("Red", "Wing")]
    assert [(each["size"], each["health"], each["health_max"]) for each in halves] == [(60, 56, 70)] * 2
    assert status(act(split, "merge", unit="Wing", target="Red"), "Red") == status(battle, "Red")


def test_editing_the_roster_or_the_wounds_changes_its_size():
    assert act(war(), "edit", unit="Red", values={"squads": [{"count": 30}]}).unit("Red").troops == 150
    assert act(war(), "edit", unit="Red", values={"wounds": 3}).unit("Red").troops == 67
    assert act(war({"troops": 70}), "edit", unit="Red", values={"name": "Few"}).unit("Few").troops == 70


def test_a_destroyed_company_can_be_brought_back_whole():
    battle = act(act(war(), "damage", unit="Blue", amount=9), "settings", values={"morale_at": 40})
    assert battle.unit("Blue").troops == 0
    blue = act(battle, "edit", unit="Blue", values={"state": "fighting"}).unit("Blue")
    assert (blue.troops, blue.health_left, len(blue.squares)) == (100, 9, 1)


def test_an_area_attack_is_its_attack_for_the_long_tick_and_may_surprise_the_hidden():
    blast = {"kind": "box", "points": [[6, 0], [23, 15]]}
    step = step_of(war({"hidden": True}, {"hidden": True}), "area_attack", unit="Red", shape=blast, rolls=[3, 3])
    assert "3 against DV 2" in log_text(step)
    assert (step.battle.unit("Blue").wounds, step.battle.unit("Blue").incoming) == (0, 3)
    with pytest.raises(Refusal, match="already attacked"):
        act(step.battle, "area_attack", unit="Red", shape=blast)
