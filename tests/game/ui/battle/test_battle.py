"""Running a battle through the window, with no screen."""

import json
import time

import pygame
import pytest

from game.ui.battle.odds_cards import binned
from game.ui.screens.start import StartScreen
from rules.base.words import percent
from rules.field.travel import access_to
from tests.support.battle_screen import PLAIN_MAP, march, notices, pixel, sit_down, write_scenario
from tests.support.driver import Driver

SPEAR = [{"name": "Spear", "pool": 7, "damage": 12}]
LEGION = {"name": "Dragon", "side": "Legion", "size": 3, "at": [5, 8], "initiative": 12, "attacks": SPEAR}
HORDE = {
    "name": "Horde",
    "side": "Raiders",
    "size": 2,
    "at": [9, 8],
    "initiative": 6,
    "defense": 3,
    "soak": 6,
}
SCOUTS = {"name": "Scouts", "side": "Raiders", "size": 2, "at": [9, 9], "initiative": 4}
HERO = {"name": "Ilsabet", "side": "Legion", "at": [4, 3], "initiative": 9}


@pytest.fixture
def screen(driver, tmp_path):
    return sit_down(driver, write_scenario(tmp_path, LEGION, HORDE, SCOUTS, HERO))


def open_menu(driver, screen, unit, label):
    driver.click(pixel(screen, unit), button=3)
    driver.click(label)


def test_an_ordinary_turn_takes_three_clicks(driver, screen):
    march(driver, screen, "Dragon", (7, 8))
    assert "10 dice = 7 attack + 3 Size" in driver.words
    assert set(screen.map_view.overlays.struck) == {"#horde", "#scouts"}
    driver.click("Roll")
    driver.click("End turn")
    assert driver.clicks == 3
    done = [record.action["do"] for record in screen.session.history.back_from(screen.session.history.head)]
    assert done[:3] == ["end_turn", "attack", "move"]
    assert screen.selection.id == screen.session.battle.turn == "#ilsabet"


def test_a_drag_shows_its_footprint_and_contacts_and_changes_nothing_yet(driver, screen):
    driver.down(pixel(screen, "Dragon"))
    driver.move(pixel(screen, (6, 8)))
    driver.move(pixel(screen, (7, 8)))
    driver.settle()
    preview = screen.map_view.overlays.drag.preview
    assert (preview.cost, set(preview.squares)) == (2, {(7, 8), (8, 8)})
    assert set(preview.contact) == {"#horde", "#scouts"}
    driver.press("Esc")
    driver.up()
    assert screen.session.battle.unit("Dragon").at == (5, 8)


def test_sent_too_far_a_unit_goes_as_far_as_it_can(driver, screen):
    march(driver, screen, "Dragon", (5, 14))
    assert screen.session.battle.unit("Dragon").at == (5, 10)


def test_dropped_on_an_enemy_a_group_stops_in_contact(driver, screen):
    march(driver, screen, "Dragon", "Horde")
    assert screen.session.battle.unit("Dragon").at == (7, 8)


def test_a_click_on_an_enemy_aims_at_it_and_a_defender_can_stunt(driver, screen):
    open_menu(driver, screen, "Ilsabet", "Put anywhere")
    driver.click(pixel(screen, (10, 9)))
    driver.click("Act now")
    for name in "Horde", "Scouts":
        driver.click(pixel(screen, name))
        assert [odds.name for odds in screen.selection.plan.forecast.targets] == [name]
    hit = screen.selection.plan.forecast.targets[0].hit
    driver.press("S")
    driver.click("+2 Defense for Scouts")
    (odds,) = screen.selection.plan.forecast.targets
    assert odds.name == "Scouts"
    assert odds.hit < hit


def test_a_map_saved_in_tiled_is_reloaded_and_a_broken_one_is_not(driver, screen, tmp_path):
    def saved(words, notice):
        (tmp_path / "plain.tmx").write_text(words)
        deadline = time.monotonic() + 20
        while notice not in notices(driver) and time.monotonic() < deadline:
            time.sleep(0.02)
            driver.app.tick()
        assert notice in notices(driver)

    march(driver, screen, "Dragon", (7, 8))
    saved(PLAIN_MAP[:90], "last good map")
    assert not access_to(screen.session.battle.field).passable((20, 3))
    saved(PLAIN_MAP.replace("water", "road"), "reloaded")
    assert access_to(screen.session.battle.field).passable((20, 3))
    assert screen.session.battle.unit("Dragon").at == (7, 8)


def test_a_bug_in_a_panel_leaves_undo_working(driver, screen, monkeypatch, own_home):
    march(driver, screen, "Dragon", (7, 8))
    driver.app.strict = False
    monkeypatch.setattr(screen.side_panel.log, "draw", lambda *_: 1 / 0)
    driver.settle()
    driver.click("Close")
    driver.click("Undo")
    assert screen.session.battle.unit("Dragon").at == (5, 8)
    assert len(list((own_home / "reports").iterdir())) == 1


