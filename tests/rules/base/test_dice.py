from collections import Counter

import pytest
from scipy.stats import chisquare

from rules.base.dice import D10, FATE, Roll, throw
from rules.base.tally import tally
from tests.support.battles import act, battle_of


@pytest.mark.parametrize("die", [D10, FATE])
def test_every_face_is_equally_likely(die):
    faces = Counter(face for index in range(500) for face in throw(1, "unit", index, 200, die))
    assert sorted(faces) == list(range(1, len(die.worth) + 1))
    assert chisquare(list(faces.values())).pvalue > 0.001


def test_a_units_dice_do_not_depend_on_who_else_is_there():
    a, b, c = ({"name": name, "side": name} for name in "ABC")
    assert battle_of(a, b, seed=3).unit("B").initiative == battle_of(c, b, a, seed=3).unit("B").initiative


def test_each_roll_moves_the_stream_on():
    battle = battle_of({"name": "A", "side": "A", "size": 5, "willpower": 20}, {"name": "B", "side": "B"})
    assert act(battle, "damage", unit="A", amount=23).unit("A").rolled == battle.unit("A").rolled + 2


def test_a_botch_is_no_successes_and_a_one():
    assert [Roll("", "", 2, result, faces).botched for result, faces in ((0, (1, 4)), (0, (2, 4)), (1, (1, 7)))] == [
        True,
        False,
        False,
    ]


def test_a_tally_tells_its_parts():
    assert tally((7, "attack"), (0, "Might"), (5, "Size")).describe("dice") == "12 dice = 7 attack + 5 Size"
    assert str(tally((3, "damage"), (-8, "soak"), least=1)) == "1 = 3 damage - 8 soak, raised to 1"
