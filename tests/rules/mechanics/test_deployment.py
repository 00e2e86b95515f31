from itertools import combinations, product

import pytest

from rules.base.errors import BadInput, Refusal
from rules.field.field import Zone
from rules.mechanics import ranges
from rules.mechanics.setup import new_battle
from rules.systems import system_named
from tests.support.ascii_fields import plain
from tests.support.battles import act, battle_of

BOW = {"name": "Bow", "kind": "archery", "range": "long"}
ARMY = {"Foot": {"size": 5}, "Levy": {"size": 3}, "Bows": {"size": 3, "attacks": [BOW]}, "Hero": {}}
UNITS = [{"name": f"{side} {name}", "side": side} | keys for side in "AB" for name, keys in ARMY.items()]


def zone(side, xs, ys):
    return Zone("deploy", "", side, frozenset(product(xs, ys)))


def zoned(*zones, units=UNITS):
    return new_battle(system_named("ex3"), plain(30, 20, zones), units)


def test_sides_with_no_zones_face_each_other_with_shooters_behind():
    battle = battle_of(*UNITS, begin=False)
    assert [side.edge for side in battle.sides] == ["west", "east"]
    assert battle.unit("A Bows").at[0] < battle.unit("A Levy").at[0] < battle.unit("B Levy").at[0]
    assert all(ranges.gap(a, b) > 1.5 for a, b in combinations(battle.units.values(), 2))


def test_equal_armies_deploy_as_mirror_images_whatever_their_order():
    zones = zone("a", range(1, 8), range(2, 18)), zone("B", range(22, 29), range(2, 18))
    battle, backward = zoned(*zones), zoned(*zones, units=UNITS[::-1])
    for name in ARMY:
        ours, theirs = battle.unit(f"A {name}").squares, battle.unit(f"B {name}").squares
        assert {(29 - x, y) for x, y in ours} == set(theirs) and set(ours) <= zones[0].squares
        assert backward.unit(f"A {name}").squares == ours


def test_sides_take_the_zones_of_a_map_drawn_for_other_names():
    zones = zone("Attackers", range(30), range(16, 20)), zone("Defenders", range(10, 20), range(2, 9))
    battle = zoned(*zones)
    assert all(unit.at in zones[unit.side == "B"].squares for unit in battle.units.values())
    assert zoned(zones[0], zone("A", range(30), range(4))).side("B").borrows == ""


def test_edges_follow_the_zones():
    battle = zoned(zone("A", range(30), range(16, 20)), zone("B", range(30), range(4)))
    assert [side.edge for side in battle.sides] == ["south", "north"]
    assert battle.unit("A Foot").facing == (0, -1)


def test_two_fronts_share_the_units():
    battle = zoned(
        zone("A", range(5), range(20)),
        zone("A", range(25, 30), range(20)),
        zone("B", range(12, 18), range(20)),
    )
    assert sorted(unit.facing for unit in battle.units.values() if unit.side == "A") == [(-1, 0)] * 2 + [(1, 0)] * 2


def test_a_full_zone_spills_over():
    battle = zoned(zone("A", [3], [3]), zone("B", [20], [3]))
    squares = [square for unit in battle.units.values() for square in unit.squares]
    assert len(squares) == len(set(squares)) == 2 * (12 + 2 + 2 + 1)


def test_a_unit_is_dragged_only_within_its_zone():
    battle = zoned(zone("A", range(8), range(20)), zone("B", range(22, 30), range(20)))
    assert max(x for x, _ in act(battle, "move", unit="A Foot", to=[7, 2]).unit("A Foot").squares) == 7
    with pytest.raises(Refusal, match="inside the zone"):
        act(battle, "move", unit="A Foot", to=[8, 2])


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"at": [2, 0]}, 'unit "Army": at: .2, 0. is impassable'),
        ({"at": [9, 9]}, "off the map"),
        ({"at": [0, 0]}, "no room at .0, 0. for its 6 squares"),
        ({}, "no room on the map"),
        ({"troops": 9_000_000}, "more than the whole map"),
    ],
)
def test_a_unit_that_cannot_be_placed_is_named_with_the_cause(keys, cause):
    with pytest.raises(BadInput, match=cause):
        battle_of({"name": "Army", "side": "A", "size": 4} | keys, picture="..~.. ..~..")
