"""Generating a map, and painting on a very large one."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import pygame

from game.mapmaking.generate import KINDS, new_map
from game.mapmaking.paint.draft import MapDraft
from game.mapmaking.paint.strokes import Brush
from game.render.camera import Camera
from game.render.ground import Ground
from tools.bench.row import FRAME, SCREEN, Row, timed
from tools.bench.rows.maps import AREA, settle


def measure(seed: int) -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "map.tmx")
        times = [timed(partial(new_map, path, kind, (256, 256), seed)) for kind in KINDS]
        yield Row("generate 256 x 256 and write it, slowest kind", max(times), 1000)
        new_map(path, "river", (1024, 1024), seed)
        draft = MapDraft(path)
        yield Row("brush stroke on 1024 x 1024, redrawn", _stroke(draft, Random(seed), 32), FRAME)
        yield Row("brush stroke with all of it in view", _stroke(draft, Random(-seed - 1), 1), FRAME)


def _stroke(draft: MapDraft, random: Random, scale: float) -> float:
    """One move of a brush three squares wide: choosing its tiles, keeping its undo, and the next frame."""
    screen, ground = pygame.display.set_mode(SCREEN), Ground(draft.map)
    x, y = random.randrange(100, 900), random.randrange(100, 900)
    camera = Camera(AREA, (x, y), scale)
    settle(ground, screen, camera)
    draft.changed = ground.invalidate

    def move(paint: str, start: int, end: int) -> None:
        draft.stroke(Brush(paint, size=3), (start, y), (end, y + 1))
        settle(ground, screen, camera)

    steps = list(pairwise(range(x - 20, x + 20, 2)))
    return median(timed(partial(move, paint, *step)) for paint in ("water", "forest", "cliff") for step in steps)
