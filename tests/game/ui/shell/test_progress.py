"""Work that outlasts the window's patience goes on behind a progress bar."""

from threading import Event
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


def test_background_work_that_was_long_waits_for_the_next_frame(driver, monkeypatch):
    monkeypatch.setattr(shell, "BLOCKING_SECONDS", -1)
    monkeypatch.setattr(jobs, "_LONGEST_WAIT", 60)
    app, order = driver.app, []
    app.blocking_seconds = 60
    app.start_job("Planning", lambda job: None, lambda _: None, modal=False)
    driver.settle()
    app.screen.draw = lambda ui: order.append("frame")
    app.compute("Planning", lambda: order.append("work"), lambda _: order.append("done"), modal=False)
    app.draw()
    driver.settle()
    assert order == ["frame", "work", "done", "frame"]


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
