import pytest

from rules.base.errors import BadInput
from rules.mechanics.costs import Cost, parse_cost


@pytest.mark.parametrize(
    "text",
    [
        "5m, 1wp",
        "5 m, 1 WP",
        "5m 1wp",
        "5m1wp",
        "1wp+5m",
        " 5 Motes; 1 Willpower. ",
        "5 motes and 1 wp",
        "2m, 3m, 1wp,",
        "５m，1\xa0wp",
    ],
)
def test_a_cost_reads_however_it_is_typed(text):
    assert parse_cost(text) == Cost(motes=5, willpower=1)


def test_every_part_of_a_cost_is_read_and_written_as_the_books_do():
    cost = parse_cost("5m, 1wp, 3i, 1a, 2 health levels, 15sm")
    assert cost == Cost(motes=5, willpower=1, initiative=3, anima=1, health=2, sorcerous=15)
    assert str(cost) == "15sm, 5m, 1wp, 3i, 1a, 2hl"
    assert parse_cost(str(cost)) == cost


@pytest.mark.parametrize("text", ["", "—", "-", "None", "0", "0m", "free"])
def test_a_charm_may_be_free(text):
    assert not parse_cost(text)


@pytest.mark.parametrize(
    "text", ["five motes", "5x", "m", "5m, wp", "-3m", "1.5m", "1m per die", "99999m", "5m (+1wp)"]
)
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(BadInput, match="Write it as 5m, 1wp"):
        parse_cost(text)
