import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.field.bands import band_at, band_limit
from rules.field.formation import Formation, squares_for
from rules.field.squares import between, closest_pairs, distance, within

footprints = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=1, max_size=30, unique=True)


def test_a_diagonal_step_is_one_and_a_half():
    assert [between((0, 0), square) for square in [(3, 0), (1, 1), (2, 1), (-2, 5)]] == [3, 1.5, 2.5, 6]


@given(footprints, footprints)
def test_distance_is_the_least_between_any_two_squares_either_way(ours, theirs):
    least = min(between(a, b) for a in ours for b in theirs)
    assert distance(ours, theirs) == distance(theirs, ours) == least
    assert set(closest_pairs(ours, theirs)) == {(a, b) for a in ours for b in theirs if between(a, b) == least}


@given(footprints, st.integers(0, 11))
def test_a_band_holds_exactly_the_squares_within_it(footprint, halves):
    every = [(x, y) for x in range(-7, 17) for y in range(-7, 17)]
    assert within(footprint, halves / 2) == {s for s in every if distance([s], footprint) <= halves / 2}


def test_bands_end_where_the_table_says():
    assert [band_limit(band) for band in ("close", "short", "medium", "long")] == [1.5, 3.5, 5.5, 7.5]
    bands = [band_at(apart) for apart in (0, 1.5, 2, 3.5, 4, 5.5, 6, 7.5, 8, 90)]
    assert bands == [band for band in ("close", "short", "medium", "long", "extreme") for _ in "ab"]


def test_individuals_at_the_ends_of_a_line_of_500_are_at_long_range():
    line = Formation.of(squares_for(500), 5).at((3, 0))
    assert [band_at(distance([end], line)) for end in [(0, 0), (6, 0)]] == ["close", "close"]
    assert band_at(between((0, 0), (6, 0))) == "long"


@pytest.mark.parametrize(
    ("troops", "foot", "horse"), [(12, 1, 1), (50, 1, 1), (200, 2, 4), (600, 6, 12), (1200, 12, 24)]
)
def test_squares_by_size(troops, foot, horse):
    assert (squares_for(troops), squares_for(troops, mounted=True)) == (foot, horse)


def test_rows_fill_left_to_right_round_the_centre():
    assert Formation.of(5).at((1, 0)) == ((0, 0), (1, 0), (2, 0), (0, 1), (1, 1))
    assert (Formation.of(12).width, Formation.of(12).rotated().width, Formation.of(2, 9).width) == (4, 3, 2)
