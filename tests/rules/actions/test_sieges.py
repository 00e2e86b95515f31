"""Battlements, gates, ladders, towers, engines and breaking works."""

import random
from statistics import fmean, median

import msgspec
import pytest
from msgspec.structs import replace

from game.files.templates import templates
from rules import play
from rules.actions.sieges import AttackWork, attacked_square
from rules.base.errors import Refusal
from rules.field.works import gate_at
from rules.mechanics import ranges, works
from rules.mechanics.gates import gatehouse
from rules.opponent.turn import play_turn
from rules.systems import system_named
from rules.views import previews
from rules.views.view import view_of
from tests.support.battles import act, battle_of

SYSTEMS = ("ex3", "ex2", "many-hands")
# Outside is west. The gate is [8, 4] and [8, 5].
WALL = """
........$.......
........$.......
........$/......
........$.......
........+.......
........+.......
........$.......
........$.......
........#.......
........#.......
"""
GATE = (8, 4)


def made(template, side, at, system="ex3", **keys):
    found = next(each.keys for each in templates(system_named(system)) if each.name == template)
    return {**found, "side": side, "at": at, **keys}


def troops(name, side, at, count=50, **keys):
    return {"name": name, "side": side, "at": at, "troops": count, **keys}


def siege(*units, picture=WALL, **keys):
    """The town always has someone far behind its wall."""
    return battle_of(*units, troops("Reserve", "Town", [14, 8]), picture=picture, **keys)


def turn_of(battle, name):
    """A fresh turn of that unit, by ending everyone else's."""
    for _ in range(40):
        battle = act(battle, "end_turn")
        if battle.acting.name == name:
            return battle
    raise AssertionError(f"{name} never acts")


def does(battle, name, do, **keys):
    return act(turn_of(battle, name), do, unit=name, **keys)


def touches(battle, name):
    return [enemy.name for enemy in ranges.in_contact(battle, battle.unit(name))]


def cost(battle, name, to):
    return previews.preview_route(battle, battle.unit(name), to).cost


def test_a_battlement_is_reached_by_its_stairs_and_not_from_its_foot():
    battle = siege(troops("Guard", "Town", [9, 0]), troops("Host", "Host", [7, 0]))
    assert cost(battle, "Guard", (8, 0)) == 1 + 2 + 1.5 + 1
    assert cost(battle, "Host", (8, 0)) is None


def test_a_group_strings_out_along_a_battlement_and_none_of_it_stands_there_from_below():
    battle = siege(troops("Guard", "Town", [8, 1], 400), troops("Host", "Host", [7, 7], 600))
    assert {x for x, _ in battle.unit("Guard").squares} <= {8, 9}
    assert all(battle.field.terrain(each).work for each in battle.unit("Guard").squares)
    assert [x < 8 for x, _ in battle.unit("Host").squares] == [True] * 6


@pytest.mark.parametrize("system", SYSTEMS)
def test_those_on_a_battlement_and_at_its_foot_are_at_short_range(system):
    battle = siege(troops("Guard", "Town", [8, 0]), troops("Host", "Host", [7, 0]), system=system)
    guard, host = battle.unit("Guard"), battle.unit("Host")
    assert not touches(battle, "Guard") and not touches(battle, "Host")
    assert ranges.sees(battle, guard, host) and ranges.attack_range(battle, guard, host) == 2
    with pytest.raises(Refusal):
        does(battle, "Host", "attack", target="Guard")


def test_a_battlement_gives_heavy_cover_only_from_outside_and_hides_the_courtyard():
    battle = siege(troops("Guard", "Town", [8, 1]), troops("Out", "Host", [4, 1]), troops("In", "Host", [12, 1]))
    guard, outside, inside = map(battle.unit, ("Guard", "Out", "In"))
    assert (ranges.cover(battle, outside, guard), ranges.cover(battle, inside, guard)) == ("heavy", "none")
    assert not ranges.sees(battle, outside, inside)


