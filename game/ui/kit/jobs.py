"""Long work, off the window's thread, with progress and a way to cancel it."""

from collections.abc import Callable
from functools import partial
from threading import Event, Thread
from time import monotonic, thread_time
from typing import TypeVar

from game.ui.kit.ui import Handler
from rules.base.errors import WartableError

T = TypeVar("T")

_LONGEST_WAIT = 0.5  # seconds


class Cancelled(Exception):
    """Raised inside the work, by its next report of progress."""


class Job:
    """`work(job)` runs on its own thread and calls `job.progress`. `done(result)` runs on the window's.

    The work waits a moment for `after`, if there is one.
    """

    def __init__(
        self, title: str, work: Callable[["Job"], T], done: Callable[[T], object], after: Event | None = None
    ) -> None:
        self.title = title
        self.share: float | None = None
        self.note = ""
        self.cancelled = False
        self.started = monotonic()
        self.seconds = 0.0  # of the processor's, once it is over
        self._deliver: Handler | None = None
        self._error: Exception | None = None
        self.thread = Thread(target=self._run, args=(work, done, after), daemon=True)
        self.thread.start()

    def progress(self, share: float, note: str = "") -> None:
        if self.cancelled:
            raise Cancelled
        self.share, self.note = share, note

    def cancel(self) -> None:
        self.cancelled = True

    def finish(self, failed: Callable[[str, str], object]) -> None:
        """`failed` gets a heading and the reason, if the work was refused. A bug is raised again."""
        if self.cancelled:
            return
        if isinstance(self._error, WartableError | OSError):
            failed(f"{self.title}: not done", str(self._error))
        elif self._error:
            raise self._error
        elif self._deliver:
            self._deliver()

    def _run(self, work: Callable[["Job"], T], done: Callable[[T], object], after: Event | None) -> None:
        if after:
            after.wait(_LONGEST_WAIT)
        try:
            self._deliver = partial(done, work(self))
        except Exception as error:  # it is raised again on the window's thread
            self._error = error
        self.seconds = thread_time()
