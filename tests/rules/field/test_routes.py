import random
from itertools import pairwise
from math import inf

import pytest

from rules.field import bitboards, distance_field, routes
from rules.field.formation import Formation
from rules.field.mover import Mover
from rules.field.routes import Allowance, Reach, Route, ends_this_turn, rounds_to_reach, route, route_down
from rules.field.searches import rings_round
from tests.rules.field.reference import costs_from, random_field, squares_of, step_cost
from tests.support.ascii_fields import field_of, plain

ONE = Formation()


def random_mover(rng, width=12, height=10):
    field = random_field(rng, width, height, rng.choice(["........,T~#", "." * 40 + ",#", "...,##"]))
    others = [Formation.of(4).at(rng.choice(squares_of(field))) for _ in range(2)]
    footing = rng.choice(["terrain", "terrain", "hard", "easy"])
    if rng.random() < 0.3:
        mover = Mover(field, ONE, (), others, footing)
    else:
        mover = Mover(field, Formation.of(rng.randint(1, 12), rng.randint(1, 5)), others, (), footing)
    return mover, rng.choice([square for square in squares_of(field) if mover.free(square)])


def check_routes(rng, mover, start):
    expected = costs_from(mover, start)
    for goal in rng.sample(squares_of(mover.field), 12):
        way = route(mover, start, goal)
        assert (way and way.cost) == expected.get(goal)
        if way:
            assert (way.path[0], way.path[-1]) == (start, goal)
            assert list(way.steps) == [step_cost(mover, a, b) for a, b in pairwise(way.path)]
    assert dict(Reach.of(mover, start, 6).costs()) == {s: cost for s, cost in expected.items() if cost <= 6}


@pytest.mark.parametrize("seed", range(40))
def test_routes_match_a_plain_search(seed):
    rng = random.Random(seed)
    check_routes(rng, *random_mover(rng))


@pytest.mark.parametrize("seed", range(8))
def test_routes_match_it_too_when_a_map_is_searched_in_parts(seed, monkeypatch):
    monkeypatch.setattr(bitboards, "SMALL", 0)
    monkeypatch.setattr(bitboards, "SNAP", 2)
    monkeypatch.setattr(routes, "FLOODED", 0 if seed % 2 else 10_000)
    rng = random.Random(seed)
    check_routes(rng, *random_mover(rng, 44, 34))


@pytest.mark.parametrize("narrow", [0, 3, 10_000])
@pytest.mark.parametrize("seed", range(8))
def test_the_search_for_large_maps_takes_the_same_way_by_fronts_or_by_squares(seed, narrow, monkeypatch):
    rng = random.Random(seed)
    mover, start = random_mover(rng, 20, 16)
    goals = rng.sample(squares_of(mover.field), 12)
    expected = [route(mover, start, goal) for goal in goals]
    monkeypatch.setattr(routes, "FLOODED", 0)
    monkeypatch.setattr(distance_field, "_NARROW", narrow)
    assert [route(mover, start, goal) for goal in goals] == expected


@pytest.mark.parametrize("seed", range(10))
def test_costs_toward_a_goal_are_the_costs_of_going_there(seed):
    rng = random.Random(seed)
    mover, goal = random_mover(rng, 8, 7)
    step_costs = mover.step_costs(goal + goal, 99)
    rings = list(enumerate(step_costs.extended_rings([step_costs.frame.bit(goal) & step_costs.free], 0, inf)))
    costs = {square: halves / 2 for halves, ring in reversed(rings) for square in step_costs.frame.squares(ring)}
    for start in filter(mover.free, squares_of(mover.field)):
        assert costs.get(start) == costs_from(mover, start).get(goal)


@pytest.mark.parametrize("seed", range(10))
def test_the_way_down_the_rings_is_a_cheapest_one(seed):
    mover, goal = random_mover(random.Random(seed), 8, 7)
    step_costs = mover.step_costs(goal + goal, 99)
    for start in filter(mover.free, squares_of(mover.field)):
        if rings := rings_round(step_costs, step_costs.frame.bit(goal), step_costs.frame.bit(start)):
            way = route_down(step_costs, start, rings, (1, 0), inf)
            assert (way.path[-1], way.cost) == (goal, costs_from(mover, start)[goal])
            assert list(way.steps) == [costs_from(mover, a)[b] for a, b in pairwise(way.path)]


def test_the_centre_never_slips_between_two_blocked_squares():
    assert route(Mover(field_of(".# #."), ONE), (0, 0), (1, 1)) is None
    assert route(Mover(field_of(".# .."), ONE), (0, 0), (1, 1)).cost == 1.5


def test_reasons_for_difficulty_do_not_stack():
    assert route(Mover(field_of(".T"), ONE, crowds=[((1, 0),)], footing="hard"), (0, 0), (1, 0)).cost == 2


@pytest.mark.parametrize("move", [1, 2, 3, 5])
@pytest.mark.parametrize("step", [1, 1.5, 2, 3])
def test_over_many_turns_every_kind_of_step_goes_at_the_speed_of_the_move(move, step):
    rounds = Route((), (step,) * 120).step_rounds(Allowance(move), move)[-1]
    assert abs(rounds - 120 * min(step / move, 1)) <= 1  # a turn always has its first step


def test_a_first_step_owes_nothing_and_a_small_remainder_carries():
    assert Allowance(2).allows(3) and Allowance(2).after(3).carry == 0
    assert not Allowance(0).allows(1) and not Allowance(2).after(1).allows(1.5)
    assert (Allowance(2).after(1.5).carry, Allowance(3).after(2).carry) == (0.5, 1)
    assert (Allowance(2).carry, Allowance(2).after(1).carry) == (0, 0)


def test_a_move_of_two_reaches_thirteen_squares():
    rounds = rounds_to_reach(Mover(plain(300, 300), ONE), (150, 150), Allowance(2), 2, 1)
    assert len(rounds) == 13


@pytest.mark.parametrize("seed", range(20))
def test_the_reach_of_each_round_agrees_with_the_routes(seed):
    rng = random.Random(seed)
    (mover, start), move = random_mover(rng), rng.choice([1, 2, 3, 3.5])
    allowance = Allowance(move + rng.choice([-1, 0, 0.5]))
    ways = {goal: way for goal in squares_of(mover.field) if (way := route(mover, start, goal))}
    rounds = {goal: max(way.step_rounds(allowance, move), default=1) for goal, way in ways.items()}
    assert rounds_to_reach(mover, start, allowance, move, 3) == {s: n for s, n in rounds.items() if n <= 3}
    step_costs = mover.step_costs(start + start, 9)
    now = {
        square for board in ends_this_turn(step_costs, start, allowance) for square in step_costs.frame.squares(board)
    }
    assert now == {square for square, round_ in rounds.items() if round_ == 1}


def test_a_direct_route_is_the_one_that_a_search_finds():
    direct = 0
    for seed in range(60):
        mover, start = random_mover(random.Random(seed))
        step_costs = mover.step_costs(start + start, 12)
        for goal in squares_of(mover.field):
            if way := routes.direct_route(step_costs, start, goal):
                assert way == routes.route_to_any(step_costs, start, step_costs.frame.bit(goal))
                direct += 1
    assert direct > 500
