"""Waiting for the desktop's events, and telling their kinds apart."""

from time import monotonic, sleep

import pygame
from pygame import Event

from game.ui.kit.keys import key_name
from game.ui.shell.display import density

# These are meant for something in the last frame, so it must be up to date.
AIMED = {pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN}
# After these, any panel may look different.
CHANGES = AIMED | {
    pygame.MOUSEWHEEL,
    pygame.KEYUP,
    pygame.TEXTINPUT,
    pygame.DROPFILE,
    pygame.WINDOWSIZECHANGED,
    pygame.WINDOWEXPOSED,
    pygame.WINDOWLEAVE,
}


def wait_for_events(until: float) -> list[Event]:
    """Sleeps until there are some, or until that `monotonic` time. A run of motions comes as one."""
    while not (events := pygame.event.get()) and monotonic() < until:
        sleep(0.01)  # pygame.event.wait looks a thousand times a second
    kept: list[Event] = []
    for event in events:
        if kept and _same_motion(kept[-1], event):
            last = kept.pop()
            event.rel = (event.rel[0] + last.rel[0], event.rel[1] + last.rel[1])
        kept.append(event)
    return kept


def in_pixels(event: Event) -> Event:
    """The same event, with the pointer given in the pixels of its window's picture."""
    if not ("pos" in event.dict and getattr(event, "window", None)) or (scale := density(event.window)) == 1:
        return event
    pairs = {key: tuple(round(each * scale) for each in event.dict[key]) for key in ("pos", "rel") if key in event.dict}
    return Event(event.type, event.dict | pairs)


class CommandW:
    """On a Mac these keys also choose Close in SDL's menu, which would close the window as well as the battle."""

    def __init__(self) -> None:
        self._held = False

    def caused(self, event: Event) -> bool:
        """Given every event, it picks out those closes."""
        if event.type == pygame.KEYDOWN:
            self._held = bool(event.mod & pygame.KMOD_META) and key_name(event) == "Ctrl+W"
        elif event.type in (pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            self._held = False
        return self._held and event.type == pygame.WINDOWCLOSE


def _same_motion(first: Event, second: Event) -> bool:
    return first.type == second.type == pygame.MOUSEMOTION and first.window is second.window
