from pathlib import Path

import pytest

from game.files.battlemap import open_map
from game.files.saves.load import load_battle
from game.files.saves.store import write_battle
from game.session.opening import open_battle
from rules.field.terrain import TERRAINS, Terrain
from tests.game.files.tiled.maps import layer, objects, shape, terrain, tileset, tmx

RELEASED = Path(__file__).parents[1] / "released" / "ground" / "gates-1.battle"


def one_square(tmp_path, mark):
    return open_map(tmx(tmp_path, (1, 1), tileset(tmp_path), mark))


@pytest.mark.parametrize("name", ["Gate", "stairs", "BATTLEMENT", "Open gate"])
def test_a_layer_s_name_alone_makes_no_work_and_the_warning_says_what_would(tmp_path, name):
    battle_map = one_square(tmp_path, layer("1", name))
    assert battle_map.field.terrain((0, 0)) == TERRAINS["open"]
    assert f'give it the class "{name.lower()}"' in str(battle_map.warnings[0])
    assert one_square(tmp_path, layer("1", name + "s")).warnings == []


@pytest.mark.parametrize(
    ("mark", "meant"),
    [
        (layer("1", "Art", 'class="Gate"'), TERRAINS["gate"]),
        (layer("1", "Art", terrain="stairs"), TERRAINS["stairs"]),
        (layer("1", "Gate", open=True), TERRAINS["open gate"]),
        (objects(shape("battlement", 0, 0, 1, 1), elevation=1), TERRAINS["battlement"]),
        (
            objects(shape("battlement", 0, 0, 1, 1, elevation=3, strength=9)),
            Terrain("battlement", "normal", "heavy", False, 3, "battlement", strength=9),
        ),
        (objects(shape("gate", 0, 0, 1, 1, cover="heavy")), Terrain("gate", cover="heavy")),
        (objects(shape("stairs", 0, 0, 1, 1, elevation=1)), TERRAINS["open"]),
        (layer("1", "Gate", movement="difficult"), Terrain("gate", "difficult")),
        (layer("1", "Wall", strength="very"), TERRAINS["wall"]),
    ],
)
def test_a_work_is_made_only_where_the_map_clearly_means_one(tmp_path, mark, meant):
    assert one_square(tmp_path, mark).field.terrain((0, 0)) == meant


def test_a_battle_from_the_first_release_keeps_its_ground_however_often_it_is_saved(tmp_path):
    """Its top row has layers called Gate and Stairs, then shapes of class gate, battlement, stairs and wall."""
    battle_map, history, _ = load_battle(RELEASED)
    write_battle(tmp_path / "again.battle", battle_map, history)
    for each in battle_map, load_battle(tmp_path / "again.battle")[0]:
        assert terrain(each)[0] == ".. .. .. .. .. wa"
        assert each.field.heights[0].tolist() == [0, 0, 0, 0, 1, 0]
        assert each.warnings == []


def test_a_new_battle_keeps_its_gates(tmp_path):
    session = open_battle(tmx(tmp_path, (2, 1), objects(shape("gate", 0, 0, 1, 1))))
    write_battle(tmp_path / "new.battle", session.map, session.history)
    assert terrain(load_battle(tmp_path / "new.battle")[0]) == ["ga .."]
