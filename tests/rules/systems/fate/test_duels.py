import pytest

from tests.rules.systems.fate.builders import (
    attack,
    blue,
    fate_battle,
    next_turn_of,
    red,
    status,
    stress,
    why_not,
    within,
)
from tests.support.battles import act


def lines(at=(8, 2), **blues):
    ours, theirs = red(magnitude=2), blue(**{"magnitude": 3, "at": at} | blues)
    return fate_battle(
        ours,
        within(ours, "Ash", "leader", war=4, fight=3),
        within(ours, "Second", "hero"),
        theirs,
        within(theirs, "Birch", "leader", war=2, fight=3),
    )


def duel(battle, *rolls, answer="Refuse"):
    return act(battle, "duel", unit="Ash", target="Birch", rolls=rolls, choices=[answer])


def test_a_refused_duel_at_4_against_2_lasts_two_exchanges():
    battle = duel(lines(), 0, 0)
    for _ in range(2):
        battle = next_turn_of(battle, "Red")
        assert battle.settings.duels
    assert not next_turn_of(battle, "Red").settings.duels


def test_a_challenge_that_gains_no_shifts_only_costs_the_action():
    battle = duel(lines(), -2, 0)
    assert not battle.settings.duels and "used its action" in why_not(battle, "defend", unit="Red")


def test_a_challenge_reaches_only_the_next_zone():
    assert "more than a zone" in why_not(lines(at=(14, 2)), "duel", unit="Ash", target="Birch")
    assert "not an enemy leader or hero" in why_not(lines(), "duel", unit="Ash", target="Blue")


def test_duellists_take_their_own_turns_at_their_own_scale():
    battle = next_turn_of(duel(lines(), answer="Accept"), "Ash")
    assert stress(attack(battle, 2, 0, unit="Ash", target="Birch"), "Birch") == 2
    assert "in a duel" in why_not(battle, "attack", unit="Ash", target="Blue")
    assert "cannot leave" in why_not(battle, "move", unit="Ash", to=[1, 5])


def test_a_group_whose_leader_duels_can_only_attack_and_defend():
    battle = next_turn_of(duel(lines(at=(5, 3)), answer="Accept"), "Red")
    assert status(battle, "Red")["fight"] == 2
    assert why_not(battle, "attack", unit="Red", target="Blue") == why_not(battle, "defend", unit="Red") == ""
    for do, keys in (("move", {"to": [1, 5]}), ("create_advantage", {}), ("overcome", {})):
        assert "only attack and defend" in why_not(battle, do, unit="Red", **keys)
    assert "in a duel" in why_not(battle, "attack", unit="Red", target="Birch")


@pytest.mark.parametrize(("dice", "more"), [(-2, None), (1, 3)])
def test_withdrawing_from_a_willing_duel_rolls_as_though_it_were_refused(dice, more):
    battle = next_turn_of(duel(lines(), answer="Accept"), "Birch")
    after = act(battle, "break_off", unit="Birch", rolls=[dice, 0])
    assert [each.until - battle.round for each in after.settings.duels] == ([more] if more else [])


def test_a_hero_may_join_at_any_time_and_cannot_leave():
    battle = next_turn_of(act(duel(lines(), answer="Accept"), "join_duel", unit="Second"), "Second")
    assert why_not(battle, "attack", unit="Second", target="Birch") == ""
    assert "cannot leave" in why_not(battle, "break_off", unit="Second")


@pytest.mark.parametrize(("drill", "mob"), [(2, False), (1, True)])
def test_members_drawn_in_are_a_mob_if_their_group_is(drill, mob):
    battle = act(duel(lines(drill=drill), answer="Accept"), "draw_in", unit="Blue", troops=5)
    assert (battle.unit("Blue").troops, status(battle, "Blue 2")["mob"]) == (995, mob)
    assert battle.unit("Blue 2").id in battle.settings.duels[0].members


@pytest.mark.parametrize("override", [{"do": "damage", "amount": 99}, {"do": "remove"}, {"do": "concede"}])
def test_the_duel_ends_when_one_side_is_gone(override):
    battle = act(next_turn_of(duel(lines(), answer="Accept"), "Red"), unit="Birch", **override)
    assert why_not(battle, "move", unit="Red", to=[1, 5]) == ""
