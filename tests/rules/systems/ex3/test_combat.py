import pytest

from rules import play
from rules.base.errors import Refusal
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
from tests.support.battles import act, battle_of, step_of


def test_join_battle_is_successes_and_three():
    battle = battle_of(one("A", "Red", [1, 1]), one("B", "Blue", [9, 9]), begin=False)
    battle = act(battle, "begin", rolls=[1, 4])
    assert (initiatives(battle), battle.turn) == ((4, 7), "#b")


def test_order_follows_current_initiative_among_those_yet_to_act():
    battle = fight(one("A", "Red", [5, 5]), one("B", "Blue", [6, 5]), one("C", "Blue", [9, 9]))
    battle = act(act(battle, "attack", rolls=[4, 5], **AT_B), "end_turn")
    assert battle.turn == "#c"
    assert act(act(battle, "end_turn"), "end_turn").round == 2


def test_in_a_tie_individuals_go_first_and_then_the_lot_decides():
    assert all(duel({"size": 1}, {"initiative": 10}, seed=seed).turn == "#b" for seed in range(10))
    assert {duel(theirs={"initiative": 10}, seed=seed).turn for seed in range(10)} == {"#a", "#b"}


def test_delaying_costs_two():
    battle = fight(one("A", "Red", [1, 1]), one("B", "Blue", [5, 5]), one("C", "Blue", [9, 9], initiative=2))
    battle = act(battle, "delay", **AT_B)
    assert (battle.turn, battle.unit("A").initiative, act(battle, "end_turn").turn) == ("#b", 18, "#a")


def test_a_withering_hit_moves_initiative():
    step = step_of(duel(), "attack", rolls=[6, 3], **AT_B)
    assert asked(step) == [("withering attack", 7), ("damage to B", 12 + 2 - 8)]
    assert initiatives(step.battle) == (14, 2)


def test_meeting_defense_hits_but_defense_zero_needs_a_success():
    assert initiatives(act(duel(), "attack", rolls=[4, 0], **AT_B)) == (11, 5)
    assert initiatives(act(duel(), "attack", rolls=[3], **AT_B)) == (10, 5)
    assert initiatives(act(duel(theirs={"defense": 0}), "attack", rolls=[0], **AT_B)) == (10, 5)


def test_a_decisive_hit_rolls_initiative_into_health_and_resets():
    step = step_of(duel(), "attack", decisive=True, rolls=[4, 4], **AT_B)
    assert asked(step) == [("decisive attack", 5), ("damage to B", 10)]
    assert (initiatives(step.battle), step.battle.unit("B").wounds) == ((3, 5), 4)


@pytest.mark.parametrize(("before", "after"), [(10, 8), (11, 8), (2, -5)])
def test_a_decisive_miss_costs_initiative_and_crashing_oneself_five_more(before, after):
    battle = duel({"initiative": before}, {"initiative": 1})
    assert act(battle, "attack", decisive=True, rolls=[0], **AT_B).unit("A").initiative == after


def test_hardness_stops_a_decisive_attack_unless_crashed():
    keys = {"decisive": True, "rolls": [9, 4], **AT_B}
    assert act(duel(theirs={"hardness": 10}), "attack", **keys).unit("B").wounds == 0
    assert act(duel(theirs={"hardness": 9}), "attack", **keys).unit("B").wounds == 4
    assert act(duel(theirs={"hardness": 10, "initiative": 0}), "attack", **keys).unit("B").wounds == 4


def crashed():
    return act(act(duel(), "attack", rolls=[4, 5], **AT_B), "end_turn")


def test_crash_gives_a_break_and_forbids_decisive_attacks_and_full_defense():
    assert initiatives(crashed()) == (21, 0)
    refused(crashed(), "Crashed", "attack", unit="B", decisive=True)
    refused(crashed(), "Crashed", "full_defense", unit="B")


