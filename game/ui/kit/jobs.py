"""Long work, off the window's thread, with progress and a way to cancel it."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from threading import Event, Thread, get_ident
from time import monotonic, thread_time
from typing import TypeVar

from game.ui.kit.ui import Handler
from rules.base.errors import WartableError

T = TypeVar("T")

_LONGEST_PAUSE = 0.06  # seconds, in case it holds a lock that the frame needs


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
        self.seconds = 0.0  # of the processor's, once it is over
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

    def _run(self, work: Callable[["Job"], T], done: Callable[[T], object]) -> None:
        try:
            self._deliver = partial(done, work(self))
        except Exception as error:  # it is raised again on the window's thread
            self._error = error
        self.seconds = thread_time()


@contextmanager
def paused(jobs: Sequence[Job]) -> Iterator[Event]:
    """Holds a busy job still. The event says whether there was one.

    The window lets go of the interpreter so often that beside a job it may take ten times as long. A thread cannot
    be stopped from outside, but the collector calls back on whichever sets it off.
    """
    threads, held, over = {job.thread.ident for job in jobs if job.thread.is_alive()}, Event(), Event()
    if not threads:
        yield held
        return

    def hold(phase: str, _: object) -> None:
        if phase == "stop" and get_ident() in threads and not held.is_set():
            held.set()
            over.wait(_LONGEST_PAUSE)

    threshold = gc.get_threshold()[0]
    gc.callbacks.append(hold)
    gc.set_threshold(1)
    held.wait(0.001)
    gc.set_threshold(200)  # for one that was waiting, or in a library
    try:
        yield held
    finally:
        gc.set_threshold(threshold)
        gc.callbacks.remove(hold)
        over.set()
