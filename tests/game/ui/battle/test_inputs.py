"""How many inputs the commonest things take, counted from the window's own events, and what the prompts say."""

from contextlib import contextmanager

import pygame
import pytest

from game.ui.battle.unit_editor import UnitEditor
from rules import play
from rules.actions.overrides import Damage, Edit
from rules.model.questions import NeedsRoll, Question
from tests.support.battle_screen import PLAIN_MAP, march, pixel, sit_down, write_scenario
from tests.support.battles import act, battle_of

TAMSIN = {"name": "Tamsin", "side": "Legion", "at": [8, 8], "initiative": 20, "player": True, "hero": True}
HORDE = {"name": "Horde", "side": "Raiders", "size": 2, "at": [9, 8], "initiative": 6}
FAR_HORDE = HORDE | {"at": [14, 8]}
LEVY = {"name": "Levy", "side": "Legion", "size": 2, "drill": "poor", "at": [4, 4], "initiative": 2}
KORRAG = {"name": "Korrag", "side": "Raiders", "at": [9, 8], "initiative": 8, "defense": 4, "soak": 7}
SURE_HORDE = HORDE | {"at": [11, 8], "initiative": 30, "attacks": [{"name": "Axe", "pool": 30}]}


@contextmanager
def inputs(driver, expected):
    """Counts each press of a key or a button. A drag is one, and so is a number of one digit."""
    presses, handle = [], driver.app.handle_event

    def counting(event):
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            presses.append(event)
        handle(event)

    driver.app.handle_event = counting
    yield
    del driver.app.handle_event
    assert len(presses) == expected


def press(driver, *keys):
    for key in keys:
        driver.press(key)


def acting(screen):
    return screen.session.battle.acting.name


def log(screen):
    return " | ".join(f"{line.text}: {line.note}" for line in screen.session.history.lines())


def test_a_group_moves_hits_a_players_character_and_ends_in_four(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, TAMSIN | {"defense": 5, "soak": 9}, SURE_HORDE))
    with inputs(driver, 4):
        march(driver, screen, "Horde", (9, 8))
        press(driver, "Enter", "Enter", "Space")
    assert "Horde hits Tamsin" in log(screen) and "against Defense 5" in log(screen)
    assert acting(screen) == "Tamsin"


def test_a_sheetless_characters_defense_and_soak_are_given_once_and_then_offered(driver, tmp_path):
    second = SURE_HORDE | {"name": "Mob", "at": [5, 8], "initiative": 29}
    screen = sit_down(driver, write_scenario(tmp_path, TAMSIN | {"initiative": 28, "health": 50}, SURE_HORDE, second))
    with inputs(driver, 5):
        march(driver, screen, "Horde", (9, 8))
        driver.press("Enter")
        driver.click("6")
        driver.click("19")
        driver.press("Space")
    with inputs(driver, 3):
        march(driver, screen, "Mob", (7, 8))
        driver.press("Enter")
        assert [row.value for row in driver.app.screen.prompt.rows] == [6 - 1, 19]
        assert "-1 onslaught" in driver.words
        driver.press("Space")
    assert "against Defense 5" in log(screen) and acting(screen) == "Tamsin"


def test_a_player_attacks_with_typed_dice_and_ends_in_five(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, TAMSIN, KORRAG))
    with inputs(driver, 5):
        press(driver, "Enter", "6", "Enter")
        assert "Roll your raw damage - 5 dice" in driver.words  # 2 over Defense, less 7 soak
        press(driver, "3", "Space")
    battle = screen.session.battle
    assert (battle.unit("Tamsin").initiative, battle.unit("Korrag").initiative, acting(screen)) == (24, 5, "Korrag")


def test_a_player_gives_an_order_and_ends_in_three(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, TAMSIN | {"leads": ["Levy"]}, FAR_HORDE, LEVY))
    with inputs(driver, 3):
        driver.press("Enter")
        assert "-2 dice (poor Drill)" in driver.words and "Difficulty 1" in driver.words
        press(driver, "4", "Space")
    assert (screen.session.battle.unit("Levy").orders, acting(screen)) == (4, "Horde")


def test_a_surprise_shot_from_hiding_takes_five(driver, tmp_path):
    korrag = KORRAG | {"at": [12, 8], "initiative": 30}
    screen = sit_down(driver, write_scenario(tmp_path, TAMSIN | {"hidden": True}, korrag))
    driver.press("Space")
    with inputs(driver, 5):
        driver.press("Enter")
        assert "-2 surprised" in driver.words
        press(driver, "2", "Enter", "3", "Space")
    assert "2 successes against Defense 2" in log(screen) and screen.session.battle.round == 2
    assert screen.session.battle.unit("Korrag").initiative == 27


