import pytest

from rules.model.sides import Stratagem
from tests.rules.systems.ex3.fighters import asked, duel, fight, one, refused, until
from tests.support.battles import act, step_of

AWAY = {"unit": "A", "to": [3, 5]}


def test_leaving_contact_takes_a_disengage_that_costs_two_either_way():
    won, lost = (act(duel(), "move", rolls=rolls, **AWAY).unit("A") for rolls in ([3, 2], [2, 2]))
    assert (won.at, won.initiative, lost.at, lost.initiative) == ((3, 5), 8, (5, 5), 8)


def test_a_disengage_is_the_turns_action_and_moving_within_contact_is_not():
    battle = act(duel(), "attack", unit="A", rolls=[0])
    refused(battle, "disengage", "move", **AWAY)
    assert act(battle, "move", unit="A", to=[5, 6]).unit("A").at == (5, 6)


def test_a_disengage_must_beat_every_enemy_left_behind():
    battle = fight(one("A", "Red", [5, 5]), one("B", "Blue", [6, 5]), one("C", "Blue", [6, 6]))
    assert act(battle, "move", rolls=[3, 0, 3], **AWAY).unit("A").at == (5, 5)


@pytest.mark.parametrize(("ours", "theirs", "rolls"), [(2, 0, 0), (1, 0, 2), (2, 1, 2), (3, 1, 0), (0, 2, 2)])
def test_a_group_walks_away_from_those_two_sizes_smaller(ours, theirs, rolls):
    step = step_of(duel({"size": ours, "width": 1}, {"size": theirs}), "move", **AWAY)
    assert len(asked(step)) == rolls
    assert step.battle.unit("A").initiative == (10 if ours else 8)


def test_the_winner_of_a_disengage_falls_back_when_the_enemy_closes():
    battle = until(act(duel(), "move", rolls=[3, 0], **AWAY), "B")
    assert act(battle, "move", unit="B", to=[4, 5]).unit("A").at == (1, 5)


def test_the_winner_of_a_rush_follows():
    refused(duel(apart=4), "short range", "rush", unit="A", target="B")
    for rolls, ends in (([3, 2], (7, 5)), ([2, 2], (5, 5))):
        battle = until(act(duel(apart=3), "rush", unit="A", target="B", rolls=rolls), "B")
        assert act(battle, "move", unit="B", to=[10, 5]).unit("A").at == ends


def test_difficult_terrain_costs_three_dice():
    battle = duel(apart=3, picture="\n".join(["," * 12] * 9))
    assert asked(step_of(battle, "rush", unit="A", target="B"))[0] == ("rush", 1)


def test_crossing_a_group_costs_one_initiative_a_round():
    battle = fight(one("A", "Red", [3, 5], move=4), one("Line", "Red", [5, 5], size=4), one("B", "Blue", [20, 5]))
    battle = act(act(battle, "move", unit="A", to=[4, 5]), "move", unit="A", to=[5, 5])
    assert battle.unit("A").initiative == 19
    assert act(until(battle, "A"), "move", unit="A", to=[6, 5]).unit("A").initiative == 18


def test_withdrawing_takes_ten_successes_from_medium_range():
    refused(duel(apart=3), "medium range", "withdraw", unit="A")
    battle = act(duel({"initiative": 25}, apart=4), "withdraw", unit="A", rolls=[6])
    assert (battle.unit("A").initiative, battle.unit("A").at) == (15, (3, 5))
    assert act(until(battle, "A"), "withdraw", unit="A", rolls=[4]).unit("A").fate == "withdrew"


def test_a_group_withdraws_for_free_but_the_fearless_only_on_orders():
    assert act(duel({"size": 2}, apart=6), "withdraw", unit="A", rolls=[1]).unit("A").initiative == 10
    refused(duel({"size": 2, "perfect_morale": True}, apart=6), "ordered", "withdraw", unit="A")


def test_nobody_withdraws_with_their_back_to_the_sea():
    refused(duel(apart=6, stratagem=Stratagem("back to the sea", "Blue")), "sea", "withdraw", unit="A")


@pytest.mark.parametrize(("do", "fate"), [("surrender", "surrendered"), ("go_to_ground", "went to ground")])
def test_leaving_the_fight_is_allowed_at_any_time(do, fate):
    battle = act(duel(), do, unit="B")
    assert (battle.unit("B").state, battle.unit("B").fate, battle.outcome.winner) == ("out", fate, "Red")
