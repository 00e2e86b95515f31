from tests.support.battle_screen import sit_down
from tests.support.driver import driver  # noqa: F401


def test_a_notice_leaves_a_tall_dialogs_buttons_in_sight(driver):  # noqa: F811
    driver.app.routes.carry_on(sit_down(driver, "ford").session)

    def faces():
        driver.settle()
        ui = driver.app.ui
        boxes = [spot.box for spot in ui.frame.hotspots if spot.label in ("Another map…", "Cancel", "Deploy")]
        return [ui.surface.subsurface(ui.pixels(box)).copy().get_buffer().raw for box in boxes]

    before = faces()
    driver.app.toast("A notice that is long enough to reach the buttons at the foot of a dialog. " * 2)
    assert len(before) == 3 and faces() == before
