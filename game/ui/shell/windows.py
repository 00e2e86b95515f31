"""A second window, and what its owner may ask of the first."""

from typing import Protocol

from pygame import Event, Window

from game.ui.kit.screen import Host
from game.ui.kit.ui import Handler
from game.ui.shell.toasts import Toasts


class OtherWindow(Protocol):
    """A second window, such as the projector's. It gets its own events, and no others."""

    window: Window

    def handle(self, event: Event) -> None: ...

    def keys(self) -> dict[str, Handler]:
        """Those that work whatever the main window is showing."""

    def draw(self) -> None:
        """Called after each frame of the main window. It draws and flips only if it has changed."""


class WindowHost(Host, Protocol):
    window: Window
    other_windows: list[OtherWindow]
    toasts: Toasts
    dirty: bool
    gives_hints: bool

    def handle_event(self, event: Event) -> None: ...

    def reopen_window(self) -> None: ...
