import random

import pygame
import pytest
from PIL import Image

from game.files.battlemap import open_map
from game.files.folders import user_folder
from game.files.scenario import read_scenario
from game.files.shipped import shipped
from game.mapmaking.generate import new_map
from game.mapmaking.paint.saving import unsaved_maps
from game.render import theme
from game.ui.screens.battle import BattleScreen
from game.ui.screens.maps.paint_screen import PaintScreen
from game.ui.screens.start import StartScreen


def at(driver, x, y):
    driver.settle()
    return driver.app.screen.viewport.camera.to_screen((x + 0.5, y + 0.5))


def terrain(driver, *square):
    return driver.app.screen.draft.map.field.terrain(square).name


@pytest.fixture
def painting(driver, tmp_path):
    new_map(path := tmp_path / "vale.tmx", "blank", (16, 12))
    driver.app.routes.paint(path)
    driver.settle()
    return path


def test_from_the_start_screen_to_a_battle_on_a_new_map_with_the_mouse(driver):
    driver.app.push(StartScreen(driver.app))
    for label in ("Generate a map", "Blank", "Snow", "Small", "Roll again", "Paint and place armies"):
        driver.click(label)
        driver.settle()
    driver.drag(at(driver, 10, 2), at(driver, 14, 2))
    for label in ("Line", "Wall"):
        driver.click(label)
    driver.drag(at(driver, 10, 6), at(driver, 13, 9))
    for label in (
        "Units",
        "Add a unit…",
        "Place",
        at(driver, 5, 5),
        "Add a unit…",
        "Defenders",
        "Place",
        "In its zone",
    ):
        driver.click(label)
    driver.drag(at(driver, 5, 5), at(driver, 7, 12))
    driver.click("Play")
    driver.settle()
    assert isinstance(driver.app.screen, BattleScreen)
    battle = driver.app.screen.session.battle
    assert [battle.field.terrain(square).name for square in ((12, 2), (11, 7), (11, 6))] == [
        "forest",
        "wall",
        "open",
    ]
    first, second = battle.units.values()
    assert (first.side, first.at, second.side) == ("Attackers", (7, 12), "Defenders")


def test_rolling_again_can_be_taken_back_and_a_bad_size_is_explained(driver):
    driver.app.push(StartScreen(driver.app))
    driver.click("Generate a map")
    screen = driver.app.screen
    first = screen.recipe
    driver.click("Roll again")
    driver.settle()
    assert screen.shown == screen.recipe != first
    driver.click("The roll before")
    assert screen.recipe == first
    driver.fill("Width", "5000")
    assert "Width is a whole number from 8 to 2,048" in driver.words


def test_a_unit_is_not_put_in_the_water_and_one_that_is_flooded_can_be_dragged_out(driver, painting):
    for label in ("Water", at(driver, 8, 8), "Units", "Add a unit…", "Place", at(driver, 8, 8)):
        driver.click(label)
    screen = driver.app.screen
    assert not screen.draft.scenario.names and "water" in driver.words
    for label in (at(driver, 3, 3), "Brush", at(driver, 3, 3), "Units"):
        driver.click(label)
    driver.settle()
    assert "water" in screen.problem
    driver.drag(at(driver, 3, 3), at(driver, 12, 3))
    driver.settle()
    assert not screen.problem


def test_a_unit_is_edited_and_removed(driver, painting):
    for label in ("Units", "Add a unit…", "Place", at(driver, 8, 8)):
        driver.click(label)
    driver.click(at(driver, 8, 8))
    driver.type("Ferrymen")
    driver.click("OK")
    draft = driver.app.screen.draft
    assert draft.scenario.names == ["Ferrymen"]
    driver.click("Remove Ferrymen")
    assert draft.scenario.names == []
    driver.press("Ctrl+Z")
    assert draft.scenario.names == ["Ferrymen"]


def test_n_adds_a_unit_under_units_and_chooses_labels_elsewhere(driver, painting):
    screen = driver.app.screen
    driver.press("N")
    assert screen.tool.name == "Labels"
    driver.press("U")
    driver.press("N")
    driver.click("Place")
    driver.click(at(driver, 8, 8))
    assert screen.tool.name == "Units" and len(screen.draft.scenario.names) == 1


def recruit(driver, side, *square):
    for label in (f"Add a unit to {side}", "Place", at(driver, *square)):
        driver.click(label)


def saved(driver, painting):
    driver.click("Save")
    driver.settle()
    return read_scenario(painting.with_suffix(".toml"))[1]


