import pytest

from tests.support.battle_screen import sit_down
from tests.support.driver import Driver


def test_a_notice_leaves_a_tall_dialogs_buttons_in_sight(driver):
    driver.app.routes.carry_on(sit_down(driver, "ford").session)

    def faces():
        driver.settle()
        ui = driver.app.ui
        boxes = [spot.box for spot in ui.frame.hotspots if spot.label in ("Another map…", "Cancel", "Deploy")]
        return [ui.surface.subsurface(ui.pixels(box)).copy().get_buffer().raw for box in boxes]

    before = faces()
    driver.app.toast("A notice that is long enough to reach the buttons at the foot of a dialog. " * 2)
    assert len(before) == 3 and faces() == before


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080)])
def test_a_notice_leaves_the_bars_under_the_field_in_sight(size):
    driver = Driver(size)
    screen = sit_down(driver, "ford")
    for label in "Computer opponent", "Timeline":
        driver.click(label)

    def bars():
        driver.settle()
        field, surface = screen.map_view.camera.rect, driver.app.ui.surface
        return surface.subsurface(0, field.bottom, size[0], size[1] - field.bottom).copy().get_buffer().raw

    before = bars()
    driver.app.toast("Undone: the Ashen Horde moves")
    assert bars() == before and "Undone" in driver.words
    driver.app.close()
