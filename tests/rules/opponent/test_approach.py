"""The way to a goal: remembered searches, frames, hazards and great battles."""

import random

import pytest
from msgspec.structs import replace

from rules.field.bitboards import Frame, reframed
from rules.field.formation import ALONE
from rules.field.mover import Mover
from rules.field.routes import route
from rules.field.searches import rings_round
from rules.mechanics import ranges
from rules.opponent.turn import play_turn
from rules.simulation.playout import for_computer, steps_of
from tests.rules.opponent.test_opponent import foe, ours, rounds
from tests.support.battles import act, battle_of
from tools.bench.armies import MIXED, generated, mirrored_battle


@pytest.mark.parametrize("seed", range(4))
def test_a_remembered_search_gives_the_cost_of_the_route_whoever_asked_before(seed):
    dice, mover = random.Random(seed), Mover(generated("river", (30, 20), seed), ALONE)
    step_costs = mover.step_costs((0, 0, 29, 19), 0)
    goal, *starts = dice.sample(list(step_costs.frame.squares(step_costs.free)), 25)
    for start in starts:
        way, limit = route(mover, start, goal), dice.uniform(0, 40)
        rings = rings_round(step_costs, step_costs.frame.bit(goal), step_costs.frame.bit(start), limit)
        assert len(rings) == (2 * way.cost + 1 if way and way.cost <= limit else 0)


def test_a_board_keeps_its_squares_in_another_frame():
    dice = random.Random(1)
    for _ in range(200):
        old, new = (Frame.of((*dice.choices(range(12), k=2), *dice.choices(range(12, 20), k=2))) for _ in range(2))
        squares = {(x, y) for x in range(20) for y in range(20) if old.bit((x, y)) and dice.random() < 0.1}
        assert set(new.squares(reframed(sum(map(old.bit, squares)), old, new))) == set(filter(new.bit, squares))


def test_it_goes_round_a_hazard_that_lies_in_its_way():
    fire = {"kind": "circle", "points": [[9.5, 8.5], [11.5, 8.5]]}
    battle = battle_of(ours(at=[5, 8], size=1), foe(at=[13, 8], health=90))
    battle = act(battle, "hazard", shape=fire, damage=4, difficulty=5, rounds=50)
    for _ in range(8):
        battle = rounds(battle, 1)
        assert battle.system.dangerous_squares(battle).isdisjoint(battle.unit("Ours").squares)
    assert battle.system.dangerous_squares(battle) and ranges.in_contact(battle, battle.unit("Ours"))


def test_in_a_great_battle_a_turn_is_the_same_just_after_opening_a_save():
    start = for_computer(mirrored_battle(generated("plains", (90, 72), 1), MIXED, copies=3), 1)
    compared = 0
    for turn, step in steps_of(start, quiet=True):
        battle = step.battle
        if turn % 23 == 0 and battle.turn:
            opened = replace(battle, units=dict(battle.units))  # with no indexes
            kept, anew = ([each.action for each in play_turn(one, quiet=True)] for one in (battle, opened))
            assert kept == anew
            compared += 1
        if battle.last_harm_round and battle.round > 40:
            break
    assert compared > 40 and battle.last_harm_round
