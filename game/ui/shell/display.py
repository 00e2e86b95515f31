"""Opening the Storyteller's window on whatever screen there is."""

import os
import re
from contextlib import suppress

import pygame
from pygame import Window

from game.render import theme
from game.ui.kit import icons
from rules.base.errors import BadInput


def open_window(size: tuple[int, int] | None) -> Window:
    _start_display()
    # On the main display: left to itself, the desktop may choose the projector.
    window = Window("Wartable", size or _opening_size(), pygame.WINDOWPOS_CENTERED, resizable=True)
    window.minimum_size = (900, 600)
    window.set_icon(icons.icon("flag", 64, theme.GOLD))
    pygame.key.set_repeat(400, 40)
    return window


def reopened(old: Window) -> Window:
    """The same window after a fresh start, which is how SDL learns of displays that have come or gone."""
    size = old.size
    old.destroy()
    pygame.display.quit()
    return open_window(size)


def _start_display() -> None:
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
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