def test_a_group_is_dragged_by_the_square_that_its_hero_stands_on(driver, tmp_path):
    hero = HERO | {"at": [5, 8], "attached": "Dragon"}
    screen = sit_down(driver, write_scenario(tmp_path, LEGION, HORDE, hero))
    march(driver, screen, (5, 8), (5, 10))
    assert screen.session.battle.unit("Dragon").at == screen.session.battle.unit("Ilsabet").at == (5, 10)


def test_a_refused_move_says_why_and_shift_overrules_it(driver, screen):
    march(driver, screen, "Horde", (14, 3))
    assert "It is not Horde's turn" in notices(driver)
    assert screen.session.battle.unit("Horde").at == (9, 8)
    driver.send(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=pygame.KMOD_LSHIFT, unicode="")
    march(driver, screen, "Horde", (14, 3))
    assert screen.session.battle.unit("Horde").at == (14, 3)


def test_typed_dice_decide_the_attack_and_cancelling_changes_nothing(driver, screen):
    march(driver, screen, "Dragon", (7, 8))
    before = screen.session.battle
    driver.click("Type my dice")
    driver.click("5")
    driver.press("Esc")
    assert screen.session.battle is before
    driver.click("Type my dice")
    driver.type("five")
    driver.press("Enter")
    assert '"five" is not a number' in driver.words
    assert "only one success" not in driver.words
    driver.type("5")
    driver.press("Enter")
    assert "A 10 is only one success" in driver.words  # on a group's damage
    driver.click("4")
    driver.click("Roll the rest")
    assert screen.session.battle.unit("Horde").magnitude == 9 - 4


def test_a_log_line_opens_to_its_arithmetic(driver, screen):
    march(driver, screen, "Dragon", (7, 8))
    driver.press("Enter")
    line = next(line for line in screen.session.history.lines() if line.rolls and line.rolls[0].dice == 10)
    assert "7 attack + 3 Size" not in driver.words
    driver.click(line.text)
    assert "7 attack + 3 Size" in driver.words


def test_a_stunt_goes_into_the_odds(driver, screen):
    march(driver, screen, "Dragon", (7, 8))
    driver.click("Stunt")
    driver.click("+2 dice")
    assert "12 dice = 7 attack + 3 Size + 2 stunt" in driver.words
    driver.click("+2 dice: stunt")
    assert not screen.session.battle.unit("Dragon").modifiers


def test_undo_and_redo(driver, screen):
    march(driver, screen, "Dragon", (7, 8))
    driver.press("Ctrl+Z")
    assert screen.session.battle.unit("Dragon").at == (5, 8)
    driver.click("Redo")
    assert screen.session.battle.unit("Dragon").at == (7, 8)


def test_rotating_and_reforming(driver, screen):
    driver.press("R")
    assert set(screen.session.battle.unit("Dragon").squares) == {(5, 8), (5, 9)}
    driver.press("Ctrl+Z")
    driver.press("W")
    driver.click("Tight")
    driver.click("Form up")
    assert screen.session.battle.unit("Dragon").squares == ((5, 8),)


def test_the_overrides(driver, screen):
    open_menu(driver, screen, "Horde", "Damage…")
    driver.type("3")
    driver.press("Enter")
    assert screen.session.battle.unit("Horde").magnitude == 6
    open_menu(driver, screen, "Horde", "Mark a condition…")
    driver.type("Burning")
    driver.press("Enter")
    assert screen.session.battle.unit("Horde").conditions == ("Burning",)
    open_menu(driver, screen, "Horde", "Act now")
    assert screen.session.battle.turn == "#horde"
    open_menu(driver, screen, "Dragon", "Split…")
    driver.press("Enter")
    assert screen.session.battle.unit("Dragon 2").troops == 100
    open_menu(driver, screen, "Dragon 2", "Merge into…")
    driver.click("Dragon")
    assert screen.session.battle.unit("Dragon").troops == 200
    open_menu(driver, screen, "Scouts", "Remove")
    assert [unit.name for unit in screen.session.battle.units.values()] == ["Dragon", "Horde", "Ilsabet"]


def test_editing_changes_only_what_was_changed(driver, screen):
    driver.press("E")
    driver.type("Horde")
    driver.press("Enter")
    assert 'Another unit is called "Horde"' in driver.words
    driver.press("Ctrl+A")
    driver.type("<i>龍</i>")
    driver.fill("Size", "4")
    driver.press("Enter")
    unit = screen.session.battle.units["#dragon"]
    assert (unit.name, unit.size, unit.troops, unit.at) == ("<i>龍</i>", 4, 600, (5, 8))


def test_a_portrait_is_kept_in_a_template_and_placed_from_the_library(driver, screen, tmp_path):
    pygame.image.save(pygame.Surface((40, 40)), tmp_path / "face.png")
    open_menu(driver, screen, "Ilsabet", "Edit…")
    driver.click("Choose…")
    driver.drop(tmp_path / "face.png")
    driver.click("Save as a template")
    driver.press("Esc")
    driver.press("N")
    driver.type("ilsa")
    driver.click("Raiders")
    driver.press("Enter")
    driver.click(pixel(screen, (15, 4)))
    twin = screen.session.battle.unit("Ilsabet 2")
    assert (twin.side, twin.at, bool(twin.portrait)) == ("Raiders", (15, 4), True)


