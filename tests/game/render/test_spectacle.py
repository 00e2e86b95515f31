"""The players' picture: its framing, its light, and what moves in it."""

from random import Random

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.files.shipped import FIRST
from game.render.camera import Camera
from game.render.effects.titles import titles_between
from game.render.ground import Ground
from game.render.players_picture import draw_picture, framing, news_of
from game.render.scene import Scene
from game.render.theme import BACKDROP
from game.render.units.layer import UnitLayer
from game.session.opening import open_battle
from rules import play
from rules.model.drawings import Drawing
from rules.model.log import Cue
from rules.model.sides import Outcome
from rules.model.sky import LightSource
from rules.opponent.turn import play_turn
from rules.systems import NAMES
from rules.views.public_log import public_cues
from rules.views.view import view_of
from tests.game.render.test_secrets import HOST, MEADOW, SPEARS, do, pixels, started

SIZE = 480, 300


def drawn(view, size=SIZE, scene=None, camera=None, **keys):
    surface, scene = pygame.Surface(size, 0, 32), scene or Scene(Ground(MEADOW))
    due = draw_picture(surface, scene, camera or framing(view, size), view, exact=True, **keys)
    return pygame.surfarray.array3d(surface), due


@pytest.fixture(scope="module")
def view():
    return view_of(started([SPEARS, HOST]).battle, True)


