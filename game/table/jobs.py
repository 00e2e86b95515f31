"""Long work, off the window's thread, with progress and a way to cancel it."""

from collections.abc import Callable, Sequence
from functools import partial
from threading import Thread
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from game.render import theme
from game.table.kit.box import Box
from game.table.kit.dialogs import Command, Dialog, Message
from game.table.kit.ui import Handler, Ui
from game.table.kit.widgets import meter
from rules.errors import WartableError

if TYPE_CHECKING:
    from game.table.app import App

T = TypeVar("T")
PATIENCE = 0.15  # seconds: quicker work shows no dialog


class Cancelled(Exception):
    """Raised inside the work, by its next report of progress."""


class Job:
    """`work(job)` runs on its own thread and calls `job.progress`. `done(result)` runs on the window's."""

    def __init__(self, title: str, work: Callable[["Job"], T], done: Callable[[T], object]) -> None:
        self.title = title
        self.share: float | None = None
        self.note = ""
        self.cancelled = False
        self.started = monotonic()
        self._deliver: Handler | None = None
        self._error: Exception | None = None
        self.thread = Thread(target=self._run, args=(work, done), daemon=True)
        self.thread.start()

    def progress(self, share: float, note: str = "") -> None:
        if self.cancelled:
            raise Cancelled
        self.share, self.note = share, note

    def cancel(self) -> None:
        self.cancelled = True

    def finish(self, app: "App") -> None:
        if self.cancelled:
            return
        if isinstance(self._error, WartableError | OSError):
            app.push(Message(app, f"{self.title}: not done", str(self._error)))
        elif self._error:
            raise self._error
        elif self._deliver:
            self._deliver()

    def _run(self, work: Callable[["Job"], T], done: Callable[[T], object]) -> None:
        try:
            self._deliver = partial(done, work(self))
        except Exception as error:  # it is raised again on the window's thread
            self._error = error


class Progress(Dialog):
    height = 40

    def __init__(self, app: "App", job: Job) -> None:
        super().__init__(app)
        self.job, self.heading = job, job.title

    def draw(self, ui: Ui) -> None:
        if monotonic() - self.job.started > PATIENCE:
            super().draw(ui)

    def body(self, ui: Ui, page: Box) -> None:
        track = page.cut_top(8, 8)
        meter(ui, track, self.job.share or 0)
        if self.job.share is None:
            swing = abs(monotonic() % 2 - 1)
            ui.fill(Box(track.x + round(swing * (track.w - 80)), track.y, 80, track.h), theme.GOLD, 4)
        ui.text(page, self.job.note, colour=theme.MUTED)

    def buttons(self) -> Sequence[Command]:
        return [Command("Cancel", self.cancel)]

    def cancel(self) -> None:
        self.job.cancel()
        self.close()
