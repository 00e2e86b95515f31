import re
import shutil
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

from game.files.battlemap import open_map
from game.files.folders import MAPS
from game.mapmaking.check import check_file
from game.mapmaking.generate import FEATURES, KINDS, SMALLEST, generate, new_map
from game.session.opening import open_battle
from game.tiles.props import PROPS
from game.tiles.tileset import LOOKS, PAINTS, SCENERY, TILE
from rules.base.errors import BadInput
from rules.field.terrain import TERRAINS
from rules.mechanics import ranges
from tests.game.files.tiled.maps import agreement, drawn, rasterized
from tests.support.battles import act
from tests.support.command_line import wartable as wartable

SIDES = st.integers(SMALLEST, 70)
WITH = st.sets(st.sampled_from(FEATURES), max_size=3)


def terrains(canvas, props=()):
    ground = np.array([SCENERY.get(name, name) for name in PAINTS], object)[canvas.paints]
    for name, x, y in props:
        (width, height), terrain = PROPS[name].size, PROPS[name].terrain
        if terrain:
            ground[int(y - height / 2) : int(y + height / 2), int(x - width / 2) : int(x + width / 2)] = terrain.name
    return ground.astype(str)


def region(zone):
    return np.s_[zone.y // TILE : (zone.y + zone.height) // TILE, zone.x // TILE : (zone.x + zone.width) // TILE]


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=25)
@given(width=SIDES, height=SIDES, seed=st.integers(), features=WITH)
def test_every_free_square_of_both_zones_is_connected(kind, width, height, seed, features):
    canvas, zones, props = generate(kind, (width, height), seed, features)
    solid = [name for name, terrain in TERRAINS.items() if terrain.movement == "impassable" and name != "gate"]
    parts = ndimage.label(~np.isin(terrains(canvas, props), solid))[0]
    ours, theirs = (parts[region(zone)] for zone in zones)
    assert ours.any() and theirs.any()
    assert len({*ours.ravel(), *theirs.ravel()} - {0}) == 1
    cover = np.zeros((height, width), int)
    for zone in zones:
        assert 0 <= zone.x < zone.x + zone.width <= width * TILE
        assert 0 <= zone.y < zone.y + zone.height <= height * TILE
        cover[region(zone)] += 1
    assert cover.max() == 1


@pytest.mark.parametrize("kind", ["river", "hill-fort", "pass", "town"])
@pytest.mark.parametrize("seed", range(6))
def test_a_road_runs_from_edge_to_edge_by_the_bridges_and_gates(kind, seed):
    ground = terrains(generate(kind, (36, 24), seed)[0])
    parts = ndimage.label(np.isin(ground, ["road", "bridge"]), np.ones((3, 3)))[0]
    through = set(parts[:, 0]) & set(parts[:, -1]) - {0}
    assert through
    assert set(parts[ground == "bridge"]) <= through


@pytest.mark.parametrize("seed", range(6))
def test_a_river_can_be_crossed_only_by_its_bridge_and_fords(seed):
    ground = terrains(generate("river", (36, 24), seed)[0])
    banks = ndimage.label(~np.isin(ground, ["water", "bridge", "ford"]))[0]
    assert not set(banks[:, 0]) & set(banks[:, -1]) - {0}
    assert {"bridge", "ford"} <= set(ground.ravel())


@pytest.mark.parametrize(("kind", "look"), list(zip(KINDS, LOOKS * 4, strict=False)))
def test_the_rules_and_tiled_both_read_a_new_map_as_it_was_made(tmp_path, kind, look):
    new_map(tmp_path / "made" / "new.tmx", kind, (20, 14), 5, look)
    path = shutil.move(tmp_path / "made", tmp_path / "elsewhere") / "new.tmx"
    battle_map, (canvas, _, props) = open_map(path), generate(kind, (20, 14), 5)
    field = battle_map.field
    assert (np.array([terrain.name for terrain in field.palette])[field.kinds] == terrains(canvas, props)).all()
    assert (field.heights == canvas.heights).all()
    assert sorted(zone.side for zone in field.zones) == ["Attackers", "Defenders"]
    assert check_file(path) == []
    assert (path.parent / "wartable.tiled-project").is_file()
    assert agreement(drawn(battle_map), rasterized(path)) > 0.999


@settings(max_examples=40)
@given(width=SIDES, height=SIDES, seed=st.integers(), features=WITH)
def test_a_castle_is_sealed_and_every_battlement_is_reached_by_stairs_from_inside(width, height, seed, features):
    canvas, (attackers, defenders), props = generate("castle", (width, height), seed, features)
    ground = terrains(canvas, props)
    parts = ndimage.label(~np.isin(ground, ["battlement", "gate", "building"]), np.ones((3, 3)))[0]
    (yard,) = set(parts[region(defenders)].ravel()) - {0}
    assert yard not in parts[region(attackers)]
    assert set(parts[ground == "stairs"]) == {yard}
    walks, count = ndimage.label(np.isin(ground, ["battlement", "stairs"]))
    assert set(walks[ground == "stairs"]) == set(range(1, count + 1))


