"""The ground through a camera, and features that the public maps lack."""

import random

import numpy as np
import pygame
import pytest
from PIL import Image

from game.files.battlemap import open_map
from game.render.camera import Camera
from game.render.ground import Ground
from game.render.ground.plain import terrain_colour
from game.render.overlays.terrain import draw_terrain
from game.render.theme import BACKDROP
from rules.field.terrain import TERRAINS
from tests.game.files.tiled.maps import (
    COLOURS,
    agreement,
    drawn,
    layer,
    objects,
    properties,
    rasterized,
    shape,
    tileset,
    tmx,
)

SIZE = (600, 400)
AREA = (20, 10, 560, 380)
YELLOW, GREEN, BLUE, BROWN = COLOURS


def shot(ground, camera, **how):
    """The picture once it has settled."""
    surface = pygame.Surface(SIZE)
    while (due := ground.draw(surface, camera, **how)) is not None and due <= how.get("now", 0):
        pass
    return pygame.surfarray.array3d(surface)


def colour_at(pixels, camera, square):
    return tuple(pixels[camera.to_screen((square[0] + 0.6, square[1] + 0.6))])


@pytest.fixture
def patchwork(tmp_path):
    gids = np.random.default_rng(1).integers(1, 5, (90, 90)).tolist()
    return open_map(tmx(tmp_path, (90, 90), tileset(tmp_path), layer(gids)))


@pytest.mark.parametrize("scale", [3.3, 5.5, 9.7, 16, 41.3, 600])
def test_each_tile_lies_on_the_cameras_square(patchwork, scale):
    camera = Camera(AREA, (40.5, 50.5), scale)
    pixels = shot(Ground(patchwork), camera)
    for x in range(90):
        if camera.rect.collidepoint(camera.to_screen((x + 0.6, 50.6))):
            expected = COLOURS[patchwork.tiled.layers[0].gids[50, x] - 1]
            assert np.abs(np.subtract(colour_at(pixels, camera, (x, 50)), expected)).max() < 8


def test_after_any_pans_zooms_and_edits_two_windows_show_what_a_fresh_painting_would(patchwork):
    ground, dice = Ground(patchwork), random.Random(2)
    cameras = [Camera(AREA, (10, 10), 21.5), Camera(AREA, (80, 80), 21.5)]
    for step in range(60):
        camera = cameras[step % 2].panned(dice.uniform(-250, 250), dice.uniform(-250, 250))
        if dice.random() < 0.4:
            camera = camera.zoomed(dice.uniform(7, 60), (300, 200))
        ground.resting_scale = dice.choice((0, camera.scale))
        x, y = (min(max(int(at), 0), 87) for at in camera.centre)
        patchwork.tiled.layers[0].gids[y : y + 2, x : x + 3] = dice.randint(1, 4)
        ground.invalidate((x, y, 3, 2))
        how = {"grid": True, "players": step % 4 == 1}
        assert (shot(ground, camera, **how) == shot(Ground(patchwork), camera, exact=True, **how)).all()
        cameras[step % 2] = camera


def test_small_pans_after_a_zoom_paint_what_the_zoom_left_out_of_sight(patchwork):
    ground, dice, camera = Ground(patchwork), random.Random(3), Camera(AREA, (40, 40), 21.5)
    for step in range(30):
        camera = camera.panned(dice.uniform(-30, 30), dice.uniform(-30, 30))
        if step % 6 == 0:
            camera = camera.zoomed(dice.uniform(12, 60), (300, 200))
        assert (shot(ground, camera) == shot(Ground(patchwork), camera, exact=True)).all()


@pytest.mark.parametrize("scale", [12, 50])
def test_the_first_frame_of_a_zoom_is_whole_and_asks_for_another(patchwork, scale):
    ground, surface = Ground(patchwork), pygame.Surface(SIZE)
    shot(ground, Camera(AREA, (45, 45), 40))
    camera = Camera(AREA, (45, 45), scale)
    assert ground.draw(surface, camera, now=3) == 3
    first, sharp = pygame.surfarray.array3d(surface).astype(int), shot(ground, camera)
    assert (np.abs(first - sharp).max(axis=2) < 30).mean() > 0.8


