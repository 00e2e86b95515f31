"""Making reinforcements, events and night with the mouse, in a battle and in a scenario."""

import pytest

from game.files.scenario import read_scenario
from game.session.opening import open_battle
from rules.actions.turns import EndTurn
from rules.base.errors import BadInput
from tests.support.battle_screen import notices, sit_down, write_scenario
from tests.support.command_line import wartable as wartable
from tests.support.driver import driver as driver
from tests.support.xwindow import xwindow as xwindow

SPEARS = {"name": "Spears", "side": "Legion", "troops": 200, "at": [3, 8]}
HOST = {"name": "Host", "side": "Horde", "troops": 200, "at": [16, 8]}


def prepare(driver, viewport, shot=lambda name: None):
    """From the open dialog: night with a fire, relief in round 4, a flood in round 2, and an alarm at a ford."""

    def square(x, y):
        return viewport.camera.to_screen((x + 0.5, y + 0.5))

    for target in "Night", "Fires…", square(10, 3), "Done", "Add reinforcements…":
        driver.click(target)
    driver.fill("Name", "Relief")
    for target in "Place", square(1, 13), "More rounds until Relief", "Add an event…":
        driver.click(target)
    driver.fill("Say", "The dam breaks.")
    driver.click("Add an action…")
    shot("menu")
    for target in "Change the ground…", "Water":
        driver.click(target)
    driver.drag(square(12, 1), square(13, 2))
    shot("picking")
    for target in "Done", "OK", "Add an event…", "A zone is entered", "Pick on the map…":
        driver.click(target)
    driver.drag(square(8, 7), square(8, 9))
    for target in "Done", "Add an action…", "Bring in reinforcements early…", "Relief", "Add an action…", "Add a unit…":
        driver.click(target)
    for target in "Place", square(6, 2):
        driver.click(target)
    shot("event")
    driver.click("OK")
    shot("plans")
    driver.click("Close")


def check_prepared(battle):
    (relief,), (flood, alarm) = battle.reinforcements, battle.events
    assert battle.sky.light == "night" and [fire.at for fire in battle.sky.fires] == [(10, 3)]
    assert (relief.name, relief.arrives, relief.at) == ("Relief", 4, (1, 13))
    assert (flood.when.round, flood.say) == (2, "The dam breaks.")
    assert flood.actions == ({"do": "terrain", "squares": [[12, 1], [12, 2], [13, 1], [13, 2]], "terrain": "water"},)
    assert alarm.when.squares == ((8, 7), (8, 8), (8, 9)) and alarm.actions[0] == {"do": "arrive", "unit": relief.id}
    assert alarm.recruits[0]["at"] == [6, 2]


@pytest.mark.parametrize("window", ["driver", "xwindow"])
def test_in_a_battle_they_are_made_shown_as_coming_announced_and_saved(request, window, tmp_path):
    driver = request.getfixturevalue(window)
    screen = sit_down(driver, write_scenario(tmp_path, SPEARS, HOST))
    assert "What is coming" not in driver.labels
    for target in "Battle", "Events and weather…":
        driver.click(target)
    prepare(driver, screen.map_view.viewport)
    check_prepared(screen.session.battle)
    assert "Round 2" in driver.words
    while screen.session.battle.round < 2:
        screen.session.submit(EndTurn())
        driver.settle()
    assert "The dam breaks." in notices(driver) and "Round 4: Relief" in driver.words
    for target in "What is coming", "Make event 2 happen now", "Make event 2 happen now":
        driver.click(target)
    assert "Relief has arrived already" in notices(driver) and "Relief has arrived already" in driver.words
    battle = screen.session.battle
    saved = open_battle(screen.session.path).battle
    assert (saved.events, saved.sky, saved.units) == (battle.events, battle.sky, battle.units)


def test_in_the_painter_they_are_saved_with_the_scenario_and_follow_a_change_of_name(driver, wartable, tmp_path):
    wartable(f"map new {tmp_path / 'field.tmx'} --kind plains --size 24x16")
    path = write_scenario(tmp_path, SPEARS, HOST, map="field.tmx")
    driver.app.routes.paint(path)
    driver.settle()
    screen = driver.app.screen
    for target in "Units", "Events and weather…":
        driver.click(target)
    prepare(driver, screen.viewport)
    driver.press("Ctrl+S")
    driver.settle()
    check_prepared(read_scenario(path)[1])
    for target in "Events and weather…", "Edit Relief":
        driver.click(target)
    driver.press("Ctrl+A")
    driver.type("Riders")
    for target in "OK", "Edit event 2", "Remove action 2", "OK", "Remove event 1", "Day", "Close":
        driver.click(target)
    driver.press("Ctrl+S")
    driver.settle()
    battle = read_scenario(path)[1]
    assert [event.actions for event in battle.events] == [({"do": "arrive", "unit": "#riders"},)]
    assert battle.sky.light == "day"


def test_a_scenario_file_names_templates_and_its_mistakes_are_placed(tmp_path):
    add = {"do": "add", "values": {"name": "Riders", "side": "Legion", "template": "Heavy Cavalry"}}
    events = [{"when": {"unit": "Riders", "state": "out"}, "say": "Alas."}, {"when": {"round": 1}, "actions": [add]}]
    path = write_scenario(tmp_path, SPEARS, HOST, light="Night", sky={"night": {"sight": 6}}, event=events)
    battle = open_battle(path).battle
    assert battle.unit("Riders").mounted and battle.sky.sight() == 6
    path.write_text(path.read_text().replace('unit = "Riders"', 'unit = "Hots"'))
    with pytest.raises(BadInput, match=r'test.toml: line \d+: event: number 1: when: There is no unit "Hots"'):
        open_battle(path)
