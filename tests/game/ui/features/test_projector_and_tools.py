"""The projector and the table tools, driven as a Storyteller would."""

from math import inf

import pygame
import pytest

from game.files.folders import user_folder
from game.render.export.picture import picture
from game.render.overlays.pointer import reading
from game.render.players_picture import framing, news_of
from game.session.session import Session
from game.ui.features.projector.controls import ProjectorControls
from game.ui.features.projector.lengths import inches_from
from game.ui.features.projector.setup import Setup, load_setup
from game.ui.features.tools.field_tools import FieldTools
from game.ui.screens.battle import BattleScreen
from rules import play
from rules.actions.turns import Begin
from rules.base.dice import Roll
from rules.engine.history import History
from rules.mechanics.setup import new_battle
from rules.model.log import LogLine
from rules.systems import system_named
from tests.support.driver import driver  # noqa: F401
from tests.support.meadow import meadow
from tests.support.xwindow import real_window

SPEARS = {"name": "Spears", "side": "Legion", "size": 3, "at": [5, 10], "initiative": 9}
HOST = {"name": "Host", "side": "Horde", "size": 4, "at": [10, 10], "initiative": 5}
LURKER = {"name": "Lurker", "side": "Horde", "size": 2, "at": [7, 11], "initiative": 7, "hidden": True}


class Evening:
    def __init__(self, hands, *units, players=("Legion",)):
        battle_map = meadow()
        units = units or (SPEARS, HOST)
        history = History(new_battle(system_named("ex3"), battle_map.field, units, players=players))
        history.commit(play.resolve(history.battle, Begin()))
        self.hands, self.battle_screen = hands, BattleScreen(hands.app, Session(battle_map, history))
        hands.app.push(self.battle_screen)
        hands.settle()
        self.battle_screen.map_view.viewport.fit()
        self.projector = self.battle_screen.feature(ProjectorControls).projector

    def at(self, x, y):
        return self.battle_screen.map_view.camera.to_screen((x + 0.5, y + 0.5))

    def do(self, do, **keys):
        self.battle_screen.session.submit(
            play.read_action(self.battle_screen.session.battle.system, {"do": do, **keys})
        )

    def shown(self):
        """The projector's pixels, once it has come to rest."""
        self.hands.settle()
        while self.projector.picture.due is not None and not self.projector.picture.blacked_out:
            self.hands.settle()
        return hash(pygame.image.tobytes(self.projector.output.window.get_surface(), "RGB"))

    @property
    def camera(self):
        self.hands.settle()
        return self.projector.picture.snapshot.camera

    def menu(self, line):
        self.hands.settle()
        bar = next(spot for spot in self.hands.app.ui.frame.hotspots if spot.label == "Projector")
        self.hands.click(self.hands.app.ui.pixels(bar.box).center)
        self.hands.click(line)


@pytest.fixture
def evening(driver):  # noqa: F811
    return Evening(driver)


def test_the_projector_shows_exactly_what_render_player_draws(evening):
    evening.hands.press("F2")
    evening.menu("Share no previews")
    battle_screen = evening.battle_screen
    rendered = picture(
        battle_screen.session.map,
        battle_screen.session.battle,
        evening.projector.screen,
        True,
        battle_screen.session.history.lines(),
    )
    assert evening.shown() == hash(pygame.image.tobytes(rendered, "RGB"))


@pytest.mark.parametrize("fogged", [False, True])
def test_previews_and_turns_show_nothing_of_a_hidden_or_fogged_unit(driver, fogged):  # noqa: F811
    def watch(*units):
        evening, frames = Evening(driver, *units), []
        if fogged:
            evening.do("fog", mode="painted")
            evening.do("paint_fog")
            evening.do("paint_fog", reveal=False, shape={"kind": "box", "points": [[7, 11], [8, 12]]})
        driver.press("F2")
        frames.append(evening.shown())
        driver.down(evening.at(5, 10))
        for square in (6, 11), (7, 11), (9, 13):
            driver.move(evening.at(*square))
            frames.append(evening.shown())
        driver.press("Esc")
        driver.up()
        driver.press("Space")
        frames.append(evening.shown())
        driver.app.pop(evening.battle_screen)
        return frames

    guard = SPEARS | {"name": "Guard", "at": [3, 4], "initiative": 6}
    plain = watch(SPEARS, guard, HOST)
    assert len(set(plain)) == len(plain)
    assert watch(SPEARS, LURKER | {"hidden": not fogged}, guard, HOST) == plain


