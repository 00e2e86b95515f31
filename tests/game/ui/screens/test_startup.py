"""A battle's first frame: what is not loaded before it, and what is drawn ahead of it."""

import subprocess
import sys

import pytest

from game.session.opening import open_battle
from game.ui.screens.battle import BattleScreen, rehearsed
from rules.actions.several import EditSeveral
from tests.support.driver import Driver

HEAVY = [
    *("PIL", "aiohttp", "backports.zstd", "bidi", "concurrent", "jinja2", "multiprocessing", "pkg_resources"),
    *("pypdfium2", "reportlab", "segno", "sqlite3", "statistics", "tomlkit"),
    *("game.mapmaking.generate", "game.mapmaking.paint", "game.phones", "game.playtest", "game.session.carry"),
    *("rules.opponent", "rules.simulation", "rules.systems.ex3.stat_blocks", "rules.systems.ex2_common"),
    *("rules.systems.fate", "rules.systems.large_scale"),
]

FIRST_FRAME = """
from tools.cli import main as cli
run = cli.import_window()
from game.ui.shell.app import App
App.loop = lambda app: (app.tick(), app.draw(), print(*app.ui.frame.words))
run("ford")
"""
STATUS = "from tools.cli.commands import app; app(['status', 'ford'], standalone_mode=False)"


def printed_and_loaded(program):
    program += "\nimport sys; print(*(name for name, module in sys.modules.items() if module))"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8", check=True)
    *printed, loaded = done.stdout.splitlines()
    return " ".join(printed), set(loaded.split())


def test_the_first_frame_loads_nothing_heavy_that_it_does_not_need():
    printed, loaded = printed_and_loaded(FIRST_FRAME)
    assert "Round 1" in printed
    unneeded = ["click", "rich", "pygame.mixer", "game.render.players_picture", "game.ui.kit.forms"]
    unneeded += ["rules.systems.ex3.charm_tactics", "rules.actions.common"]
    assert not loaded.intersection([*HEAVY, *unneeded, "game.ui.screens.playtest"])


def test_nor_does_status():
    printed, loaded = printed_and_loaded(STATUS)
    assert "Legion" in printed
    assert not loaded.intersection([*HEAVY, "pygame", "game.render", "game.ui"])


@pytest.mark.parametrize("size", [(900, 600), (1366, 768), (1920, 1080)])
@pytest.mark.parametrize("computer", [False, True])
def test_the_field_is_rehearsed_just_as_it_will_be_seen(size, computer):
    driver, session = Driver(size), open_battle("ford")
    session.submit(EditSeveral(units=tuple(session.battle.units), values={"computer": computer}))
    map_view = rehearsed(session, size, 1)
    camera = map_view.camera
    driver.app.push(BattleScreen(driver.app, session, map_view))
    driver.app.draw()
    assert map_view.camera == camera
    driver.app.close()
