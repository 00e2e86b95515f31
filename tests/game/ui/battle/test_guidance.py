"""The window tells the Storyteller what has happened, and what to do next."""

import pytest

from game.ui.features.result_banner import ResultBanner
from rules.actions.overrides import Damage
from tests.support.battle_screen import march, pixel, sit_down, write_scenario

SPEAR = {"name": "Spear", "pool": 7, "damage": 12}
BOW = {"name": "Bow", "pool": 7, "damage": 10, "range": "long"}
DRAGON = {"name": "Dragon", "side": "Legion", "size": 3, "at": [5, 8], "initiative": 12, "attacks": [SPEAR]}
HORDE = {
    "name": "Horde",
    "side": "Raiders",
    "size": 2,
    "at": [9, 8],
    "initiative": 6,
    "defense": 3,
    "soak": 6,
}
KORRAG = {"name": "Korrag", "side": "Raiders", "at": [14, 3], "initiative": 9, "hero": True, "command": 1}


def open_table(driver, folder, *units, **keys):
    return sit_down(driver, write_scenario(folder, *units, **keys))


def rout(screen):
    screen.session.submit(Damage(unit="Horde", amount=screen.session.battle.unit("Horde").magnitude, rolls=(0,)))


def test_a_result_stands_over_the_field_until_the_next_step(driver, tmp_path):
    screen = open_table(driver, tmp_path, DRAGON, HORDE)
    march(driver, screen, "Dragon", (7, 8))
    assert "40 yards east" in driver.words and not screen.feature(ResultBanner).lines
    driver.click("Type my dice")
    driver.click("1")
    assert driver.words.count("1 success against Defense 4") == 2  # there, and in the log
    driver.click("End turn")
    assert driver.words.count("1 success against Defense 4") == 1


def test_a_rout_names_who_can_rally_it_and_the_rally_stands_ready(driver, tmp_path):
    screen = open_table(driver, tmp_path, DRAGON, HORDE, KORRAG)
    rout(screen)
    assert "Horde is routing Korrag can rally it (40%)" in driver.words  # one die, at difficulty 1
    driver.click("End turn")
    assert screen.selection.plan.offer.label == "Rally"
    driver.settle()
    assert (screen.map_view.overlays.aided, screen.map_view.overlays.struck) == (("#horde",), ())
    driver.click("Type my dice")
    driver.click("1")
    assert screen.session.battle.unit("Horde").state == "fighting" and "is routing" not in driver.words


def test_a_failed_rally_leaves_no_time_for_another(driver, tmp_path):
    screen = open_table(driver, tmp_path, DRAGON, HORDE, KORRAG)
    rout(screen)
    for label in "End turn", "Type my dice", "0":
        driver.click(label)
    assert "before Korrag can rally it" in driver.words


def test_a_leader_who_is_too_slow_can_be_let_act_now(driver, tmp_path):
    screen = open_table(driver, tmp_path, DRAGON, HORDE, KORRAG | {"initiative": 2})
    rout(screen)
    driver.click("Let Korrag act now")
    assert screen.session.battle.turn == "#korrag" and screen.selection.plan.offer.label == "Rally"


def test_a_rout_with_no_leader_says_so(driver, tmp_path):
    rout(open_table(driver, tmp_path, DRAGON, HORDE))
    assert "no leader or hero to rally it" in driver.words


def test_archers_start_from_aiming_and_then_from_shooting(driver, tmp_path):
    screen = open_table(driver, tmp_path, DRAGON | {"attacks": [SPEAR, BOW]}, HORDE | {"at": [11, 8]})
    assert "must spend a turn aiming first" in driver.words
    for key in "Enter", "Space", "Space":
        driver.press(key)
    assert screen.selection.plan.offer.label == "Shoot: Bow" and screen.selection.plan.target == "#horde"
    driver.press("Enter")
    assert "has taken its action" in driver.words


def test_spearmen_with_nobody_near_are_not_prompted_to_aim(driver, tmp_path):
    open_table(driver, tmp_path, DRAGON, HORDE)
    assert "Aim" not in driver.labels and "Horde, is too far to attack" in driver.words


