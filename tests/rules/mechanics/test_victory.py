import pytest

from rules.base.errors import Refusal
from rules.field.field import Zone
from rules.mechanics.setup import new_battle
from rules.mechanics.victory import winning_goal
from rules.model.sides import Goal
from rules.systems import system_named
from tests.support.ascii_fields import plain
from tests.support.battles import act, battle_of

OURS = {"name": "Ours", "side": "Legion", "size": 1, "at": [2, 2], "initiative": 9}
FOE = {"name": "Foe", "side": "Horde", "size": 1, "at": [9, 2], "initiative": 1}


def until_round(battle, round_):
    while battle.round < round_:
        battle = act(battle, "end_turn")
    return battle


def test_the_last_side_fighting_wins_though_bystanders_remain():
    crowd = {"name": "Crowd", "side": "Horde", "noncombatant": True, "at": [9, 9]}
    assert act(battle_of(OURS, FOE, crowd), "damage", unit="Foe", amount=8).outcome.winner == "Legion"


def test_noncombatants_who_must_escape_take_turns_to_walk_but_not_to_fight():
    crowd = {"name": "Crowd", "side": "Legion", "noncombatant": True, "at": [8, 2]}
    field = plain(12, 12, [Zone("zone", "Road", "", frozenset({(7, 3)}))])
    goals = [Goal("Legion", "escape", unit="Crowd", zone="Road")]
    battle = new_battle(system_named("ex3"), field, [OURS, FOE, crowd], goals=goals)
    battle = act(act(act(battle, "begin"), "end_turn"), "end_turn")
    assert battle.acting.name == "Crowd"
    with pytest.raises(Refusal, match="noncombatant"):
        act(battle, "attack", unit="Crowd", target="Foe")
    battle = act(battle, "move", unit="Crowd", to=[7, 3])
    assert battle.outcome.winner == "Legion"


def test_lasting_wins_at_the_end_of_that_round():
    battle = until_round(battle_of(OURS, FOE, goals=[Goal("Horde", "last", rounds=3)]), 3)
    assert battle.outcome is None and until_round(battle, 4).outcome.winner == "Horde"


def test_a_side_that_loses_the_zone_in_its_last_round_has_not_lasted():
    field = plain(12, 6, [Zone("zone", "Hill", "", frozenset({(2, 2)}))])
    goals = [Goal("Horde", "last", rounds=2), Goal("Legion", "hold", "Hill", 2)]
    battle = act(new_battle(system_named("ex3"), field, [OURS, FOE], goals=goals), "begin")
    assert until_round(battle, 3).outcome.reason == "It held Hill."


@pytest.mark.parametrize(("lasting", "winner"), [(["Horde"], "Horde"), (["Horde", "Legion"], None)])
def test_a_stalemate_goes_to_the_side_that_has_only_to_last(lasting, winner):
    goals = [Goal(side, "last", rounds=500) for side in lasting]
    battle = until_round(battle_of(OURS | {"computer": True}, FOE | {"computer": True}, goals=goals), 60)
    assert battle.outcome.winner == winner
    assert winning_goal(battle) == (goals[0] if winner else None)


def test_adding_a_goal_keeps_the_rounds_already_held():
    field, hold = plain(12, 6, [Zone("zone", "Hill", "", frozenset({(2, 2)}))]), Goal("Legion", "hold", "Hill", 3)
    battle = until_round(act(new_battle(system_named("ex3"), field, [OURS, FOE], goals=[hold]), "begin"), 3)
    goals = [{"side": "Legion", "kind": "hold", "zone": "Hill", "rounds": rounds} for rounds in (3, 4)]
    assert [goal.held for goal in act(battle, "victory", goals=goals).goals] == [2, 0]


def test_losing_the_ward_loses_the_battle():
    ward = {"name": "Envoy", "side": "Legion", "at": [1, 1]}
    battle = battle_of(OURS, ward, FOE, goals=[Goal("Legion", "protect", unit="Envoy")])
    assert act(battle, "damage", unit="Envoy", amount=7).outcome.winner == "Horde"


def test_an_enemy_in_the_zone_restarts_the_count():
    field = plain(12, 6, [Zone("zone", "Hill", "", frozenset({(2, 2), (5, 2)}))])
    battle = new_battle(system_named("ex3"), field, [OURS, FOE], goals=[Goal("Legion", "hold", "hill", 2)])
    battle = act(until_round(act(battle, "begin"), 2), "place", unit="Foe", to=[5, 2])
    battle = until_round(act(until_round(battle, 3), "place", unit="Foe", to=[9, 2]), 4)
    assert battle.outcome is None and until_round(battle, 5).outcome.winner == "Legion"


def test_only_computers_are_called_off_in_a_stalemate():
    assert until_round(battle_of(OURS, FOE), 60).outcome is None
    drawn = until_round(battle_of(OURS | {"computer": True}, FOE | {"computer": True}), 60).outcome
    assert drawn.winner is None
