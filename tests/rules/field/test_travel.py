"""Routes on two levels, against a plain search."""

import heapq
import random

import pytest

from rules.field import routes
from rules.field.formation import ALONE, Formation
from rules.field.mover import Mover
from rules.field.travel import access_to
from tests.rules.field.reference import STEPS, connected, random_field, squares_of


def plain_costs(field, ways_up, start):
    def on(level, square):
        if not field.holds(square) or field.terrain(square).movement == "impassable":
            return False
        name = field.terrain(square).name
        return name != "battlement" if level == "low" else name in ("battlement", "stairs") or square in ways_up

    costs, queue = {}, [(0, start)]
    while queue:
        cost, (x, y) = heapq.heappop(queue)
        if costs.setdefault((x, y), cost) == cost:
            for level in ("low", "high"):
                for dx, dy in STEPS if on(level, (x, y)) else ():
                    there = x + dx, y + dy
                    if there not in costs and on(level, there) and (on(level, (x + dx, y)) or on(level, (x, y + dy))):
                        double = field.terrain(there).movement == "difficult"
                        heapq.heappush(queue, (cost + (1.5 if dx and dy else 1) * (1 + double), there))
    return costs


@pytest.mark.parametrize("by_arrays", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_routes_among_battlements_are_the_cheapest_and_groups_stay_whole(seed, by_arrays, monkeypatch):
    monkeypatch.setattr(routes, "FLOODED", 0 if by_arrays else routes.FLOODED)
    chance = random.Random(seed)
    field = random_field(chance, 9, 8, "........$$$$$$/#")
    ground = [square for square in squares_of(field) if field.terrain(square).name == "open"]
    start, ways_up = chance.choice(ground), frozenset(chance.sample(ground, 2))
    access, expected = access_to(field, ways_up=ways_up), plain_costs(field, ways_up, start)
    group = Mover(field, Formation.of(4), access=access)
    for goal in squares_of(field):
        way = routes.route(Mover(field, ALONE, access=access), start, goal)
        assert (way.cost if way else None) == expected.get(goal)
        if way and len(expected) >= 4:
            squares = group.footprint_after(way.path, group.footprint(start))
            assert len(squares) == 4 and connected(squares) and set(squares) <= expected.keys()