def test_a_zoom_does_not_show_ground_as_it_was_before_an_edit(patchwork):
    ground, surface = Ground(patchwork), pygame.Surface(SIZE)
    for scale in 20, 40:
        shot(ground, Camera(AREA, (45, 45), scale))
    for gid in 1, 2:
        patchwork.tiled.layers[0].gids[40:50, 40:50] = gid
        ground.invalidate((40, 40, 10, 10))
        edited = shot(ground, camera := Camera(AREA, (45, 45), 40))
        ground.draw(surface, zoomed := Camera(AREA, (45, 45), 20 + gid))
        assert colour_at(pygame.surfarray.array3d(surface), zoomed, (45, 45)) == colour_at(edited, camera, (45, 45))


def test_it_keeps_to_the_cameras_area_and_fills_it(patchwork):
    pixels = shot(Ground(patchwork), Camera(AREA, (0, 0), 10))
    assert (tuple(pixels[19, 10]), tuple(pixels[20, 10])) == ((0, 0, 0), BACKDROP)


def test_animated_tiles_say_when_they_next_change(tmp_path):
    frames = (
        '<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="300"/>'
        "</animation></tile>"
    )
    ground = Ground(open_map(tmx(tmp_path, (99, 1), tileset(tmp_path, frames), layer("1" + "4" * 98))))
    camera, surface = Camera(AREA, (0, 0), 16), pygame.Surface(SIZE)
    for now, colour, due in [(0, GREEN, 0.1), (0.1, BLUE, 0.4), (0.39, BLUE, 0.4), (8.05, GREEN, 8.1)]:
        assert colour_at(shot(ground, camera, now=now), camera, (0, 0)) == colour
        assert ground.draw(surface, camera, now=now) == pytest.approx(due)
    # On a busy machine, new ground takes several frames.
    assert any(ground.draw(surface, Camera(AREA, (80, 0), 16), now=9) is None for _ in range(200))


def test_the_players_see_no_secrets_even_while_zooming(tmp_path):
    spy = (
        f'<object id="1" gid="3" x="16" y="16">{properties(secret=True)}</object>'
        '<object id="2" type="unit" gid="3" x="32" y="16"/>'
    )
    parts = layer("111"), f"<group>{properties(Storyteller='yes')}{layer('3..')}</group>", objects(spy)
    ground = Ground(open_map(tmx(tmp_path, (3, 1), tileset(tmp_path), *parts)))
    camera, surface = Camera(AREA, (1, 0), 16), pygame.Surface(SIZE)
    assert [colour_at(shot(ground, camera), camera, (x, 0)) for x in range(3)] == [BLUE, BLUE, YELLOW]
    for scale in (16, 20, 20, 3):
        ground.draw(surface, Camera(AREA, (1, 0), scale), players=True)
        pixels = pygame.surfarray.array3d(surface).astype(int)
        assert (pixels[..., 2] - pixels[..., 0]).max() < 20


def test_a_map_with_no_art_shows_its_terrain_but_not_its_secrets(tmp_path):
    ground = Ground(
        open_map(
            tmx(
                tmp_path,
                (2, 1),
                objects(shape("water", 0, 0, 1, 1), shape("trench", 1, 0, 1, 1, secret=True)),
            )
        )
    )
    camera = Camera(AREA, (1, 0), 30)
    for players, names in ((False, ("water", "trench")), (True, ("water", "open"))):
        pixels = shot(ground, camera, players=players)
        assert [colour_at(pixels, camera, (x, 0)) for x in (0, 1)] == [terrain_colour(TERRAINS[n]) for n in names]


def test_an_image_layer_repeats_and_text_shows_in_the_window(tmp_path):
    Image.new("RGB", (5, 16), BLUE).save(tmp_path / "sea.png")
    sea = '<imagelayer repeatx="1" offsetx="40"><image source="sea.png"/></imagelayer>'
    words = objects(shape("", 0, 1, 9, 2, '<text color="#ff0000" pixelsize="30">Mill</text>'))
    camera = Camera(AREA, (4, 1), 16)
    pixels = shot(Ground(open_map(tmx(tmp_path, (9, 3), sea, words))), camera)
    assert {colour_at(pixels, camera, (x, 0)) for x in range(9)} == {BLUE}
    assert (pixels == (255, 0, 0)).all(axis=2).sum() > 50


