"""Work that outlasts the window's patience goes on behind a progress bar."""

import gc
from collections import deque
from functools import partial
from threading import Event, Lock
from time import sleep
from types import SimpleNamespace

from game.ui.kit import jobs
from game.ui.shell import app as shell
from game.ui.shell.progress import ProgressDialog


def test_quick_work_is_done_at_once(driver):
    driver.app.blocking_seconds, results = 60, []
    driver.app.compute("Working", lambda: 7, results.append)
    assert (results, driver.app.jobs) == ([7], [])


def test_slow_work_is_finished_by_a_later_frame(driver):
    driver.app.blocking_seconds, results, over = 0, [], Event()
    driver.app.compute("Working", over.wait, results.append)
    assert isinstance(driver.app.screen, ProgressDialog) and not results
    over.set()
    driver.settle()
    assert results == [True] and not isinstance(driver.app.screen, ProgressDialog)


def test_cancelled_work_changes_nothing(driver):
    driver.app.blocking_seconds, results, over = 0, [], Event()
    driver.app.compute("Working", over.wait, results.append)
    driver.app.screen.cancel()
    over.set()
    driver.settle()
    assert not results


def test_background_work_that_was_long_is_not_waited_for(driver, monkeypatch):
    monkeypatch.setattr(shell, "BLOCKING_SECONDS", -1)
    app, over, results = driver.app, Event(), []
    app.blocking_seconds = 60
    app.start_job("Planning", lambda job: None, lambda _: None, modal=False)
    driver.settle()
    app.compute("Planning", partial(over.wait, 30), results.append, modal=False)
    over.set()
    driver.settle()
    assert results == [True]


def test_a_busy_job_stands_still_during_a_frame_and_then_goes_on(driver, monkeypatch):
    monkeypatch.setattr(jobs, "_LONGEST_PAUSE", 60)
    made, counts, thresholds = [], [], gc.get_threshold()

    def work(job):
        while len(counts) < 2 or len(made) <= counts[1]:
            made.append(deque())

    job = driver.app.start_job("Counting", work, lambda _: None, modal=False)
    with jobs.paused([job]) as held:
        assert held.wait(30)
        counts.append(len(made))
        sleep(0.02)
        counts.append(len(made))
    assert gc.get_threshold() == thresholds
    driver.settle()
    assert counts[0] == counts[1] < len(made)


def test_a_paused_job_that_holds_a_lock_does_not_freeze_the_frame_that_needs_it(driver):
    lock, locked, made, results = Lock(), Event(), [], []

    def work(job):
        with lock:
            locked.set()
            while not pauses or not pauses[0].is_set():
                made.append(deque())

    pauses = []
    job = driver.app.start_job("Locking", work, results.append, modal=False)
    assert locked.wait(30)
    with jobs.paused([job]) as held:
        pauses.append(held)
        assert held.wait(30) and lock.acquire(timeout=30)
    driver.settle()
    assert results == [None]


def test_after_a_slow_frame_the_loop_gives_the_job_that_it_held_its_share(driver, monkeypatch):
    app, made, slept = driver.app, [], []

    def work(job):
        while not slept:
            made.append(deque())

    def rest(seconds):
        if app._held_up:
            slept.append(seconds)
            app.running = False

    monkeypatch.setattr(shell, "sleep", rest)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    app.screen.draw, app.screen.tick = lambda ui: sleep(0.03), lambda: True
    app.start_job("Counting", work, lambda _: None, modal=False)
    app.loop()
    assert slept[0] >= shell.SLOW_FRAME_SECONDS


def test_slow_windows_take_turns(driver, monkeypatch):
    monkeypatch.setattr(shell, "SLOW_FRAME_SECONDS", -1)
    app, order = driver.app, []
    app.blocking_seconds = 60
    app.screen.draw = lambda ui: order.append("own")
    app.other_windows.append(SimpleNamespace(keys=dict, draw=lambda: order.append("other")))
    for _ in range(4):
        app.draw()
        assert app.dirty
    assert order == ["own", "other", "own", "other"]
