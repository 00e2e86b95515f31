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
    before = table.session.battle
    for unit in list(before.units)[::3]:
        table.selection.select(unit)
        driver.press("E")
        driver.press("Enter")
        assert driver.app.screen is table, driver.app.screen.problem
    assert table.session.battle is before


def test_a_template_comes_through_the_form_as_itself(driver, table):
    battle = table.session.battle
    for template in templates(battle.system):
        keys = {**template.keys, "side": battle.sides[0].name}
        form = UnitEditor(driver.app, battle, keys, print)
        assert mustered(battle, form.read()) == mustered(battle, keys), template.name


def test_every_legal_offer_is_in_the_menu_and_leads_somewhere(driver, table):
    hero = table.selection.plan.unit
    head = table.session.history.head
    assert table.selection.plan.legal
    for offer in table.selection.plan.legal:
        driver.click("Actions")
        driver.click(offer.label)
        weighed = table.selection.plan.offer and table.selection.plan.offer.label == offer.label
        assert weighed or driver.app.screen is not table or table.session.history.head != head, offer.label
        driver.press("Esc")
        table.session.go_to(head)
        table.selection.select(hero.id)
