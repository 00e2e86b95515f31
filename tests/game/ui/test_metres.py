import pygame

from game.ui.features.projector.controls import ProjectorControls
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


def test_the_players_scale_bar_follows_at_once(driver):
    driver.app.routes.open("ford")
    driver.settle()
    driver.press("F2")
    window = driver.app.screen.feature(ProjectorControls).projector.output.window
    pictures = []
    for _ in range(3):
        for _ in range(40):
            driver.settle()
        pictures.append(pygame.image.tobytes(window.get_surface(), "RGB"))
        driver.click("View")
        driver.click("Distances in metres")
    assert pictures[0] == pictures[2] != pictures[1]
