import pytest
from msgspec.structs import replace

from game.session.opening import open_battle
from rules.actions.terrain import ChangeTerrain
from rules.base.errors import BadInput, Refusal
from rules.engine.history import History
from rules.field.travel import access_to
from rules.mechanics.shapes import Shape
from rules.play import resolve
from rules.systems import NAMES
from tests.support.ascii_fields import plain
from tests.support.battles import act, battle_of, step_of

UNITS = (
    {"name": "Spears", "side": "Legion", "size": 3, "at": [2, 2], "initiative": 9},
    {"name": "Axes", "side": "Horde", "size": 3, "at": [10, 2], "initiative": 5},
    {"name": "Levy", "side": "Horde", "size": 2, "at": [10, 4], "initiative": 3, "hidden": True},
)
BLAST = {"kind": "circle", "points": [[10.5, 3.5], [12, 3.5]]}


@pytest.mark.parametrize(
    ("shape", "drawn"),
    [
        (Shape("circle", ((2.5, 2.5), (4.5, 2.5))), "..#.. .###. ##### .###. ..#.."),
        (Shape("cone", ((0.5, 2.5), (3.5, 2.5))), "..#.. .##.. .###. .##.. ..#.."),
        (Shape("line", ((0, 0), (4, 4))), "#.... .#... ..#.. ...#. ....."),
        (Shape("line", ((1, 2), (4, 2)), 2), "..... .###. .###. ..... ....."),
        (Shape("box", ((3.5, 3.5), (2.5, 1.5))), "..... ..##. ..##. ..##. ....."),
        (Shape("brush", ((0.5, 0.5), (2.5, 0.5), (2.5, 9))), "###.. ..#.. ..#.. ..#.. ..#.."),
        (Shape("circle", ((-40, -40), (-38, -40))), "..... ..... ..... ..... ....."),
    ],
)
def test_a_shape_covers_the_squares_whose_middles_are_inside(shape, drawn):
    assert ["".join(".#"[each] for each in row) for row in shape.covers(plain(5, 5)).tolist()] == drawn.split()


def test_a_template_damages_everyone_under_it_and_nobody_else():
    before = battle_of(*UNITS)
    after = act(before, "area_damage", shape=BLAST, amount=3)
    left = [[b.system.badge(b, unit).meter.left for unit in b.units.values()] for b in (before, after)]
    assert left == [[10, 10, 9], [10, 7, 6]]


@pytest.mark.parametrize("system", NAMES)
def test_a_template_attacks_everyone_under_it_at_any_range(system):
    units = [{"name": unit["name"], "side": unit["side"], "at": unit["at"], "troops": 100} for unit in UNITS]
    step = step_of(battle_of(*units, system=system), "area_attack", unit="Spears", shape=BLAST)
    assert {id for line in step.lines for id in line.about} >= {"#axes", "#levy"}


def test_an_empty_template_is_refused():
    with pytest.raises(Refusal, match="Nobody"):
        act(battle_of(*UNITS), "area_damage", shape={"kind": "circle", "points": [[20, 12], [21, 12]]})


def test_a_flood_moves_those_who_stood_there_and_undo_puts_all_back():
    history = History(start := battle_of(*UNITS))
    history.commit(step_of(start, "terrain", squares=[[2, 2], [3, 2]], terrain="Water"))
    flooded = history.battle
    assert not access_to(flooded.field).passable((2, 2))
    assert len(squares := flooded.unit("Spears").squares) == 2
    assert all(map(access_to(flooded.field).passable, squares))
    history.undo()
    assert access_to(history.battle.field).passable((2, 2))
    assert history.battle.units == start.units


def test_terrain_can_be_put_back_as_the_map_has_it():
    battle = act(battle_of(*UNITS), "terrain", squares=[[7, 7], [8, 7]], terrain="wall")
    assert act(battle, "terrain", squares=[[7, 7]]).terrain == (((8, 7), "wall"),)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"squares": [[1, 1]], "terrain": "watr"}, "water"),
        ({"squares": [[99, 1]], "terrain": "wall"}, "off the map"),
    ],
)
def test_a_bad_change_of_terrain_says_why(keys, message):
    with pytest.raises(BadInput, match=message):
        act(battle_of(*UNITS), "terrain", **keys)


def test_marks_are_rubbed_out_one_by_one_or_all_together():
    battle = battle_of(*UNITS)
    for words in ("Mill", "Bridge", "Ford"):
        battle = act(battle, "draw", points=[[1, 1]], text=words)
    assert [mark.text for mark in act(battle, "erase", marks=[2]).drawings] == ["Mill", "Ford"]
    assert act(battle, "erase").drawings == ()


def test_fog_marks_and_terrain_come_back_from_a_save(tmp_path):
    opened = open_battle("ford")
    opened.commit(step_of(opened.battle, "fog", mode="sight", sight=5))
    opened.commit(step_of(opened.battle, "paint_fog", shape=BLAST))
    opened.commit(step_of(opened.battle, "draw", points=[[1.25, 1], [2, 3]], ink="red"))
    opened.commit(step_of(opened.battle, "terrain", squares=[[0, 0]], terrain="wall"))
    opened.save_as(tmp_path / "kept.battle")
    ours, again = opened.battle, open_battle(tmp_path / "kept.battle").battle
    assert ours.fog.explored.bits
    assert (again.fog, again.drawings, again.terrain) == (ours.fog, ours.drawings, ours.terrain)


def test_changing_more_ground_than_the_limit_is_refused():
    battle = battle_of(*UNITS)
    battle = replace(battle, base=plain(201, 200), field=plain(201, 200))
    squares = tuple((x, y) for x in range(201) for y in range(200))
    with pytest.raises(Refusal, match="40,000 squares at most"):
        resolve(battle, ChangeTerrain(squares=squares, terrain="rough"))
