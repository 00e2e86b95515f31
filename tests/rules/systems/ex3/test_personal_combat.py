"""Weapon tags, mounts, Legendary Size, cover, hiding, hazards, poison and anything else."""

import icepool
import msgspec
import pytest

from rules import play
from rules.opponent.turn import play_turn
from rules.views.public_log import public_lines
from rules.views.view import view_of
from tests.rules.systems.ex3.fighters import (
    AT_B,
    BOW,
    SPEAR,
    asked,
    defense_met,
    dice,
    duel,
    fight,
    initiatives,
    odds_of,
    one,
    refused,
    status,
    until,
)
from tests.support.battles import act, step_of

D10 = icepool.Die([0] * 6 + [1] * 3 + [2])
SINGLE = icepool.Die([0] * 6 + [1] * 4)


def tagged(*tags, **theirs):
    return duel({"attacks": [SPEAR | {"tags": list(tags)}]}, theirs)


def forecast(battle, do, **keys):
    return play.read_action(battle.system, {"do": do, **keys}).forecast(battle)


def computer_does(battle):
    return [step.action for step in play_turn(battle)]


def tags_of(actions):
    return [action.__struct_config__.tag for action in actions]


def test_chopping_adds_raw_damage_for_initiative_and_defense():
    step = step_of(tagged("chopping"), "attack", technique="chop", rolls=[4, 2], **AT_B)
    assert asked(step)[1] == ("damage to B", 12 + 3 - 8)
    assert (initiatives(step.battle), status(step.battle, "A")["defense"]) == ((10 - 1 + 3, 3), 3)
    assert status(until(step.battle, "A"), "A")["defense"] == 4


def test_chopping_lowers_hardness_against_the_initiative_that_is_left():
    keys = {"technique": "chop", "decisive": True, "rolls": [4, 0], **AT_B}
    assert asked(step_of(tagged("chopping", hardness=10), "attack", **keys))[1:] == [("damage to B", 9)]
    assert asked(step_of(tagged("chopping", hardness=11), "attack", **keys))[1:] == []


@pytest.mark.parametrize(("armour", "ignored"), [("heavy", 4), ("light", 3), ("none", 0)])
def test_piercing_ignores_only_armour(armour, ignored):
    step = step_of(tagged("piercing", armour=armour, soak=10), "attack", technique="pierce", rolls=[4, 0], **AT_B)
    assert asked(step)[1] == ("damage to B", 12 - 10 + ignored)


def test_the_odds_of_a_technique_are_exact():
    damage = (7 @ D10).map(lambda rolled: (15 + rolled - 4 - 8) @ D10 if rolled >= 4 else 0)
    assert odds_of(tagged("chopping"), technique="chop").targets[0].mean == pytest.approx(float(damage.mean()))


def test_smashing_knocks_down_or_back():
    down = act(tagged("smashing"), "attack", technique="knock down", rolls=[4, 0], **AT_B)
    assert (down.unit("B").prone, down.unit("A").initiative) == (True, 10 - 2 + 1)
    assert act(tagged("smashing"), "attack", technique="knock back", rolls=[4, 0], **AT_B).unit("B").at == (8, 5)
    assert not act(tagged("smashing"), "attack", technique="knock down", rolls=[3], **AT_B).unit("B").prone


def test_a_technique_needs_its_tag_and_its_initiative():
    refused(tagged("piercing"), "chopping", "attack", technique="chop", **AT_B)
    refused(tagged("piercing"), "withering", "attack", technique="pierce", decisive=True, **AT_B)
    poor = duel({"attacks": [SPEAR | {"tags": ["smashing"]}], "initiative": 2}, {"initiative": 1})
    refused(poor, "Initiative", "attack", technique="knock down", **AT_B)


def test_crossbows_and_flame_weapons():
    crossbow, flame = ({"attacks": [{"tags": [tag], "weight": "light"}]} for tag in ("crossbow", "flame"))
    assert status(duel(crossbow), "A")["damage"] == 4 + 7
    assert (dice(duel(crossbow)), dice(duel(flame)), dice(duel(flame, apart=3))) == (3, 5, 9)


@pytest.mark.parametrize(("mount", "speed"), [("horse", 4), ("camel", 3), ("mammoth", 1)])
def test_a_mount_adds_its_speed_on_both_sides_of_a_rush(mount, speed):
    rider = {"mount": mount, "movement": 5}
    assert [n for _, n in asked(step_of(duel(rider, rider, apart=3), "rush", **AT_B))] == [5 + speed] * 2
    assert duel(rider).unit("A").mounted


GIANT = {"legendary_size": True, "health": 30}