def test_a_wall_shelters_whoever_is_right_behind_it_from_a_hill():
    units = troops("Bows", "A", [0, 0]), troops("Near", "B", [4, 0]), troops("Far", "B", [6, 0])
    battle = battle_of(*units, picture="3..#....")
    bows, near, far = battle.units.values()
    assert (ranges.cover(battle, bows, near), ranges.cover(battle, bows, far)) == ("heavy", "none")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_gate_lets_its_own_side_through_until_an_enemy_is_at_it(system):
    battle = siege(troops("Sally", "Town", [9, 4]), troops("Host", "Host", [3, 4]), system=system)
    assert (cost(battle, "Sally", (7, 4)), cost(battle, "Host", (9, 5))) == (2, None)
    assert cost(act(battle, "place", unit="Host", to=[7, 5]), "Sally", (6, 3)) is None


def test_a_gate_stands_open_while_its_side_is_in_it_and_shuts_behind_them():
    battle = does(siege(troops("Sally", "Town", [9, 4]), troops("Host", "Host", [1, 4])), "Sally", "move", to=GATE)
    assert gate_at(battle.field, GATE).open
    with pytest.raises(Refusal, match="in the gateway"):
        act(battle, "gate", square=GATE, open=False)
    battle = act(battle, "move", unit="Sally", to=[7, 4])
    assert not gate_at(battle.field, GATE).open and not battle.terrain


def test_a_wide_group_beside_its_gate_does_not_open_it():
    battle = siege(troops("Guard", "Town", [11, 5], 1200), troops("Host", "Host", [1, 4]))
    assert not gate_at(does(battle, "Guard", "move", to=[10, 5]).field, GATE).open
    assert not gate_at(act(battle, "place", unit="Guard", to=[9, 5]).field, GATE).open


@pytest.mark.parametrize(
    ("picture", "town", "host"),
    [
        ("....#..... ....+..... ....#.....", [5, 1], [0, 1]),  # no stairs: the nearer side
        ("......... ..#####.. ..#...#.. ..+...#.. ..#####.. .........", [5, 2], [1, 3]),  # the enclosed side
    ],
)
def test_a_gate_belongs_to_whoever_deploys_behind_it(picture, town, host):
    battle = battle_of(troops("Host", "Host", host), troops("Guard", "Town", town), picture=picture)
    (house,) = battle.works.gatehouses
    assert house.side == "Town" and all(x > house.squares[0][0] for x, _ in house.inner_face)


def test_an_enemy_takes_a_gate_from_its_inner_face_when_no_defender_is_in_contact():
    battle = siege(troops("Host", "Host", [7, 4]), troops("Guard", "Town", [9, 6]))
    with pytest.raises(Refusal, match="inner face"):
        does(battle, "Host", "gate", square=GATE, open=True)
    battle = act(battle, "place", unit="Host", to=[9, 4])
    with pytest.raises(Refusal, match="Guard still defends"):
        does(battle, "Host", "gate", square=GATE, open=True)
    battle = does(act(battle, "place", unit="Guard", to=[13, 2]), "Host", "gate", square=GATE, open=True)
    gate = gate_at(battle.field, GATE)
    assert gate.open and gatehouse(battle, gate).side == "Host" and battle.unit("Host").done


@pytest.mark.parametrize("system", SYSTEMS)
def test_ladders_bring_contact_and_a_way_up_until_they_are_thrown_down(system):
    host = troops("Host", "Host", [7, 0], ladders=True)
    battle = does(siege(host, troops("Guard", "Town", [8, 0]), system=system), "Host", "raise_ladders", square=[8, 0])
    assert touches(battle, "Host") == ["Guard"] and touches(battle, "Guard") == ["Host"]
    assert cost(act(battle, "place", unit="Guard", to=[12, 0]), "Host", (8, 0)) == 1
    assert does(battle, "Guard", "throw_down_ladders", square=[7, 0], rolls=[2, 2]).works.ladders
    assert not touches(does(battle, "Guard", "throw_down_ladders", square=[7, 0], rolls=[3, 2]), "Host")


def test_over_ladders_a_group_has_no_size_bonus_and_meets_heavy_cover():
    units = troops("Host", "Host", [7, 0], 200, ladders=True, width=1), troops("Guard", "Town", [8, 0])
    scaling = does(siege(*units), "Host", "raise_ladders", square=[8, 0])
    level = siege(*units, picture=WALL.replace("$", "."))

    def weighed(battle, unit, target):
        return play.read_action(battle.system, {"do": "attack", "unit": unit, "target": target}).forecast(battle)

    up, across = weighed(scaling, "Host", "Guard"), weighed(level, "Host", "Guard")
    assert across.note.startswith("10 dice") and up.note.startswith("7 dice")
    assert "Defense 5" in across.targets[0].note and "Defense 7" in up.targets[0].note
    assert weighed(scaling, "Guard", "Host").targets == weighed(level, "Guard", "Host").targets