def test_crash_ends_after_three_turns_and_gives_no_break_for_two_rounds():
    battle = until(until(crashed(), "B"), "B")
    assert battle.unit("B").initiative == 0
    battle = until(battle, "B")
    assert battle.unit("B").initiative == 3
    battle = until(battle, "A")
    assert act(battle, "attack", rolls=[4, 3], **AT_B).unit("A").initiative == 25
    assert act(until(battle, "A"), "attack", rolls=[4, 3], **AT_B).unit("A").initiative == 30


def test_crashing_whoever_crashed_you_is_a_shift():
    battle = act(crashed(), "edit", unit="A", values={"initiative": 2})
    battle = act(battle, "add", values=one("C", "Red", [7, 5], initiative=1))
    battle = act(battle, "attack", unit="B", target="A", rolls=[4, 2, 4])
    assert (battle.unit("B").initiative, battle.turn) == (2 + 1 + 5 + 4, "#b")
    refused(battle, "only the foe", "attack", unit="B", target="C")
    assert act(battle, "attack", unit="B", target="A", decisive=True, rolls=[9, 2]).unit("A").wounds == 2


def test_a_clash_has_no_defense_and_spends_both_turns():
    battle = act(duel(theirs={"defense": 20, "initiative": 9}), "clash", rolls=[3, 2, 1], **AT_B)
    assert initiatives(battle) == (10 + 4 + 1, 9 - 4)
    assert status(battle, "B")["defense"] == 20 - 2  # and no onslaught
    assert status(battle, "A")["defense"] == 4
    assert act(battle, "end_turn").round == 2
    assert act(duel(), "clash", decisive=True, rolls=[3, 2, 1], **AT_B).unit("B").wounds == 2


def test_onslaught_lasts_until_the_defenders_turn():
    battle = act(duel(), "attack", rolls=[0], **AT_B)
    assert (status(battle, "B")["defense"], status(until(battle, "B"), "B")["defense"]) == (3, 4)


@pytest.mark.parametrize(("wounds", "penalty"), [(0, 0), (1, 0), (2, 1), (3, 1), (4, 2), (5, 2), (6, 4)])
def test_wounds_lower_pools_and_defense_but_not_damage(wounds, penalty):
    numbers = status(duel({"wounds": wounds}), "A")
    assert (numbers["attack"], numbers["defense"], numbers["damage"]) == (7 - penalty, 4 - penalty, 12)


@pytest.mark.parametrize("weight", ["light", "medium", "heavy"])
@pytest.mark.parametrize("artifact", [False, True])
@pytest.mark.parametrize(
    ("kind", "accuracy"),
    [("archery", [-2, 4, 2, 0, -2]), ("thrown", [4, 3, 2, -1, -3]), ("siege", [-5, -3, 4, 2, 0])],
)
def test_ranged_accuracy_comes_from_range_and_not_weight(kind, accuracy, artifact, weight):
    weapon = {"attacks": [{"kind": kind, "range": "extreme", "weight": weight, "artifact": artifact}]}
    battles = [duel(weapon, {"size": 1}, apart=apart) for apart in (1, 3, 5, 7, 9)]
    assert [dice(battle) - 5 - artifact for battle in battles] == accuracy
    assert {dice(battle, decisive=True) for battle in battles} == {5}


def test_a_given_pool_is_that_of_short_range():
    battle = duel({"attacks": [BOW | {"pool": 13}]}, apart=3)
    assert (dice(battle), dice(battle, decisive=True)) == (13, 9)


def test_a_siege_weapon_loses_four_dice_against_an_individual():
    assert dice(duel({"attacks": [{"kind": "siege"}]}, apart=5)) == 5 + 4 - 4


def test_a_weapon_has_a_range_and_needs_sight():
    refused(duel(apart=2), "reaches only close", "attack", **AT_B)
    refused(duel({"attacks": [BOW]}, apart=8), "reaches only long", "attack", **AT_B)
    picture = "\n".join(["......#......"] * 9)
    refused(duel({"attacks": [BOW]}, apart=2, picture=picture), "cannot see", "attack", **AT_B)


