"""Every rule set through the same panels: its forms, its templates and its offers."""

import pytest

from game.files.shipped import shipped
from game.files.templates import templates
from game.planning.new_units import build_unit
from game.ui.battle.unit_editor import UnitEditor
from tests.support.battle_screen import sit_down

SCENARIOS = {scenario.system: scenario.path for scenario in reversed(shipped())}


@pytest.fixture(params=SCENARIOS)
def screen(request, driver):
    return sit_down(driver, SCENARIOS[request.param])


def test_a_form_left_alone_changes_nothing(driver, screen):
    before = screen.session.battle
    for unit in list(before.units)[::3]:
        screen.selection.select(unit)
        driver.press("E")
        driver.press("Enter")
        assert driver.app.screen is screen, driver.app.screen.problem
    assert screen.session.battle is before


def test_a_template_comes_through_the_form_as_itself(driver, screen):
    battle = screen.session.battle
    for template in templates(battle.system):
        keys = {**template.keys, "side": battle.sides[0].name}
        form = UnitEditor(driver.app, battle, keys, print)
        assert build_unit(battle, form.read()) == build_unit(battle, keys), template.name


def test_every_legal_offer_is_in_the_menu_and_leads_somewhere(driver, screen):
    hero = screen.selection.plan.unit
    head = screen.session.history.head
    assert screen.selection.plan.legal
    for offer in screen.selection.plan.legal:
        driver.click("Actions")
        driver.click(offer.label)
        weighed = screen.selection.plan.offer and screen.selection.plan.offer.label == offer.label
        assert weighed or driver.app.screen is not screen or screen.session.history.head != head, offer.label
        driver.press("Esc")
        screen.session.go_to(head)
        screen.selection.select(hero.id)
