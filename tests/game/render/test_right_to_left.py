"""The order of mixed scripts, by Unicode's bidirectional algorithm."""

import pytest

from game.render.text import runs


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("גדוד Alpha", ["Alpha", "גדוד"]),
        ("Alpha גדוד 12 הצפון", ["Alpha", "הצפון", "12", "גדוד"]),
        ("كتيبة Delta الشمال", ["الشمال", "Delta", "كتيبة"]),
        ("דוד המלך attacks Bob", ["המלך", "דוד", "attacks", "Bob"]),
        ("שָׁלוֹם · Size 3", ["שָׁלוֹם", "·", "Size", "3"]),
    ],
)
def test_words_are_drawn_in_their_places_from_the_left(line, seen):
    assert "".join(run for _, run in runs(line)).split() == seen