def test_medium_range_needs_one_aim_and_a_second_adds_three():
    battle = duel({"attacks": [BOW]}, apart=5)
    refused(battle, "aiming first", "attack", **AT_B)
    battle = until(act(battle, "aim", **AT_B), "A")
    assert asked(step_of(battle, "attack", **AT_B))[0][1] == 7
    assert dice(until(act(battle, "aim", **AT_B), "A")) == 10
    refused(until(battle, "A"), "aiming first", "attack", **AT_B)


def test_aim_adds_three_up_close_and_rules_out_moving():
    battle = duel({"attacks": [BOW]}, apart=3)
    refused(act(battle, "move", unit="A", to=[5, 6]), "has moved", "aim", **AT_B)
    battle = act(battle, "aim", **AT_B)
    refused(battle, "aiming", "move", unit="A", to=[5, 6])
    battle = until(battle, "A")
    assert (dice(battle), dice(act(battle, "move", unit="A", to=[5, 6]))) == (12, 9)


@pytest.mark.parametrize(("ground", "bonus"), [(".", 0), ("T", 1), (";", 1), ("_", 2), ("|", 2)])
def test_cover_counts_only_against_ranged_attacks(ground, bonus):
    picture = "\n".join(["." * 7 + ground + "." * 4] * 9)
    battle = duel({"attacks": [SPEAR, BOW]}, apart=2, picture=picture)
    assert (defense_met(battle), defense_met(act(battle, "place", unit="A", to=[6, 5]))) == (4 + bonus, 4)
    assert initiatives(act(battle, "attack", rolls=[3 + bonus], **AT_B)) == (10, 5)


def test_full_defense_surprise_and_ambush():
    battle = act(act(duel(), "take_turn", unit="B"), "full_defense", unit="B")
    assert (defense_met(battle), battle.unit("B").initiative) == (6, 4)
    assert (defense_met(battle, unexpected="surprise"), defense_met(battle, unexpected="ambush")) == (4, 0)


def test_an_attack_from_hiding_is_a_surprise_or_in_round_one_an_ambush_on_the_slower():
    hiding = {"hidden": True}
    assert defense_met(duel(hiding)) == 0
    assert defense_met(duel(hiding, {"initiative": 10})) == 2
    assert defense_met(until(duel(hiding), "A")) == 2
    assert defense_met(duel(hiding), unexpected="expected") == 4
    battle = act(duel(hiding), "attack", rolls=[1, 2], **AT_B)
    assert (initiatives(battle), defense_met(battle)) == ((13, 3), 4 - 1)


def guarded(**attacker):
    guard, ward = one("Guard", "Blue", [7, 5], defense=3), one("B", "Blue", [6, 5], defense=2)
    battle = fight(guard, one("A", "Red", [5, 5], **attacker), ward)
    return act(act(battle, "defend_other", unit="Guard", target="B"), "end_turn")


@pytest.mark.parametrize(
    ("successes", "choices", "damage", "onslaught"),
    [
        (2, [], [], [1, 0]),
        (4, [], [("damage to Guard", 12 + 1 - 8)], [1, 0]),
        (4, ["B"], [], [1, 1]),
        (6, [], [("damage to B", 12 + (6 - 3 - 2) - 8)], [1, 1]),
        (6, ["Guard"], [("damage to Guard", 12 + 3 - 8)], [1, 0]),
    ],
)
def test_an_attack_on_a_ward_must_first_beat_its_guardian(successes, choices, damage, onslaught):
    step = step_of(guarded(), "attack", rolls=[successes, 1], choices=choices, **AT_B)
    assert asked(step)[1:] == damage
    assert [step.battle.unit(name).onslaught for name in ("Guard", "B")] == onslaught


