"""The Storyteller's window: a stack of screens, and the loop that feeds and draws them.

`screens.startup.run` opens it. Tests use an `App` with no loop, and call `handle_event`, `tick` and `draw`.
"""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from math import inf
from pathlib import Path
from time import monotonic, sleep
from typing import TypeVar

import pygame
from pygame import Event

from game.render import theme
from game.render.deadline import deadline_in
from game.render.theme import Colour
from game.ui.kit.controls import Controls
from game.ui.kit.dialogs import Message
from game.ui.kit.entry import Entry
from game.ui.kit.jobs import Job, paused
from game.ui.kit.screen import Routes, Screen
from game.ui.kit.ui import NOWHERE, Handler, InputMap, Ui
from game.ui.kit.widgets import tooltip
from game.ui.shell import bugs
from game.ui.shell.display import density, open_window, reopened
from game.ui.shell.events import AIMED, CHANGES, CommandW, in_pixels, wait_for_events
from game.ui.shell.progress import ProgressDialog
from game.ui.shell.toasts import Toasts
from game.ui.shell.windows import OtherWindow
from rules.base.errors import WartableError

T = TypeVar("T")

FRAME_SECONDS = 1 / 60
SLOW_FRAME_SECONDS = 0.025  # from then on, all that can wait for the next frame does
IDLE_SECONDS = 0.25  # often enough to notice a map saved in Tiled
BLOCKING_SECONDS = 0.025  # seconds for which the window waits on the rules


