import random

import pytest

from rules.field.footprints import shrink
from rules.field.formation import Formation
from rules.field.mover import Mover
from rules.field.reforming import reform
from rules.field.routes import route
from rules.field.squares import distance
from tests.rules.field.reference import STEPS, blocked, connected, random_field, squares_of, step_cost
from tests.support.ascii_fields import field_of, marked, plain

RIVER = """
......~~~.......
......~~~.......
......===.......
......~~~.......
......~~~.......
"""
CROSSING = """
......~~~.......   ......~~~.......   ......~~~.......   ......~~~.......
...###~~~.......   ....##~~~#......   ......~~~###....   ......~~~.####..
..###@##........   ....###@##......   ......###@##....   ..........#@##..
...###~~~.......   ....##~~~#......   ......~~~###....   ......~~~.####..
......~~~.......   ......~~~.......   ......~~~.......   ......~~~.......
"""


@pytest.mark.parametrize("stage", range(4))
def test_an_army_files_over_a_bridge(stage):
    picture = " ".join(CROSSING.split()[stage::4])
    army = Mover(field_of(RIVER), Formation.of(12))
    way = route(army, (2, 2), marked(picture, "@")[0])
    assert army.footprint_after(way.path, army.footprint((2, 2))) == marked(picture, "#@")


def test_squares_cut_off_by_a_wall_are_not_kept():
    picture = ".x#..  xx#..  xx#..  xx#.."
    assert set(Mover(field_of(picture), Formation.of(12)).footprint((1, 1))) == {
        (0, 0),
        *marked(picture, "x"),
    }


@pytest.mark.parametrize("seed", range(40))
def test_a_wandering_group_keeps_its_count_joined_and_on_free_ground(seed):
    rng = random.Random(seed)
    field, count = random_field(rng), rng.randint(1, 24)
    mover = Mover(field, Formation.of(count, rng.randint(1, 8)), [((5, 5), (6, 5))])
    centre = rng.choice([s for s in squares_of(field) if len(mover.footprint(s)) == count])
    path, start = [centre], mover.footprint(centre)
    footprint = start
    for dx, dy in rng.choices(STEPS, k=40):
        if step_cost(mover, centre, (centre[0] + dx, centre[1] + dy)):
            centre = centre[0] + dx, centre[1] + dy
            path.append(centre)
            footprint = mover.footprint(centre, footprint)
            assert len(set(footprint)) == count and centre in footprint and connected(footprint)
            assert not any(blocked(mover, square) for square in footprint)
    assert mover.footprint_after(path, start) == footprint


def test_a_shrinking_group_stays_in_contact():
    centre, left = shrink(Formation.of(12).at((1, 1)), 6, [((4, 1),)])
    assert (centre, left) == ((2, 1), Formation.of(6, 2).at((2, 1)))


def test_a_group_between_two_enemies_does_not_split():
    line = Formation.of(6, 6).at((3, 0))
    _, left = shrink(line, 2, [((0, 0),), ((7, 0),)])
    assert distance(left[:1], left[1:]) == 1 and min(distance(left, [end]) for end in [(0, 0), (7, 0)]) == 1


@pytest.mark.parametrize("seed", range(20))
def test_any_footprint_shrinks_in_one_piece(seed):
    rng = random.Random(seed)
    field = random_field(rng)
    footprint = max((Mover(field, Formation.of(24)).footprint(s) for s in rng.sample(squares_of(field), 9)), key=len)
    count = rng.randint(1, 23)
    centre, left = shrink(footprint, count, [(rng.choice(squares_of(field)),)][: seed % 2])
    assert len(left) == count and connected(left) and centre in left and set(left) < set(footprint)


@pytest.mark.parametrize(
    ("before", "after", "footing", "turns"),
    [
        (Formation(12, 4), Formation(12, 3), "terrain", 1),
        (Formation(12, 12), Formation(12, 1), "terrain", 3),
        (Formation(12, 12), Formation(12, 1), "hard", 6),
        (Formation(12, 4), Formation.of(300), "terrain", 7),
        (Formation.of(300), Formation(3, 2), "terrain", 1),
    ],
)
def test_a_large_change_takes_several_turns(before, after, footing, turns):
    mover, footprint = Mover(plain(30, 30), after, footing=footing), before.at((15, 15))
    for turn in range(1, turns + 1):
        now, done = reform(mover, (15, 15), footprint, 2)
        assert max(distance([square], footprint) for square in now) <= 2 and connected(now)
        assert done == (turn == turns)
        footprint = now
    assert footprint == after.at((15, 15))


def test_a_group_cut_at_a_corner_by_a_newcomer_keeps_its_full_count():
    field = field_of("..### ..### ##... ##...")
    held = ((0, 0), (1, 0), (0, 1), (1, 1), (2, 2), (3, 2))
    assert set(Mover(field, Formation.of(6)).footprint((1, 0), held)) == set(held)
