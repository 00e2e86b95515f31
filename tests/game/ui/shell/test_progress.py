"""Work that outlasts the window's patience goes on behind a progress bar."""

from threading import Event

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
