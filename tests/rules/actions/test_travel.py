"""Climbing, swimming, sailing and flight, and who goes along with whom."""

import pytest

from rules.base.errors import Refusal
from rules.mechanics import ranges
from rules.views.view import view_of
from tests.rules.actions.test_sieges import SYSTEMS, cost, does, siege, touches, troops, turn_of
from tests.support.battles import act, battle_of

SHORES = "...~~~~~~~~~~... " * 5


@pytest.mark.parametrize(
    ("travel", "costs"),
    [
        ("foot", {"T": 3}),
        ("climb", {"T": 3, "!": 3, "#": 3, "$": 3}),
        ("swim", {"T": 3, "~": 3}),
        ("fly", dict.fromkeys("T!#$~H+", 2)),
    ],
)
@pytest.mark.parametrize("sign", "T!#$~H+")
def test_what_each_way_of_travel_pays_to_cross(travel, costs, sign):
    units = troops("Us", "A", [0, 0], travel=travel), troops("Them", "B", [3, 0])
    battle = battle_of(*units, picture=f".{sign}..")
    battle = act(battle, "gate", square=[1, 0], side="B") if sign == "+" else battle
    assert cost(battle, "Us", (2, 0)) == costs.get(sign)


def test_a_ship_keeps_to_water_and_fords_and_goes_under_bridges():
    battle = battle_of(troops("Ship", "A", [0, 0], travel="sail"), troops("Them", "B", [6, 0]), picture="~:=~~..")
    assert (cost(battle, "Ship", (4, 0)), cost(battle, "Ship", (5, 0))) == (4, None)


def test_a_climber_needs_no_ladders():
    battle = siege(troops("Scalers", "Host", [7, 0], travel="climb"), troops("Guard", "Town", [8, 0]))
    assert ranges.is_scaling(battle, battle.unit("Scalers"), battle.unit("Guard")) and touches(battle, "Guard")


def landing(system="ex3", *more):
    ship, marines = troops("Ship", "A", [3, 2], travel="sail"), troops("Marines", "A", [2, 2], 200, width=1)
    battle = battle_of(ship, marines, *more, troops("Them", "B", [15, 0]), picture=SHORES, system=system)
    return act(battle, "attach", unit="Marines", target="Ship")


@pytest.mark.parametrize("system", SYSTEMS)
def test_troops_board_a_ship_sail_with_it_and_land(system):
    battle = does(landing(system), "Ship", "move", to=[5, 2])
    assert battle.unit("Marines").squares == ((5, 2),)
    with pytest.raises(Refusal, match="no ground"):
        act(battle, "attach", unit="Marines")
    battle = act(battle, "place", unit="Ship", to=[12, 2])
    for ashore in act(battle, "attach", unit="Marines"), does(battle, "Marines", "move", to=[13, 2]):
        marines = ashore.unit("Marines")
        assert not marines.attached and [x >= 13 for x, _ in marines.squares] == [True, True]


def test_only_a_ship_carries_troops():
    with pytest.raises(Refusal, match="board a ship"):
        act(battle_of(troops("A", "A", [1, 1]), troops("B", "A", [2, 1])), "attach", unit="A", target="B")


@pytest.mark.parametrize(("column", "fate"), [(4, ""), (8, "drowned")])
def test_when_a_ship_is_lost_its_troops_drown_far_from_land_but_their_hero_does_not(column, fate):
    hero = {"name": "Hero", "side": "A", "attached": "Marines"}
    battle = act(landing("ex3", hero), "place", unit="Ship", to=[column, 2])
    assert battle.unit("Hero").at == (column, 2)
    battle = act(battle, "edit", unit="Ship", values={"state": "out"})
    assert battle.unit("Marines").fate == fate
    assert battle.field.terrain(battle.unit("Hero").at).name == "open"


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_flyer_is_out_of_reach_until_it_makes_a_close_attack_and_again_from_its_next_turn(system):
    battle = battle_of(troops("Hawks", "A", [3, 3], travel="fly"), troops("Foot", "B", [4, 3], 600), system=system)
    assert touches(battle, "Hawks") == ["Foot"] and not touches(battle, "Foot")
    with pytest.raises(Refusal):
        does(battle, "Foot", "attack", target="Hawks")
    battle = does(battle, "Hawks", "attack", target="Foot", rolls=[0] * 3)
    assert touches(battle, "Foot") == ["Hawks"]
    assert not touches(turn_of(battle, "Hawks"), "Foot")