@pytest.mark.parametrize("name", ["Korrag", "Horde"])
def test_any_number_on_a_sheet_is_changed_in_three(driver, tmp_path, name):
    screen = sit_down(driver, write_scenario(tmp_path, TAMSIN, KORRAG | {"at": [2, 2], "wounds": 2}, HORDE))
    screen.selection.select(screen.session.battle.unit(name).id)

    def sheet():
        return screen.session.battle.system.sheet(screen.session.battle, screen.session.battle.unit(name))

    for index, stat in enumerate(sheet().stats):
        wanted = "3" if stat.label == "Size" else "9"
        with inputs(driver, 3):
            driver.click(stat.label)
            press(driver, wanted, "Enter")
        assert sheet().stats[index].shown == wanted
    with inputs(driver, 3):
        driver.click(sheet().meters[0].label)
        press(driver, "4", "Enter")
    with inputs(driver, 3):
        press(driver, "Q", "7", "Enter")
    assert (sheet().meters[0].left, screen.session.battle.unit(name).initiative) == (4, 7)
    with inputs(driver, 3):
        driver.click("Change its Initiative")
        press(driver, "5", "Enter")
    assert screen.session.battle.unit(name).initiative == 5


@pytest.mark.parametrize("last_key, turn", [("Enter", "Tamsin"), ("Space", "Korrag")])
def test_a_mistyped_roll_is_mended_in_three(driver, tmp_path, last_key, turn):
    screen = sit_down(driver, write_scenario(tmp_path, TAMSIN, KORRAG))
    press(driver, "Enter", "6", "Enter", "3", last_key)
    before = screen.session.battle
    driver.click("Mend number 2")
    press(driver, "1", "Esc")
    assert screen.session.battle is before
    with inputs(driver, 3):
        driver.click("Mend number 2")
        press(driver, "5", "Enter")
    assert (screen.session.battle.unit("Korrag").initiative, acting(screen)) == (8 - 5, turn)
    driver.click("Mend number 1")
    press(driver, "2", "Enter")
    assert screen.session.battle.unit("Korrag").initiative == 8 and "misses" in log(screen)
    assert "hits" not in log(screen)


def test_what_was_typed_is_still_offered_and_mended_after_reopening(driver, tmp_path):
    horde = SURE_HORDE | {"at": [9, 8]}
    screen = sit_down(driver, write_scenario(tmp_path, TAMSIN | {"health": 50}, horde))
    press(driver, "Enter", "6", "Enter", "9", "Enter")
    screen.session.save_as(tmp_path / "kept.battle")
    screen.close()
    screen = sit_down(driver, tmp_path / "kept.battle")
    assert screen.session.battle.unit("Tamsin").told == (("Defense", 6), ("soak", 9))
    driver.click("Mend number 2")
    press(driver, "7", "Enter")
    assert screen.session.battle.unit("Tamsin").told == (("Defense", 7), ("soak", 9))


def test_a_prompt_leaves_the_field_as_bright_as_it_was(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, TAMSIN, KORRAG))
    spot = [round(each) for each in pixel(screen, (3, 12))]
    before = driver.app.ui.surface.get_at(spot)
    driver.press("Enter")
    assert "Ask the player" in driver.words and driver.app.ui.surface.get_at(spot) == before


def test_a_players_question_keeps_the_enemys_numbers_apart(driver, tmp_path):
    korrag = KORRAG | {"defense": 17, "soak": 29, "onslaught": 1}
    sit_down(driver, write_scenario(tmp_path, TAMSIN, korrag))
    press(driver, "Enter", "2", "0")
    attack, damage = (row.question for row in driver.app.screen.prompt.rows)
    assert "16" in attack.advice.secret and "4 over Defense, soak 29" in damage.advice.secret
    told = " ".join(" ".join([each.prompt, *each.advice.notes]) for each in (attack, damage))
    assert "-1 onslaught" in told and "raw damage - 25 dice" in told
    assert not any(number in told for number in ("16", "17", "29"))


def test_a_decisive_prompt_gives_the_dice_and_what_is_added(driver, tmp_path):
    sit_down(driver, write_scenario(tmp_path, TAMSIN, HORDE))
    press(driver, "2", "Enter", "9")
    assert "Roll 20 dice" in driver.words and "Wartable adds 5 against a group" in driver.words


