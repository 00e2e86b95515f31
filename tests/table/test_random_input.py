"""Random clicks, drags and keys through every system: no crash, and undo returns to the start.

WARTABLE_INPUTS=100000 makes it a long run.
"""

import os
from random import Random

import pytest

from game.files.shipped import shipped
from game.table.kit.file_dialog import FileDialog
from game.table.kit.keys import NAMES
from tests.driver import Driver
from tests.tabletop import sit_down

SCENARIOS = {scenario.system: scenario.path for scenario in reversed(shipped())}
INPUTS = int(os.environ.get("WARTABLE_INPUTS", 400)) // len(SCENARIOS)
KEYS = [*NAMES.values(), *"12349+-?", "Ctrl+Z", "Ctrl+Y", "Shift+T", *["Enter", "Space", "Esc"] * 6]
WORDS = ["", "0", "3", "-1", "999999", "1.5", "x", "<b>龍", "=1,2", " "]
LEAVING = {"Start screen", "Open…", "Simulate…"}


def one_input(driver, table, random):
    width, height = driver.app.window.size
    anywhere = random.randrange(width), random.randrange(height)
    squares = [square for unit in table.battle.on_field() for square in unit.squares] or [(0, 0)]
    x, y = random.choice(
        table.plan.unit.squares or squares if table.plan and random.random() < 0.6 else squares
    )
    unit = table.camera.to_screen((x + 0.5, y + 0.5))
    near = table.camera.to_screen((x + random.uniform(-3, 4), y + random.uniform(-3, 4)))
    spots = [spot for spot in driver.app.ui.frame.hotspots if spot.label and spot.label not in LEAVING]
    widget = driver.app.ui.pixels(random.choice(spots).box).center if spots else anywhere
    gestures = [
        (8, driver.click, widget),
        (2, driver.click, unit, random.choice([1, 3])),
        (1, driver.click, near, random.choice([1, 2, 3])),
        (3, driver.drag, unit, near),
        (5, driver.press, random.choice(KEYS)),
        (1, driver.wheel, random.uniform(-2, 2)),
        (4 if driver.app.ui.focus else 0, driver.type, random.choice(WORDS)),
    ]
    ((_, gesture, *arguments),) = random.choices(gestures, [weight for weight, *_ in gestures])
    gesture(*arguments)


@pytest.mark.parametrize("system", SCENARIOS)
def test_random_input_breaks_nothing(system):
    driver, random = Driver((1100, 700)), Random(os.environ.get("WARTABLE_SEED", system))
    table = sit_down(driver, SCENARIOS[system])
    start, first = table.battle, table.history.head
    for _ in range(INPUTS):
        one_input(driver, table, random)
        for job in driver.app.jobs:
            job.cancel()
        if isinstance(driver.app.screen, FileDialog):
            driver.app.screen.close()  # it could write anywhere
        if table not in driver.app.screens:
            driver.app.push(table)
        driver.settle()
    table.go_to(first)
    assert table.battle.units == start.units
    assert (table.battle.turn, table.battle.table) == (start.turn, start.table)
    driver.app.close()
