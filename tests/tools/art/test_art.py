import itertools
import json
import shutil
from xml.etree import ElementTree

import numpy as np
import pygame
import pytest
from PIL import Image

from game.files.battlemap import open_map
from game.files.folders import ASSETS, MAPS
from game.mapmaking import bundled_art
from game.mapmaking.paint.draft import MapDraft
from game.mapmaking.paint.strokes import Brush
from game.render.camera import Camera
from game.render.ground import Ground
from game.render.ground.changes import ChangedGroundArt
from game.render.ground.earthworks import draw_earthworks
from game.tiles import joins
from game.tiles.canvas import TileCanvas
from game.tiles.tileset import COLUMNS, LOOKS, PAINT, SHEETS, TILE, art_folder
from rules.field.terrain import TERRAINS
from tests.game.files.tiled.maps import agreement, layer, tileset, tmx
from tools.art import looks, maps, project, sheets


def tiles_of(look, name):
    pixels = np.asarray(Image.open(art_folder(look) / f"{name}.png").convert("RGBA"))
    for number, (shape, _) in enumerate(SHEETS[name].style.tiles):
        row, column = divmod(number, COLUMNS)
        yield shape, pixels[row * TILE : (row + 1) * TILE, column * TILE : (column + 1) * TILE]


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("terrain", [name for name in TERRAINS if name in SHEETS])
def test_a_terrain_is_drawn_on_its_own_squares_and_only_touches_others(look, terrain):
    for shape, tile in tiles_of(look, terrain):
        if shape & joins.HERE:
            assert tile[16:48, 16:48, 3].mean() > 0.2 * 255
        else:
            assert tile[20:44, 20:44, 3].max() < 0.05 * 255


@pytest.mark.parametrize("name", ["ford", "water", "forest", "hill", "marsh", "rough", "cliff"])
def test_area_tiles_meet_without_a_seam(name):
    tiles = {shape: tile[..., 3].astype(int) for shape, tile in tiles_of("temperate", name)}
    blank, random = np.zeros((TILE, TILE), int), np.random.default_rng(1)

    def tile(held, x):
        around = sum(int(held[1 + dy, x + dx]) << bit for bit, (dx, dy) in enumerate(joins.STEPS))
        return tiles.get(joins.AREA.shape(around | joins.HERE * int(held[1, x])), blank)

    for held in random.random((200, 3, 4)) < 0.6:
        assert abs(tile(held, 1)[:, -1] - tile(held, 2)[:, 0]).mean() < 30


@pytest.mark.parametrize("name", SHEETS)
def test_tiled_s_brush_has_a_tile_for_every_way_that_a_terrain_can_join(name):
    terrain_set = ElementTree.parse(art_folder("temperate") / f"{name}.tsx").find("wangsets/wangset")
    offered = {tile.get("wangid") for tile in terrain_set.iter("wangtile")}
    form = "0,{},0,{},0,{},0,{}" if terrain_set.get("type") == "corner" else "{},0,{},0,{},0,{},0"
    ways = [(1, 1, 1, 1)] if SHEETS[name].style is joins.SINGLE else itertools.product((0, 1), repeat=4)
    assert offered == {form.format(*way) for way in ways if any(way)}


def test_a_hill_is_lit_from_the_north_west_and_shaded_to_the_south_east():
    heights = np.zeros((9, 9), np.int8)
    heights[3:6, 3:6] = 1
    canvas = TileCanvas.of(np.full((9, 9), PAINT["open"], np.uint8), heights)
    gids = canvas.layers[SHEETS["slope"].layer]
    tiles = [tile for _, tile in tiles_of("temperate", "slope")]
    sunny, shady = (tiles[gids[n, n] - canvas.firsts["slope"]] for n in (2, 6))
    assert sunny[-4, -4, :3].mean() > 200 > 60 > shady[4, 4, :3].mean()
    assert not gids[0].any() and not gids[4, 4]


def test_a_bridge_keeps_its_rails_where_it_runs_along_the_bank():
    rows = ["open water water open", "road bridge bridge road", "open open water water"]
    canvas = TileCanvas.of(np.array([[PAINT[name] for name in row.split()] for row in rows], np.uint8))
    shapes = [
        SHEETS["bridge"].style.tiles[gid - canvas.firsts["bridge"]][0] for gid in canvas.layers["Structures"][1, 1:3]
    ]
    assert shapes == [joins.HERE | joins.E | joins.W] * 2


