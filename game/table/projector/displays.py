"""Which displays there are, and which of them the players should have."""

import os
import subprocess
import sys

import pygame
from pygame import Rect, Window

from game.render.keystone import Size

_UNHEEDING = ("x11", "cocoa")  # there, SDL lists the displays once, as it starts
_LIST = "from pygame import display; display.init(); print(display.get_desktop_sizes())"


def middle_of(display: int) -> tuple[int, int]:
    """As a window's position."""
    return (pygame.WINDOWPOS_CENTERED | display,) * 2


def display_of(window: Window) -> int:
    """pygame does not say where a display lies, but it will centre a window there."""
    centre, sizes = Rect(window.position, window.size).center, pygame.display.get_desktop_sizes()
    for display, size in enumerate(sizes):
        probe = Window("Wartable", (2, 2), middle_of(display), hidden=True)
        bounds = Rect((0, 0), size).move_to(center=probe.position)
        probe.destroy()
        if bounds.collidepoint(centre):
            return display
    return 0


def free_displays(main: Window) -> list[int]:
    """Those that the Storyteller is not using."""
    count = len(pygame.display.get_desktop_sizes())
    taken = display_of(main) if count > 1 else 0
    return [display for display in range(count) if display != taken]


def size_of(display: int | None) -> Size:
    sizes = pygame.display.get_desktop_sizes()
    return sizes[display if display and display < len(sizes) else 0]


def may_be_stale() -> bool:
    return pygame.display.get_driver() in _UNHEEDING


def differ_from(known: list[Size]) -> bool:
    """Whether one has been plugged in or pulled out. Only a new process can tell, so this takes a moment."""
    quiet = os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1", "SDL_MAC_BACKGROUND_APP": "1"}
    command = [sys.executable, "-P", "-c", _LIST]
    listed = subprocess.run(command, env=quiet, capture_output=True, text=True, check=False).stdout.strip()
    return listed.startswith("[") and listed != str(known)