def test_a_group_that_steps_up_into_a_gap_trails_down_its_ladder():
    units = troops("Host", "Host", [7, 0], 400, ladders=True), troops("Guard", "Town", [8, 1])
    battle = does(siege(*units), "Host", "raise_ladders", square=[8, 0])
    squares = does(battle, "Host", "move", to=[8, 0]).unit("Host").squares
    assert len(squares) == 4 and {(8, 0), (7, 0)} <= set(squares) and all(x <= 8 for x, _ in squares)


def test_a_docked_tower_is_stairs_until_it_is_destroyed():
    battle = siege(made("Siege Tower", "Host", [6, 7]), troops("Host", "Host", [5, 7]))
    assert cost(battle, "Host", (8, 7)) is None
    battle = does(battle, "Siege Tower", "move", to=[7, 7])
    assert cost(battle, "Host", (8, 7)) == 3 and cost(battle, "Siege Tower", (8, 7)) is None
    assert cost(act(battle, "edit", unit="Siege Tower", values={"state": "out"}), "Host", (8, 7)) is None


def blows_to_break(unit, square, system, seed):
    battle = siege(unit, system=system, seed=seed)
    for blows in range(1, 200):
        battle = does(battle, unit["name"], "attack", square=square)
        if battle.field.terrain(square).name == "ruins":
            return blows
    raise AssertionError("it never broke")


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    ("template", "at", "square", "least", "most"),
    [
        ("Spearmen", [7, 4], GATE, 10, 40),
        ("Battering Ram", [7, 4], GATE, 3, 5),
        ("Siege Engines", [3, 8], (8, 8), 6, 10),
        ("Siege Engines", [2, 1], (8, 1), 6, 10),
    ],
)
def test_works_last_as_long_as_they_should_and_as_the_forecast_says(system, template, at, square, least, most):
    if (system, template) == ("ex3", "Spearmen"):
        unit = made("Legion Foot", "Host", at, size=4)
    else:
        unit = made(template, "Host", at, system)
    blows = [blows_to_break(unit, square, system, seed) for seed in range(15)]
    assert least <= fmean(blows) <= most
    title = AttackWork(unit=unit["name"], square=square).forecast(siege(unit, system=system)).title
    assert int(title.split()[-2]) == pytest.approx(median(blows), rel=0.3)


def test_the_odds_against_a_gate_are_those_of_the_dice():
    battle = turn_of(siege(made("Battering Ram", "Host", [7, 4])), "Battering Ram")
    action = AttackWork(unit="Battering Ram", square=GATE)
    (odds,) = action.forecast(battle).targets
    left = [
        works.work_at(play.resolve(replace(battle, seed=seed), action).battle, GATE).strength for seed in range(400)
    ]
    assert odds.hit == pytest.approx(1 - 0.6**8)
    assert 30 - fmean(left) == pytest.approx(odds.mean, abs=0.4)


def test_only_siege_weapons_and_great_magic_harm_stone():
    battle = siege(troops("Host", "Host", [7, 8]))
    with pytest.raises(Refusal, match="is stone"):
        does(battle, "Host", "attack", square=[8, 8])
    hit = does(battle, "Host", "attack", square=[8, 8], supernatural=True, rolls=[3, 5])
    assert works.work_at(hit, (8, 8)).strength == 34 - 5 and works.work_at(hit, (8, 9)).strength == 34


def test_a_work_yields_no_initiative():
    battle = siege({"name": "Hero", "side": "Host", "at": [7, 4], "initiative": 9})
    assert does(battle, "Hero", "attack", square=GATE, rolls=[5, 6]).unit("Hero").initiative == 9


def test_whoever_stood_on_a_broken_battlement_falls_and_steps_aside():
    battle = siege(made("Siege Engines", "Host", [3, 1]), troops("Guard", "Town", [8, 1]))
    after = does(battle, "Siege Engines", "attack", square=[8, 1], rolls=[5, 38])
    guard = after.unit("Guard")
    assert guard.at in ((8, 0), (8, 2)) and guard.magnitude == battle.unit("Guard").magnitude - 4
    assert cost(after, "Siege Engines", (10, 1)) == 8