def test_the_committed_files_are_what_the_script_draws(tmp_path, monkeypatch):
    monkeypatch.setattr(maps, "MAPS", tmp_path / "maps")
    monkeypatch.setattr(project, "PROJECT", tmp_path)
    (tmp_path / "maps").mkdir()
    shutil.copytree(ASSETS / "tiles", tmp_path / "assets" / "tiles")
    maps.write_maps()
    project.write_project()
    sheets.write_sheet(tmp_path, looks.DESERT, SHEETS["bridge"])
    for path in (tmp_path / "maps").iterdir():
        fresh, shipped = (open_map(each).tiled.layers for each in (path, MAPS / path.name))
        assert [(a.name, a.gids.tolist(), a.objects) for a in fresh] == [
            (a.name, a.gids.tolist(), a.objects) for a in shipped
        ]
    for path in bundled_art.PROJECT.iterdir():
        assert path.read_text() == (tmp_path / path.name).read_text()
    fresh, shipped = (Image.open(folder / "bridge.png").convert("RGBA") for folder in (tmp_path, art_folder("desert")))
    assert agreement(fresh, shipped) > 0.9


def test_the_tiled_project_offers_every_terrain_and_kind_of_object():
    types = json.loads((bundled_art.PROJECT / "wartable.tiled-project").read_text())["propertyTypes"]
    classes = {each["name"]: each for each in types if each["type"] == "class"}
    lists = {each["name"] for each in types if each["type"] == "enum"}
    assert {*TERRAINS, "unit", "deploy", "zone", "label"} <= classes.keys()
    assert {
        member["propertyType"] for each in classes.values() for member in each["members"] if "propertyType" in member
    } == lists


def shown(battle_map, changes=None, earthworks=(), grid=False):
    field = battle_map.field
    surface = pygame.Surface((field.width * TILE, field.height * TILE))
    camera = Camera.fitting((0, 0, *surface.size), (0, 0, field.width, field.height))
    Ground(battle_map).draw(surface, camera, grid=grid, exact=True)
    patches = ChangedGroundArt(battle_map)
    patches.draw_changes(surface, camera, field.changed(changes or {}), changes or {}, grid=grid)
    draw_earthworks(surface, camera, earthworks)
    return pygame.surfarray.array3d(surface).astype(int)


@pytest.mark.parametrize("grid", [False, True])
def test_changed_terrain_looks_as_if_the_map_had_been_painted_so(grid):
    changes = {(12, 6): "water", (13, 6): "water", (15, 16): "ford", (16, 16): "ford", (1, 1): "open"}
    draft = MapDraft(MAPS / "ford.tmx")
    for square, name in changes.items():
        draft.stroke(Brush(name), square, square)
    patched = shown(
        open_map(MAPS / "ford.tmx"), {square: TERRAINS[name] for square, name in changes.items()}, grid=grid
    )
    assert abs(patched - shown(draft.map, grid=grid)).max() <= 4


def test_over_another_s_art_only_the_changed_squares_are_covered(tmp_path):
    battle_map = open_map(tmx(tmp_path, (3, 3), tileset(tmp_path), layer("111 111 111")))
    after = shown(battle_map, {(1, 1): TERRAINS["ruins"]})
    differs = (after != shown(battle_map)).any(axis=2).reshape(3, TILE, 3, TILE).any(axis=(1, 3))
    assert np.argwhere(differs).tolist() == [[1, 1]]


@pytest.mark.parametrize("edge, axis, sign", [("east", 0, 1), ("west", 0, -1), ("south", 1, 1), ("north", 1, -1)])
def test_an_earthworks_ditch_lies_toward_the_enemy_and_its_bank_behind(tmp_path, edge, axis, sign):
    battle_map = open_map(tmx(tmp_path, (3, 3), tileset(tmp_path), layer("111 111 111")))
    line = tuple(((1, file) if axis == 0 else (file, 1), edge) for file in range(3))
    across = shown(battle_map, earthworks=line)[TILE : 2 * TILE, TILE : 2 * TILE].mean(axis=(1 - axis, 2))[::sign]
    ditch, bank = across[round(TILE * 0.78)], across[round(TILE * 0.38)]
    assert 1.5 * ditch < bank
