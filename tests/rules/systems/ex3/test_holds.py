"""An individual's grapple, and a group's Engage."""

import pytest

from rules import play
from tests.rules.systems.ex3.fighters import AT_B, SPEAR, asked, duel, initiatives, one, refused, status, until
from tests.support.battles import act, step_of


def holding(margin=3, **holder):
    rolls = [9, 4 + margin, 4] if holder.get("size") else [9, 2, 4 + margin, 4]
    battle = act(duel(holder), "add", values=one("C", "Blue", [5, 6], initiative=1))
    return act(battle, "engage" if holder.get("size") else "grapple", rolls=rolls, **AT_B)


def test_a_grapple_holds_for_its_margin():
    step = step_of(duel(), "grapple", rolls=[4, 2, 3, 2], **AT_B)
    assert [count for _, count in asked(step)] == [5, 10, 5, 5]
    assert initiatives(step.battle) == (7, 5)
    battle = until(step.battle, "B")
    holder, victim = status(battle, "A"), status(battle, "B")
    assert (holder["defense"], victim["defense"], victim["attack"]) == (2, 2, 6)
    refused(battle, "held by A", "move", unit="B", to=[7, 5])
    assert not act(battle, "attack", unit="B", rolls=[0]).unit("B").held_by
    battle = act(until(battle, "A"), "attack", rolls=[0, 1], **AT_B)  # savaging cannot miss
    assert battle.unit("B").initiative == 4
    assert not act(battle, "end_turn").unit("B").held_by


def test_a_hit_that_hurts_the_holder_costs_it_two_rounds():
    battle = until(holding(5), "B")
    left = [act(battle, "attack", unit="B", target="A", rolls=[9, n]).unit("A").hold_rounds for n in (0, 1)]
    assert left == [4, 3]


def test_a_grapple_can_fail_its_initiative_roll():
    battle = act(duel(), "grapple", rolls=[4, 1], **AT_B)
    assert (battle.unit("B").held_by, battle.unit("A").initiative) == ("", 7)


def test_engage_needs_no_initiative_roll_and_never_crashes_a_group():
    battle = duel({"size": 2, "initiative": 3}, {"initiative": 1})
    refused(battle, "can Engage", "grapple", **AT_B)
    step = step_of(battle, "engage", rolls=[4, 5, 1], **AT_B)
    assert [label for label, _ in asked(step)][1:] == ["control", "control"]
    assert (step.battle.unit("A").initiative, step.battle.unit("A").hold_rounds) == (1, 4)


@pytest.mark.parametrize("margin", [0, -2])
def test_a_victim_that_wins_or_ties_is_held_until_its_own_next_turn(margin):
    battle = holding(margin)
    refused(battle, "lost the control roll", "attack", **AT_B)
    battle = act(act(battle, "edit", unit="C", values={"initiative": 6}), "end_turn")
    battle = act(battle, "attack", unit="C", target="A", rolls=[0])
    assert (battle.unit("B").held_by, status(battle, "B")["defense"]) == ("#a", 4 - 1 - 2)
    battle = act(battle, "end_turn")
    assert (battle.turn, battle.unit("B").held_by, battle.unit("A").holding) == ("#b", "", "")


def test_the_holders_crash_ends_the_hold():
    battle = until(holding(9), "B")
    assert not act(battle, "attack", unit="B", target="A", rolls=[9, 7]).unit("B").held_by
    assert status(act(battle, "edit", unit="A", values={"initiative": 0}), "B")["defense"] == 4
    by_its_cost = act(duel({"initiative": 3}, {"initiative": 1}), "grapple", rolls=[4, 2, 5, 0], **AT_B)
    assert (by_its_cost.unit("B").held_by, initiatives(by_its_cost)) == ("", (-5, 6))


@pytest.mark.parametrize("size", [0, 1])
def test_holding_is_the_holders_action_until_it_lets_go(size):
    battle = until(holding(size=size), "A")
    legal = {offer.label for offer in play.offers(battle, battle.unit("A")) if not offer.refusal}
    assert legal - {"Savage decisively", "Throw", "Throw decisively", "Restrain", "Drag"} == {
        "Savage",
        "Release",
        "Delay",
        "Go to ground",
        "Surrender",
    }
    refused(battle, "must release", "attack", unit="A", target="C")
    assert act(battle, "attack", unit="A", rolls=[0, 1]).unit("C").onslaught == 0
    assert act(act(battle, "release", unit="A"), "attack", unit="A", target="C", rolls=[0]).unit("C").onslaught
    assert not act(battle, "move", unit="A", to=[3, 5], rolls=[5, 0, 0]).unit("B").held_by


def test_neither_can_flurry_and_a_grapple_cuts_a_flurry_short():
    refused(until(holding(), "B"), "cannot flurry", "flurry", unit="B")
    battle = act(act(duel(), "flurry", unit="A"), "grapple", rolls=[4, 2, 3, 0], **AT_B)
    refused(battle, "must release", "rush", **AT_B)


@pytest.mark.parametrize(
    ("holder", "pool", "raw"),
    [
        ({}, 5 + 4, 3 + 7),
        ({"attacks": [{"weight": "heavy", "artifact": True, "pool": 11, "damage": 19}]}, 10 + 4, 5 + 7),
        ({"attacks": [SPEAR, {"name": "Claws", "kind": "brawl", "pool": 6, "damage": 15}]}, 6, 15),
        ({"size": 1}, 7 + 1, 12 + 1),
    ],
)
def test_savaging_is_unarmed_save_for_a_groups(holder, pool, raw):
    step = step_of(holding(**holder), "attack", rolls=[2, 1], **AT_B)
    assert asked(step) == [("withering attack", pool), ("damage to B", raw + 2 - 8)]
    refused(step.battle, "taken its action", "attack", **AT_B)


def test_a_weapon_cannot_be_named_for_savaging():
    refused(holding(), "unarmed", "attack", weapon="Spear", **AT_B)
