"""A siege from its Tiled map to the window, the saved file and the command line."""

import pytest
import tomlkit

from game.files.battlemap import open_map
from game.session.opening import open_battle
from rules.actions.turns import TakeTurn
from rules.base.errors import BadInput
from rules.field.works import gate_at, gates
from rules.mechanics import works
from tests.support.battle_screen import march, pixel, sit_down
from tests.support.command_line import wartable as wartable

GATE = (10, 6)


def shape(kind, x, y, width=1, height=1, **properties):
    listed = "".join(f'<property name="{key}" value="{value}"/>' for key, value in properties.items())
    box = f'x="{32 * x}" y="{32 * y}" width="{32 * width}" height="{32 * height}"'
    return f'<object id="{100 * x + y + 1}" class="{kind}" {box}><properties>{listed}</properties></object>'


def write_map(folder, **gate):
    shapes = shape("battlement", 10, 0, 1, 12), shape("Gate", *GATE, 1, 2, **gate), shape("stairs", 11, 3)
    (folder / "town.tmx").write_text(
        '<map version="1.10" orientation="orthogonal" width="20" height="15" tilewidth="32" tileheight="32">'
        f'<objectgroup id="1" name="Works">{"".join(shapes)}{shape("water", 0, 12, 20, 3)}</objectgroup></map>'
    )
    return folder / "town.tmx"


def write_siege(folder, **gate):
    write_map(folder, **gate)
    host = {"Battering Ram": [8, 6], "Ladder Troops": [7, 2], "Siege Engines": [3, 9], "War Galley": [6, 12]}
    units = [{"name": name, "template": name, "side": "Host", "at": at} for name, at in host.items()]
    units += [
        {"name": "Marines", "template": "Marines", "side": "Host", "at": [6, 11]},
        {"name": "Watch", "template": "City Watch", "side": "Town", "at": [10, 2]},
    ]
    (folder / "siege.toml").write_text(tomlkit.dumps({"map": "town.tmx", "players": ["Host"], "unit": units}))
    return folder / "siege.toml"


@pytest.fixture
def screen(driver, tmp_path):
    screen = sit_down(driver, write_siege(tmp_path))
    driver.press("Space")
    assert not screen.session.battle.deploying
    return screen


def give_turn(driver, screen, name):
    screen.session.submit(TakeTurn(unit=name))
    driver.settle()


def label(driver, start):
    return next(each for each in driver.labels if each.startswith(start))


def test_a_map_says_whose_a_gate_is_whether_it_is_open_and_how_strong(tmp_path):
    battle = open_battle(str(write_siege(tmp_path, Side="HOST", Open="yes", Strength=7))).battle
    (work,) = works.listed(battle)
    assert (work.squares, work.open, work.strength) == ((GATE, (10, 7)), True, 7)
    assert battle.works.gatehouses[0].side == "Host"


def test_a_gate_that_a_map_defines_for_itself_is_as_it_says(tmp_path):
    field = open_map(write_map(tmp_path, movement="difficult")).field
    assert not gates(field) and (field.terrain(GATE).movement, field.terrain(GATE).blocks_sight) == ("difficult", False)


def test_a_bad_strength_is_named_with_its_place(tmp_path):
    with pytest.raises(BadInput, match=r'layer "Works".*strength.*"mighty" is not a number'):
        open_map(write_map(tmp_path, strength="mighty"))


def test_a_click_opens_and_shuts_a_gate(driver, screen):
    for command, expected in ("Open the gate", True), ("Shut the gate", False):
        driver.click(pixel(screen, GATE))
        driver.click(command)
        driver.settle()
        assert gate_at(screen.session.battle.field, GATE).open == expected


def test_a_ram_dropped_on_a_gate_batters_it_with_enter_and_that_is_saved_and_undone(driver, screen, tmp_path):
    give_turn(driver, screen, "Battering Ram")
    march(driver, screen, "Battering Ram", GATE)
    assert "Breaks in about 4 rounds" in driver.words
    driver.press("Enter")
    driver.settle()
    battle = screen.session.battle
    assert works.work_at(battle, GATE).strength < 30
    screen.session.autosave.write(tmp_path / "kept.battle")
    assert open_battle(str(tmp_path / "kept.battle")).battle.works == battle.works
    driver.press("Ctrl+Z")
    driver.settle()
    assert works.work_at(screen.session.battle, GATE).strength == 30


def test_a_click_aims_engines_at_a_wall(driver, screen):
    give_turn(driver, screen, "Siege Engines")
    driver.click(pixel(screen, (10, 10)))
    driver.click(label(driver, "Attack the battlement with Siege Engines: breaks in about"))
    assert "The battlement at [10, 10]" in driver.words
    driver.press("Enter")
    driver.settle()
    assert [each.squares for each in screen.session.battle.works.damage] == [((10, 10),)]


def test_ladders_go_up_with_a_drag_and_enter_and_come_down_with_a_button(driver, screen):
    give_turn(driver, screen, "Ladder Troops")
    march(driver, screen, "Ladder Troops", (10, 1))
    driver.settle()
    driver.press("Enter")
    driver.settle()
    assert len(screen.session.battle.works.ladders) == 1
    give_turn(driver, screen, "Watch")
    driver.click("Throw down ladders")
    assert "They fall" in driver.words


def test_troops_dropped_on_a_ship_board_it(driver, screen):
    march(driver, screen, "Marines", (6, 12))
    driver.settle()
    assert screen.session.battle.host(screen.session.battle.unit("Marines")).name == "War Galley"


def test_the_command_line_attacks_a_square_and_lists_the_works(wartable, tmp_path):
    (tmp_path / "shots.jsonl").write_text(
        '{"do": "take_turn", "unit": "Siege Engines"}\n'
        '{"do": "attack", "unit": "Siege Engines", "square": [10, 10], "rolls": [4, 8]}\n'
        '{"do": "gate", "square": [10, 7], "open": true}\n'
    )
    scenario = write_siege(tmp_path).as_posix()
    assert wartable(f"run '{scenario}' '{tmp_path.as_posix()}/shots.jsonl' --json").json["works"] == [
        {"squares": [[10, 6], [10, 7]], "kind": "gate", "open": True, "strength": 30, "side": "Town"},
        {"squares": [[10, 10]], "kind": "battlement", "open": False, "strength": 30},
    ]
    assert wartable(f"odds '{scenario}' 'Siege Engines' --square 10,10 --json").json["title"].startswith("Breaks in")
