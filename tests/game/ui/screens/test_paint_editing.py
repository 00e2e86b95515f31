"""Selecting, props and resizing, with the mouse."""

from PIL import Image

from game.files.scenario import read_scenario
from game.mapmaking.paint import scenario_edits
from game.ui.screens.start import StartScreen
from tests.game.ui.screens.test_map_screens import at, terrain
from tests.game.ui.screens.test_map_screens import painting as painting


def clicks(driver, *targets):
    for target in targets:
        driver.click(at(driver, *target) if isinstance(target, tuple) else target)
        driver.settle()


def test_ground_is_selected_dragged_flipped_copied_and_deleted(driver, painting):
    clicks(driver, "Wall", (5, 1), "Select")
    driver.drag(at(driver, 5, 1), at(driver, 7, 2))
    driver.drag(at(driver, 6, 1), at(driver, 6, 5))
    assert (terrain(driver, 5, 1), terrain(driver, 5, 5)) == ("open", "wall")
    clicks(driver, "Flip across", "Flip down", "Undo", "Copy", (10, 9))
    assert [terrain(driver, *square) for square in ((5, 5), (7, 5), (11, 9))] == ["open", "wall", "wall"]
    clicks(driver, "Delete")
    assert (terrain(driver, 7, 5), terrain(driver, 11, 9)) == ("wall", "open")


def test_a_prop_is_put_down_dragged_enlarged_and_deleted(driver, painting):
    clicks(driver, "Props", "Shrine", (5, 5))
    driver.drag(at(driver, 5, 5), at(driver, 8, 3))
    clicks(driver, "More size")
    assert [terrain(driver, *square) for square in ((5, 5), (8, 3), (9, 4))] == ["open", "building", "building"]
    clicks(driver, "Scenery", "On fire")
    assert terrain(driver, 8, 3) == "open" and len(driver.app.screen.battle.sky.fires) == 1
    clicks(driver, "Delete")
    assert not driver.app.screen.draft.file.props.objects


def test_a_dropped_picture_becomes_a_prop(driver, painting, tmp_path):
    Image.new("RGB", (900, 450), "purple").save(path := tmp_path / "idol.jpg")
    driver.drop(path)
    clicks(driver, "A prop on this map", "Blocks", "Idol", (3, 10))
    assert [item.class_ for item in driver.app.screen.draft.file.props.objects] == ["building", ""]


def test_the_map_is_resized_and_cropped_and_both_are_undone(driver, painting):
    clicks(driver, "Wall", (5, 1), "Resize…")
    driver.fill("Width", "1")
    clicks(driver, "Resize")
    assert "Width is a whole number" in driver.words
    driver.fill("Width", "20")
    clicks(driver, "East", "Resize", "Select")
    assert terrain(driver, 9, 1) == "wall"
    driver.drag(at(driver, 8, 0), at(driver, 17, 8))
    clicks(driver, "Crop to it")
    assert driver.app.screen.viewport.size == (10, 9) and terrain(driver, 1, 1) == "wall"
    clicks(driver, "Undo", "Undo")
    assert driver.app.screen.viewport.size == (16, 12) and terrain(driver, 5, 1) == "wall"


def test_a_new_zone_makes_a_side_only_when_asked(driver, painting):
    screen = driver.app.screen
    clicks(driver, "Zones", (7, 1))
    driver.type("Bridge")
    clicks(driver, "OK", (7, 5), "A side deploys here")
    driver.fill("Which side?", "Atackers")
    clicks(driver, "OK")
    assert "No side is called" in driver.words and screen.sides == ["Attackers", "Defenders"]
    clicks(driver, "A new side", "OK")
    assert screen.sides == ["Attackers", "Defenders", "Atackers"]


def test_a_hero_dropped_on_a_group_joins_it_and_leaves_when_dragged_off(driver, painting):
    draft = driver.app.screen.draft
    with draft.edit():
        for keys in {"name": "Spears", "template": "Heavy Infantry", "at": [7, 6]}, {"name": "Ash", "at": [2, 1]}:
            draft.scenario.text = scenario_edits.with_unit(draft.scenario.text, keys | {"side": "Attackers"})
    clicks(driver, "Units")
    driver.drag(at(driver, 2, 1), at(driver, 7, 6))
    clicks(driver, "Save")
    battle = read_scenario(painting.with_suffix(".toml"))[1]
    assert battle.host(battle.enlisted("Ash")).name == "Spears"
    driver.drag(at(driver, 7, 6), at(driver, 12, 1))
    driver.settle()
    assert not driver.app.screen.battle.enlisted("Ash").attached


def test_features_are_ticked_in_the_generator(driver):
    driver.app.push(StartScreen(driver.app))
    clicks(driver, "Generate a map", "Town", "River", "Paint and place armies")
    field = driver.app.screen.draft.map.field
    assert {"water", "bridge", "building"} <= {field.palette[kind].name for kind in field.kinds.ravel()}
