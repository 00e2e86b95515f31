"""Keys by the names that the window prints: "A", "Shift+Tab", "Ctrl+Z", "Space", "?"."""

import sys

import pygame
from pygame import Event

NAMES = {
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_SPACE: "Space",
    pygame.K_TAB: "Tab",
    pygame.K_DELETE: "Del",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_PAGEUP: "PgUp",
    pygame.K_PAGEDOWN: "PgDn",
    pygame.K_LEFT: "Left",
    pygame.K_RIGHT: "Right",
    pygame.K_UP: "Up",
    pygame.K_DOWN: "Down",
    **{pygame.K_F1 + index: f"F{index + 1}" for index in range(12)},
    **{pygame.K_a + index: chr(ord("A") + index) for index in range(26)},
}


def key_name(event: Event) -> str:
    """A Mac's Command key counts as Ctrl. A digit or sign is named as typed, so it suits any layout."""
    key = _latin(event)
    if key not in NAMES:
        return str(event.unicode)
    held = [("Ctrl+", pygame.KMOD_CTRL | pygame.KMOD_META), ("Alt+", pygame.KMOD_ALT), ("Shift+", pygame.KMOD_SHIFT)]
    return "".join(name for name, mask in held if event.mod & mask) + NAMES[key]


def _latin(event: Event) -> int:
    """A letter of another alphabet counts as the Latin one that shares its key."""
    place = getattr(event, "scancode", 0) - pygame.KSCAN_A
    foreign = 0 <= place < 26 and 127 < event.key <= sys.maxunicode and chr(event.key).isalpha()
    return int(pygame.K_a + place if foreign else event.key)