def test_a_guardian_must_stay_in_contact_and_stops_a_grapple_too():
    parted = act(guarded(), "place", unit="Guard", to=[9, 5])
    assert asked(step_of(parted, "attack", rolls=[2, 1], **AT_B))[1] == ("damage to B", 4)
    assert [act(guarded(), "grapple", rolls=[n, 2, 3, 0], **AT_B).unit("B").held_by for n in (4, 5)] == [
        "",
        "#a",
    ]


def test_a_sweep_strikes_a_guardian_once():
    battle = act(guarded(size=1), "place", unit="Guard", to=[6, 6])
    step = step_of(battle, "attack", unit="A", rolls=[6, 1, 1])
    assert asked(step)[1:] == [("damage to Guard", 13 + 3 - 8), ("damage to B", 13 + 1 - 8)]
    assert step.battle.unit("Guard").onslaught == 1


@pytest.mark.parametrize("attack", ["attack", "grapple", "clash"])
def test_full_defense_is_never_flurried_with_an_attack(attack):
    battle = act(duel(), "flurry", unit="A")
    refused(act(battle, "full_defense", unit="A"), "never flurried", attack, **AT_B)
    refused(act(battle, attack, rolls=[0, 0], **AT_B), "never flurried", "full_defense", unit="A")
    refused(act(battle, attack, rolls=[0, 0], **AT_B), "only one can be an attack", "grapple", **AT_B)
    assert act(act(battle, "full_defense", unit="A"), "rush", rolls=[1, 0], **AT_B).unit("A").rushing


@pytest.mark.parametrize(
    ("do", "keys", "cost"),
    [
        ("attack", {"target": "B", "decisive": True, "rolls": [0]}, 2),
        ("grapple", {"target": "B", "rolls": [4, 0]}, 3),
        ("move", {"to": [3, 5], "rolls": [0, 1]}, 2),
        ("delay", {}, 2),
    ],
)
def test_crashing_oneself_is_a_break_for_the_foe(do, keys, cost):
    far = one("C", "Blue", [15, 5], initiative=1)
    battle = fight(one("A", "Red", [5, 5], initiative=2), far, one("B", "Blue", [6, 5], initiative=1))
    battle = act(battle, do, unit="A", **keys)
    assert (*initiatives(battle), battle.unit("C").initiative) == (2 - cost - 5, 1 + 5, 1)


def test_a_group_gains_no_break_when_its_foe_crashes_itself():
    battle = duel({"initiative": 2}, {"initiative": 1, "size": 2})
    assert initiatives(act(battle, "attack", decisive=True, rolls=[0], **AT_B)) == (-5, 1)


def test_withdrawing_is_the_turns_only_movement():
    battle = duel({"initiative": 20}, apart=8)
    refused(act(battle, "move", unit="A", to=[4, 5]), "only movement", "withdraw", unit="A")
    cornered = act(act(battle, "place", unit="A", to=[0, 0]), "withdraw", unit="A", rolls=[1])
    refused(cornered, "only movement", "move", unit="A", to=[1, 1])


def test_one_action_a_turn_or_two_different_ones_in_a_flurry():
    refused(act(duel(), "attack", rolls=[0], **AT_B), "taken its action", "rush", **AT_B)
    battle = act(duel(), "flurry", unit="A")
    assert (dice(battle), status(battle, "A")["defense"]) == (4, 3)
    battle = act(battle, "attack", rolls=[0], **AT_B)
    refused(battle, "different", "attack", **AT_B)
    assert asked(step_of(battle, "rush", **AT_B))[0] == ("rush", 1)


def test_acting_out_of_turn_takes_the_storytellers_word():
    refused(duel(), "not B's turn", "attack", unit="B")
    battle = act(act(duel(), "take_turn", unit="B"), "attack", unit="B", rolls=[0])
    assert act(battle, "end_turn").turn == "#a"


def test_riders():
    rider, reaching = {"mounted": True}, {"attacks": [SPEAR | {"reaching": True}]}
    assert [dice(duel(rider, foe)) for foe in ({}, {"size": 1}, {"size": 1} | reaching, rider)] == [
        8,
        9,
        7,
        7,
    ]
    assert [defense_met(duel(foe, rider)) for foe in ({}, reaching, rider)] == [5, 4, 4]


