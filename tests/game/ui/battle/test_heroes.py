"""Essence on the sheet, Charms in the attack panel, and the form that makes them."""

import pytest
from msgspec.structs import replace

from game.files.charms import CharmLibrary
from game.ui.battle.charm_dialogs import CharmForm
from game.ui.features.result_banner import ResultBanner
from rules.base import schema
from rules.base.words import percent
from tests.support.battle_screen import sit_down, write_scenario
from tests.support.driver import Driver

ILSABET = {
    "name": "Ilsabet",
    "side": "Legion",
    "at": [8, 8],
    "initiative": 12,
    "exalt": "solar",
    "essence": 2,
    "attacks": [{"name": "Daiklave", "pool": 13, "artifact": True}],
    "charms": [
        {"name": "Bright Cut", "cost": "6m, 1wp", "double": 9},
        {"name": "Heavy Hand", "cost": "3m", "damage": 3},
        {"name": "Stone Skin", "cost": "5m", "timing": "simple", "lasts": "scene", "soak": 4},
    ],
}
KORRAG = {"name": "Korrag", "side": "Raiders", "at": [9, 8], "initiative": 8, "defense": 7}


@pytest.fixture
def screen(driver, tmp_path):
    return sit_down(driver, write_scenario(tmp_path, ILSABET, KORRAG))


def hero(screen):
    return screen.session.battle.unit("Ilsabet")


def test_two_charms_and_an_excellency_take_four_clicks(driver, screen):
    plain, odds = screen.selection.plan.action, set()
    for label in "Bright Cut", "Heavy Hand", "Excellency 4":
        odds.add(screen.selection.plan.forecast.targets[0].mean)
        driver.click(label)
    boosted = replace(plain, charms=("Bright Cut", "Heavy Hand"), excellency=4).forecast(screen.session.battle)
    assert len(odds | {boosted.targets[0].mean}) == 4
    assert f"{percent(boosted.targets[0].hit)} to hit" in driver.words
    assert "13m, 1wp · 43m left · anima burning" in driver.words
    driver.click("Roll")
    assert driver.clicks == 4
    assert (hero(screen).motes_left, hero(screen).anima, hero(screen).willpower_left) == ((16, 27), 2, 3)


def test_a_players_hero_with_a_sheet_has_odds_and_is_told_its_pool(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, ILSABET | {"player": True}, KORRAG))
    for label in "Bright Cut", "Excellency 4":
        driver.click(label)
    assert "to hit" in driver.words
    driver.press("Enter")
    assert all(words in driver.words for words in ("17 dice in all", "+4 dice (Excellency)", "double 9s"))
    driver.press("Esc")
    assert hero(screen).motes_left == (16, 40) and screen.selection.plan.action.excellency == 4


def test_personal_motes_do_not_flare(driver, screen):
    for label in "Bright Cut", "Personal first", "Roll":
        driver.click(label)
    assert (hero(screen).motes_left, hero(screen).anima) == ((10, 40), 0)


def test_a_cost_that_cannot_be_paid_is_refused_until_it_is_overruled(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, ILSABET | {"personal": 0, "peripheral": 2}, KORRAG))
    before = screen.session.battle
    driver.click("Heavy Hand")
    driver.press("Enter")
    assert "has only 2 motes" in driver.words and screen.session.battle is before
    driver.click("Overrule")
    driver.press("Enter")
    assert hero(screen).motes_left == (0, 0) and hero(screen).done == ("attack",)


def test_charms_are_not_ticked_again_for_an_extra_attack(driver, tmp_path):
    charms = [*ILSABET["charms"], {"name": "Again", "cost": "1m", "extra_attacks": 1}]
    screen = sit_down(driver, write_scenario(tmp_path, ILSABET | {"charms": charms}, KORRAG | {"initiative": 11}))
    for label in "Again", "Heavy Hand", "Roll":
        driver.click(label)
    assert screen.selection.plan.action.charms == () and not screen.selection.plan.refusal


def test_a_form_for_a_roll_has_the_chips_too(driver, screen):
    for label in "Actions", "Special attack":
        driver.click(label)
    driver.press("Enter")
    for label in "Heavy Hand", "More Excellency", "Roll":
        driver.click(label)
    assert hero(screen).motes_left == (16, 36)


def test_a_click_adjusts_each_pool_and_the_health_track(driver, screen):
    for label in "Peripheral", "-5", "Willpower", "-1", "Anima", "Burning", "Health box 6":
        driver.click(label)
    unit = hero(screen)
    assert (unit.motes_left, unit.willpower_left, unit.anima, unit.wounds) == ((16, 35), 3, 2, 2)
    driver.click("Health box 7")
    assert hero(screen).wounds == 0


