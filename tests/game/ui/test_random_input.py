"""Random clicks, drags and keys through every screen and system: no crash, undo goes back, and saves open.

WARTABLE_INPUTS=100000 makes it a long run.
"""

import os
from collections import Counter

import pytest

from game.files.shipped import shipped
from game.session.opening import open_battle
from game.session.permissions import characters
from game.ui.features.phones.controls import PhoneControls
from game.ui.features.projector.controls import ProjectorControls
from game.ui.features.projector.setup_dialog import SetupDialog
from rules.actions.overrides import Edit
from rules.play import resolve
from tests.support.battle_screen import sit_down
from tests.support.monkey import Monkey, confine, files_to_drop
from tests.support.phones import any_port as any_port

SCENARIOS = {scenario.system: scenario.path for scenario in reversed(shipped())}
SCENARIOS |= {"heroes": "streets", "siege": "hill-fort", "events": "night-assault", "ships": "landing"}
STARTS = [*SCENARIOS, "painting", "start screen", "projector", "phones", "victory"]
INPUTS = int(os.environ.get("WARTABLE_INPUTS", 700)) // len(STARTS)
SITTING = 250  # inputs, after which it begins again


def _win(screen):
    losers = [
        id for id, unit in screen.session.battle.units.items() if unit.side != screen.session.battle.sides[0].name
    ]
    for id in losers:
        screen.session.commit(resolve(screen.session.battle, Edit(unit=id, values={"state": "out"})))


def _seat_the_players(monkey, screen):
    monkey.driver.click("Invite the players")
    monkey.driver.settle()
    monkey.hosts = screen.feature(PhoneControls)
    seats = monkey.hosts.hosting.phones.seats
    for unit in characters(screen.session.battle):
        seats.admit(seats.ask_for(unit.id))
    monkey.driver.click("Done")


def sit(start, seed, files, tried):
    monkey = Monkey(seed, files, tried)
    if start in SCENARIOS:
        monkey.app.routes.open(SCENARIOS[start])
    elif start == "painting":
        monkey.app.routes.paint(monkey.random.choice(shipped()).path)
    elif start != "start screen":
        screen = sit_down(monkey.driver, monkey.random.choice(shipped()).path)
        if start == "projector":
            screen.feature(ProjectorControls).projector.open()
            monkey.app.push(SetupDialog(screen.feature(ProjectorControls).projector))
        elif start == "phones":
            _seat_the_players(monkey, screen)
        else:
            _win(screen)
    monkey.driver.settle()
    return monkey


@pytest.mark.parametrize("start", STARTS)
def test_random_input_breaks_nothing(start, own_home, monkeypatch):
    confine(monkeypatch, own_home)
    files, tried, visited = files_to_drop(own_home), Counter(), Counter()
    for done in range(0, INPUTS, SITTING):
        monkey = sit(start, f"{os.environ.get('WARTABLE_SEED')} {start} {done}", files, tried)
        try:
            for _ in range(min(SITTING, INPUTS - done)):
                monkey.one_input()
            monkey.check_undo()
            for screen in monkey.starts:
                assert not screen.session.path or open_battle(screen.session.path)
        finally:
            monkey.app.close()
        visited += monkey.visited
    assert len(visited) > 2