@pytest.mark.parametrize(
    ("weight", "artifact", "numbers"),
    [
        ("light", False, (4, 7, 0, 1)),
        ("medium", False, (2, 9, 1, 1)),
        ("heavy", False, (0, 11, -1, 1)),
        ("light", True, (5, 10, 0, 3)),
        ("medium", True, (3, 12, 1, 4)),
        ("heavy", True, (1, 14, 0, 5)),
    ],
)
def test_weapons_give_what_is_left_out(weight, artifact, numbers):
    battle = duel({"attacks": [{"weight": weight, "artifact": artifact}], "defense": None}, {"soak": 50})
    ours, least = status(battle, "A"), asked(step_of(battle, "attack", rolls=[4], **AT_B))[1][1]
    assert (ours["attack"] - 5, ours["damage"] - 3, ours["defense"] - 3, least) == numbers


def test_armour_gives_what_is_left_out_and_follows_an_edit():
    battle = duel({"soak": None, "armour": "heavy artifact"})
    assert (battle.unit("A").soak, battle.unit("A").hardness, battle.unit("A").movement) == (14, 10, 3)
    unit = act(battle, "edit", unit="A", values={"armour": "light"}).unit("A")
    assert (unit.soak, unit.hardness, unit.movement) == (6, 0, 5)


@pytest.mark.parametrize("kind", ["trivial", "noncombatant"])
def test_the_slight_take_withering_damage_to_health_and_yield_nothing(kind):
    battle = act(duel(theirs={kind: True}), "attack", rolls=[4, 3], **AT_B)
    assert (initiatives(battle), battle.unit("B").wounds) == ((10, 0), 3)
    assert act(battle, "end_turn").turn == ("#b" if kind == "trivial" else "#a")


def test_stunts_count_once_and_charms_may_last():
    battle = act(duel(), "modify", unit="A", what="dice", amount=2)
    battle = act(battle, "modify", unit="A", what="successes", amount=1)
    battle = act(battle, "modify", unit="A", what="damage", amount=3, lasting=True)
    battle = act(battle, "modify", unit="B", what="soak", amount=1)
    step = step_of(battle, "attack", rolls=[3], **AT_B)
    assert asked(step) == [("withering attack", 9), ("damage to B", 12 + 3 - 9)]
    assert [each.what for unit in step.battle.units.values() for each in unit.modifiers] == ["damage"]


def test_a_pool_past_the_limit_is_refused():
    battle = act(duel({"attacks": [{"pool": 200}]}), "modify", unit="A", what="dice", amount=1)
    refused(battle, "limit is 200", "attack", **AT_B)
    with pytest.raises(Refusal, match="limit is 200"):
        odds_of(battle)


def test_a_shot_needs_sight_even_in_contact():
    battle = fight(one("A", "Red", [0, 0], attacks=[BOW]), one("B", "Blue", [1, 1]), picture=".#\n#.")
    refused(battle, "cannot see", "attack", unit="A", target="B")


def test_a_clash_is_the_targets_turn_so_its_old_onslaught_ends():
    battle = act(duel(theirs={"onslaught": 3}), "clash", unit="A", target="B", rolls=[2, 2])
    assert status(battle, "B")["defense"] == 4


def test_each_of_two_unnamed_attacks_has_a_button_that_uses_it():
    battle = duel({"attacks": [{"pool": 8}, {"range": "long", "pool": 9}]}, apart=3)
    offers = {offer.label: offer for offer in play.offers(battle, battle.unit("A"))}
    assert "reaches only close range" in offers["Withering: Weapon"].refusal
    shot = play.with_target(offers["Withering: Weapon 2"], "B")
    assert asked(play.resolve(battle, shot))[0] == ("withering attack", 9)
