from rules.actions.moves import Move


def test_the_view_menu_changes_what_is_already_in_the_log(driver):
    driver.app.routes.open("ford")
    driver.settle()
    session = driver.app.screen.session
    unit = session.battle.units[session.battle.turn]
    session.submit(Move(unit=unit.id, to=(unit.at[0] + 1, unit.at[1])))
    assert "20 yards east" in driver.words
    driver.click("View")
    driver.click("Distances in metres")
    assert "18 metres east" in driver.words and "yards" not in driver.words
