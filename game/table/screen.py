"""What fills the window. Screens stand in a stack, and the top one has the input."""

from pathlib import Path
from typing import TYPE_CHECKING

from pygame import Event

from game.table.kit.ui import Handler, Ui

if TYPE_CHECKING:
    from game.table.app import App


class Screen:
    opaque = True  # a dialog or a menu is not, and the screen beneath it is drawn first
    title = ""  # for the window's title bar

    def __init__(self, app: "App") -> None:
        self.app = app

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def handle(self, event: Event) -> None:
        """An event that no widget took. Its positions are in pixels, and a wheel event has `pos` too."""

    def tick(self) -> bool:
        """Called before each frame, and a few times a second when idle. True asks for a frame: it is moving.

        Screens beneath a dialog are ticked too. After changing what a panel shows, call `app.redraw()`.
        """
        return False

    def dropped(self, path: Path) -> None:
        self.app.open(path)

    def leave(self, then: Handler) -> None:
        """The window is closing, or opening another file. A screen with unsaved work asks first."""
        then()

    def closed(self) -> None:
        """It has left the stack."""

    def uncovered(self) -> None:
        """The screen above it has gone."""

    def close(self) -> None:
        self.app.pop(self)
