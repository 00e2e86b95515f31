"""What fills the window. Screens stand in a stack, and the top one has the input."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import ParamSpec, Protocol, TypeVar

from pygame import Event

from game.render.theme import Colour
from game.session.session import Session
from game.ui.kit.controls import Controls
from game.ui.kit.entry import Entry
from game.ui.kit.jobs import Job
from game.ui.kit.ui import Handler, Ui

P = ParamSpec("P")
T = TypeVar("T")


class Routes(Protocol):
    """Opens the other screens, so that a screen need not import them."""

    def open(self, file: str | Path, system: str | None = None) -> None:
        """Any file that Wartable knows, or a shipped scenario by name. `system` is for a map by itself."""

    def choose_file(self) -> None: ...

    def paint(self, path: Path) -> None: ...

    def playtest(self, path: Path) -> None: ...

    def carry_on(self, session: Session) -> None: ...


class Host(Protocol):
    """What a screen may ask of the window that shows it. `App` is one, and says what each method does."""

    ui: Ui
    controls: Controls
    routes: Routes
    jobs: list[Job]
    folder: Path | None

    @property
    def screen(self) -> "Screen": ...

    def push(self, screen: "Screen") -> None: ...

    def pop(self, screen: "Screen") -> None: ...

    def go_home(self, then: Handler | None = None) -> None: ...

    def toast(self, words: str, colour: Colour = ...) -> None: ...

    def focus(self, entry: Entry | None) -> None: ...

    def redraw(self) -> None: ...

    def wake(self, when: float | None) -> None: ...

    def guard(self) -> AbstractContextManager[None]: ...

    def start_job(
        self, title: str, work: Callable[[Job], T], done: Callable[[T], object], modal: bool = True
    ) -> Job: ...

    def compute(self, title: str, work: Callable[[], T], done: Callable[[T], object], modal: bool = True) -> None: ...

    def wait_briefly(self, job: Job) -> None: ...


class Screen:
    opaque = True  # a dialog or a menu is not, and the screen beneath it is drawn first
    for_players = False  # they are looking at it, so nothing secret may come up over it
    title = ""  # for the window's title bar

    def __init__(self, app: Host) -> None:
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
        self.app.routes.open(path)

    def leave(self, then: Handler) -> None:
        """The window is closing, or opening another file. A screen with unsaved work asks first."""
        then()

    def closed(self) -> None:
        """It has left the stack."""

    def uncovered(self) -> None:
        """The screen above it has gone."""

    def close(self) -> None:
        self.app.pop(self)


def opens(make: Callable[P, Screen], *args: P.args, **kwargs: P.kwargs) -> Handler:
    """A handler that makes a screen, dialog or menu and shows it: `opens(Menu, app, commands)`."""
    return lambda: (screen := make(*args, **kwargs)).app.push(screen)
