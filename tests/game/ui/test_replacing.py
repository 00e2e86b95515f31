"""The dialogs ask before they replace a template, and say what a wrong file or a doubtful Size is."""

import pytest

from game.files.templates import templates
from tests.game.ui.battle.test_battle import HORDE, LEGION, open_menu
from tests.support.battle_screen import notices, sit_down, write_scenario


@pytest.fixture
def screen(driver, tmp_path):
    return sit_down(driver, write_scenario(tmp_path, LEGION, HORDE | {"troops": 1000}))


def test_a_template_is_replaced_only_after_asking(driver, screen):
    def kept():
        return [each.keys["soak"] for each in templates(screen.session.battle.system) if each.own]

    open_menu(driver, screen, "Horde", "Edit…")
    driver.click("Save as a template")
    driver.fill("Soak", "9")
    for answer, soak in (("Cancel", 6), ("Replace", 9)):
        driver.click("Save as a template")
        driver.click(answer)
        assert kept() == [soak]


def test_troops_and_a_size_that_disagree_are_pointed_out(driver, screen):
    assert "Horde fights as Size 2, but 1,000 troops are Size 5." in notices(driver)


def test_import_knows_a_saved_battle(driver, screen, tmp_path):
    screen.session.save_as(tmp_path / "night.battle")
    driver.press("N")
    driver.click("Import…")
    driver.drop(tmp_path / "night.battle")
    assert "this is a saved battle, not a file of stat blocks" in driver.app.screens[-1].problem
