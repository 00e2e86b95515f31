"""In a vast battle each step is worked out behind a progress bar. Whatever follows it has to wait."""

import pytest

from game.playtest.origins import apply_what_if, origins
from game.ui.features.timeline import Timeline
from rules.actions.overrides import Damage, Edit
from rules.actions.turns import EndTurn
from rules.simulation.whatifs import WhatIf
from tests.support.battle_screen import notices, pixel, sit_down, write_scenario

RED = {"name": "Reds", "side": "Red", "size": 2, "at": [3, 5], "initiative": 9}
BLUE = {"name": "Blues", "side": "Blue", "size": 2, "at": [10, 5], "initiative": 5}


@pytest.fixture
def screen(driver, tmp_path):
    """Three steps have been played. From now on, nothing is over at once."""
    screen, app = sit_down(driver, write_scenario(tmp_path, RED, BLUE)), driver.app
    for action in Damage(unit="Reds", amount=2), EndTurn(), Damage(unit="Blues", amount=1):
        screen.session.submit(action)

    def compute(title, work, done, modal=True):
        app.start_job(title, lambda job: work(), done, modal).thread.join()

    app.compute = compute
    return screen


def test_a_replay_runs_to_the_end(driver, screen):
    end, timeline = screen.session.history.head, screen.feature(Timeline)
    timeline.pace.speed = "Fastest"
    timeline.replay()
    for _ in range(2 * end):
        driver.settle()
    assert (screen.session.history.head, timeline.replaying) == (end, False)


def test_a_what_if_is_applied_to_the_battle_that_it_was_tried_on(driver, screen):
    start = origins(screen.session.history)[0]
    apply_what_if(screen.session, start, WhatIf("Blues: Size 4", (Edit(unit="Blues", values={"size": 4}),)))
    driver.settle()
    assert screen.session.battle.unit("Blues").size == 4
    assert screen.session.battle.unit("Reds").troops == start.battle.unit("Reds").troops


def test_the_first_stroke_of_fog_turns_it_on_and_is_painted(driver, screen):
    slowly = driver.app.compute

    def only_the_first_is_slow(*work):
        del driver.app.compute
        slowly(*work)

    driver.click("Fog of war")
    driver.settle()
    driver.app.compute = only_the_first_is_slow
    driver.drag(pixel(screen, (4, 4)), pixel(screen, (6, 4)))
    driver.settle()
    assert screen.session.battle.fog.lifted.box == (3, 3, 5, 3)
    assert not notices(driver)


def test_a_new_unit_is_selected(driver, screen):
    driver.press("N")
    driver.fill("Name", "Latecomers")
    driver.click("Place")
    driver.click(pixel(screen, (7, 8)))
    driver.settle()
    assert screen.selection.id == screen.session.battle.unit("Latecomers").id
