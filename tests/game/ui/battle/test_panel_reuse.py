"""Panels are left where they are while only the field changes."""

import pygame

from tests.support.battle_screen import sit_down, write_scenario

RED = {"name": "Reds", "side": "Red", "size": 2, "at": [3, 5], "initiative": 9}
BLUE = {"name": "Blues", "side": "Blue", "size": 2, "at": [10, 5], "initiative": 5}


def test_a_drag_across_the_panels_and_a_notice_leave_no_trace_on_them(driver, tmp_path):
    screen, app = sit_down(driver, write_scenario(tmp_path, RED, BLUE)), driver.app

    def panels():
        app.draw()
        picture = app.ui.surface.copy()
        picture.fill("black", screen.map_view.camera.rect)
        return pygame.image.tobytes(picture, "RGB")

    driver.settle()
    field = screen.map_view.camera.rect
    driver.down(screen.map_view.camera.to_screen((3.5, 5.5)))
    app.toast("A long notice. " * 200)
    for pixel in (field.topleft, field.move(-1, -1).bottomright, field.center):
        driver.move(pixel)
        app.draw()
    app.toasts.showing.clear()
    reused = panels()
    app.redraw()
    assert panels() == reused
