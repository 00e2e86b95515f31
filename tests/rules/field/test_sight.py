import random
from itertools import product

import numpy as np
import pytest

from rules.field.field import Field
from rules.field.sight import cover, crossed, in_sight, line_is_clear, shots
from rules.field.squares import between
from rules.field.terrain import TERRAINS
from rules.field.visibility import seen_from
from tests.rules.field.reference import passes_through, random_field, squares_of
from tests.support.ascii_fields import field_of, marked


@pytest.mark.parametrize(
    ("row", "seen"),
    [
        ("..~,.", True),
        ("..T..", False),
        ("..#..", False),
        ("T...T", True),
        ("..1..", False),
        ("..^..", False),
        ("1.1..", True),
        ("1.T..", True),
        ("^.#..", True),
        ("1.2.1", False),
    ],
)
def test_sight_from_end_to_end(row, seen):
    assert in_sight(field_of(row), [(0, 0)], [(4, 0)]) == seen


def test_a_diagonal_wall_has_no_gaps_but_one_corner_hides_nothing():
    assert not line_is_clear(field_of("..# .#. #.."), (1, 0), (2, 1))
    assert line_is_clear(field_of(".# .."), (0, 0), (1, 1))


def test_one_clear_line_is_enough():
    picture = "a.#.b  a.#.b  a...b"
    field, ours, theirs = field_of(picture), marked(picture, "a"), marked(picture, "b")
    assert in_sight(field, ours, theirs) and not in_sight(field, ours[:1], theirs[:2])


def test_a_line_crosses_the_squares_that_it_goes_inside():
    around = list(product(range(-5, 6), repeat=2))
    for end in around[::3]:
        inside = {s for s in around if s not in ((0, 0), end) and passes_through((0, 0), end, s)}
        assert set(crossed(*end)[0]) == inside


@pytest.mark.parametrize("seed", range(20))
def test_sight_is_symmetric_and_fog_agrees_with_it(seed):
    rng = random.Random(seed)
    field = random_field(rng, 15, 12, rng.choice(["......T#", "........12^T#", "..TTTT"]))
    radius = rng.choice([5.5, 99])
    for lookout in rng.sample(squares_of(field), 5):
        seen = seen_from(field, [lookout], radius)
        for x, y in squares_of(field):
            clear = line_is_clear(field, lookout, (x, y))
            assert clear == line_is_clear(field, (x, y), lookout)
            assert seen[y, x] == (clear and between(lookout, (x, y)) <= radius)


@pytest.mark.parametrize(
    ("row", "target", "expected"),
    [
        ("......", [4, 5], "none"),
        (".....;", [4, 5], "light"),
        ("....._", [3, 4, 5], "none"),
        ("....;_", [3, 4, 5], "light"),
        ("...|..", [4, 5], "heavy"),
        ("..|...", [4, 5], "none"),
        (".....|", [4], "none"),
    ],
)
def test_cover_against_a_shot_from_the_left(row, target, expected):
    assert cover(field_of(row), [(0, 0)], [(x, 0) for x in target]) == expected


@pytest.mark.parametrize("seed", range(12))
def test_vast_groups_have_the_same_shots_as_their_squares_one_by_one(seed):
    chance = np.random.default_rng(seed)
    kinds = (chance.random((24, 24)) < seed / 20).astype(np.uint8)
    field = Field((TERRAINS["open"], TERRAINS["forest"]), kinds, (chance.random((24, 24)) < 0.02).astype(np.int8))
    ours, theirs = (
        [(x + left, y + top) for x in range(5) for y in range(6)]
        for left, top in chance.integers(18, size=(2, 2)).tolist()
    )
    clear = [(a, b) for a in ours for b in theirs if line_is_clear(field, a, b)]
    least = min((between(*line) for line in clear), default=0)
    assert sorted(shots(field, ours, theirs)) == [line for line in clear if between(*line) == least]
