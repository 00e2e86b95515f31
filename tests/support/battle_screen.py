"""A battle screen for tests, and the Storyteller's gestures on its field."""

import tomlkit

from game.ui.screens.battle import BattleScreen

PLAIN_MAP = """<map version="1.10" orientation="orthogonal" width="24" height="16" tilewidth="32"
 tileheight="32">
<objectgroup id="1" name="Marks">
<object id="1" class="water" x="640" y="0" width="32" height="512"/>
</objectgroup></map>"""


def write_scenario(folder, *units, **keys):
    """On open ground, with a river down column 20."""
    (folder / "plain.tmx").write_text(PLAIN_MAP)
    path = folder / "test.toml"
    path.write_text(tomlkit.dumps({"name": "Test", "map": "plain.tmx", **keys, "unit": list(units)}), "utf-8")
    return path


def sit_down(driver, file):
    driver.app.routes.open(file)
    driver.settle()
    assert isinstance(driver.app.screen, BattleScreen), driver.words
    return driver.app.screen


def pixel(screen, where):
    """The middle of a square, or of a named unit's centre square."""
    screen.map_view.scene.motion.stop()
    screen.app.draw()
    x, y = screen.session.battle.unit(where).at if isinstance(where, str) else where
    return screen.map_view.camera.to_screen((x + 0.5, y + 0.5))


def march(driver, screen, unit, to):
    driver.drag(pixel(screen, unit), pixel(screen, to))


def notices(driver):
    return " ".join(toast.words for toast in driver.app.toasts.showing)
