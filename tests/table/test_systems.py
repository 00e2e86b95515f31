"""Every rule set through the same panels: its forms, its templates and its offers."""

import pytest

from game.files.shipped import shipped
from game.files.templates import templates
from game.table.units.editor import UnitEditor, mustered
from tests.tabletop import sit_down

SCENARIOS = {scenario.system: scenario.path for scenario in reversed(shipped())}


@pytest.fixture(params=SCENARIOS)
def table(request, driver):
    return sit_down(driver, SCENARIOS[request.param])


def test_a_form_left_alone_changes_nothing(driver, table):
    before = table.battle
    for unit in list(before.units)[::3]:
        table.select(unit)
        driver.press("E")
        driver.press("Enter")
        assert driver.app.screen is table, driver.app.screen.problem
    assert table.battle is before


def test_a_template_comes_through_the_form_as_itself(driver, table):
    battle = table.battle
    for template in templates(battle.system):
        keys = {**template.keys, "side": battle.sides[0].name}
        form = UnitEditor(driver.app, battle, keys, print)
        assert mustered(battle, form.read()) == mustered(battle, keys), template.name


def test_every_legal_offer_is_in_the_menu_and_leads_somewhere(driver, table):
    hero = table.plan.unit
    head = table.history.head
    assert table.plan.legal
    for offer in table.plan.legal:
        driver.click("Actions")
        driver.click(offer.label)
        weighed = table.plan.offer and table.plan.offer.label == offer.label
        assert weighed or driver.app.screen is not table or table.history.head != head, offer.label
        driver.press("Esc")
        table.go_to(head)
        table.select(hero.id)