def test_the_players_side_is_chosen_and_keeps_its_units_zone_and_victory_when_renamed(driver, painting):
    driver.click("Units")
    recruit(driver, "Attackers", 2, 5)
    recruit(driver, "Defenders", 13, 5)
    for label in ("Players", "Name and victory…"):
        driver.click(label)
    driver.type("Last Stand")
    for label in (
        "Stratagem",
        "Ambush",
        "Add to Victory conditions",
        "Victory",
        "Protect",
        "Unit",
        "Militia",
        "OK",
    ):
        driver.click(label)
    driver.click("Rename Attackers")
    driver.fill("What is it called?", "Legion")
    driver.click("OK")
    battle = saved(driver, painting)
    assert (battle.name, battle.goals[0].side, battle.goals[0].kind) == ("Last Stand", "Legion", "protect")
    assert [unit.side for unit in battle.units.values()] == ["Legion", "Defenders"]
    assert [zone.side for zone in battle.field.zones] == ["Legion", "Defenders"]
    assert battle.players == ("Defenders",) and battle.stratagem.side == "Legion"
    driver.press("Ctrl+Z")
    driver.settle()
    assert driver.app.screen.sides == ["Attackers", "Defenders"]
    driver.click("Remove Militia")
    assert driver.app.screen.draft.scenario.keys.victory == ()


def test_the_start_screen_offers_a_prepared_battle_and_passes_over_a_broken_one(driver):
    driver.app.push(StartScreen(driver.app))
    for label in ("Generate a map", "Blank", "Paint and place armies", "Units"):
        driver.click(label)
        driver.settle()
    recruit(driver, "Attackers", 2, 5)
    name = driver.app.screen.title
    (user_folder("maps") / "broken.toml").write_text("map = ")
    for label in ("Back", "Save"):
        driver.click(label)
        driver.settle()
    driver.app.push(StartScreen(driver.app))
    driver.click(name)
    driver.settle()
    assert [unit.name for unit in driver.app.screen.session.battle.units.values()] == ["Militia"]


def test_the_check_outlines_the_squares_at_fault_until_the_next_edit(driver, painting):
    for label in ("Line", "Wall"):
        driver.click(label)
    driver.drag(at(driver, 8, 0), at(driver, 8, 11))
    driver.click("Check")
    driver.settle()
    assert "cannot reach each other" in driver.words
    driver.press("Esc")

    def outlined():
        driver.settle()
        return pygame.mask.from_threshold(driver.app.ui.surface, theme.WARNING, (1, 1, 1)).count() > 200

    assert outlined()
    driver.press("Ctrl+Z")
    assert not outlined()


@pytest.mark.parametrize("scenario", shipped(), ids=lambda each: each.path.stem)
def test_a_shipped_scenario_survives_its_form_a_new_side_name_and_a_copied_unit(driver, scenario):
    driver.app.routes.paint(scenario.path)
    driver.settle()
    screen = driver.app.screen
    before = screen.battle
    for label in ("Units", "Name and victory…", "OK"):
        driver.click(label)
    assert driver.app.screen is screen and not screen.draft.unsaved
    last = list(before.units.values())[-1]
    for label in (f"Another like {last.name}", "In its zone", f"Rename {before.players[0]}"):
        driver.click(label)
    driver.type("Us")
    for label in ("OK", "Name and victory…", "Add to Victory conditions", "OK"):
        driver.click(label)
    driver.settle()
    after = screen.battle
    assert not screen.problem and after.players == ("Us",)
    assert (len(after.units), len(after.goals)) == (len(before.units) + 1, len(before.goals) + 1)


def test_a_unit_is_copied(driver, painting):
    driver.click("Units")
    recruit(driver, "Defenders", 13, 5)
    for label in ("Another like Militia", at(driver, 13, 8)):
        driver.click(label)
    first, second = saved(driver, painting).units.values()
    assert (second.name, second.side, second.at, second.drill) == (
        "Militia 2",
        "Defenders",
        (13, 8),
        first.drill,
    )


def test_a_unit_that_is_an_object_in_tiled_is_edited(driver, painting):
    guard = '<object id="9" name="Guard" type="unit" x="544" y="544"><properties>'
    guard += '<property name="Side" value="Keep"/>'
    guard += '<property name="Size" value="2"/></properties><point/></object></objectgroup>'
    painting.write_text(painting.read_text().replace("</objectgroup>", guard))
    driver.settle()
    for label in ("Units", "Guard"):
        driver.click(label)
    driver.type("Wardens")
    driver.fill("Size", "3")
    for label in ("Add to Attacks", "OK"):
        driver.click(label)
    (unit,) = saved(driver, painting).units.values()
    assert (unit.name, unit.side, unit.size, unit.at, len(unit.attacks)) == ("Wardens", "Keep", 3, (8, 8), 2)