def test_a_flyer_passes_over_groups_and_need_not_disengage_from_them():
    units = troops("Hawks", "A", [0, 0], travel="fly", move=4), troops("Foot", "B", [1, 0])
    hawks = does(battle_of(*units, picture="......"), "Hawks", "move", to=[4, 0]).unit("Hawks")
    assert hawks.at == (4, 0) and not hawks.done


@pytest.mark.parametrize("flyer", ["Us", "Them"])
def test_a_flyer_sees_and_is_seen_over_walls_and_woods(flyer):
    battle = act(
        battle_of(troops("Us", "A", [0, 0]), troops("Them", "B", [5, 0]), picture="..#T.."), "fog", mode="sight"
    )
    assert len(view_of(battle, players=True).pieces) == 1
    battle = act(battle, "edit", unit=flyer, values={"travel": "fly"})
    assert ranges.sees(battle, *battle.units.values()) and len(view_of(battle, players=True).pieces) == 2


def test_a_unit_that_can_no_longer_fly_comes_down_on_dry_ground():
    battle = battle_of(troops("Hawks", "A", [4, 2], travel="fly"), troops("Them", "B", [15, 0]), picture=SHORES)
    assert act(battle, "edit", unit="Hawks", values={"travel": "foot"}).unit("Hawks").at == (2, 2)


def general_and_horse(at):
    return battle_of(
        {"name": "General", "side": "A", "at": at, "initiative": 9},
        troops("Horse", "A", [3, 3], 600, move=3),
        troops("Them", "B", [20, 12]),
    )


@pytest.mark.parametrize("do", ["move", "place"])
def test_a_hero_placed_on_a_friendly_group_goes_with_it(do):
    battle = act(general_and_horse([10, 10]), "place", unit="General", to=[4, 3])
    assert does(battle, "Horse", do, to=[3, 6]).unit("General").at == (4, 6)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    "do, keys, begin",
    [
        ("move", {"unit": "Hero", "to": [3, 3]}, False),
        ("place", {"unit": "Hero", "to": [3, 3]}, True),
        ("place_several", {"units": ["Hero"], "by": [1, -5]}, True),
        ("add", {"values": {"name": "Second", "side": "A", "player": True, "at": [3, 3]}}, True),
    ],
)
def test_a_hero_put_on_a_friendly_group_is_with_it_at_once(system, do, keys, begin):
    hero = {"name": "Hero", "side": "A", "at": [2, 8], "player": True}
    battle = battle_of(hero, troops("Us", "A", [3, 3]), troops("Them", "B", [20, 12]), system=system, begin=begin)
    battle = act(battle, do, **keys)
    name = "Second" if do == "add" else "Hero"
    assert battle.host(battle.unit(name)).name == "Us"
    assert act(battle, "attach", unit=name, target="Us").unit(name).attached == battle.unit("Us").id


def test_a_hero_joins_no_enemy_and_no_group_that_a_scenario_stands_him_on():
    battle = general_and_horse([3, 3])
    assert not battle.unit("General").attached
    assert not act(battle, "place", unit="General", to=[20, 12]).unit("General").attached


def test_a_hero_who_has_left_a_group_stays_behind():
    battle = act(does(general_and_horse([4, 3]), "Horse", "move", to=[3, 4]), "attach", unit="General")
    assert act(battle, "move", unit="Horse", to=[3, 6]).unit("General").at == (4, 4)


def test_stepping_out_of_a_group_that_came_to_you_is_free_and_it_does_not_carry_you_off():
    battle = does(general_and_horse([5, 3]), "Horse", "move", to=[6, 3])
    assert does(battle, "Horse", "move", to=[8, 3]).unit("General").at == (5, 3)
    general = does(battle, "General", "move", to=[6, 3]).unit("General")
    assert (general.initiative, general.move_left) == (9, 1)


def test_a_horde_crosses_a_bridge_at_its_full_move():
    picture = "......~~~....... " * 3 + "------===------- " + "......~~~....... " * 3
    battle = battle_of(troops("Horde", "A", [4, 3], 1200), troops("Them", "B", [15, 0]), picture=picture)
    assert cost(battle, "Horde", (11, 3)) == 7


def test_a_dear_first_step_leaves_no_debt():
    battle = battle_of(troops("Horde", "A", [0, 0]), troops("Them", "B", [3, 0]), picture=".%%. %%%%")
    assert turn_of(does(battle, "Horde", "move", to=[1, 1]), "Horde").unit("Horde").move_left == 2


def test_on_a_map_with_no_water_a_ship_lies_aground():
    battle = battle_of(troops("Ship", "A", [2, 2], travel="sail"), troops("Them", "B", [9, 2]))
    assert battle.unit("Ship").at == (2, 2) and cost(battle, "Ship", (3, 2)) is None