@pytest.mark.parametrize(
    "keys, ready",
    [
        ({}, None),
        ({"figure": "archer"}, "Withering"),
        ({"attacks": [{"name": "Sword"}]}, None),
        ({"attacks": [{"name": "Sword"}, {"name": "Bow", "kind": "archery"}]}, "Withering: Bow"),
    ],
)
def test_only_an_archer_has_a_far_attack_ready_but_anyone_can_choose_one(driver, tmp_path, keys, ready):
    screen = sit_down(driver, write_scenario(tmp_path, TAMSIN | keys, FAR_HORDE))
    plan = screen.selection.plan
    assert (plan.offer and plan.offer.label) == ready
    driver.click(pixel(screen, "Horde"))
    assert plan.offer.label == (ready or "Withering")


def test_in_a_rout_rally_is_ready_only_for_the_groups_own_leader(driver, tmp_path):
    general = TAMSIN | {"name": "Orrin", "at": [2, 2], "initiative": 15, "leads": ["Levy"]}
    screen = sit_down(driver, write_scenario(tmp_path, TAMSIN, general, HORDE, LEVY))
    screen.session.submit(Damage(unit="Levy", amount=9, rolls=(0,)))
    assert screen.selection.plan.offer.label == "Withering" and "Orrin can rally it" in driver.words
    driver.press("Space")
    assert screen.selection.plan.offer.label == "Rally"


def test_a_few_letters_find_an_action_a_unit_or_a_command(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, TAMSIN, HORDE, LEVY))
    for letters in "full d", "lev", "hidd":
        driver.press("/")
        driver.type(letters)
        driver.press("Enter")
    battle = screen.session.battle
    assert (
        battle.unit("Tamsin").full_defense and screen.selection.plan.unit.name == "Levy" and battle.unit("Levy").hidden
    )
    driver.click("Find")
    driver.type("zzz")
    driver.press("Enter")
    assert "Nothing matches" in driver.words and screen.session.battle is battle


def test_past_all_reach_a_player_is_offered_the_bow_and_not_the_knife(driver, tmp_path):
    weapons = [{"name": "Knife"}, {"name": "Bow", "kind": "archery", "range": "short"}]
    screen = sit_down(driver, write_scenario(tmp_path, TAMSIN | {"attacks": weapons}, FAR_HORDE))
    driver.click(pixel(screen, "Horde"))
    assert screen.selection.plan.offer.label == "Withering: Bow"
    assert "Withering: Knife" not in driver.words


def test_hide_is_found_in_the_open_and_says_why_it_cannot_be_done(driver, tmp_path):
    sit_down(driver, write_scenario(tmp_path, TAMSIN, FAR_HORDE))
    driver.press("/")
    driver.type("hide")
    ((command, _),) = driver.app.screen.found
    assert command.run is None and "Tamsin" in command.tip


def test_a_library_hero_is_made_a_players_character_as_it_is_placed(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, TAMSIN, FAR_HORDE))
    driver.press("N")
    driver.type("solar archer")
    driver.click("A player rolls for it")
    driver.press("Enter")
    driver.click(pixel(screen, (5, 5)))
    press(driver, "4", "Enter")  # its Join Battle
    archer = screen.session.battle.unit("Solar Archer")
    assert archer.player and archer.charms


def test_an_edit_is_logged_in_plain_words(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, TAMSIN, KORRAG))
    screen.session.submit(Edit(unit="Korrag", values={"player": True, "plays_as": "Solar Archer"}))
    assert "no → yes" in log(screen) and "none → Solar Archer" in log(screen)


def test_a_units_menu_makes_it_a_players_character(driver, tmp_path):
    screen = sit_down(driver, write_scenario(tmp_path, TAMSIN | {"player": False}, FAR_HORDE))
    driver.press("/")
    driver.type("player's char")
    driver.press("Enter")
    assert screen.session.battle.unit("Tamsin").player


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("system", ["ex3", "ex2", "many-hands", "fate"])
def test_a_defense_prompt_names_an_attacker_whom_the_players_can_see(system, hidden):
    hero = {"name": "Tamsin", "side": "A", "at": [8, 8], "player": True}
    battle = battle_of(hero, {"name": "Korrag", "side": "B", "at": [9, 8], "hidden": hidden}, system=system)
    while battle.acting.name != "Korrag":
        battle = act(battle, "end_turn")
    question = asked(battle, "Tamsin", do="attack", unit="Korrag", target="Tamsin")
    assert ("from Korrag" in " ".join([question.prompt, *question.advice.notes])) is not hidden