LINKED = """map = "vale.tmx"
[[unit]]
name = "Raiders"
side = "Wild"
size = 1
[[unit]]
name = "Squires"
side = "Keep"
size = 1
guards = "guard"
[[victory]]
side = "Keep"
kind = "protect"
unit = "Guard"
[[victory]]
side = "Wild"
kind = "hold"
zone = "Well"
[[event]]
when = { unit = "Guard", state = "out" }
say = "Alas."
[[event]]
when = { zone = "well" }
say = "Splash."
"""


@pytest.fixture
def linked(driver, painting):
    """Three units and a zone that are objects in Tiled, and a scenario. Each names some of the others."""

    def unit(id, name, more=""):
        keys = f'<property name="side" value="Keep"/><property name="size" value="1"/>{more}'
        return (
            f'<object id="{id}" name="{name}" type="unit" x="{id * 64}" y="96"><properties>{keys}</properties></object>'
        )

    added = unit(7, "Guard") + unit(9, "Pages", '<property name="Guards" value="Squires"/>')
    added += unit(11, "Grooms", '<property name="guards" type="object" value="7"/>')
    added += '<object id="12" name="Well" type="zone" x="448" y="448" width="64" height="64"/>'
    painting.write_text(painting.read_text().replace("</objectgroup>", f"{added}</objectgroup>"))
    painting.with_suffix(".toml").write_text(LINKED)
    driver.app.routes.paint(painting)
    driver.click("Units")
    assert not driver.app.screen.problem
    return painting


def wards(battle):
    return {unit.name: battle.units[unit.guards].name for unit in battle.units.values() if unit.guards}


def test_a_unit_that_is_an_object_in_tiled_takes_its_events_with_it(driver, linked):
    driver.click("Remove Guard")
    battle = saved(driver, linked)
    assert ([event.say for event in battle.events], [goal.kind for goal in battle.goals]) == (["Splash."], ["hold"])
    assert wards(battle) == {"Pages": "Squires"}
    driver.click("Remove Squires")
    assert wards(saved(driver, linked)) == {}
    for _ in range(2):
        driver.press("Ctrl+Z")
    assert len(saved(driver, linked).events) == 2


def test_what_names_a_unit_or_a_zone_follows_its_new_name(driver, linked):
    for tool, old, new in ("Units", "Guard", "Wardens"), ("Units", "Squires", "Knights"), ("Zones", "Well", "Spring"):
        driver.click(tool)
        driver.click(old)
        driver.type(new)
        driver.click("OK")
    battle = saved(driver, linked)
    assert wards(battle) == {"Knights": "Wardens", "Pages": "Knights", "Grooms": "Wardens"}
    assert battle.events[0].when.unit == battle.goals[0].unit == battle.unit("Wardens").id
    assert battle.events[1].when.zone == battle.goals[1].zone == "Spring"


def test_a_zone_is_resized_by_its_corner(driver, painting):
    driver.click("Zones")
    left, top = min(open_map(painting).field.zones[0].squares)
    right, bottom = max(open_map(painting).field.zones[0].squares)
    driver.drag(at(driver, right + 0.5, bottom + 0.5), at(driver, 5.5, 10.5))
    squares = saved(driver, painting).field.zones[0].squares
    assert (min(squares), max(squares)) == ((left, top), (5, 10))


def test_a_river_ruled_over_a_road_is_bridged_and_a_wall_is_gated(driver, painting):
    driver.click("Line")
    for paint, start, end in ("Road", (0, 5), (15, 5)), ("Water", (4, 0), (4, 11)), ("Wall", (9, 0), (9, 11)):
        driver.click(paint)
        driver.drag(at(driver, *start), at(driver, *end))
    assert [terrain(driver, x, y) for x in (4, 9) for y in (4, 5)] == ["water", "bridge", "wall", "road"]
    driver.click(at(driver, 9, 5))
    assert terrain(driver, 9, 5) == "wall"


def test_zones_and_labels_reach_the_file(driver, painting):
    driver.click("Zones")
    driver.drag(at(driver, 7, 1), at(driver, 8, 2))
    driver.click("An objective")
    driver.fill("What is it called?", "Knoll")
    for label in ("OK", "Labels"):
        driver.click(label)
    driver.click(at(driver, 8, 8))
    driver.type("Pit")
    for label in ("For the Storyteller's eyes only", "OK", "Save"):
        driver.click(label)
    driver.settle()
    battle_map = open_map(painting)
    assert (battle_map.field.zones[-1].name, len(battle_map.field.zones[-1].squares)) == ("Knoll", 4)
    assert [(label.text, label.secret) for label in battle_map.labels] == [("Pit", True)]