def test_a_large_picture_is_decoded_while_the_window_goes_on(tmp_path):
    Image.new("RGB", (3000, 2100), BLUE).save(tmp_path / "sea.png")
    ground = Ground(open_map(tmx(tmp_path, (20, 20), '<imagelayer><image source="sea.png"/></imagelayer>')))
    camera, surface = Camera(AREA, (9, 9), 7), pygame.Surface(SIZE)
    while ground.draw(surface, camera) is not None:
        pass
    assert surface.get_at((300, 200))[:3] == BLUE


@pytest.mark.parametrize("order", ["right-down", "right-up", "left-down", "left-up"])
def test_flipped_oversized_tiles_overlap_as_in_tiled(tmp_path, order):
    Image.fromarray(np.random.default_rng(3).integers(256, size=(40, 24, 3), dtype=np.uint8)).save(
        tmp_path / "tree.png"
    )
    trees = (
        '<tileset firstgid="1" tilewidth="24" tileheight="40"><tileoffset x="-3" y="5"/><tile id="0">'
        '<image source="tree.png"/></tile></tileset>'
    )
    gids = [[0] * 5, *([1 | (row * 4 + n) << 29 for n in range(4)] + [0] for row in (0, 1))]
    path = tmx(tmp_path, (5, 3), trees, layer(gids), attributes=f'renderorder="{order}"')
    assert agreement(drawn(open_map(path)), rasterized(path)) > 0.99


@pytest.mark.parametrize("align", ["unspecified", "topleft", "center", "right", "bottom"])
def test_tile_objects_are_aligned_turned_and_tinted_as_in_tiled(tmp_path, align):
    Image.new("RGB", (30, 20), BROWN).save(tmp_path / "hut.png")
    huts = (
        f'<tileset firstgid="1" tilewidth="30" tileheight="20" objectalignment="{align}">'
        '<tileoffset x="4" y="-2"/><tile id="0"><image source="hut.png"/></tile></tileset>'
    )
    items = (
        '<object id="1" gid="1" x="130" y="130" width="120" height="60" rotation="30"/>'
        '<object id="2" gid="1" x="40" y="40"/>'
    )
    group = f'<group opacity="0.6" tintcolor="#80ff40">{objects(items)}</group>'
    path = tmx(tmp_path, (16, 16), huts, group)
    assert agreement(drawn(open_map(path)), rasterized(path)) > 0.98


def test_newer_features_part_of_an_image_fitted_to_the_grid_opacity_and_blending(tmp_path):
    part = (
        '<tileset firstgid="9" tilewidth="32" tileheight="16" tilerendersize="grid"'
        ' fillmode="preserve-aspect-fit">'
        '<tile id="0" x="16" width="32" height="16"><image source="tiles.png"/></tile></tileset>'
    )
    parts = (
        layer("9.1"),
        layer("..4", attributes='mode="multiply"'),
        objects('<object gid="3" x="16" y="16" opacity="0.5"/>'),
    )
    picture = drawn(open_map(tmx(tmp_path, (3, 1), tileset(tmp_path), part, *parts)))
    seen = [picture.getpixel(at) for at in ((3, 2), (3, 8), (12, 8), (24, 8), (40, 8))]
    expected = [(0, 0, 0, 0), (*GREEN, 255), (*BLUE, 255), (*BLUE, 128), (118, 71, 5, 255)]
    assert np.abs(np.subtract(seen, expected)).max() <= 3


@pytest.mark.parametrize("scale", [4, 20, 60])
def test_the_overlay_shows_the_rules_terrain_over_any_art(tmp_path, scale):
    battle_map = open_map(tmx(tmp_path, (2, 1), objects(shape("water", 0, 0, 1, 1), shape("forest", 1, 0, 1, 1))))
    camera, surface = Camera(AREA, (0, 0), scale), pygame.Surface(SIZE)
    draw_terrain(surface, camera, battle_map.field)
    water, forest = (
        pygame.transform.average_color(surface, (camera.to_screen((x, 0)), (scale, scale))) for x in (0, 1)
    )
    assert (np.argmax(water[:3]), np.argmax(forest[:3])) == (2, 1)
