"""What a Mac and Windows send to the window, replayed. The order of the events is that of SDL's source."""

import os
import sys

import pygame
import pytest

from game.ui.features.projector import displays
from game.ui.features.projector.controls import ProjectorControls
from game.ui.shell import display
from tests.support.battle_screen import march, pixel, sit_down, write_scenario
from tests.support.driver import Driver, driver  # noqa: F401
from tools.cli.main import tune_interpreter

SPEARS = {"name": "Spears", "side": "Legion", "size": 2, "at": [4, 5], "initiative": 12}
HOST = {"name": "Host", "side": "Horde", "size": 2, "at": [14, 5], "initiative": 3}
COMMAND_W = {"key": pygame.K_w, "mod": pygame.KMOD_LGUI, "unicode": "w"}


@pytest.fixture
def scenario(tmp_path):
    return write_scenario(tmp_path, SPEARS, HOST, players=["Legion"])


def begun(hands, scenario):
    screen = sit_down(hands, scenario)
    if screen.session.battle.deploying:
        hands.press("Space")
    hands.settle()
    return screen


@pytest.fixture
def screen(driver, scenario):  # noqa: F811
    return begun(driver, scenario)


@pytest.mark.parametrize("in_players_window", [False, True])
def test_command_w_closes_the_battle_and_not_the_program(driver, screen, in_players_window):  # noqa: F811
    driver.press("F2")
    driver.settle()
    window = driver.app.other_windows[0].window if in_players_window else driver.app.window
    driver.send(pygame.KEYDOWN, **COMMAND_W, window=window)
    for _ in range(3):  # while the keys are held, the menu repeats and pygame drops the key's own repeats
        driver.send(pygame.WINDOWCLOSE, window=window)
    assert driver.app.running and screen not in driver.app.screens
    assert os.environ["SDL_QUIT_ON_LAST_WINDOW_CLOSE"] == "0"
    driver.send(pygame.KEYUP, **COMMAND_W)
    driver.send(pygame.WINDOWCLOSE)
    assert not driver.app.running


def test_command_q_quits(driver, screen):  # noqa: F811
    driver.send(pygame.KEYDOWN, key=pygame.K_q, mod=pygame.KMOD_LGUI, unicode="q")
    driver.app.handle_event(pygame.Event(pygame.QUIT))
    assert not driver.app.running


def test_a_macs_delete_key_removes_a_unit_and_command_z_brings_it_back(driver, screen):  # noqa: F811
    driver.press("Backspace")
    assert [unit.name for unit in screen.session.battle.on_field()] == ["Host"]
    driver.send(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_RGUI, unicode="z")
    assert len(screen.session.battle.on_field()) == 2


def test_backspace_in_a_text_removes_no_unit_even_if_it_is_still_held_afterwards(driver, screen):  # noqa: F811
    driver.press("/")
    driver.type("spe")
    driver.send(pygame.KEYDOWN, key=pygame.K_BACKSPACE, mod=0, unicode="")
    assert driver.app.screen.query.value == "sp"
    driver.app.screen.close()
    driver.settle()
    driver.send(pygame.KEYDOWN, key=pygame.K_BACKSPACE, mod=0, unicode="")
    assert len(screen.session.battle.on_field()) == 2


def test_undo_works_on_a_russian_keyboard(driver, screen):  # noqa: F811
    march(driver, screen, "Spears", (6, 5))
    assert screen.session.battle.unit("Spears").at == (6, 5)
    driver.send(pygame.KEYDOWN, key=ord("я"), scancode=pygame.KSCAN_Z, mod=pygame.KMOD_LGUI, unicode="я")
    assert screen.session.battle.unit("Spears").at == (4, 5)


def test_a_fresh_process_notices_another_display(driver):  # noqa: F811
    assert not displays.differ_from(displays.layout())
    assert displays.differ_from([*displays.layout(), pygame.Rect(1024, 0, 800, 600)])


class RetinaWindow(pygame.Window):
    """Its size is in points, and if it is asked to be sharp its surface has two pixels to each."""

    def __init__(self, title, size, position, *, allow_high_dpi=False, **flags):
        self.factor = 2 if allow_high_dpi else 1
        super().__init__(title, (size[0] * self.factor, size[1] * self.factor), position, **flags)

    @property
    def size(self):
        return tuple(each // self.factor for each in self.get_surface().size)


class RetinaDriver(Driver):
    """It aims at pixels, and the desktop reports points."""

    def send(self, kind, **fields):
        halves = {key: tuple(int(each // 2) for each in fields[key]) for key in ("pos", "rel") if key in fields}
        super().send(kind, **fields | halves)


@pytest.fixture
def retina(monkeypatch):
    monkeypatch.setattr(display, "Window", RetinaWindow)
    hands = RetinaDriver((1440, 800))
    yield hands
    hands.app.close()


def test_a_retina_screen_has_the_usual_layout_in_twice_the_pixels(retina, scenario):
    begun(retina, scenario)
    ui = retina.app.ui
    assert (ui.surface.size, ui.scale, ui.window.size) == ((2880, 1600), 2, (1440, 800))


def test_the_pointer_finds_units_and_buttons_on_a_retina_screen(retina, scenario):
    screen = begun(retina, scenario)
    march(retina, screen, "Spears", (5, 6))
    assert screen.session.battle.unit("Spears").at == (5, 6)
    retina.click("End turn")
    assert screen.session.battle.acting.name == "Host"


def test_a_pinch_on_a_retina_screen_zooms_about_the_pointer(retina, scenario):
    screen = begun(retina, scenario)
    retina.move(pixel(screen, (8, 6)))
    viewport, under = screen.map_view.viewport, retina.app.controls.pixel
    before = viewport.camera
    retina.send(pygame.MULTIGESTURE, num_fingers=2, pinched=0.1)
    while viewport.tick(set()):
        pass
    assert viewport.camera.scale > before.scale * 1.4
    assert viewport.camera.to_field(under) == pytest.approx((8.5, 6.5), abs=0.05)


def test_true_scale_and_the_keystone_hold_on_a_retina_screen(retina, scenario):
    projector = begun(retina, scenario).feature(ProjectorControls).projector
    projector.open()
    width, height = pygame.display.get_desktop_sizes()[0]
    assert projector.display_size == (2 * width, 2 * height) and projector.screen == (2560, 1440)
    projector.calibrate(True)
    window = projector.output.window
    retina.send(pygame.MOUSEBUTTONDOWN, pos=(2550, 1430), button=1, window=window)
    retina.send(pygame.MOUSEMOTION, pos=(2304, 1296), rel=(0, 0), buttons=(1, 0, 0), window=window)
    assert projector.setup.corners[2] == pytest.approx((0.9, 0.9))


@pytest.mark.parametrize(("platform", "microseconds"), [("win32", 1000), ("darwin", 200), ("linux", 200)])
def test_the_switch_interval_does_not_round_to_nothing_on_windows(monkeypatch, platform, microseconds):
    intervals = []
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        patch.setattr(sys, "setswitchinterval", intervals.append)
        tune_interpreter()
    assert [int(1e6 * seconds) for seconds in intervals] == [microseconds]
