from itertools import combinations
from random import Random

import numpy as np
import pygame
import pytest
from pygame import Rect, Surface

from game.render.camera import Camera
from game.render.effects import keystone
from game.render.export.picture import picture
from game.render.ground import Ground
from game.render.overlays.planning import DraggedUnit, Overlays
from game.render.regions import Pen, Region, draw_region
from game.render.scene import Scene
from game.render.units.layer import UnitLayer
from game.render.units.tokens import emblem
from game.session.opening import open_battle
from rules.model.sides import Heraldry
from rules.views import previews
from rules.views.view import view_of
from tests.support.battles import act, battle_of, step_of

AREA = (0, 0, 800, 600)


def test_the_pointer_finds_a_token_on_a_group_then_a_label_then_the_group():
    host = {"name": "Host", "side": "A", "size": 5, "at": [8, 6]}
    view = view_of(battle_of(host, {"name": "Hero", "side": "A", "at": [8, 6], "attached": "Host"}))
    camera = Camera(AREA, (8, 6), 50)
    stage = UnitLayer(view, camera, 1)
    stage.place_labels()
    assert stage.unit_at(camera.to_screen((8.5, 6.5))) == "#hero"
    assert stage.unit_at(camera.to_screen((10.5, 5.5))) == "#host"
    assert {stage.unit_at(rect.center) for rect in stage.label_rects().values()} == {"#host"}
    assert stage.unit_at(camera.to_screen((2.5, 2.5))) is None


@pytest.mark.parametrize("seed", range(10))
def test_a_region_paints_its_own_squares_once_and_no_others(seed):
    random = Random(seed)
    squares = frozenset((x, y) for x in range(-3, 20) for y in range(16) if random.random() < 0.8)
    camera, surface = (
        Camera((0, 0, 200, 160), (random.uniform(4, 9), 8), random.uniform(9, 30)),
        Surface((200, 160)),
    )
    draw_region(surface, camera, Region.of(squares), Pen(((0, (200, 0, 0, 128)),), 0))
    red = pygame.surfarray.array_red(surface)
    assert set(np.unique(red)) <= {0, 99, 100, 101}
    for square in ((x, y) for x in range(20) for y in range(16)):
        if surface.get_rect().collidepoint(pixel := camera.to_screen((square[0] + 0.5, square[1] + 0.5))):
            assert (red[pixel] > 0) == (square in squares)


def test_every_side_has_a_shape_of_its_own():
    masks = [pygame.surfarray.array_alpha(emblem(Heraldry.default(number), 26)) > 127 for number in range(8)]
    assert min((a != b).sum() for a, b in combinations(masks, 2)) > 25


def test_a_portrait_that_is_no_picture_leaves_the_initial():
    as_bytes = [pygame.image.tobytes(emblem(Heraldry(), 40, "A", portrait=p), "RGBA") for p in ("", "é!", "AAAA")]
    assert as_bytes[0] == as_bytes[1] == as_bytes[2]


def settled(scene, *arguments, **keywords):
    surface = Surface(AREA[2:], 0, 32)
    for _ in range(3):
        while scene.draw(surface, *arguments, **keywords) is not None:
            pass
    return surface


def test_redrawing_only_the_drag_gives_the_same_picture_as_drawing_it_all():
    opened = open_battle("ford")
    battle, ground = opened.battle, Ground(opened.map)
    unit, view, camera = battle.units[battle.turn], view_of(battle), Camera.fitting(AREA, (0, 0, 36, 24))
    scene, random = Scene(ground), Random(1)
    surface = settled(scene, camera, view, Overlays(unit.id))
    for _ in range(8):
        to = random.randrange(36), random.randrange(24)
        overlays = Overlays(unit.id, drag=DraggedUnit(unit.id, previews.preview_move(battle, unit, to)))
        scene.draw(surface, camera, view, overlays, again=True)
        whole = settled(Scene(ground), camera, view, overlays)
        assert pygame.image.tobytes(surface, "RGB") == pygame.image.tobytes(whole, "RGB")


def test_an_animation_asks_for_frames_and_then_leaves_the_field_still():
    opened = open_battle("ford")
    before, scene, camera = opened.battle, Scene(Ground(opened.map)), Camera.fitting(AREA, (0, 0, 36, 24))
    step = step_of(before, "damage", unit=before.turn, amount=2)
    surface = settled(scene, camera, view_of(step.battle))
    still = pygame.image.tobytes(surface, "RGB")
    scene.motion.play(step.cues, view_of(before), view_of(step.battle), 10)
    assert scene.draw(surface, camera, view_of(step.battle), now=10.2) == 10.2
    assert pygame.image.tobytes(surface, "RGB") != still
    assert scene.draw(surface, camera, view_of(step.battle), now=14) is None
    assert pygame.image.tobytes(surface, "RGB") == still


@pytest.mark.parametrize("size", [(64, 64), (200, 900), (900, 70)])
@pytest.mark.parametrize("players", [False, True])
def test_a_picture_can_be_any_shape(size, players):
    opened = open_battle("ford")
    battle = act(opened.battle, "fog", mode="sight")
    assert pygame.surfarray.array3d(picture(opened.map, battle, size, players, opened.history.lines())).std() > 5


def noise(size):
    surface = Surface(size, 0, 32)
    pygame.surfarray.pixels3d(surface)[:] = np.random.default_rng(0).integers(1, 256, (*size, 3))
    return surface


@pytest.mark.parametrize("turns", range(4))
def test_quarter_turns_match_pygames_own(turns):
    source, screen = noise(keystone.upright((96, 54), turns)), Surface((96, 54), 0, 32)
    keystone.project(source, screen, turns, keystone.SQUARE, source.get_rect())
    assert pygame.image.tobytes(screen, "RGB") == pygame.image.tobytes(
        pygame.transform.rotate(source, -90 * turns), "RGB"
    )


def test_keystone_puts_the_pictures_middle_where_the_diagonals_cross():
    corners = (0.25, 0), (0.75, 0), (1, 1), (0, 1)
    source, screen = Surface((300, 300), 0, 32), Surface((300, 300), 0, 32)
    source.fill("white")
    source.fill("red", Rect(146, 146, 8, 8))
    keystone.project(source, screen, 0, corners, source.get_rect())
    assert [tuple(screen.get_at(at))[:3] for at in ((150, 100), (150, 150), (60, 5), (85, 5))] == [
        (255, 0, 0),
        (255, 255, 255),
        (0, 0, 0),
        (255, 255, 255),
    ]


def test_a_corner_cannot_be_pulled_across_the_picture():
    assert keystone.pulled(keystone.SQUARE, 2, (0.1, 1.4))[2] == (0.7, 1)
