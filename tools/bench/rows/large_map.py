"""A battle on a generated 1024 x 1024 map, in both windows, wheeled from the whole of it to close up."""

import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from game.ui.features.projector.controls import ProjectorControls
from game.ui.screens.battle import BattleScreen
from rules.actions.fog import SetFog
from tools.bench.input_script import InputScript
from tools.bench.row import SCREEN, STALL, Row
from tools.bench.scenarios import mixed, scenario
from tools.cli.main import tune_interpreter

STEPS = 32  # of the wheel, each way


def measure(seed: int) -> Iterator[Row]:
    tune_interpreter()
    # Another process makes the map, so that its memory is not counted.
    with TemporaryDirectory() as scratch, ProcessPoolExecutor(1, get_context("spawn")) as pool:
        path = Path(scratch, "large.toml")
        pool.submit(scenario, path, "river", (1024, 1024), mixed(100), seed).result()
        yield Row("1024 x 1024, worst frame at any zoom", _wheeled(path), STALL)
    if sys.platform != "win32":
        from resource import RUSAGE_SELF, getrusage

        peak = getrusage(RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        yield Row("1024 x 1024, memory at any zoom", peak, 500, unit="MB")


def _wheeled(path: Path) -> float:
    evening = InputScript.at_start_screen()
    app = evening.app
    evening.frame(lambda: app.routes.open(path))
    screen = app.screen
    assert isinstance(screen, BattleScreen)
    evening.frame(lambda: screen.session.submit(SetFog(mode="sight")))
    evening.press("F2", "F")
    projector = screen.feature(ProjectorControls).projector
    assert projector.output
    projector.output.window.size = SCREEN
    projector.aim("follow")
    evening.doing = "zooming"
    evening.send(pygame.MOUSEMOTION, pos=screen.map_view.camera.rect.center, rel=(0, 0), buttons=(0, 0, 0))
    for step in [1] * STEPS + [-1] * STEPS:
        evening.wheel(step)
        evening.frame()
    app.close()
    return evening.slowest["zooming"]
