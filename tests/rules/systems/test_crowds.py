"""The short cuts taken among many units give the answers that the long way does."""

import pytest

from game.files.shipped import shipped
from game.session.opening import open_battle
from rules import play
from rules.actions.turns import Begin
from rules.mechanics import ranges
from rules.mechanics.setup import new_battle
from rules.systems import NAMES, system_named
from rules.systems.large_scale import contact
from tests.support.ascii_fields import plain


def crowd(name):
    """Two lines, which touch at one end."""
    units = [
        {"name": f"{side} {y}", "side": side, "troops": 20, "spacing": "tight", "at": [x, 2 * y]}
        for y in range(70)
        for side, x in (("Red", 2), ("Blue", 3 if y < 3 else 9))
    ]
    return play.resolve(new_battle(system_named(name), plain(12, 140), units), Begin()).battle


@pytest.mark.parametrize("name", NAMES)
def test_a_settled_battle_describes_its_units_alike(name):
    battle = open_battle(
        next(each.path for each in shipped() if each.system in (name, system_named(name).title))
    ).battle
    settled, system = battle.with_memo(), battle.system
    for unit in battle.on_field():
        assert system.sheet(settled, unit) == system.sheet(battle, unit)
        assert system.badge(settled, unit) == system.badge(battle, unit)


def test_the_front_line_is_everyone_in_contact():
    battle = crowd("large-scale")
    touching = [unit.id for unit in battle.on_field() if ranges.in_contact(battle, unit)]
    assert list(contact.engagements(battle)) == touching
    assert len(touching) == 6