def test_an_enemys_reach_is_shared_only_when_asked_for(evening):
    evening.hands.press("F2")
    evening.hands.press("Space")
    evening.shown()
    assert not evening.projector.picture.snapshot.overlays.reach
    evening.menu("Share their enemies' too")
    evening.shown()
    assert evening.projector.picture.snapshot.overlays.reach


def test_no_reach_is_drawn_over_a_victory(evening):
    evening.hands.press("F2")
    evening.shown()
    assert evening.projector.picture.snapshot.overlays.reach
    evening.do("edit", unit="Host", values={"state": "fleeing"})
    evening.shown()
    assert not evening.projector.picture.snapshot.overlays.reach


def test_freezing_holds_the_picture_and_blacking_out_hides_it(evening):
    evening.hands.press("F2")
    before = evening.shown()
    evening.hands.press("F3")
    evening.do("place", unit="Host", to=[10, 6])
    assert evening.shown() == before
    evening.hands.press("F4")
    evening.shown()
    assert not pygame.surfarray.array3d(evening.projector.output.window.get_surface()).any()
    evening.hands.press("F4")
    assert evening.shown() == before
    evening.hands.press("F3")
    assert evening.shown() != before


def test_the_picture_can_be_blacked_out_while_a_dialog_is_open(evening):
    for key in ("F2", "N", "F4"):
        evening.hands.press(key)
    assert evening.projector.picture.blacked_out


def test_following_never_trails_the_storyteller_to_a_hidden_unit(driver):  # noqa: F811
    evening = Evening(driver, SPEARS, HOST, LURKER | {"at": [30, 3]})
    driver.press("F2")
    evening.battle_screen.map_view.viewport.fit((0, 5, 14, 10))
    evening.menu("Follow my view")
    followed = evening.camera
    assert followed.centre == pytest.approx(evening.battle_screen.map_view.camera.centre)
    driver.press("Space")
    while evening.battle_screen.map_view.viewport.gliding:
        assert evening.camera.centre == pytest.approx(followed.centre)
    assert evening.battle_screen.map_view.camera.centre[0] > followed.centre[0] + 8
    assert evening.camera.centre == pytest.approx(followed.centre)


def test_the_camera_glides_to_a_new_framing_and_rests_exactly_there(evening):
    evening.hands.press("F2")
    before = evening.camera
    evening.do("place", unit="Host", to=[30, 20])
    assert evening.projector.output.update().camera == before
    evening.shown()
    assert before != evening.camera == framing(evening.projector.picture.snapshot.view, evening.projector.screen)


def test_a_roll_stays_in_the_news_while_a_few_units_move(evening):
    blow = LogLine("A blow", rolls=(Roll("#spears", "attack", 9, 4),), about=("#spears",), public="A blow")
    moves = [LogLine(f"Move {number}", public=f"Move {number}") for number in (4, 3, 2, 1)]
    news = news_of(evening.battle_screen.session.battle, [*moves, blow])
    assert [line.text for line in news] == ["A blow", "Move 3", "Move 4"]


def test_dragging_its_box_moves_and_locks_the_projectors_camera(evening):
    evening.hands.press("F2")
    before, (x, y) = evening.camera, evening.hands.find("Projector's bounds")
    evening.hands.drag((x, y), (x + round(3 * evening.battle_screen.map_view.camera.scale), y))
    assert evening.camera.centre == pytest.approx((before.centre[0] + 3, before.centre[1]), abs=0.05)
    locked = evening.camera.centre
    evening.do("place", unit="Host", to=[30, 4])
    assert evening.camera.centre == pytest.approx(locked)


def test_its_tab_does_not_cover_the_note_of_the_weather(evening):
    evening.do("sky", light="night", weather="rain")
    evening.hands.press("F2")
    evening.hands.move((600, 400))
    evening.hands.wheel(8)  # so the tab is pushed into the field's corner
    evening.hands.settle()
    boxes = {spot.label: spot.box for spot in evening.hands.app.ui.frame.hotspots}
    assert not boxes["Projector's bounds"].colliderect(boxes["What is coming"])


def test_true_scale_from_a_ruler_is_exact_pans_by_squares_and_is_remembered(evening):
    hands = evening.hands
    hands.press("F2")
    evening.menu("Set up the table…")
    hands.click("Centimetres")
    hands.click("Measure with a ruler…")
    hands.type("40,64")  # 16 inches for half of 1,280 pixels
    hands.press("Enter")
    hands.click("Done")
    before = evening.camera
    assert before.scale == pytest.approx(40)
    hands.press("Shift+Right")
    assert evening.camera.origin == (before.origin[0] - 40, before.origin[1])
    assert evening.camera.box[0] == pytest.approx(round(evening.camera.box[0]))
    evening.projector.output.window.size = 900, 600
    assert evening.camera.scale == pytest.approx(40)
    width, height = evening.projector.display_size
    assert load_setup().pixels_a_square((2 * width, 2 * height)) == pytest.approx(80)


