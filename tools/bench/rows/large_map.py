"""A 1024 x 1024 map in two windows, wheeled from close up to the whole of it and back."""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pygame

from game.files.battlemap import open_map
from game.render.camera import Camera
from game.render.ground import Ground
from tools.bench.row import Row
from tools.bench.rows.maps import AREA, SCREEN, settle
from tools.bench.seeded_map import write_map


def measure(seed: int) -> Iterator[Row]:
    screen = pygame.display.set_mode(SCREEN)
    with TemporaryDirectory() as scratch:
        ground = Ground(open_map(write_map(Path(scratch, "large.tmx"), 1024, seed)))
    fitted = Camera.fitting(AREA, (0, 0, 1024, 1024))
    frames = settle(ground, screen, fitted)
    for scale in np.geomspace(256, fitted.scale / 2, 36).tolist():
        for camera in (Camera(AREA, (300, 600), scale), fitted):
            frames += settle(ground, screen, camera)
        ground.draw(screen, Camera(AREA, (700, 200), scale), players=True)
    yield Row("1024 x 1024, worst frame at any zoom", max(frames), 100)
    if sys.platform != "win32":
        from resource import RUSAGE_SELF, getrusage

        peak = getrusage(RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        yield Row("1024 x 1024, memory at any zoom", peak, 500, unit="MB")
