"""The computer in a siege, on water and in the air."""

import pytest
from msgspec.structs import replace

from rules.field.field import Field, Zone
from rules.mechanics import ranges, works
from rules.model.sides import Goal
from rules.opponent.arrows import arrow_of
from rules.opponent.stronghold import is_within
from rules.simulation.playout import for_computer, play_out, steps_of
from tests.support.battles import act
from tests.support.sieges import SEALED, besiegers, garrison, siege, troops

RAM = troops("Battering Ram", "Host", (9, 9))
SEA = " ".join(["~" * 14 + "." * 14] * 16)
STRAIT = " ".join(["." * 6 + "~" * 10 + "." * 12] * 14)


def steps(battle, rounds, seed=1):
    for _, step in steps_of(for_computer(battle, seed)):
        if step.battle.round > rounds:
            return
        yield step


def done(battle, rounds):
    return {step.action.__struct_config__.tag for step in steps(battle, rounds)}


def last(battle, rounds):
    return list(steps(battle, rounds))[-1].battle


def test_a_garrison_holds_against_its_equal_with_ladders():
    battle = siege(*garrison(), *besiegers(ladders=True))
    assert sum(play_out(battle, 1, n).winner == "Town" for n in range(10)) >= 9


def test_it_falls_to_four_times_its_number_with_ladders_and_a_ram():
    battle = siege(*garrison(), *besiegers(4, ladders=True), RAM)
    results = [play_out(battle, 1, n) for n in range(4)]
    assert sum(each.winner == "Host" and each.rounds <= 30 for each in results) >= 3


def test_an_army_with_no_way_in_says_so_in_the_first_round_and_leaves():
    battle = siege(*garrison(), *besiegers(2), picture=SEALED)
    assert any("no way in" in line.note for step in steps(battle, 1) for line in step.lines)
    result = play_out(battle, 1)
    assert result.winner == "Town" and result.rounds < 15


def test_an_army_does_not_give_up_while_its_engines_are_on_the_way():
    engines = troops("Siege Engines", "Host", (0, 9), arrives=6)
    assert "sound_retreat" not in done(siege(*garrison(), *besiegers(), engines, picture=SEALED), 3)


def test_a_garrison_climbs_to_the_wall_and_never_goes_out():
    inside = [troops("Legion Foot", "Town", (19, 7), size=3), troops("Archers", "Town", (19, 12))]
    manned = set()
    for step in steps(siege(*inside, *besiegers(ladders=True)), 10):
        town = [unit for unit in step.battle.on_field() if unit.side == "Town" and unit.standing]
        assert all(is_within(step.battle, unit.at) for unit in town)
        manned |= {unit.id for unit in town if ranges.is_battlement(step.battle, unit.at)}
    assert len(manned) == 2


def test_it_shuts_an_open_gate_before_the_enemy_comes():
    battle = siege(troops("Legion Foot", "Town", (20, 9), size=3), *besiegers())
    battle = act(battle, "gate", square=[16, 9], open=True)
    assert not works.work_at(last(battle, 3), (16, 9)).open


def test_it_stands_behind_a_gate_that_is_being_rammed():
    battle = last(siege(troops("Legion Foot", "Town", (22, 9), size=3), RAM, *besiegers()), 7)
    assert {(17, 9), (17, 10)} & set(battle.unit("Legion Foot 22-9").squares)


@pytest.mark.parametrize(
    ("means", "picture"),
    [
        (RAM, None),
        (troops("Legion Foot", "Host", (10, 9)), None),
        (troops("Siege Engines", "Host", (0, 9)), SEALED),
        (troops("Siege Tower", "Host", (10, 9)), SEALED),
        (troops("Ladder Troops", "Host", (10, 9)), SEALED),
    ],
)
def test_each_way_in_gets_troops_inside(means, picture):
    watch = troops("Militia", "Town", (23, 9), stance="hold")
    battle = siege(watch, means, *besiegers(), **({"picture": picture} if picture else {}))
    assert play_out(battle, 1).winner == "Host"


def test_troops_are_carried_to_the_shore_and_land():
    ship = troops("Transport Ship", "Host", (2, 3), name="Ship")
    marines = troops("Marines", "Host", (2, 3), name="Marines", attached="Ship")
    battle = last(siege(ship, marines, troops("Militia", "Town", (26, 8), stance="hold"), picture=SEA), 6)
    assert not battle.unit("Marines").attached and battle.unit("Marines").at[0] >= 14


def test_a_ship_fetches_troops_who_cannot_cross():
    units = troops("Transport Ship", "Host", (10, 2)), troops("Legion Foot", "Host", (2, 9))
    assert (
        play_out(siege(*units, troops("Militia", "Town", (24, 8), stance="hold"), picture=STRAIT), 1).winner == "Host"
    )


def test_flyers_need_no_way_in():
    units = troops("Hawk Riders", "Host", (2, 9)), troops("Militia", "Town", (22, 9), size=1)
    assert play_out(siege(*units, picture=SEALED), 1).winner == "Host"


@pytest.mark.parametrize("at", [(22, 9), (16, 9)])
def test_flyers_over_the_walls_are_no_reason_to_give_up(at):
    battle = siege(*besiegers(), troops("Hawk Riders", "Town", at, stance="hold"), picture=SEALED.replace("$", "#"))
    assert "sound_retreat" not in done(battle, 2)


def test_only_the_nearest_of_a_garrison_leaves_the_wall_for_a_zone_that_the_enemy_wants():
    battle = siege(*garrison(), *besiegers(ladders=True))
    market = Zone("zone", "Market", "", frozenset({(23, 14)}))
    field = Field(battle.field.palette, battle.field.kinds, zones=(market,))
    battle = replace(battle, base=field, field=field, goals=(Goal("Town", "hold", "Market", 30),))
    reasons = [arrow_of(battle, unit).why for unit in battle.units.values() if unit.side == "Town"]
    assert reasons.count("makes for Market") == 1


def test_besiegers_do_not_wait_for_a_garrison_that_moves_along_its_walls():
    battle = act(siege(*garrison(), *besiegers(2, ladders=True)), "begin")
    moved = {id: replace(unit, last_step=1) for id, unit in battle.units.items() if unit.side == "Town"}
    battle = replace(battle, round=2, units=battle.units | moved)
    assert arrow_of(battle, battle.unit("Legion Foot 7-4")).why == "carries ladders up"


def test_a_general_crosses_the_water_with_his_troops():
    army = troops("Transport Ship", "A", (7, 8)), troops("Legion Foot", "A", (4, 9)), troops("Old General", "A", (5, 7))
    battle = last(siege(*army, troops("Militia", "B", (26, 8), stance="hold", health=60), picture=STRAIT), 16)
    general = battle.unit("Old General 5-7")
    assert general.at[0] >= 16 and not general.attached
