import pygame

from game.session.opening import open_battle
from rules.model.sides import Heraldry
from rules.views.view import view_of
from tests.support.battle_screen import sit_down, write_scenario

UNITS = {"name": "Host", "side": "Legion", "size": 3}, {"name": "Foe", "side": "Horde", "size": 3}


def test_a_sides_colour_and_emblem_are_clicked_saved_and_undone(driver, tmp_path):
    session = sit_down(driver, write_scenario(tmp_path, *UNITS)).session
    for label in ("Battle", "Colours and emblems…", "Horde: green", "Horde: skull", "Close"):
        driver.click(label)
    assert view_of(session.battle, players=True).heraldry["Horde"] == Heraldry(1, "green", "skull")
    session.save_as(tmp_path / "saved.battle")
    assert view_of(open_battle(tmp_path / "saved.battle").battle).heraldry["Horde"] == Heraldry(1, "green", "skull")
    driver.press("Ctrl+Z")
    assert view_of(session.battle).heraldry["Horde"] == Heraldry(1, "green", "flame")


def test_the_view_menu_shows_troops_from_above_and_back(driver, tmp_path):
    screen, pictures = sit_down(driver, write_scenario(tmp_path, *UNITS)), []
    for _ in range(3):
        surface = pygame.Surface((1366, 768), 0, 32)
        screen.map_view.scene.draw(surface, screen.map_view.camera, view_of(screen.session.battle), exact=True)
        pictures.append(hash(pygame.image.tobytes(surface, "RGB")))
        driver.click("View")
        driver.click("Troops from above")
    assert pictures[0] == pictures[2] != pictures[1]