def test_each_seed_builds_another_castle():
    walls = [terrains(generate("castle", (36, 24), seed)[0]) == "battlement" for seed in range(12)]
    assert len({each.tobytes() for each in walls}) == 12


def test_two_towns_differ_in_outline_and_not_only_in_their_houses():
    towns = [generate("town", (36, 24), seed) for seed in range(12)]
    built = [ndimage.binary_fill_holes(np.isin(terrains(town[0]), ["building", "road", "wall"])) for town in towns]
    assert max((a & b).sum() / (a | b).sum() for a, b in combinations(built, 2)) < 0.8
    assert len({(zones[1].x, zones[1].y) for _, zones, _ in towns}) >= 10
    assert len({frozenset(terrains(town[0]).ravel()) & {"wall", "palisade", "rampart"} for town in towns}) >= 3


@pytest.mark.parametrize("seed", range(6))
def test_a_river_runs_through_a_town_and_the_sea_comes_up_to_a_castle(seed):
    ground = terrains(generate("town", (36, 24), seed, ["river"])[0])
    rivers = ndimage.label(np.isin(ground, ["water", "bridge", "ford"]))[0]
    assert set(rivers[0]) & set(rivers[-1]) - {0}
    assert (ndimage.binary_dilation(rivers > 0) & (ground == "building")).any() and "bridge" in ground
    ground = terrains(generate("castle", (36, 24), seed, ["coast"])[0])
    waters = ndimage.label(ground == "water")[0]
    sea = np.isin(waters, list({*waters[0], *waters[-1]} - {0}))
    assert (ndimage.binary_dilation(sea, iterations=3) & (ground == "battlement")).any()


def test_features_are_given_in_any_order_and_spelling(wartable, tmp_path):
    wartable(f'map new {tmp_path}/a.tmx --kind castle --with " Coast, forest,"')
    wartable(f"map new {tmp_path}/b.tmx --kind forest --with castle --with coast")
    assert (tmp_path / "a.tmx").read_bytes() == (tmp_path / "b.tmx").read_bytes()
    field = open_map(tmp_path / "a.tmx").field
    assert {"forest", "water", "gate"} <= {field.palette[kind].name for kind in np.unique(field.kinds)}


def test_a_seed_always_gives_the_same_map_and_another_seed_another(tmp_path):
    for name, kind, seed in (("a", "hill-fort", 3), ("b", " Hill Fort", 3), ("c", "hill-fort", -3)):
        new_map(tmp_path / f"{name}.tmx", kind, seed=seed)
    a, b, c = ((tmp_path / f"{name}.tmx").read_bytes() for name in "abc")
    assert a == b != c


def test_art_and_a_project_that_the_storyteller_has_changed_are_left_alone(tmp_path):
    new_map(tmp_path / "first.tmx")
    own = [tmp_path / "wartable-art/temperate/forest.png", tmp_path / "wartable.tiled-project"]
    for path in own:
        path.write_text("mine")
    new_map(tmp_path / "second.tmx")
    assert [path.read_text() for path in own] == ["mine", "mine"]
    assert open_map(tmp_path / "second.tmx").warnings == []


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ({"kind": "rivr"}, 'Did you mean "river"'),
        ({"features": ["forrest"]}, 'Did you mean "forest"'),
        ({"kind": "town", "features": ["castle"]}, "both a town and a castle"),
        ({"look": "snowy"}, 'Did you mean "snow"'),
        ({"size": (7, 30)}, "from 8 to 2,048"),
        ({"size": (30, 99_999)}, "from 8 to 2,048"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, mistake, words):
    with pytest.raises(BadInput, match=words):
        new_map(tmp_path / "new.tmx", **mistake)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["ford", "hill-fort", "streets"])
def test_a_shipped_scenario_is_sound(name):
    assert check_file(MAPS / f"{name}.toml") == []
    battle = open_battle(name).battle
    assert all(unit.squares for unit in battle.units.values())


def test_the_first_scenario_opens_one_move_from_an_attack_on_two_enemies():
    battle = open_battle().battle
    acting = battle.units[battle.turn]
    assert acting.side in battle.players
    moved = act(battle, "move", unit=acting.name, to=[11, 10])
    assert len(ranges.in_contact(moved, moved.units[battle.turn])) == 2


def test_the_manual_s_commands_run_and_it_shows_every_kind(wartable, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    docs = MAPS.parent / "docs"
    page = (docs / "maps.md").read_text("utf-8")
    for line in re.findall("^wartable (.*)", page, re.MULTILINE):
        wartable(line)
    assert {"crossing.tmx", "dunes.tmx"} <= {path.name for path in tmp_path.iterdir()}
    pictures = re.findall(r"\((pictures/map-(.*?)\.jpg)\)", page)
    assert all((docs / path).is_file() for path, _ in pictures)
    assert {name for _, name in pictures} >= KINDS.keys() - {"blank"}