def test_a_broken_bridge_is_water():
    units = made("Siege Engines", "A", [0, 0]), troops("Guard", "B", [4, 0])
    battle = does(battle_of(*units, picture="....=.. ....~.."), "Siege Engines", "attack", square=[4, 0], rolls=[5, 24])
    assert battle.field.terrain((4, 0)).name == "water" and battle.unit("Guard").at != (4, 0)


def test_changing_the_terrain_back_mends_a_work():
    battle = does(siege(made("Battering Ram", "Host", [7, 4])), "Battering Ram", "attack", square=GATE, rolls=[3, 30])
    assert [(work.kind, work.open, work.strength) for work in works.listed(battle)] == [("gate", True, 0)]
    mended = act(battle, "terrain", squares=[[8, 4], [8, 5]])
    assert [(work.kind, work.open, work.strength) for work in works.listed(mended)] == [("gate", False, 30)]
    assert mended.works.gatehouses[0].side == "Town"


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_engine_whose_crew_has_routed_stays_where_it_is_and_can_be_taken(system):
    units = made("Siege Engines", "Host", [5, 4], system), troops("Host", "Host", [0, 0])
    battle = siege(*units, troops("Sally", "Town", [6, 4]), system=system)
    with pytest.raises(Refusal, match="crew has routed"):
        does(battle, "Sally", "take_engine", target="Siege Engines")
    battle = act(battle, "edit", unit="Siege Engines", values={"state": "fleeing"})
    for _ in range(8):
        battle = turn_of(battle, "Sally")
    assert view_of(battle).abandoned == (((5, 4), "engine"),)
    battle = act(battle, "take_engine", unit="Sally", target="Siege Engines")
    taken = battle.unit("Captured Siege Engines")
    assert (taken.side, taken.state, taken.at, taken.engine) == ("Town", "fighting", (5, 4), "artillery")
    assert not view_of(battle).abandoned


def test_an_engine_whose_crew_is_wiped_out_can_be_taken():
    battle = siege(
        made("Siege Engines", "Host", [5, 4]), troops("Host", "Host", [0, 0]), troops("Sally", "Town", [6, 4])
    )
    battle = does(
        act(battle, "damage", unit="Siege Engines", amount=20), "Sally", "take_engine", target="Siege Engines"
    )
    assert (battle.unit("Captured Siege Engines").size, battle.unit("Captured Siege Engines").magnitude) == (1, 8)
    assert not view_of(battle).abandoned


def test_damage_and_ladders_out_of_the_players_sight_are_not_in_their_view():
    units = troops("Spy", "Spies", [0, 9]), made("Battering Ram", "Host", [7, 4]), made("Ladder Troops", "Host", [7, 0])
    battle = act(siege(*units), "fog", mode="sight", sight=3)
    before = view_of(battle, players=True)
    battle = does(does(battle, "Battering Ram", "attack", square=GATE), "Ladder Troops", "raise_ladders", square=[8, 0])
    after = view_of(battle, players=True)
    assert view_of(battle).damage and view_of(battle).ladders
    assert (after.damage, after.ladders, after.terrain) == (before.damage, before.ladders, ()) == ((), (), ())
    near = view_of(act(battle, "place", unit="Spy", to=[6, 2]), players=True)
    assert near.damage and near.ladders and b"strength" not in msgspec.json.encode(near)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(4))