def test_closing_the_window_asks_about_unsaved_painting(driver, painting):
    driver.click(at(driver, 2, 2))
    driver.send(pygame.QUIT)
    driver.click("Keep painting")
    assert driver.app.running and terrain(driver, 2, 2) == "forest"
    driver.send(pygame.QUIT)
    driver.click("Save")
    driver.settle()
    assert not driver.app.running and open_map(painting).field.terrain((2, 2)).name == "forest"
    assert unsaved_maps() == []


def test_painting_that_was_cut_short_is_offered_again(driver, painting):
    driver.click(at(driver, 2, 2))
    driver.app.screen.close()
    driver.app.push(StartScreen(driver.app))
    driver.click("Paint a map")
    driver.click("vale")
    driver.settle()
    assert terrain(driver, 2, 2) == "forest"
    for label in ("Back", "Discard"):
        driver.click(label)
    assert unsaved_maps() == []


def test_a_save_from_tiled_is_shown_or_if_there_is_painting_never_overwritten_unasked(driver, painting):
    new_map(painting, "blank", (20, 12))
    driver.settle()
    assert driver.app.screen.draft.canvas.width == 20
    driver.click(at(driver, 2, 2))
    new_map(painting, "blank", (30, 14))
    driver.click("Save")
    assert "saved by another program" in driver.words
    assert open_map(painting).field.width == 30


def test_a_picture_is_scaled_by_a_known_distance_and_then_painted(driver, tmp_path):
    Image.new("RGB", (800, 400), "tan").save(tmp_path / "plan.png")
    driver.drop(tmp_path / "plan.png")
    driver.drag(at(driver, 5, 5), at(driver, 15, 5))
    driver.fill("Yards along the line", "100")
    driver.click("Import and mark terrain")
    driver.settle()
    assert isinstance(driver.app.screen, PaintScreen)
    field = open_map(user_folder("maps") / "plan.tmx").field
    assert field.width in (20, 21) and field.height in (10, 11)
    for label in ("Fill", "Marsh", at(driver, 3, 3)):
        driver.click(label)
    driver.settle()
    assert terrain(driver, 15, 8) == "marsh"


def test_a_picture_s_grid_is_taken_from_its_name(driver, tmp_path):
    Image.new("RGB", (600, 400), "tan").save(tmp_path / "plan [30x20].png")
    driver.drop(tmp_path / "plan [30x20].png")
    assert "about 30 × 20 squares" in driver.words
    driver.fill("Yards a cell", "none")
    assert "type a number above 0" in driver.words


def test_checking_and_printing_from_the_paint_screen(driver, painting, tmp_path):
    for label in ("Line", "Water"):
        driver.click(label)
    driver.drag(at(driver, 8, 0), at(driver, 8, 11))
    driver.click("Check")
    assert "1 problem" in driver.words
    for label in ("Close", "Print…", "½ inch", "Save as PDF…"):
        driver.click(label)
    driver.fill("File name", str(tmp_path / "vale.pdf"))
    driver.click("Save")
    driver.settle()
    assert (tmp_path / "vale.pdf").read_bytes().startswith(b"%PDF")


def test_random_painting_is_all_undone(driver, painting):
    screen, chance = driver.app.screen, random.Random(4)
    before = [each.copy() for each in screen.draft.canvas.arrays]
    for _ in range(60):
        driver.press(chance.choice(["B", "L", "K", "Z", "N", "U", "]", "T", "Ctrl+Z", "Ctrl+Y", "Esc"]))
        if swatches := [label for label in driver.labels if label in ("Road", "Water", "Hill 2", "Wall")]:
            driver.click(chance.choice(swatches))
        driver.drag(*((chance.randrange(1050), chance.randrange(60, 720)) for _ in range(2)))
        driver.settle()
        if driver.app.screen is not screen:
            driver.type("x")
            driver.press("Enter")
    assert screen.draft.unsaved
    while screen.draft.done:
        screen.draft.undo()
    assert all((now == old).all() for now, old in zip(screen.draft.canvas.arrays, before, strict=True))
    assert len(screen.draft.map.field.zones) == 2 and not screen.draft.unsaved


def test_saving_over_another_map_asks_about_its_armies_too(driver, painting):
    new_map(other := painting.with_name("other.tmx"))
    other.with_suffix(".toml").write_text('map = "other.tmx"  # mine')
    driver.click("Save as…")
    driver.fill("File name", "other.tmx")
    for label in ("Save", "Replace"):
        driver.click(label)
    assert "other.toml holds that map's armies" in driver.words
    driver.click("Cancel")
    assert "mine" in other.with_suffix(".toml").read_text()


def test_a_battle_s_menu_leads_to_its_map(driver):
    driver.app.routes.open("ford")
    for label in ("Battle", "Print the map…"):
        driver.click(label)
    assert "pages of map" in driver.words
    for label in ("Cancel", "Battle", "Paint the map"):
        driver.click(label)
    assert "Changes are saved as a copy" in driver.words
