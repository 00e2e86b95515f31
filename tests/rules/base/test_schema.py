import pytest

from rules.base.errors import BadInput
from rules.base.schema import build, keys_of, rebuild
from rules.model.unit import Unit

NAMED = {"name": "Third Dragon", "side": "Legion"}


def test_keys_and_values_match_however_they_are_typed():
    typed = {
        " NAME": "Third Dragon ",
        "Side": "Legion",
        "Spacing": "OPEN",
        "at": "3, 4",
        "mounted": "Yes",
        "troops": 50.0,
    }
    clean = NAMED | {"spacing": "open", "at": [3, 4], "mounted": True, "troops": 50}
    assert build(Unit, typed) == build(Unit, clean)


def test_a_list_can_be_written_as_text_for_tiled():
    unit = build(Unit, NAMED | {"modifiers": '[{ What = "Soak", amount = 3 }]', "conditions": "prone"})
    assert (unit.modifiers[0].what, unit.modifiers[0].amount, unit.conditions) == ("soak", 3, ("prone",))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"trops": 5}, 'unknown key "trops". Did you mean "troops"'),
        ({"rolled": 5}, "unknown key"),
        ({"troops": "many"}, 'troops: "many" is not a number'),
        ({"troops": True}, "not a number"),
        ({"troops": 2.5}, "not a whole number"),
        ({"width": 0}, "outside 1 to"),
        ({"at": [1]}, "not a square"),
        ({"spacing": "tigth"}, 'Did you mean "tight"'),
        ({"Name": "Twice"}, "given twice"),
        ({"side": " "}, '"side" is missing'),
        ({"modifiers": [{"amount": []}]}, "modifiers: number 1: amount"),
    ],
)
def test_a_mistake_names_its_place_and_cause(keys, message):
    with pytest.raises(BadInput, match=message):
        build(Unit, NAMED | keys)


def test_keys_survive_a_round_trip_and_an_edit_keeps_the_rest():
    unit = Unit(**NAMED, at=(1, 2), conditions=("prone",))
    assert build(Unit, keys_of(unit)) == build(Unit, keys_of(unit, defaults=False)) == unit
    assert rebuild(Unit(**NAMED, rolled=7), {"Troops": "12"}) == Unit(**NAMED, rolled=7, troops=12)