@pytest.mark.parametrize(
    ("typed", "inches"),
    [
        ("20 1/2", 20.5),
        ("3/4", 0.75),
        ("11/16", 11 / 16),
        (' 55" ', 55),
        ("1,5 In", 1.5),
        ("254mm", 10),
        (".5", 0.5),
    ],
)
def test_a_length_may_be_typed_as_it_is_read_off_a_ruler(typed, inches):
    assert inches_from(typed, metric=False) == pytest.approx(inches)


def test_a_keystoned_picture_is_smoothed_in_place_once_it_rests(evening):
    evening.hands.press("F2")
    evening.projector.change(turns=1, corners=((0.1, 0.05), (0.95, 0), (1, 1), (0, 0.9)))
    evening.shown()
    screen = evening.projector.output.window.get_surface()
    while evening.projector.output._rests < inf:
        evening.hands.app.draw()
    smooth = pygame.surfarray.array3d(screen).astype(int)
    evening.projector.output.handle(pygame.Event(pygame.WINDOWEXPOSED))
    evening.hands.app.draw()
    assert 0 < abs(smooth - pygame.surfarray.array3d(screen)).mean() < 2


def test_a_line_being_drawn_in_the_fog_stays_with_the_storyteller(evening):
    evening.do("fog", mode="painted")
    evening.hands.press("F2")
    evening.hands.click("Draw")
    before = evening.shown()
    evening.hands.down(evening.at(9, 8))
    evening.hands.move(evening.at(9, 12))
    assert evening.shown() == before


def test_a_shared_reach_does_not_outline_ground_under_fog(evening):
    evening.do("fog", mode="painted")
    evening.do("paint_fog", shape={"kind": "box", "points": [[0, 0], [6, 20]]})
    evening.hands.press("F2")
    before = evening.shown()
    assert evening.projector.picture.snapshot.overlays.reach
    evening.do("terrain", squares=[[7, 9], [7, 10], [8, 11]], terrain="wall")
    assert evening.shown() == before


def test_a_unit_can_be_added_without_the_players_ever_seeing_it(evening):
    evening.hands.press("F2")
    before = evening.shown()
    evening.hands.press("N")
    for target in ("Horde", "Hidden", "Place", evening.at(25, 18)):
        evening.hands.click(target)
    assert len(evening.battle_screen.session.battle.units) == 3
    assert evening.shown() == before


def test_the_projector_stays_on_while_the_storyteller_looks_at_the_players_view(evening):
    evening.hands.press("F2")
    evening.hands.press("F5")
    before = evening.shown()
    evening.hands.drag((700, 150), (800, 250))
    assert evening.shown() == before


@pytest.mark.parametrize("typed", ["big", "0", "nan", "9000"])
def test_a_diagonal_that_makes_no_sense_is_asked_for_again(evening, typed):
    evening.menu("Set up the table…")
    evening.hands.click("Type the screen's diagonal…")
    evening.hands.type(typed)
    evening.hands.press("Enter")
    assert evening.hands.app.screen.problem
    assert evening.projector.setup == Setup()


@pytest.mark.parametrize("saved", ["", "{", '{"turns": 9}', "[]"])
def test_a_damaged_set_up_falls_back_to_the_usual(saved):
    user_folder().mkdir(parents=True, exist_ok=True)
    user_folder("projector.json").write_text(saved)
    assert load_setup() == Setup()


def test_the_other_display_is_chosen_and_unplugging_it_leaves_the_battle_alone(evening, monkeypatch):
    displays = [(4000, 3000), (1280, 720)]
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: displays)
    evening.projector.change(display=0)  # the Storyteller's own
    battle = evening.battle_screen.session.battle
    evening.hands.press("F2")
    assert (evening.projector.output.full, evening.projector.output.display) == (True, 1)
    unplugged = displays.pop()
    assert "display has gone" in evening.hands.words
    assert evening.projector.output is None
    displays.append(unplugged)
    evening.hands.settle()
    assert evening.projector.output.full
    assert evening.battle_screen.session.battle is battle


def test_with_one_display_a_key_gives_the_window_to_the_players(evening):
    evening.hands.app.toast("Lurker cannot go there")
    evening.hands.press("F5")
    assert "Lurker" not in evening.hands.words
    assert evening.hands.labels == ["Undo", "Actions", "End turn", "Back"]
    assert evening.projector.picture.snapshot.camera.rect.width == 1366
    evening.hands.press("F5")
    assert "Projector" in evening.hands.labels


