"""The window shows no numbers that it made up for a player's character, and offers a decisive template."""

import re

from rules.actions.overrides import Damage
from tests.support.battle_screen import pixel, sit_down, write_scenario

TAMSIN = {"name": "Tamsin", "side": "Legion", "at": [8, 8], "initiative": 20, "player": True, "hero": True}
HORDE = {"name": "Horde", "side": "Raiders", "size": 2, "at": [9, 8], "initiative": 6}
LEVY = {"name": "Levy", "side": "Legion", "size": 2, "at": [4, 4], "initiative": 2}


def invented(driver):
    return re.findall(r"\d+%|\d+ dice", driver.words)


def test_a_players_special_attack_has_no_odds_and_the_log_no_pool(driver, tmp_path):
    sit_down(driver, write_scenario(tmp_path, TAMSIN, HORDE))
    driver.click("Actions")
    driver.click("Special attack")
    driver.press("Enter")
    assert "Supernatural assault" in driver.words and not invented(driver)
    for label in "Type the player's roll", "6", "2", "Tamsin hits Horde":
        driver.click(label)
    assert "the player's roll → 6" in driver.words and not invented(driver)


def test_the_rout_bar_gives_no_odds_for_a_players_rally(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, TAMSIN, HORDE, LEVY))
    screen.session.submit(Damage(unit="Levy", amount=9, rolls=(0,)))
    assert "Tamsin can rally it before" in driver.words and not invented(driver)


def test_an_attack_on_a_player_has_no_odds(driver, tmp_path):
    sit_down(driver, write_scenario(tmp_path, TAMSIN | {"initiative": 1}, HORDE))
    assert "The player is asked" in driver.words and "to hit" not in driver.words


def test_a_hero_can_make_a_decisive_attack_under_a_template(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, TAMSIN, HORDE))
    driver.press("C")
    driver.drag(pixel(screen, (10, 8)), pixel(screen, (12, 8)))
    for label in "Decisive attack on them all", "6", "1":
        driver.click(label)
    battle = screen.session.battle
    assert (battle.unit("Tamsin").initiative, battle.unit("Horde").magnitude) == (3, 9 - 1 - 20 // 4)