def test_committed_motes_are_on_the_sheet(driver, screen):
    for label in "Actions", "Stone Skin":
        driver.click(label)
    driver.press("Enter")
    assert "35/40" in driver.words and "5m committed" in driver.words


def test_a_defenders_standing_choice_is_one_click_from_the_attack(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, ILSABET, KORRAG | {"exalt": "abyssal", "defense": 4}))
    guarded = screen.selection.plan.forecast.targets[0].hit
    driver.click("Korrag: never")
    assert screen.session.battle.unit("Korrag").defends == "never"
    assert screen.selection.plan.forecast.targets[0].hit > guarded


def test_a_charm_is_made_in_words_saved_to_the_library_and_picked_for_another(driver, screen):
    driver.press("Shift+C")
    driver.click("New Charm…")
    driver.type("Dawn Stroke")
    driver.fill("Cost", "4 bananas")
    assert "bananas" in driver.words.replace("4 bananas", "", 1)
    driver.fill("Cost", "4m")
    driver.fill("Dice", "2")
    driver.click("Attack")
    driver.click("Unblockable")
    assert "4m, supplemental. On attack rolls: + 2 dice. Unblockable." in driver.words
    for label in "Save to my library", "OK", "Remove Heavy Hand", "Done":
        driver.click(label)
    assert [charm.name for charm in hero(screen).charms] == ["Bright Cut", "Stone Skin", "Dawn Stroke"]
    screen.selection.select(screen.session.battle.unit("Korrag").id)
    driver.press("Shift+C")
    driver.type("dawn str")
    driver.click("Add Dawn Stroke")
    assert screen.session.battle.unit("Korrag").charms == hero(screen).charms[-1:]


def test_a_spell_is_made_with_the_same_form(driver, screen):
    driver.press("Shift+C")
    driver.click("New spell…")
    driver.type("Hail")
    for label in "Area", "Circle", "Attack":
        driver.click(label)
    driver.fill("Damage", "8")
    driver.press("Enter")
    (spell,) = hero(screen).spells
    assert (spell.name, spell.area, spell.damage, spell.summon) == ("Hail", "circle", 8, None)


def test_the_form_gives_back_every_charm_and_spell_of_the_library_unchanged(driver, screen):
    library = CharmLibrary(screen.session.battle.system)
    for key, shape in library.shapes.items():
        for template in library.all(key):
            got = []
            CharmForm(driver.app, library, key, template.keys, got.append).buttons()[-1].run()
            assert [schema.build(shape, keys) for keys in got] == [schema.build(shape, template.keys)]


def test_a_players_hero_shows_its_numbers_once_it_has_them_all(driver, tmp_path):
    sit_down(driver, write_scenario(tmp_path, ILSABET | {"player": True}, KORRAG))
    assert "the table has its numbers" in driver.words and "Soak" not in driver.labels
    sit_down(driver, write_scenario(tmp_path, ILSABET | {"player": True, "defense": 5, "soak": 9}, KORRAG))
    assert "Solar · Essence 2 · a player's" in driver.words and "Soak" in driver.labels


def test_a_players_roll_asks_for_successes_and_can_be_left_to_wartable(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, ILSABET | {"player": True}, KORRAG | {"defense": 40}))
    driver.press("Enter")
    assert "How many successes?" in driver.words
    driver.click("Roll it for the player")
    driver.settle()
    assert hero(screen).rolled == 1 and "Ilsabet misses Korrag" in driver.words


def test_the_odds_stay_in_sight_beneath_the_charms_on_a_laptop(tmp_path):
    driver = Driver((1311, 676))
    try:
        sit_down(driver, write_scenario(tmp_path, ILSABET, KORRAG))
        assert "Soak" not in driver.labels and "to hit" in driver.words
        driver.click("The whole sheet")
        assert "Soak" in driver.labels
    finally:
        driver.app.close()


def test_the_banner_of_a_long_step_keeps_the_blow_itself(driver, tmp_path):
    mob = {"name": "Mob", "side": "Raiders", "at": [9, 8], "initiative": 1, "size": 2, "magnitude": 1, "soak": 0}
    screen = sit_down(driver, write_scenario(tmp_path, ILSABET, mob | {"perfect_morale": True, "defense": 0}, seed=1))
    driver.click("Bright Cut")
    driver.press("Enter")
    driver.settle()
    banner = screen.feature(ResultBanner)
    assert banner.more and "Ilsabet hits Mob" in [line.text for line in banner.lines]