def asked(battle, name, **keys):
    """The first number that is asked of this unit."""
    action = play.read_action(battle.system, keys)
    while True:
        with pytest.raises(Question) as caught:
            play.resolve(battle, action, ask_choices=True)
        if isinstance(question := caught.value, NeedsRoll) and question.unit == battle.unit(name).id:
            return question
        action = action.answered(question, None if isinstance(question, NeedsRoll) else question.options[0])


def test_a_fate_prompt_gives_the_difficulty_and_what_is_added_and_keeps_the_defence_apart():
    hero = {"name": "Tamsin", "side": "A", "at": [8, 8], "player": True, "modifiers": [{"amount": 2, "name": "stunt"}]}
    battle = battle_of(hero, {"name": "Korrag", "side": "B", "at": [9, 8], "fight": 5}, system="fate")
    while battle.acting.name != "Tamsin":
        battle = act(battle, "end_turn")
    advice = asked(battle, "Tamsin", do="attack", unit="Tamsin", target="Korrag").advice
    assert advice.notes == ("Wartable adds +2 stunt.",) and "defence is +5" in advice.secret
    advice = asked(battle, "Tamsin", do="overcome", unit="Tamsin", difficulty=3).advice
    assert advice.notes == ("Difficulty +3.", "Wartable adds +2 stunt.")


def test_a_large_scale_prompt_gives_the_dice_what_they_meet_and_what_is_added(driver, tmp_path):
    ours = {"name": "Legion", "side": "A", "at": [8, 8], "troops": 100, "player": True, "casualties": 1}
    theirs = {"name": "Horde", "side": "B", "at": [9, 8], "troops": 100}
    sit_down(driver, write_scenario(tmp_path, ours, theirs, system="large-scale"))
    press(driver, "Space", "Space")
    assert "Roll 1 die = 1 Mobility." in driver.words and "Wartable adds -1 casualty points." in driver.words
    press(driver, "0", "Enter", "2", "Enter")
    assert "of Firepower." in driver.words


@pytest.mark.parametrize(
    "system, labels",
    [
        ("many-hands", ["Attack", "Damage", "PDV", "Soak", "Move"]),
        ("large-scale", ["Firepower", "Mobility", "Armor"]),
        ("ex2", ["War dice"]),
    ],
)
def test_a_number_that_is_worked_out_is_changed_in_three_and_saved(driver, tmp_path, system, labels):
    units = [{"name": side, "side": side, "at": [x, 8], "troops": 100} for side, x in (("Us", 4), ("Them", 14))]
    screen = sit_down(driver, write_scenario(tmp_path, *units, system=system))
    screen.selection.select(screen.session.battle.unit("Us").id)

    def shown():
        battle = screen.session.battle
        return {stat.label: stat.shown for stat in battle.system.sheet(battle, battle.unit("Us")).stats}

    expected = shown()
    for label in labels:
        for wanted in "9", "2":
            with inputs(driver, 3):
                driver.click(label)
                press(driver, wanted, "Enter")
            expected[label] = wanted
            assert shown() == expected
    screen.session.save_as(tmp_path / "kept.battle")
    screen.close()
    screen = sit_down(driver, tmp_path / "kept.battle")
    assert shown() == expected


def test_the_unit_form_keeps_health_levels_and_the_track_in_step(driver, tmp_path):
    battle, made = sit_down(driver, write_scenario(tmp_path, TAMSIN, FAR_HORDE)).session.battle, []
    editor = UnitEditor(
        driver.app, battle, {"name": "Orrin", "side": "Legion", "health_levels": [1, 2, 4, 1]}, made.append
    )
    driver.app.push(editor)

    def shown():
        driver.settle()
        return [field.line.value for field in editor.linked.fields]

    assert shown() == ["9", "1, 2, 4, 1"]
    driver.fill("Health levels", "1")
    shown()
    driver.type("2")
    assert shown() == ["12", "1, 2, 7, 1"]
    driver.fill("Health track", "2, 3, 4, 1")
    assert shown() == ["11", "2, 3, 4, 1"]
    driver.press("Enter")
    assert (made[0]["health"], made[0]["health_levels"]) == (11, [2, 3, 4, 1])


@pytest.mark.parametrize(
    "stem, name",
    [("hill-fort", "Battle of the Hill Fort"), ("Thorns", "Battle of Thorns"), ("last_battle", "Last Battle")],
)
def test_a_new_battle_is_named_after_its_map(driver, tmp_path, stem, name):
    (path := tmp_path / f"{stem}.tmx").write_text(PLAIN_MAP)
    assert sit_down(driver, path).session.battle.name == name
