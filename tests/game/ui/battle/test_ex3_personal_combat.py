"""Spells, orders, gambits, techniques and hazards, with the mouse alone."""

from tests.support.battle_screen import pixel, sit_down, write_scenario

STORM = {"name": "Glass Storm", "cost": "3sm, 1wp", "area": "line", "length": 3, "pool": 30, "damage": 12}
HERO = {"name": "Ilsabet", "side": "Legion", "at": [5, 8], "initiative": 20, "hero": True}
SORCERER = HERO | {"sorcery": 30, "spells": [STORM]}
LEVY = {"name": "Levy", "side": "Legion", "size": 1, "at": [7, 8], "initiative": 2}
HORDE = {"name": "Horde", "side": "Raiders", "size": 2, "at": [11, 8], "initiative": 6}
SCOUTS = {"name": "Scouts", "side": "Raiders", "size": 1, "at": [5, 3], "initiative": 5}
KORRAG = {"name": "Korrag", "side": "Raiders", "at": [6, 8], "initiative": 4, "defense": 1}


def test_a_spell_is_aimed_on_the_map_and_a_friend_left_out(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, SORCERER, LEVY, HORDE, SCOUTS))
    driver.click("Glass Storm")
    driver.click(pixel(screen, "Scouts"))
    assert screen.selection.plan.struck == ("#scouts",)
    driver.click(pixel(screen, (9, 8)))
    assert "A friend: it will be struck too" in driver.words and "routs" in driver.words
    assert screen.map_view.overlays.endangered == ("#levy",) and screen.map_view.overlays.template.kind == "line"
    driver.click("Leave out Levy")
    assert screen.selection.plan.struck == ("#horde",)
    before = screen.session.battle
    driver.click("Roll")
    after = screen.session.battle
    assert after.unit("Levy") == before.unit("Levy") and after.unit("Horde") != before.unit("Horde")


def test_an_order_is_given_with_a_click(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, HERO | {"command": 30}, LEVY, HORDE))
    driver.click("Order")
    driver.click("Go")
    assert "needs a square" in driver.words
    driver.click(pixel(screen, (9, 3)))
    assert "to go to [9, 3]" in driver.words
    driver.click(pixel(screen, "Horde"))
    driver.click("Roll")
    assert screen.session.battle.unit("Levy").standing_order.target == "#horde"


def test_a_technique_is_a_button_above_the_odds(driver, tmp_path):
    maul = {"name": "Maul", "pool": 30, "tags": ["smashing"]}
    screen = sit_down(driver, write_scenario(tmp_path, HERO | {"attacks": [maul]}, KORRAG))
    for label in "Knock down", "Roll":
        driver.click(label)
    assert screen.session.battle.unit("Korrag").prone
    driver.press("Space")
    assert screen.selection.plan.offer.label == "Rise"


def test_a_hazard_is_left_with_the_template_tool(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, HERO, HORDE))
    driver.press("C")
    driver.drag(pixel(screen, (11, 8)), pixel(screen, (13, 8)))
    for label in "Leave a hazard here…", "OK":
        driver.click(label)
    assert (11, 8) in screen.session.battle.system.dangerous_squares(screen.session.battle)
    driver.click("Remove the hazards here")
    assert not screen.session.battle.settings.placed_hazards


def test_a_sorcerer_can_be_edited_and_keeps_its_spells(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, SORCERER, HORDE))
    spells = screen.session.battle.unit("Ilsabet").spells
    driver.press("E")
    for label in "Prone", "OK":
        driver.click(label)
    edited = screen.session.battle.unit("Ilsabet")
    assert (edited.prone, edited.spells) == (True, spells)