def test_random_siege_play_keeps_everyone_whole_and_on_ground_that_bears_them(system, seed):
    from rules.mechanics.positions import holds_ground, is_stranded
    from tests.rules.field.reference import connected

    chance = random.Random(seed)
    names = "Battering Ram", "Siege Tower", "Ladder Troops", "Siege Engines", "Cliff Scalers", "Hawk Riders"
    host = [made(name, "Host", [6 - row % 2 * 3, row * 3 // 2], system, width=1) for row, name in enumerate(names)]
    town = troops("Wall", "Town", [8, 1], 300), troops("Yard", "Town", [11, 5], 600)
    battle = siege(*host, *town, system=system, seed=seed)
    for _ in range(120):
        if not (unit := battle.acting):
            break
        ends = sorted(previews.reach(battle, unit), key=lambda square: abs(square[0] - 8))
        actions = [{"do": "move", "unit": unit.id, "to": chance.choice(ends[:6])}] if ends else []
        actions = [play.read_action(battle.system, each) for each in actions]
        for action in actions:
            if not play.refusal(battle, action):
                battle = play.resolve(battle, action).battle
        offers = [
            each for each in play.offers(battle, battle.unit(unit.id)) if each.kind == "attack" and not each.refusal
        ]
        if offers and battle.turn == unit.id:
            offer = chance.choice(offers)
            battle = play.resolve(
                battle, play.with_target(offer, offer.targets[0]) if offer.targets else offer.action
            ).battle
        battle = act(battle, "end_turn")
        held = [square for each in battle.on_field() if holds_ground(each) for square in each.squares]
        assert battle.system.overlap or len(held) == len(set(held))
        for each in battle.on_field():
            assert connected(each.squares) and not is_stranded(battle, each)
            assert len(each.squares) == battle.system.footprint(each)


def test_artillery_is_offered_the_wall_that_it_has_begun_on_before_the_gate():
    battle = does(siege(made("Siege Engines", "Host", [2, 4])), "Siege Engines", "attack", square=[8, 1], rolls=[3, 5])
    battle = turn_of(battle, "Siege Engines")
    squares = [attacked_square(offer.action) for offer in play.offers(battle, battle.acting)]
    assert list(filter(None, squares)) == [(8, 1), GATE]


def gatebreaker(**charm):
    hero = {"name": "Hero", "side": "Host", "at": [7, 4], "exalt": "solar", "essence": 2}
    axe = {"name": "Axe", "pool": 12, "damage": 16, "minimum": 1}
    return turn_of(siege({**hero, "attacks": [axe], "charms": [{"name": "Cleave", "cost": "5m", **charm}]}), "Hero")


def on_the_gate(**keys):
    return play.read_action(system_named("ex3"), {"do": "attack", "unit": "Hero", "square": GATE, **keys})


def test_an_attack_on_a_work_takes_charms_and_an_excellency():
    battle = gatebreaker(damage=3, ignore_soak=5, damage_after_soak=2)
    step = play.resolve(battle, on_the_gate(charms=["Cleave"], excellency=4))
    attack, damage = (roll for line in step.lines for roll in line.rolls)
    assert len(attack.faces) == 12 + 4
    assert len(damage.faces) == 16 + 3 + attack.result - (18 - 5) + 2
    before, after = (sum(each.unit("Hero").motes_left) for each in (battle, step.battle))
    assert before - after == 5 + 4
    assert not step.battle.unit("Hero").active


def test_the_odds_against_a_work_count_a_charm_s_successes_only_on_a_hit():
    battle = gatebreaker(on="damage", successes=2)
    plain, boosted = (on_the_gate(**keys).forecast(battle).targets[0] for keys in ({}, {"charms": ["Cleave"]}))
    means = [sum(amount * chance for amount, chance in enumerate(each.damage)) for each in (plain, boosted)]
    assert plain.hit == pytest.approx(1 - 0.6**12)
    assert means[1] - means[0] == pytest.approx(2 * plain.hit)


def test_a_charm_s_extra_attack_can_fall_on_a_work():
    battle = play.resolve(gatebreaker(extra_attacks=1), on_the_gate(charms=["Cleave"])).battle
    battle = play.resolve(battle, on_the_gate()).battle
    assert play.refusal(battle, on_the_gate())


@pytest.mark.parametrize("system", SYSTEMS)
def test_by_night_a_wall_is_shot_at_like_a_unit(system):
    def dice(x, **fire):
        battle = siege(made("Siege Engines", "Host", [x, 1], system), system=system)
        shot = AttackWork(unit="Siege Engines", square=(8, 1))
        night = act(battle, "sky", light="night")
        night = act(night, "fire", **fire) if fire else night
        return shot.plan(night)[1].pool.total - shot.plan(battle)[1].pool.total

    assert (dice(4), dice(2, at=[8, 2])) == (-2, 0)
    with pytest.raises(Refusal, match="cannot see"):
        dice(2)


def test_the_computer_brings_an_engine_within_sight_of_a_dark_wall_though_the_guard_is_lit():
    battle = siege(made("Siege Engines", "Host", [0, 1]), troops("Guard", "Town", [12, 8]) | {"torches": True})
    battle = act(battle, "sky", light="night")
    for _ in range(18):  # six rounds
        battle = [*play_turn(battle)][-1].battle if battle.acting.side == "Host" else act(battle, "end_turn")
    assert battle.works.damage
