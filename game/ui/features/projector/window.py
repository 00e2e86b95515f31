"""The second window. It draws only when its picture has changed, and its pointer presses nothing."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from math import dist, inf
from time import monotonic
from typing import Protocol

import pygame
from msgspec.structs import replace
from pygame import Event, Surface

from game.render.camera import Point, Size
from game.render.effects.keystone import SQUARE, project, smoothly, upright
from game.render.overlays.pointer import PointerOverlay
from game.ui.features.projector.displays import middle_of
from game.ui.features.projector.pattern import draw_pattern
from game.ui.features.projector.picture import PictureState, PlayersPicture
from game.ui.features.projector.setup import Setup
from game.ui.kit.ui import Handler
from game.ui.shell.display import new_window
from game.ui.shell.windows import WindowHost

WINDOWED = 1280, 720
SETTLING = 2  # seconds
REST = 0.2  # seconds for which a keystoned picture holds still before it is smoothed
GRIP = 120  # pixels from a corner within which it is picked up


class Owner(Protocol):
    """What the window needs of the `Projector` that opened it."""

    app: WindowHost
    picture: PlayersPicture
    setup: Setup
    calibrating: bool

    @property
    def display_size(self) -> Size: ...

    def close(self) -> None: ...

    def freeze(self) -> None: ...

    def black_out(self) -> None: ...

    def count_displays(self) -> None: ...

    def pull_corner(self, number: int, to: Point) -> None: ...


class ProjectorWindow:
    def __init__(self, owner: Owner, display: int | None) -> None:
        """Full screen on a display or, with None, an ordinary window."""
        os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
        self.owner, self.display = owner, display
        self.window = new_window("Wartable: players", WINDOWED, middle_of(display or 0))
        self.window.minimum_size = 320, 320
        self.full, self._opened = False, inf
        if display is not None:
            self.toggle_full_screen()
        self._canvas = Surface((1, 1))
        self._drawn: tuple[object, PictureState | None] = None, None
        self._corner: int | None = None  # being dragged
        self._rests = inf
        self._smoother = ThreadPoolExecutor(1)
        self._smoothed: Future[Surface] | None = None

    @property
    def size(self) -> Size:
        return self.window.get_surface().size

    def toggle_full_screen(self) -> None:
        self.full = not self.full
        if self.full:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def keys(self) -> dict[str, Handler]:
        return {"F2": self.owner.close, "F3": self.owner.freeze, "F4": self.owner.black_out}

    def handle(self, event: Event) -> None:
        owner = self.owner
        self._opened = min(self._opened, monotonic())  # a slow first picture must not use up the settling
        if event.type == pygame.WINDOWCLOSE:
            owner.close()
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self._drawn, owner.app.dirty = (None, None), True
        elif event.type == pygame.WINDOWMOVED and self.full and monotonic() > self._opened + SETTLING:
            owner.count_displays()  # the desktop moves it off one that is unplugged
        elif event.type == pygame.WINDOWFOCUSGAINED and self.full and monotonic() < self._opened + SETTLING:
            owner.app.window.focus()  # the desktop hands a new window the keyboard
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            self.toggle_full_screen()
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT):
            # There is only one keyboard, whichever window has it.
            owner.app.handle_event(Event(event.type, {**event.dict, "window": owner.app.window}))
        elif owner.calibrating:
            self._drag_corner(event)

    def _drag_corner(self, event: Event) -> None:
        width, height = self.size
        if event.type == pygame.MOUSEBUTTONDOWN:
            gaps = [dist((x * width, y * height), event.pos) for x, y in self.owner.setup.corners]
            self._corner = gaps.index(min(gaps)) if min(gaps) < GRIP else None
        elif event.type == pygame.MOUSEBUTTONUP:
            self._corner = None
        elif event.type == pygame.MOUSEMOTION and self._corner is not None:
            self.owner.pull_corner(self._corner, (event.pos[0] / width, event.pos[1] / height))

    def update(self) -> PictureState:
        owner = self.owner
        return owner.picture.update(upright(self.size, owner.setup.turns), owner.setup, owner.display_size)

    def draw(self) -> None:
        owner, screen = self.owner, self.window.get_surface()
        picture, setup = owner.picture, owner.setup
        snapshot = None if picture.blacked_out or owner.calibrating else self.update()
        frame = screen.size, setup, owner.calibrating, picture.blacked_out, picture.invitation
        (last_frame, last), due = self._drawn, picture.due if snapshot else None
        if (frame, snapshot) != (last_frame, last) or (due is not None and due <= monotonic()):
            self._paint(screen, snapshot, frame == last_frame and _only_dragged(last, snapshot))
            self._drawn, self._smoothed = (frame, snapshot), None
            self._rests = monotonic() + REST if snapshot and setup.corners != SQUARE else inf
            self.window.flip()
        if self._rests < inf:
            self._smooth(screen)
        if snapshot and picture.due is not None:
            owner.app.wake(picture.due)

    def _smooth(self, screen: Surface) -> None:
        setup = self.owner.setup
        if self._smoothed and self._smoothed.done():
            screen.blit(self._smoothed.result())
            self._rests, self._smoothed = inf, None
            self.window.flip()
            return
        if not self._smoothed and monotonic() >= self._rests:
            canvas = self._canvas.copy()
            self._smoothed = self._smoother.submit(smoothly, canvas, screen.size, setup.turns, setup.corners)
        self.owner.app.wake(max(self._rests, monotonic() + REST / 2))

    def _paint(self, screen: Surface, snapshot: PictureState | None, again: bool) -> None:
        setup = self.owner.setup
        if self.owner.calibrating:
            draw_pattern(screen, setup, self.owner.display_size)
        elif snapshot is None:
            screen.fill("black")
        elif not setup.turns and setup.corners == SQUARE:
            self.owner.picture.draw(screen, snapshot, again)
        else:
            if self._canvas.size != (size := upright(screen.size, setup.turns)):
                self._canvas, again = Surface(size, 0, screen), False
            changed = self.owner.picture.draw(self._canvas, snapshot, again)
            project(self._canvas, screen, setup.turns, setup.corners, changed)


def _only_dragged(last: PictureState | None, snapshot: PictureState | None) -> bool:
    if not (last and snapshot and snapshot.overlays.drag) or snapshot.pointer_overlay != PointerOverlay():
        return False
    return last._replace(overlays=replace(last.overlays, drag=snapshot.overlays.drag)) == snapshot
