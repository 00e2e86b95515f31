"""The earthworks of Fortifications: a ditch on the enemy's side, and a bank set with stakes that point at it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from game.render.camera import Camera
from game.render.regions import blit_squares
from rules.field.squares import Square
from rules.mechanics.positions import OUTWARD
from rules.model.sides import Edge

TILE = 64  # pixels a square
STEEPEST = 2  # squares that the line may step forward or back from one file to the next
# Across the work from the rear, in squares: the trodden walk, the bank, the ditch and its outer lip.
_ACROSS = (-0.56, -0.38, -0.16, -0.06, 0.14, 0.26, 0.32, 0.44, 0.54)
_HEIGHT = (0, 0.01, 0.17, 0.17, -0.02, -0.15, -0.15, 0.02, 0)
_ALPHA = (0, 0.9, 1, 1, 1, 1, 1, 0.95, 0)
_SOIL = np.array(
    [
        (122, 98, 64),
        (128, 100, 64),
        (178, 142, 92),
        (182, 146, 96),
        (112, 84, 54),
        (50, 37, 27),
        (50, 37, 27),
        (128, 100, 66),
        (122, 100, 66),
    ]
)
_STAKE, _STAKE_EDGE = (232, 208, 160), (48, 34, 22)

EarthworkEdges = tuple[tuple[Square, Edge], ...]


def draw_earthworks(surface: Surface, camera: Camera, works: EarthworkEdges) -> None:
    blit_squares(surface, camera, tiles_of(works), _scaled)


@lru_cache(512)
def _scaled(tile: Surface, size: tuple[int, int]) -> Surface:
    return pygame.transform.smoothscale(tile, size)


@lru_cache(2)
def tiles_of(works: EarthworkEdges) -> list[tuple[Square, Surface]]:
    tiles = []
    for edge, forward in OUTWARD.items():
        files = {(y if forward[0] else x): x * forward[0] + y * forward[1] for (x, y), to in works if to == edge}
        for run in _runs(files):
            for file, depth in run.items():
                for step in range(-STEEPEST, STEEPEST + 1):
                    out = (depth + step) * sum(forward)
                    square = (out, file) if forward[0] else (file, out)
                    if tile := _tile(run, forward, square):
                        tiles.append((square, tile))
    return tiles


def _runs(files: Mapping[int, int]) -> Iterator[dict[int, int]]:
    """Unbroken stretches, each with how far forward it stands in each file."""
    run: dict[int, int] = {}
    for file, depth in sorted(files.items()):
        if run and (file - 1 not in run or abs(run[file - 1] - depth) > STEEPEST):
            yield run
            run = {}
        run[file] = depth
    if run:
        yield run


def _tile(run: Mapping[int, int], forward: Square, square: Square) -> Surface | None:
    """The part of a stretch that lies in one square, lit from the north-west. None if there is none."""
    first, last = min(run), max(run)
    files = [first - 0.5, *run, last + 0.5]
    depths = [run[first] - 0.2, *run.values(), run[last] - 0.2]  # its ends turn back
    offsets = (np.arange(-1, TILE + 1) + 0.5) / TILE - 0.5
    xs, ys = np.meshgrid(square[0] + offsets, square[1] + offsets, indexing="ij")
    along = ys[:1] if forward[0] else xs[:, :1]  # the line depends on nothing else

    def line(at: np.ndarray | float) -> np.ndarray:
        return np.asarray(np.mean([np.interp(at + shift, files, depths) for shift in np.linspace(-0.3, 0.3, 5)], 0))

    slope = (line(along + 0.25) - line(along - 0.25)) * 2
    across = (xs * forward[0] + ys * forward[1] - line(along)) / np.hypot(1, slope) + 0.012 * np.sin(along * 9)
    if np.abs(across).min() > _ACROSS[-1]:
        return None
    fade = np.clip(np.minimum(along - files[0], files[-1] - along) / 0.22, 0, 1)
    east, south = np.gradient(np.interp(across, _ACROSS, _HEIGHT) * fade * TILE)
    grain = np.random.default_rng([abs(square[0]), abs(square[1])]).normal(0, 0.045, across.shape)
    light = np.clip(1 + 0.22 * (east + south), 0.6, 1.3) + grain
    soil = np.dstack([np.interp(across, _ACROSS, channel) for channel in _SOIL.T]) * light[..., None]
    tile = Surface((TILE, TILE), pygame.SRCALPHA)
    pygame.surfarray.pixels3d(tile)[:] = soil.clip(0, 255)[1:-1, 1:-1]
    pygame.surfarray.pixels_alpha(tile)[:] = (255 * np.interp(across, _ACROSS, _ALPHA) * fade)[1:-1, 1:-1]

    def pixel(file: float, depth: float) -> tuple[float, float]:
        x, y = (depth * forward[0], file) if forward[0] else (file, depth * forward[1])
        return (x - square[0] + 0.5) * TILE, (y - square[1] + 0.5) * TILE

    for file in (square[1] if forward[0] else square[0]) + np.linspace(-0.4, 0.4, 5):
        if files[0] + 0.2 < file < files[-1] - 0.2:
            foot = float(line(file)) - 0.04
            stake = [pixel(file - 0.035, foot), pixel(file + 0.035, foot), pixel(file, foot + 0.4)]
            pygame.draw.polygon(tile, _STAKE, stake)
            pygame.draw.aalines(tile, _STAKE_EDGE, True, stake)
    return tile