def test_legendary_size_ignores_onslaught_and_grapples_from_smaller_foes():
    assert act(duel(theirs=GIANT), "attack", rolls=[0], **AT_B).unit("B").onslaught == 0
    assert act(duel(GIANT, GIANT), "attack", rolls=[0], **AT_B).unit("B").onslaught == 1
    refused(duel(theirs=GIANT), "Legendary Size", "grapple", **AT_B)


def test_legendary_size_crashes_only_to_ten_damage_dice():
    assert act(duel(theirs=GIANT), "attack", rolls=[9, 8], **AT_B).unit("B").initiative == 1  # 9 dice
    assert act(duel(theirs=GIANT), "attack", rolls=[10, 8], **AT_B).unit("B").initiative == -3
    damage = (7 @ D10).map(lambda n: 0 if n < 4 else (n @ D10).clip(max_outcome=4 if n < 10 else 99))
    odds = odds_of(duel(theirs=GIANT)).targets[0]
    assert odds.mean == pytest.approx(float(damage.mean()))
    assert odds.chances[0].chance == pytest.approx(float(damage.probability(">=", 5)))


def test_legendary_size_limits_decisive_damage():
    battle = duel({"initiative": 20, "strength": 4}, GIANT)
    assert act(battle, "attack", decisive=True, rolls=[9, 12], **AT_B).unit("B").wounds == 7
    mean = (5 @ D10).probability(">=", 4) * (20 @ SINGLE).clip(max_outcome=7).mean()
    assert odds_of(battle, decisive=True).targets[0].mean == pytest.approx(float(mean))


def test_cover_that_is_taken_lasts_until_it_moves():
    battle = until(duel({"attacks": [BOW]}, apart=3), "B")
    assert defense_met(act(battle, "take_cover", unit="B", cover="heavy", difficulty=3, rolls=[2])) == 4
    battle = act(battle, "take_cover", unit="B", cover="heavy", difficulty=3, rolls=[3])
    assert defense_met(battle) == 6
    assert defense_met(act(act(battle, "move", unit="B", to=[8, 6]), "move", unit="B", to=[8, 5])) == 4


def test_anything_else_is_a_pool_against_a_difficulty_and_may_be_flurried():
    keys = {"unit": "A", "what": "Cut the rope", "pool": 8, "difficulty": 3}
    chance = forecast(duel(), "anything_else", **keys).chances[0].chance
    assert chance == pytest.approx(float((8 @ D10).probability(">=", 3)))
    step = step_of(act(duel(), "flurry", unit="A"), "anything_else", rolls=[3], **keys)
    assert (step.lines[-1].text, asked(step)) == ("A succeeds: Cut the rope", [("anything else", 5)])
    assert status(act(step.battle, "attack", rolls=[0], **AT_B), "A")["defense"] == 2


WALLED = "\n".join(["........#..............."] * 16)


def behind_a_wall(**keys):
    return fight(
        one("A", "Red", [5, 5], stealth=9, **keys),
        one("B", "Blue", [12, 5], awareness=6),
        one("C", "Blue", [12, 9], awareness=2),
        picture=WALLED,
        players=["Blue"],
    )


def test_hiding_is_stealth_less_three_against_the_best_awareness():
    refused(duel(apart=5), "plain sight", "hide", unit="A")
    step = step_of(behind_a_wall(), "hide", unit="A", rolls=[3, 2])
    assert asked(step) == [("Stealth", 6), ("Awareness", 6)]
    assert "#a" not in view_of(step.battle, players=True).pieces
    assert not act(behind_a_wall(), "hide", unit="A", rolls=[2, 2]).unit("A").hidden
    chance = forecast(behind_a_wall(), "hide", unit="A").chances[0].chance
    assert chance == pytest.approx(float((6 @ D10 - 6 @ D10).probability(">", 0)))


def test_anima_hinders_hiding():
    assert asked(step_of(behind_a_wall(anima=1), "hide", unit="A"))[0] == ("Stealth", 3)
    refused(behind_a_wall(anima=2), "anima", "hide", unit="A")


def test_only_one_who_hid_by_rolling_rolls_again_on_moving():
    battle = act(behind_a_wall(), "hide", unit="A", rolls=[3, 2])
    step = step_of(battle, "move", unit="A", to=[4, 5], rolls=[3, 2])
    assert step.battle.unit("A").hidden and not list(public_lines(step.battle, step.lines))
    assert not act(battle, "move", unit="A", to=[4, 5], rolls=[1, 2]).unit("A").hidden
    assert asked(step_of(behind_a_wall(hidden=True), "move", unit="A", to=[4, 5])) == []