def test_the_ruler_adds_up_its_waypoints_in_both_windows(evening):
    hands = evening.hands
    hands.press("F2")
    hands.click("Ruler")
    hands.click(evening.at(4, 4))
    hands.click(evening.at(7, 4))
    hands.move(evening.at(8, 5))
    evening.shown()
    assert (
        reading(evening.battle_screen.session.battle, evening.projector.picture.snapshot.pointer_overlay)
        == "90 yards · medium"
    )


def test_a_ruler_from_a_hidden_unit_stays_with_the_storyteller(driver):  # noqa: F811
    evening = Evening(driver, SPEARS, HOST, LURKER)
    driver.press("F2")
    driver.click("Ruler")
    before = evening.shown()
    driver.drag(evening.at(7, 11), evening.at(2, 2))
    assert evening.battle_screen.feature(FieldTools).pointer_overlay.ruler == ((7, 11), (2, 2))
    assert evening.shown() == before


def test_a_template_lists_and_damages_those_inside(evening):
    hands = evening.hands
    hands.click("Template")
    hands.drag(evening.at(10, 10), evening.at(12, 10))
    assert "INSIDE: 1 Host" in hands.words
    hands.click("Damage them all")
    battle = evening.battle_screen.session.battle
    assert battle.system.badge(battle, battle.unit("Host")).meter.left == 11 - 5


def test_drawing_labelling_and_rubbing_out(evening):
    hands = evening.hands
    hands.click("Draw")
    hands.drag(evening.at(4, 4), evening.at(12, 4))
    hands.press("X")
    hands.click(evening.at(20, 4))
    hands.type("Mill")
    hands.press("Enter")
    assert [mark.text for mark in evening.battle_screen.session.battle.drawings] == ["", "Mill"]
    hands.click("Eraser")
    hands.drag(evening.at(6, 2), evening.at(6, 7))
    assert [mark.text for mark in evening.battle_screen.session.battle.drawings] == ["Mill"]


def test_the_fog_and_terrain_brushes_paint_and_undo(evening):
    hands = evening.hands
    hands.click("Fog of war")
    hands.click("Painted")
    hands.click("Box")
    hands.drag(evening.at(4, 4), evening.at(7, 6))
    assert evening.battle_screen.session.battle.fog.lifted.box == (4, 4, 4, 3)
    hands.click("Change the terrain")
    hands.click("Wall")
    hands.drag(evening.at(4, 4), evening.at(6, 4))
    assert evening.battle_screen.session.battle.terrain == tuple(((x, 4), "wall") for x in (4, 5, 6))
    hands.press("Ctrl+Z")
    assert evening.battle_screen.session.battle.terrain == ()


def test_a_ping_shows_on_the_projector(evening):
    evening.hands.press("F2")
    evening.hands.move(evening.at(8, 8))
    evening.hands.press("P")
    evening.hands.settle()
    assert evening.projector.picture.snapshot.pointer_overlay.pings[0][0] == pytest.approx((8.5, 8.5), abs=0.05)


def test_in_real_windows_the_pointer_on_the_projector_presses_nothing(monkeypatch):
    with real_window(monkeypatch, display=(2800, 800)) as hands:
        evening = Evening(hands)
        hands.press("F2")
        projector = evening.projector.output.window
        projector.position = (1400, 0)
        hands.app.toasts.showing.clear()
        evening.shown()
        while hands.app.tick():
            hands.app.draw()
        battle, main = evening.battle_screen.session.battle, pygame.image.tobytes(hands.app.ui.surface, "RGB")
        for x, y in (hands.find("End turn"), hands.find("Fog of war"), evening.at(10, 10)):
            assert projector.get_surface().get_rect().collidepoint(x, y)
            hands.click((1400 + x, y))
            hands.wheel(1)
            hands.settle()
            assert pygame.image.tobytes(hands.app.ui.surface, "RGB") == main
        assert evening.battle_screen.session.battle is battle
        before = evening.shown()
        hands.click("End turn")
        assert evening.battle_screen.session.battle.turn == "#host"
        assert evening.shown() != before
        hands.app.handle_event(pygame.Event(pygame.WINDOWCLOSE, window=projector))
        assert hands.app.running
        assert evening.projector.output is None


def test_f2_in_a_simulated_battle_closes_the_projector_rather_than_showing_that_one(evening):
    evening.hands.press("F2")
    Evening(evening.hands)
    evening.hands.press("F2")
    assert not evening.hands.app.other_windows