def test_an_import_says_which_fields_it_did_not_use(driver, screen, tmp_path):
    block = {"name": "Bandit", "type": "qc", "willpower_permanent": 3, "soak": 5, "poisons": [{"name": "Nettle"}]}
    (tmp_path / "bandit.json").write_text(json.dumps(block))
    driver.press("N")
    driver.click("Import…")
    driver.drop(tmp_path / "bandit.json")
    assert "Not used:" in driver.words
    assert "poison Nettle" in driver.words


def test_the_end_shows_who_won_and_the_log_exports(driver, screen, tmp_path):
    for name in "Horde", "Scouts":
        open_menu(driver, screen, name, "Damage…")
        driver.type("99")
        driver.press("Enter")
        while "Type the roll" in driver.words or "Your call" in driver.words:
            driver.press("Enter")
    for _ in range(8):
        if not screen.session.battle.outcome:
            driver.press("Enter" if "Your call" in driver.words else "Space")
    assert "Victory for Legion" in driver.words
    assert "In all, of 201" in driver.words
    driver.click("Export the log")
    driver.type(str(tmp_path / "log"))
    driver.press("Enter")
    assert "Victory for Legion" in (tmp_path / "log.md").read_text("utf-8")


def test_the_start_screen_resumes_a_battle_that_was_never_closed(driver, screen):
    march(driver, screen, "Dragon", (7, 8))
    later = Driver()
    later.app.push(StartScreen(later.app))
    later.press("Enter")
    later.settle()
    resumed = later.app.screen
    assert resumed.session.battle.unit("Dragon").at == (7, 8)
    later.press("Ctrl+Z")
    assert resumed.session.battle.unit("Dragon").at == (5, 8)
    later.app.close()


def test_play_goes_on_when_nothing_can_be_saved(driver, screen, own_home, tmp_path):
    (own_home / "battles").write_text("a file where the folder should be")
    march(driver, screen, "Dragon", (7, 8))
    assert "The battle is not being saved" in driver.words
    driver.send(pygame.WINDOWCLOSE)
    assert driver.app.running
    driver.click("Save as…")
    driver.type(str(tmp_path / "rescued"))
    driver.press("Enter")
    assert "not being saved" not in driver.words
    assert sit_down(driver, tmp_path / "rescued.battle").session.battle.unit("Dragon").at == (7, 8)


def test_a_bad_file_dropped_on_a_battle_leaves_it_showing(driver, screen, tmp_path):
    (tmp_path / "bad.toml").write_text("map = ")
    driver.drop(tmp_path / "bad.toml")
    assert "bad.toml" in driver.words
    driver.press("Enter")
    assert driver.app.screen is screen


def test_the_wheel_zooms_about_the_pointer_and_the_ground_drags(driver, screen):
    driver.press("F")
    spot, scale = pixel(screen, (14, 4)), screen.map_view.camera.scale
    driver.move(spot)
    driver.wheel(3)
    while driver.app.tick():
        driver.app.draw()
    assert screen.map_view.camera.scale == pytest.approx(scale * 1.2**3)
    assert screen.map_view.camera.square_at(spot) == (14, 4)
    driver.drag(spot, (spot[0] - 120, spot[1] + 60))
    assert screen.map_view.camera.square_at((spot[0] - 120, spot[1] + 60)) == (14, 4)
    driver.press("F")
    assert screen.map_view.camera.scale == scale


def test_a_new_battle_from_the_start_screen(driver):
    driver.app.push(StartScreen(driver.app))
    for label in "New battle", "The Ford", "Deploy":
        driver.click(label)
    driver.settle()
    screen = driver.app.screen
    for side, square in ("Legion", (6, 10)), ("Horde", (20, 8)):
        for target in "Add a unit", side, "Place":
            driver.click(target)
        driver.click(pixel(screen, square))
    driver.click("Begin battle")
    assert screen.session.battle.round == 1
    assert [side.name for side in screen.session.battle.sides] == ["Legion", "Horde"]


@pytest.mark.parametrize("top", [0, 3, 9, 10, 40])
def test_the_chart_holds_all_the_chance(top):
    bars = binned([1 / (top + 1)] * (top + 1))
    assert len(bars) == 10
    assert sum(chance for _, chance in bars) == pytest.approx(1)


def test_only_a_certainty_is_shown_as_one():
    assert [percent(p) for p in (0, 0.001, 0.734, 0.999, 1)] == ["0%", "<1%", "73%", ">99%", "100%"]
    assert [percent(p, 1) for p in (0.0004, 0.001, 0.9996)] == ["<0.1%", "0.1%", ">99.9%"]