def test_going_to_ground_takes_three_turns_running():
    battle, pools = behind_a_wall(), []
    for turn in range(3):
        step = step_of(until(battle, "A") if turn else battle, "hide", unit="A", rolls=[3, 2])
        battle = step.battle
        pools.append(asked(step)[0][1])
    assert (pools, battle.unit("A").fate) == ([6, 5, 4], "went to ground")
    rested = until(until(act(behind_a_wall(), "hide", unit="A", rolls=[3, 2]), "A"), "A")
    assert asked(step_of(rested, "hide", unit="A"))[0] == ("Stealth", 6)


FIRE = {"shape": {"kind": "circle", "points": [[5.5, 5.5], [6.5, 5.5]]}}


def round_end(battle, rolls=()):
    return step_of(until(battle, "B"), "end_turn", rolls=list(rolls))


def test_a_bonfire_is_four_dice_past_soak_unless_a_roll_meets_difficulty_five():
    battle = act(duel({"resistance": 7}, apart=9), "hazard", **FIRE)
    assert round_end(battle, [5]).battle.unit("A").wounds == 0
    step = round_end(battle, [4, 3])
    assert (step.battle.unit("A").wounds, [n for _, n in asked(step)]) == (3, [7, 4])
    odds = forecast(battle, "hazard", **FIRE).targets[0]
    assert odds.mean == pytest.approx(float((7 @ D10).probability("<", 5)) * 1.6)


@pytest.mark.parametrize(("rule", "wounds"), [("automatic", 3), ("off", 0)])
def test_hazards_are_a_table_setting(rule, wounds):
    battle = act(act(duel(apart=9), "settings", values={"hazards": rule}), "hazard", **FIRE)
    assert round_end(battle, [3]).battle.unit("A").wounds == wounds


def test_the_players_see_a_hazard_until_it_ends_or_is_removed():
    battle = act(duel(apart=9), "hazard", rounds=2, **FIRE)
    assert b"Bonfire" in msgspec.json.encode(view_of(battle := round_end(battle, [5]).battle, players=True))
    assert not view_of(act(battle, "remove_hazards", **FIRE)).drawings
    assert not view_of(round_end(battle, [5]).battle).drawings


def test_poison_takes_initiative_and_then_health_in_crash():
    fang = {"attacks": [SPEAR | {"poison": 3, "poison_rounds": 3}]}
    assert not act(duel(fang), "attack", rolls=[4, 2], **AT_B).unit("B").poison_rounds
    battle, seen = act(duel(fang), "attack", decisive=True, rolls=[4, 1], **AT_B), []
    for _ in range(4):
        round_ = battle.round
        while battle.round == round_:
            battle = act(battle, "end_turn")
        seen.append((battle.unit("B").initiative, battle.unit("B").wounds))
    assert seen == [(2, 1), (-1, 1), (-1, 4), (-1, 4)]


def test_poison_is_a_table_setting():
    battle = act(duel({"poison": 2, "poison_rounds": 1}), "settings", values={"poison": "health"})
    after = round_end(battle).battle.unit("A")
    assert (after.initiative, after.wounds) == (10, 2)


def test_the_computer_steps_out_of_a_hazard():
    battle = act(duel({"stance": "hold"}, apart=15), "hazard", **FIRE)
    *_, last = play_turn(battle)
    assert last.battle.unit("A").at not in battle.system.dangerous_squares(battle)


def test_the_computer_rises_and_fetches_its_weapon():
    assert tags_of(computer_does(duel({"prone": True}, apart=5)))[0] == "rise"
    battle = until(act(duel(theirs={"movement": 30}), "gambit", kind="disarm", rolls=[8, 3], **AT_B), "B")
    for _ in range(2):
        *_, last = play_turn(battle)
        battle = until(last.battle, "B")
    assert not battle.unit("B").dropped


def test_the_computer_pierces_armour_that_it_could_hardly_dent():
    assert computer_does(tagged("piercing", armour="heavy", soak=12, defense=1))[0].technique == "pierce"


def test_the_computer_throws_as_its_hold_runs_out():
    battle = act(duel({"initiative": 9}), "grapple", rolls=[8, 2, 2, 0], **AT_B)
    assert "throw" in tags_of(computer_does(until(battle, "A")))


def test_the_computer_disarms_a_foe_whose_hardness_it_cannot_pass():
    foe = {"hardness": 15, "soak": 25, "defense": 1, "attacks": [{"artifact": True, "weight": "heavy", "pool": 12}]}
    assert computer_does(duel({"initiative": 13, "attacks": [SPEAR | {"pool": 12}]}, foe))[0].kind == "disarm"


def test_the_computer_hides_a_sneak_who_has_nobody_to_strike():
    assert "hide" in tags_of(computer_does(behind_a_wall(stance="hold")))