def test_a_players_own_attack_shows_defences_and_no_invented_odds(driver, tmp_path):
    player = {"name": "Tamsin", "side": "Legion", "at": [8, 8], "initiative": 20, "player": True}
    open_table(driver, tmp_path, player, HORDE)
    assert "Defense 4" in driver.words and "to hit" not in driver.words
    driver.click("Type the player's roll")
    assert "Tamsin: withering attack" in driver.labels


def test_a_two_point_stunt_is_one_step(driver, tmp_path):
    screen = open_table(driver, tmp_path, DRAGON, HORDE)
    driver.press("S")
    driver.press("2")
    assert [each.description for each in screen.session.battle.unit("Dragon").modifiers] == ["+2 dice", "+1 success"]
    driver.press("Ctrl+Z")
    assert not screen.session.battle.unit("Dragon").modifiers


def test_a_unit_is_named_in_the_library(driver, tmp_path):
    screen = open_table(driver, tmp_path, DRAGON, HORDE)
    driver.press("N")
    driver.type("militia")
    driver.fill("Name", "Town Levy")
    driver.press("Enter")
    driver.click(pixel(screen, (4, 3)))
    assert screen.session.battle.unit("Town Levy").group


def test_the_scenario_and_its_goals_are_told_at_the_start(driver, tmp_path):
    goal = {"side": "Legion", "kind": "last", "rounds": 5}
    open_table(driver, tmp_path, DRAGON, HORDE, description="Hold the bank.", victory=[goal])
    assert "Hold the bank. Victory for Legion: last to the end of round 5." in driver.words


@pytest.mark.parametrize(("first", "zooms"), [((0.3, 0.1), True), ((0.1, 0.3), False)])
def test_a_wavering_swipe_stays_a_zoom_or_a_pan(driver, tmp_path, monkeypatch, first, zooms):
    monkeypatch.setattr("game.ui.shell.viewport.SWIPE_PAUSE", 60)
    screen = open_table(driver, tmp_path, DRAGON, HORDE)
    driver.move(pixel(screen, (7, 4)))
    scale = screen.map_view.camera.scale
    for y, x in first, (0.3, 0.1), (0.1, 0.3):
        driver.wheel(y, x)
    driver.settle()
    assert (screen.map_view.camera.scale > scale) == zooms


def test_a_group_dropped_on_an_enemy_meets_it_wherever_it_was_picked_up(driver, tmp_path):
    wide = DRAGON | {"size": 4, "width": 1}
    screen = open_table(driver, tmp_path, wide, HORDE | {"at": [8, 8]})
    driver.drag(pixel(screen, max(screen.session.battle.unit("Dragon").squares)), pixel(screen, "Horde"))
    assert screen.selection.plan.struck == ("#horde",) and screen.session.battle.unit("Dragon").at == (7, 8)


def test_undo_says_what_it_took_back(driver, tmp_path):
    screen = open_table(driver, tmp_path, DRAGON, HORDE)
    march(driver, screen, "Dragon", (6, 8))
    driver.press("Ctrl+Z")
    assert "Undone: Dragon moves" in driver.words


def test_the_whole_of_a_long_turn_order_can_be_listed(driver, tmp_path):
    talons = [HORDE | {"name": f"Talon {n}", "at": [12, n], "initiative": 11 - n // 2} for n in range(15)]
    screen = open_table(driver, tmp_path, DRAGON, *talons)
    driver.click("All 16")
    driver.click("4 · Talon 14 · Raiders")
    assert screen.selection.id == screen.session.battle.unit("Talon 14").id


def test_a_declared_attack_leads_to_end_turn(driver, tmp_path):
    armies = ({"name": name, "side": name, "troops": 100, "at": [x, 8]} for name, x in (("A", 5), ("B", 6)))
    screen = open_table(driver, tmp_path, *armies, system="large-scale")
    assert screen.selection.plan.offer.label == "Attack"
    driver.press("Enter")
    assert screen.selection.plan.offer is None


def test_a_drag_says_why_squeezing_is_slow(driver, tmp_path):
    screen = open_table(driver, tmp_path, DRAGON | {"at": [18, 8], "width": 2}, HORDE)
    driver.down(pixel(screen, "Dragon"))
    driver.move(pixel(screen, (19, 8)))
    driver.settle()
    assert screen.map_view.overlays.drag.preview.notes == ("Too narrow for its formation: difficult ground",)
