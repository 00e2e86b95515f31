"""Opening the Storyteller's window on whatever screen there is."""

import os
import re
from contextlib import suppress

import pygame
from pygame import Window

from game.ui.shell.app_icon import app_icon
from rules.base.errors import BadInput

SDL_HINTS = {
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
    "SDL_QUIT_ON_LAST_WINDOW_CLOSE": "0",  # or each close comes twice, and a Mac's Command+W ends the program
}


def open_window(size: tuple[int, int] | None) -> Window:
    _start_display()
    # On the main display: left to itself, the desktop may choose the projector.
    window = new_window("Wartable", size or _opening_size(), pygame.WINDOWPOS_CENTERED)
    window.minimum_size = (900, 600)
    pygame.key.set_repeat(400, 40)
    return window


def new_window(title: str, size: tuple[int, int], position: int | tuple[int, int]) -> Window:
    window = Window(title, size, position, resizable=True, allow_high_dpi=True)
    window.set_icon(app_icon(128))
    return window


def density(window: Window) -> float:
    """Pixels to each of the units in which the desktop gives sizes and the pointer: 2 on a Retina screen."""
    return window.get_surface().width / window.size[0]


def reopened(old: Window) -> Window:
    """The same window after a fresh start, which is how SDL learns of displays that have come or gone."""
    size = old.size
    old.destroy()
    pygame.display.quit()
    return open_window(size)


def _start_display() -> None:
    for hint, value in SDL_HINTS.items():
        os.environ.setdefault(hint, value)
    with suppress(pygame.error):
        pygame.display.init()
    unseen = not pygame.display.get_init() or pygame.display.get_driver() in ("offscreen", "dummy")
    if unseen and not (pygame.display.get_init() and os.environ.get("SDL_VIDEODRIVER")):
        raise BadInput('There is no screen to open a window on. "wartable render" draws without one.')


def _opening_size() -> tuple[int, int]:
    """Nearly the whole display, less room for a title bar and a dock."""
    if wanted := os.environ.get("WARTABLE_WINDOW"):
        if size := re.fullmatch(r"([1-9]\d{2,3})x([1-9]\d{2,3})", wanted.strip().lower()):
            return int(size[1]), int(size[2])
        raise BadInput(f'WARTABLE_WINDOW: "{wanted}" is not a size such as 1366x768.')
    width, height = pygame.display.get_desktop_sizes()[0]
    return round(width * 0.96), round(height * 0.88)