@pytest.mark.parametrize("size", [(640, 360), (900, 240), (300, 700)])
def test_the_ground_fills_any_shape_of_screen(view, size):
    colours = drawn(view, size)[0]
    assert (colours == BACKDROP).all(2).mean() < 0.001
    assert all(colours[x, y, 1] > colours[x, y, 2] for x, y in ((0, size[1] // 2), (-1, size[1] // 2), (-1, -1)))


@pytest.mark.parametrize("size", [(1280, 800), (1920, 1080), (800, 1280)])
def test_units_and_names_keep_clear_of_the_turn_bar_and_the_screens_edge(size):
    session = open_battle(FIRST)
    scene, camera, surface = Scene(Ground(session.map)), None, pygame.Surface(size, 0, 32)
    clear = surface.get_rect().clip(0, 76 * min(size) // 1080, *size)
    for _ in range(12):
        for step in play_turn(session.battle):
            session.history.commit(step)
        view = view_of(session.battle, True)
        camera = framing(view, size, camera)
        draw_picture(surface, scene, camera, view, news_of(session.battle, session.history.lines()))
        names = scene._units.label_rects().values()
        assert len(names) >= 5 and all(map(clear.contains, names))
        assert all(clear.contains(camera.rect_of(*at)) for piece in view.pieces.values() for at in piece.squares)


@pytest.mark.parametrize(
    "sky",
    [{"light": "dusk"}, {"light": "night"}, {"look": "wyld"}, {"look": "shadowland"}]
    + [{"weather": weather} for weather in ("rain", "mist", "snow")],
)
def test_light_and_weather_change_the_whole_picture_and_then_rest(view, sky):
    changed, due = drawn(replace(view, **sky))
    assert (changed != drawn(view)[0]).any(2).mean() > 0.9
    assert due is None


def test_a_fire_lights_the_night_round_it_and_no_farther(view):
    night, camera = replace(view, light="night"), framing(view, SIZE)
    dark, lit = (drawn(replace(night, lights=lights))[0] for lights in ((), (LightSource("fire", (15, 15), 3),)))
    near, far = camera.centre_of((17, 16)), camera.centre_of((22, 18))
    assert lit[near][0] > 1.5 * dark[near][0]
    assert (lit[far] == dark[far]).all()


def test_firelight_stays_with_the_ground_through_a_pan(view):
    night = replace(view, light="night", lights=(LightSource("fire", (15, 15), 3),))
    cameras = [Camera((0, 0, *SIZE), (15, 15), 30).panned(13 * step, 7 * step) for step in range(8)]
    reds = [int(drawn(night, camera=camera)[0][camera.centre_of((17, 16))][0]) for camera in cameras]
    assert max(reds) - min(reds) <= 4


@pytest.mark.parametrize("sky", [{}, {"light": "night", "weather": "rain"}, {"weather": "snow"}])
def test_through_pans_and_changes_of_fog_the_field_is_what_a_fresh_picture_shows(sky, monkeypatch):
    monkeypatch.setattr(UnitLayer, "draw_labels", lambda *_: None)  # they stay where they were, if they can
    keys = sky | {"drawings": (Drawing(((11.0, 9.0),), "Mill"),)}
    keys["zones"] = {SPEARS["side"]: frozenset({(x, y) for x in range(10, 14) for y in range(6, 9)})}
    fogs = ([{"do": "fog", "mode": "sight", "sight": sight}] for sight in (4, 7))
    views = [replace(view_of(started([SPEARS, HOST], actions=fog).battle), **keys) for fog in fogs]
    scene, surface, dice = Scene(Ground(MEADOW)), pygame.Surface(SIZE, 0, 32), Random(5)
    camera = Camera((20, 10, 400, 280), (12, 12), 22.5)
    for step in range(40):  # until the map's edge is in view
        camera, view = camera.panned(dice.randint(-3, 9), dice.randint(-4, 6)), views[step // 7 % 2]
        while scene.draw(surface, camera, view) is not None:
            pass
        Scene(Ground(MEADOW)).draw(fresh := pygame.Surface(SIZE, 0, 32), camera, view, exact=True)
        assert (pygame.surfarray.array3d(surface) == pygame.surfarray.array3d(fresh)).all(), step
    assert camera.origin[0] > camera.rect.left


def test_a_hidden_units_torches_change_no_pixel():
    lurker = HOST | {"name": "Lurker", "size": 1, "at": [15, 15], "hidden": True, "torches": True, "initiative": 1}
    night = [{"do": "sky", "light": "night"}]
    assert pixels(started([SPEARS, HOST, lurker], actions=night)) == pixels(started([SPEARS, HOST], actions=night))


def test_ground_under_fog_is_not_mirrored_past_the_maps_edge():
    fog = [{"do": "fog", "mode": "sight", "sight": 3}]
    view, camera = view_of(started([SPEARS, HOST], actions=fog).battle, True), Camera((0, 0, *SIZE), (36, 12), 12)
    assert drawn(view, camera=camera)[0][:, 60:240].max() <= max(BACKDROP)


@pytest.mark.parametrize("kind", ["move", "strike", "shoot", "spell", "harm"])
@pytest.mark.parametrize(("amount", "over"), [("full", 1.5), ("brief", 0.6), ("off", 0)])
def test_each_effect_shows_and_is_over_in_its_time(view, kind, amount, over):
    cue = Cue(kind, "#spears", "#host", ((9, 10), (5, 10)), "-1" * (kind == "harm"), area=((20, 9), (21, 9)))
    scene, still = Scene(Ground(MEADOW)), drawn(view)[0]
    scene.motion.amount = amount
    scene.motion.play([cue], view, view, 0)
    assert np.array_equal(drawn(view, scene=scene, now=over / 4)[0], still) == (amount == "off")
    last, due = drawn(view, scene=scene, now=over)
    assert np.array_equal(last, still) and due is None


def test_titles(view):
    def titles(**changes):
        return [title.words for title in titles_between(view, replace(view, **changes), ())]

    routed = view.pieces | {"#host": replace(view.pieces["#host"], state="routing")}
    assert titles() == titles(clock="Tick 4", announces_clock=False) == []
    assert titles(clock="Round 2") == ["Round 2"]
    assert titles(pieces=routed, clock="Round 2", outcome=Outcome("Legion", "")) == ["Rout!", "Victory for Legion"]


@pytest.mark.parametrize("system", NAMES)
def test_a_hidden_unit_that_is_hurt_changes_no_frame_of_a_fight(system):
    random = Random(system)
    units = [{"name": side, "side": side, "troops": 200, "at": [x, 10]} for side, x in (("Legion", 9), ("Horde", 12))]
    lurker = {"name": "Lurker", "side": "Horde", "troops": 200, "at": [33, 21], "hidden": True}
    twins = started(units, system), started([*units, lurker], system)
    do(twins[1], do="damage", unit="Lurker", amount=1)
    scenes, now = [Scene(Ground(MEADOW)) for _ in twins], 0
    for _ in range(6):
        while twins[1].battle.turn == "#lurker":
            do(twins[1], do="end_turn")
        for action in [step.action for step in play_turn(twins[0].battle) if not step.battle.outcome]:
            frames, later = [], now + random.random()
            for history, scene in zip(twins, scenes, strict=True):
                before, step = view_of(history.battle, True), play.resolve(history.battle, action)
                history.commit(step)
                after = view_of(step.battle, True)
                scene.motion.play(list(public_cues(before, after, step.cues)), before, after, now)
                frames.append(drawn(after, scene=scene, now=later, news=news_of(step.battle, history.lines()))[0])
            assert np.array_equal(*frames)
            now = later


def test_a_glide_shows_each_square_where_its_camera_has_it(view):
    start, goal = Camera((0, 0, *SIZE), (17, 11), 16), Camera((0, 0, *SIZE), (23, 11), 20)
    between, scene = Camera(start.area, (20, 11), 18), Scene(Ground(MEADOW))
    drawn(view, scene=scene, camera=start)
    glided, fresh = drawn(view, scene=scene, camera=between, goal=goal)[0], drawn(view, camera=between)[0]
    assert scene._glide
    orange = [np.argwhere((each[..., 0] > 190) & (each[..., 1] < 120)) for each in (glided, fresh)]
    assert abs(orange[0].max(0) - orange[1].max(0)).max() < 5
