"""Gambits, what can be done in a hold, and being prone."""

import icepool
import pytest

from rules import play
from rules.field.squares import between
from rules.views.view import view_of
from tests.rules.systems.ex3.fighters import (
    AT_B,
    SPEAR,
    asked,
    defense_met,
    dice,
    duel,
    fight,
    odds_of,
    one,
    refused,
    until,
)
from tests.support.battles import act, step_of

D10 = icepool.Die([0] * 6 + [1] * 3 + [2])


def offered(battle, name):
    return {offer.label: offer for offer in play.offers(battle, battle.unit(name))}


@pytest.mark.parametrize(("rolls", "initiative", "dropped"), [([8, 3], 5, "Spear"), ([8, 2], 5, ""), ([3], 7, "")])
def test_the_worked_case_of_a_disarm(rolls, initiative, dropped):
    battle = act(duel({"initiative": 9}), "gambit", kind="disarm", rolls=rolls, **AT_B)
    assert (battle.unit("A").initiative, battle.unit("B").dropped) == (initiative, dropped)


@pytest.mark.parametrize(("tags", "difficulty"), [([], 3), (["disarming"], 2)])
def test_the_odds_and_cost_of_a_disarm(tags, difficulty):
    battle = duel({"initiative": 9, "attacks": [SPEAR | {"tags": tags}]})
    hit, works = (each.chance for each in odds_of(battle, "gambit", kind="disarm").chances)
    assert hit == pytest.approx(float((5 @ D10).probability(">=", 4)))  # 7 dice, less accuracy 2
    assert works == pytest.approx(hit * float((9 @ D10).probability(">=", difficulty)))
    assert act(battle, "gambit", kind="disarm", rolls=[8, 0], **AT_B).unit("A").initiative == 9 - difficulty - 1


def test_a_lost_weapon_lies_at_short_range_until_it_is_readied():
    battle = until(act(duel(), "gambit", kind="disarm", rolls=[8, 3], **AT_B), "B")
    lies = battle.unit("B").dropped_at
    assert 1.5 < between(lies, battle.unit("B").at) <= 3.5
    assert [each.text for each in view_of(battle, players=True).drawings] == ["Dropped weapon"]
    refused(battle, "dropped", "attack", unit="B", target="A", weapon="Spear")
    refused(battle, "next to its weapon", "ready", unit="B")
    punch = step_of(battle, "attack", unit="B", target="A", rolls=[4, None])
    assert asked(punch) == [("withering attack", 9), ("damage to A", 2)]  # skill 5 + 4; Strength 3 + 7 - soak 8
    battle = act(act(battle, "place", unit="B", to=lies), "ready", unit="B")
    assert battle.unit("B").weapons == battle.unit("B").attacks and not view_of(battle).drawings
    assert battle.system.status(battle, battle.unit("B"))["defense"] == 3


def test_unhorsing_leaves_it_prone_and_bruised():
    battle = act(duel(theirs={"mount": "horse"}), "gambit", kind="unhorse", rolls=[8, 4], **AT_B)
    rider = battle.unit("B")
    assert (rider.mounted, rider.mount, rider.prone, rider.wounds) == (False, None, True, 1)
    assert battle.unit("A").initiative == 5


def distracted(**keys):
    battle = fight(
        one("A", "Red", [5, 5]), one("C", "Red", [6, 6], initiative=7), one("B", "Blue", [6, 5], initiative=2)
    )
    return until(act(battle, "gambit", kind="distract", rolls=[8, 5], **AT_B, **keys), "C")


@pytest.mark.parametrize("difficulty", [3, 4, 5])
def test_a_distraction_gives_an_ally_what_it_cost(difficulty):
    battle = distracted(difficulty=difficulty)
    assert (battle.unit("A").initiative, battle.unit("C").initiative) == (19 - difficulty, 8 + difficulty)


def test_the_ally_keeps_it_only_by_attacking_that_foe():
    assert act(distracted(), "end_turn").unit("C").initiative == 7
    missed = act(distracted(), "attack", unit="C", target="B", rolls=[0])
    assert act(missed, "end_turn").unit("C").initiative == 11


def test_gambits_that_cannot_apply_are_refused_and_not_offered():
    refused(duel(), "not mounted", "gambit", kind="unhorse", **AT_B)
    refused(duel(), "no ally", "gambit", kind="distract", **AT_B)
    refused(duel(theirs={"size": 1}), "one fighter", "gambit", kind="disarm", **AT_B)
    refused(duel({"initiative": 0}, {"initiative": -1}), "no Initiative", "gambit", kind="disarm", **AT_B)
    labels = offered(duel(), "A").keys()
    assert "Disarm" in labels and not labels & {"Unhorse", "Distract", "Rise", "Throw", "Countermagic"}


def holding(rounds, ours=None):
    return act(duel({"initiative": 15} | (ours or {})), "grapple", rolls=[8, 2, rounds, 0], **AT_B)


def test_restraining_costs_two_rounds_and_takes_the_victims_action():
    refused(holding(1), "2 rounds", "restrain", unit="A")
    battle = act(holding(5), "restrain", unit="A")
    assert battle.unit("A").hold_rounds == 3
    refused(until(battle, "B"), "restrained", "attack", unit="B", target="A")
    act(until(until(battle, "B"), "B"), "attack", unit="B", target="A")


def test_a_dragged_victim_comes_along():
    battle = act(act(holding(5), "drag", unit="A"), "move", unit="A", to=[3, 5])
    assert (battle.unit("B").at, battle.unit("B").held_by) == ((4, 5), "#a")


@pytest.mark.parametrize(("rounds", "strength", "extra"), [(2, 3, 2), (5, 3, 3), (5, 5, 5)])
def test_a_throw_adds_dice_for_the_rounds_given_up(rounds, strength, extra):
    battle = holding(rounds, {"strength": strength})
    decisive = step_of(battle, "throw", unit="A", decisive=True, rolls=[0])
    assert asked(decisive) == [("damage to B", 12 + extra)]
    withering = step_of(battle, "throw", unit="A", rolls=[0, 0])
    assert asked(withering)[1] == ("damage to B", 10 - 8 + 2 * extra)
    assert (withering.battle.unit("B").prone, withering.battle.unit("B").held_by) == (True, "")


def test_prone_penalties():
    assert defense_met(duel(theirs={"prone": True})) == 3
    assert defense_met(duel(theirs={"prone": True, "parry": 2, "evasion": 6})) == 4
    assert dice(duel({"prone": True})) == 4
    refused(duel({"prone": True}, apart=9), "prone", "move", unit="A", to=[4, 5])


def test_rising_is_rolled_only_with_an_enemy_in_contact():
    assert asked(step := step_of(duel({"prone": True}, apart=4), "rise", unit="A")) == []
    assert not step.battle.unit("A").prone
    assert [act(duel({"prone": True}), "rise", unit="A", rolls=[n]).unit("A").prone for n in (1, 2)] == [True, False]
    assert offered(duel({"prone": True}), "A")["Rise"].timely
