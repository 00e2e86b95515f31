"""The Storyteller's window: how soon it opens, and a whole frame while a unit or the ground is dragged."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter

import pygame

from game.files.battlemap import open_map
from game.session.session import Session
from game.ui.screens.battle import BattleScreen
from game.ui.screens.routes import AppRoutes
from game.ui.shell.app import App
from rules import play
from rules.actions.overrides import Add
from rules.actions.settings import SetPlayers
from rules.actions.turns import Begin
from rules.engine.history import History
from rules.mechanics.setup import new_battle
from rules.systems import system_named
from tools.bench.row import FRAME, SCREEN, Row, timed
from tools.bench.rows.maps import DRAG, FRAMES, peer_pan, peer_renderer
from tools.bench.seeded_map import TILE, write_map

UNITS = 200
ZOOM = 0.5

# The real command, which says when it has drawn its first frame rather than going on to wait for input.
FIRST_FRAME = """
from tools.cli import main as cli
def import_window(really=cli.import_window):
    run = really()
    from game.ui.shell.app import App
    App.loop = lambda app: (app.tick(), app.draw(), print(flush=True))
    return run
cli.import_window = import_window
cli.main(["ford"])
"""
IMPORTS = "import pygame, numpy, pytmx; print(flush=True)"


def measure(seed: int) -> Iterator[Row]:
    os.environ["WARTABLE_WINDOW"] = "{}x{}".format(*SCREEN)
    with TemporaryDirectory() as scratch:
        # The first run of each only compiles it.
        times = [(_until_it_speaks(FIRST_FRAME), _until_it_speaks(IMPORTS)) for _ in range(6)][1:]
        ours, baseline = map(median, zip(*times, strict=True))
        yield Row("start", ours, baseline, 0.45, "baseline: importing pygame, numpy and pytmx")
        yield from _frames(write_map(Path(scratch) / "drawn.tmx", 256, seed), seed)


def _until_it_speaks(program: str) -> float:
    start = perf_counter()
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as process:
        assert process.stdout and process.stdout.readline(), "it ended without drawing"
        return (perf_counter() - start) * 1000


def _frames(path: Path, seed: int) -> Iterator[Row]:
    screen = pygame.display.set_mode(SCREEN)
    theirs = peer_pan(peer_renderer(path), screen, ZOOM)
    battle_screen = crowded_table(path, seed)
    x, y = battle_screen.session.battle.unit(battle_screen.selection.id or "").at
    unit = battle_screen.map_view.camera.to_screen((x + 0.5, y + 0.5))
    yield Row("frame", _dragged(battle_screen.app, unit, pygame.BUTTON_LEFT), theirs, 2, "pyscroll, map alone")
    assert battle_screen.map_view.overlays.drag and battle_screen.map_view.overlays.reach, "no unit was being dragged"
    battle_screen.modes.use(None)
    yield Row("frame, dragging the ground", _dragged(battle_screen.app, unit, pygame.BUTTON_MIDDLE), FRAME)
    battle_screen.app.close()


def crowded_table(path: Path, seed: int) -> BattleScreen:
    """All 200 units are in view, at half of the map's own size."""
    battle_map, random = open_map(path), Random(seed)
    units = [
        {
            "name": f"Unit {number}",
            "side": ("Legion", "Horde")[number % 2],
            "size": random.choice((0, 1, 2, 3, 3, 4)),
        }
        for number in range(UNITS)
    ]
    history = History(new_battle(system_named("ex3"), battle_map.field, [], seed=seed))
    for number, keys in enumerate(units):
        at = (106 + number % 20 * 9 // 4, 113 + number // 20 * 3)
        history.commit(play.resolve(history.battle, Add(values=keys | {"at": at})))
    history.commit(play.resolve(history.battle, SetPlayers(sides=(history.battle.sides[0].name,))))
    history.commit(play.resolve(history.battle, Begin()))
    app = App(AppRoutes, SCREEN, strict=True)
    battle_screen = BattleScreen(app, Session(battle_map, history))
    app.push(battle_screen)
    app.draw()
    width, height = (side / (TILE * ZOOM) for side in battle_screen.map_view.camera.rect.size)
    battle_screen.map_view.viewport.fit((128 - width / 2, 128 - height / 2, width, height))
    for _ in range(30):
        app.draw()
    return battle_screen


def _dragged(app: App, start: tuple[int, int], button: int) -> float:
    """The mean frame, input included, as the pointer sweeps briskly to and fro across the field."""

    def frame(number: int) -> None:
        swing = abs(number % 120 - 60) - 30
        pos = (760 + DRAG[0] * swing, 540 + DRAG[1] * swing + number // 2)
        app.handle_event(pygame.Event(pygame.MOUSEMOTION, pos=pos, rel=DRAG, buttons=(1, 1, 0)))
        app.tick()
        app.draw()

    app.handle_event(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=button))
    return mean(timed(partial(frame, number)) for number in range(FRAMES))
