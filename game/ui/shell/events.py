"""Waiting for the desktop's events, and telling their kinds apart."""

from time import monotonic, sleep

import pygame
from pygame import Event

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


def _same_motion(first: Event, second: Event) -> bool:
    return first.type == second.type == pygame.MOUSEMOTION and first.window is second.window
