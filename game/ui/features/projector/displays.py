"""Which displays there are, and which of them the players should have."""

import os

import pygame
from pygame import Rect, Window

_UNHEEDING = ("x11", "cocoa")  # there, SDL misses some changes of display after it has started


def middle_of(display: int) -> tuple[int, int]:
    """As a window's position."""
    return (pygame.WINDOWPOS_CENTERED | display,) * 2


def layout() -> list[Rect]:
    """pygame does not say where a display lies, but it will centre a window there."""
    bounds = []
    for display, size in enumerate(pygame.display.get_desktop_sizes()):
        probe = Window("Wartable", (2, 2), middle_of(display), hidden=True)
        bounds.append(Rect((0, 0), size).move_to(center=probe.position))
        probe.destroy()
    return bounds


def free_displays(main: Window) -> list[int]:
    """Those that the Storyteller is not using."""
    bounds = layout()
    taken = max(0, Rect(Rect(main.position, main.size).center, (1, 1)).collidelist(bounds))
    return [display for display in range(len(bounds)) if display != taken]


def size_of(display: int | None) -> tuple[int, int]:
    sizes = pygame.display.get_desktop_sizes()
    return sizes[display if display and display < len(sizes) else 0]


def may_be_stale() -> bool:
    return pygame.display.get_driver() in _UNHEEDING


def differ_from(known: list[Rect]) -> bool:
    """Whether one has come, gone or moved. Only a new process can tell, so this takes a moment."""
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    try:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            return pool.submit(_fresh_layout).result() != known
    except (BrokenProcessPool, pygame.error):
        return False


def _fresh_layout() -> list[Rect]:
    os.environ["SDL_MAC_BACKGROUND_APP"] = "1"  # no icon in the Dock
    pygame.display.init()
    return layout()