class App:
    def __init__(
        self, routes: Callable[["App"], Routes], size: tuple[int, int] | None = None, strict: bool = False
    ) -> None:
        """A `strict` app lets a bug through, for tests, rather than reporting it and playing on."""
        self.window = open_window(size)
        self.ui = Ui(self.window.get_surface(), density(self.window))
        self.controls = Controls(self.ui)
        self.toasts = Toasts()
        self.routes = routes(self)
        self.screens: list[Screen] = []
        self.jobs: list[Job] = []
        self.other_windows: list[OtherWindow] = []
        self.folder: Path | None = None  # where the last file was chosen
        self.strict = strict
        self.blocking_seconds: float | None = None  # with no loop to come back to it, work is simply waited for
        self.gives_hints = False  # to a newcomer; not in tests, or in the manual's pictures
        self.running = True
        self.dirty = True
        self.unseen = False  # the frame being drawn only lays out what answers to input
        self._needs_gc = False  # a screen has closed, and its pictures wait in a cycle
        self._needs_full_gc = False  # it was a battle or a map
        self._drawn = -1
        self._began = inf  # the work that the next frame will show
        self._others, self._others_wait = 0, False
        self._waited = 0.0  # seconds of jobs that the next frame will show
        self._pauses: ExitStack | None = None  # while a frame is being drawn
        self._held_up = False  # a job, by the last frame
        self._job_seconds: defaultdict[str, float] = defaultdict(float)  # by title, the longest of late
        self._wake = inf
        self._tip = ""
        self._faults: set[str] = set()
        self._cursor = pygame.SYSTEM_CURSOR_ARROW
        self._command_w = CommandW()

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.controls.forget_presses()
        self.redraw()

    def pop(self, screen: Screen) -> None:
        if screen in self.screens:
            self.screens.remove(screen)
            self.redraw()
            screen.closed()
            self._needs_gc |= screen.opaque
            self._needs_full_gc |= screen.opaque and len(self.screens) < 2
            if self.screens:
                self.screen.uncovered()

    def go_home(self, then: Handler | None = None, keep: int = 1) -> None:
        """Closes all but the first `keep` screens, unless one of them asks and the Storyteller stays."""

        def close_and_go_on(screen: Screen) -> None:
            self.pop(screen)
            self.go_home(then, keep)

        if len(self.screens) > keep:
            self.screen.leave(partial(close_and_go_on, self.screen))
        elif then:
            then()

    def reopen_window(self) -> None:
        self.window = reopened(self.window)
        self.ui.begin(self.window.get_surface(), density(self.window))
        self.redraw()

    def quit(self) -> None:
        self.go_home(partial(setattr, self, "running", False))

    def toast(self, words: str, colour: Colour = theme.GOOD) -> None:
        self.dirty |= self.toasts.add(words, colour)

    def focus(self, entry: Entry | None) -> None:
        self.controls.focus(entry)

    def start_job(self, title: str, work: Callable[[Job], T], done: Callable[[T], object], modal: bool = True) -> Job:
        """Runs long work. One that is not modal shows nothing: draw its `share` and offer its `cancel`."""
        return self._follow(Job(title, work, done), modal)

    def compute(self, title: str, work: Callable[[], T], done: Callable[[T], object], modal: bool = True) -> None:
        """For work that is over at once, except in a vast battle. Then it goes on behind a progress bar."""
        if self.blocking_seconds is None:
            done(work())
            return
        job = Job(title, lambda job: work(), done)
        if modal:
            self._wait_for(job, self.blocking_seconds)
        else:
            self.wait_briefly(job)
        if job.thread.is_alive():
            self._follow(job, modal)
        else:
            job.finish(self._show_failure)

    def wait_briefly(self, job: Job) -> None:
        """So that the next frame may show its result: unless such work has been long, or the frame is late already."""
        if self._job_seconds[job.title] <= BLOCKING_SECONDS:
            self._wait_for(job, (self.blocking_seconds or BLOCKING_SECONDS) - self._waited)

    def _wait_for(self, job: Job, seconds: float) -> None:
        began = monotonic()
        job.thread.join(seconds)
        self._waited += monotonic() - began
        self._began = min(self._began, began)

    def _show_failure(self, heading: str, reason: str) -> None:
        self.push(Message(self, heading, reason))

    def _follow(self, job: Job, modal: bool) -> Job:
        self.jobs.append(job)
        if self._pauses:
            self._pauses.enter_context(paused([job]))
        if modal:
            self.push(ProgressDialog(self, job))
        self.wake(0)
        return job

    def redraw(self) -> None:
        self.ui.changes += 1
        self.dirty = True

    def wake(self, when: float | None) -> None:
        """Asks for a frame at this `monotonic` time, if there is one."""
        if when is not None:
            self._wake = min(self._wake, when)

    def handle_events(self, events: list[Event]) -> None:
        for event in events:
            if self.running:
                self.handle_event(event)

    def handle_event(self, event: Event) -> None:
        if self._command_w.caused(event):
            return
        source = getattr(event, "window", self.window)  # None if pygame made it up, or its window has gone
        if source is not self.window and event.type != pygame.DROPFILE:
            with self.guard():
                for other in [other for other in self.other_windows if other.window is source]:
                    other.handle(in_pixels(event))
            return
        self._began = min(self._began, monotonic())
        if event.type in AIMED and self._drawn != self.ui.changes:
            self._draw_own(unseen=True)  # a quick second click must find what the first one brought up
        with self.guard():
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self.quit()
            elif event.type == pygame.DROPFILE:
                self.screen.dropped(Path(event.file))
            else:
                self.controls.feed(in_pixels(event), self.screen.handle)
        if event.type in CHANGES:
            self.redraw()
        elif event.type == pygame.MOUSEMOTION:
            self.dirty = True

    def tick(self) -> bool:
        """Lets time pass. True while anything is moving."""
        moving = self._wake <= monotonic()
        for screen in self._showing():
            with self.guard():
                moving |= screen.tick()
        for job in [job for job in self.jobs if not job.thread.is_alive()]:
            self._began = min(self._began, monotonic())
            self.jobs.remove(job)
            self._job_seconds[job.title] = max(job.seconds, 0.9 * self._job_seconds[job.title])
            self._waited += job.seconds
            for screen in [s for s in self.screens if isinstance(s, ProgressDialog) and s.job is job]:
                self.pop(screen)
            with self.guard(), paused(self.jobs):
                job.finish(self._show_failure)
            self.redraw()
        self.dirty |= self.toasts.expire() | moving | (self._tip != self.controls.tip)
        return moving

    def draw(self) -> None:
        if self._drawn >= 0:  # after the first frame: short searches for cycles, and the long one only while idle
            gc.set_threshold(3000, 1, 1000)
        late = inf if self.blocking_seconds is None else min(self._began, monotonic()) + SLOW_FRAME_SECONDS
        with paused(self.jobs) as held, deadline_in(late - monotonic()), ExitStack() as self._pauses:
            self._draw_windows(late)
        self._pauses, self._began, self._waited, self._held_up = None, inf, 0, held.is_set()

    def _draw_windows(self, late: float) -> None:
        """After a slow frame the other windows have the next to themselves, so that input is heard in between."""
        if self._others_wait:
            self._others_wait = False
        else:
            self._draw_own()
            opened = len(self.other_windows) > self._others and late < inf  # its first frame is its slowest
            self._others = len(self.other_windows)
            if self._others and (opened or monotonic() > late):
                self._others_wait = self.dirty = True
                return
        for other in list(self.other_windows):
            with self.guard():
                other.draw()

    def _draw_own(self, unseen: bool = False) -> None:
        self.dirty, self._wake, self.unseen = unseen, inf, unseen
        self._draw_screens()
        if self.ui.needs_layout:
            self.ui.changes += 1
            self._draw_screens()
        self._drawn = self.ui.changes
        if self.ui.focus not in self.ui.frame.entries:
            self.ui.focus = None
        self.toasts.draw(self.ui, over_dialog=len(self._showing()) > 1)
        self._tip = self.controls.tip
        if self._tip:
            tooltip(self.ui, self._tip, self.ui.pointer)
        covered = self._tip or self.toasts.showing or len(self._showing()) > 1
        self.ui.intact = None if covered else self.ui.surface
        self._set_title_and_cursor()
        if not unseen:
            self.window.flip()

    def loop(self) -> None:
        self.blocking_seconds = BLOCKING_SECONDS
        gc.freeze()
        while self.running:
            began = monotonic()
            moving = self.tick()
            if self.dirty:
                self.draw()
                took = monotonic() - began
                jobs_share = min(took, SLOW_FRAME_SECONDS) if self._held_up else 0
                sleep(max(FRAME_SECONDS - took, jobs_share))
            elif self._needs_gc or gc.get_count()[2] > 20:
                self._collect()
            self.handle_events(self._events(moving))
            if self.jobs and monotonic() - began > 0.03:
                self.redraw()  # their progress

    def close(self) -> None:
        for job in self.jobs:
            job.cancel()
        while self.screens:
            self.pop(self.screen)
        self.window.destroy()

    @contextmanager
    def guard(self) -> Iterator[None]:
        """A refusal becomes a notice, and a bug a report. Neither ends the evening."""
        try:
            yield
        except WartableError as error:
            self.toast(str(error), theme.WARNING)
        except Exception as error:
            if self.strict:
                raise
            if (fault := bugs.place_of(error)) in self._faults:
                self.toast("Wartable met the same bug again. Your battle is safe.", theme.WARNING)
            else:
                self._faults.add(fault)
                self.push(Message(self, "Wartable met a bug", bugs.report(error)))

    def _collect(self) -> None:
        """What outlasts a search for cycles is left out of the next, for a vast battle takes 100 ms to go through."""
        if self._needs_full_gc:
            gc.unfreeze()
        gc.collect()
        if len(self.screens) <= 2:  # or it would keep whatever is open over the battle
            gc.freeze()
        self._needs_gc = self._needs_full_gc = False

    def _set_title_and_cursor(self) -> None:
        """Its title and cursor are set only when they change, for each is a call to the desktop."""
        named = next((screen.title for screen in reversed(self.screens) if screen.title), "")
        title = f"{named} · Wartable" if named else "Wartable"
        if title != self.window.title:
            self.window.title = title
        if self._cursor != self.controls.cursor:
            self._cursor = self.controls.cursor
            with suppress(pygame.error):  # not every video driver has cursors
                pygame.mouse.set_cursor(self._cursor)

    def _showing(self) -> list[Screen]:
        first = max((index for index, screen in enumerate(self.screens) if screen.opaque), default=0)
        return self.screens[first:]

    def _draw_screens(self) -> None:
        ui, pointer, showing = self.ui, self.ui.pointer, self._showing()
        ui.begin(self.window.get_surface(), density(self.window))
        for screen in showing:
            ui.frame, ui.pointer = InputMap(), pointer if screen is showing[-1] else NOWHERE
            drawn = False
            with self.guard():
                screen.draw(ui)
                drawn = True
            if not drawn and not screen.opaque:
                self.pop(screen)  # it may have no way out
        for other in self.other_windows:
            ui.frame.keys.update(other.keys())

    def _events(self, moving: bool) -> list[Event]:
        soon = self.jobs or self.controls.tip_pending
        until = 0 if moving or self.dirty else min(monotonic() + (0.04 if soon else IDLE_SECONDS), self._wake)
        return wait_for_events(until)
