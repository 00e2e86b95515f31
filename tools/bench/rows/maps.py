"""Drawing and loading maps, beside pyscroll and pytmx."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from statistics import geometric_mean, mean
from tempfile import TemporaryDirectory

import pygame
import pyscroll
import pytmx

from game.files.battlemap import BattleMap, open_map
from game.render.camera import Camera
from game.render.ground import Ground
from tools.bench.row import FRAME, SCREEN, Row, timed
from tools.bench.seeded_map import TILE, write_map

AREA = (0, 0, *SCREEN)
ZOOMS = (0.25, 0.5, 0.75, 1, 1.5)
DRAG = (9, 5)  # pixels a frame: a brisk drag
FRAMES = 180
WHEEL_STEP = 1.2


def measure(seed: int) -> Iterator[Row]:
    screen = pygame.display.set_mode(SCREEN)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        yield from _drawing(screen, write_map(folder / "drawn.tmx", 256, seed))
        yield from _loading([write_map(folder / f"{form}.tmx", 1024, seed, form) for form in ("csv", "zlib")])
        yield _brush(screen, folder / "zlib.tmx")


def _drawing(screen: pygame.Surface, path: Path) -> Iterator[Row]:
    ground = Ground(open_map(path))
    peer = peer_renderer(path)
    pans = [(_our_pan(ground, screen, zoom), peer_pan(peer, screen, zoom)) for zoom in ZOOMS]
    ours, theirs = map(geometric_mean, zip(*pans, strict=True))
    yield Row("pan", ours, theirs, 4, "pyscroll")
    zooms = [(_our_zoom(ground.battle_map, screen, zoom), _peer_zoom(peer, screen, zoom)) for zoom in ZOOMS]
    sharp, theirs = map(geometric_mean, zip(*zooms, strict=True))
    yield Row("sharp", sharp, theirs, 3, "pyscroll")


def settle(ground: Ground, screen: pygame.Surface, camera: Camera) -> list[float]:
    """Draws until the picture is sharp, and gives the time of each frame."""
    dues: list[float | None] = []
    times = []
    while not dues or dues[-1] is not None:
        times.append(timed(lambda: dues.append(ground.draw(screen, camera))))
    return times


def _our_pan(ground: Ground, screen: pygame.Surface, zoom: float) -> float:
    """The mean, since the frames that uncover new ground are the dear ones."""
    start = Camera(AREA, (80, 80), TILE * zoom)
    settle(ground, screen, start)
    cameras = [start.panned(-DRAG[0] * frame, -DRAG[1] * frame) for frame in range(1, FRAMES + 1)]
    return mean(sum(settle(ground, screen, camera)) for camera in cameras)


def peer_renderer(path: Path) -> pyscroll.BufferedRenderer:
    return pyscroll.BufferedRenderer(pyscroll.TiledMapData(pytmx.load_pygame(str(path))), SCREEN)


def peer_pan(peer: pyscroll.BufferedRenderer, screen: pygame.Surface, zoom: float) -> float:
    def frame(number: int) -> None:
        peer.center((80 * TILE + DRAG[0] * number / zoom, 80 * TILE + DRAG[1] * number / zoom))
        peer.draw(screen, screen.get_rect())

    peer.zoom = zoom
    frame(0)
    return mean(timed(partial(frame, number)) for number in range(1, FRAMES + 1))


def _steps(zoom: float) -> list[tuple[float, int]]:
    """The zoom before a step in or out, and the square in the middle of the view."""
    return list(product((zoom / WHEEL_STEP, zoom * WHEEL_STEP), (100, 156)))


def _our_zoom(battle_map: BattleMap, screen: pygame.Surface, zoom: float) -> float:
    """From a wheel step until the picture is sharp. No tile has been scaled to the new zoom before."""
    runs = []
    for before, place in _steps(zoom):
        ground = Ground(battle_map)
        settle(ground, screen, Camera(AREA, (place, place), TILE * before))
        ground.resting_scale = TILE * zoom  # as the window says once the wheel has stopped
        runs.append(settle(ground, screen, Camera(AREA, (place, place), TILE * zoom)))
    return mean(map(sum, runs))


def _peer_zoom(peer: pyscroll.BufferedRenderer, screen: pygame.Surface, zoom: float) -> float:
    def step(to: float, place: int) -> None:
        peer.zoom = to
        peer.center((place * TILE, place * TILE))
        peer.draw(screen, screen.get_rect())

    times = []
    for before, place in _steps(zoom):
        step(before, place)
        times.append(timed(partial(step, zoom, place)))
    return mean(times)


def _loading(paths: list[Path]) -> Iterator[Row]:
    """pytmx loads no images here, and Wartable decodes none until it draws."""

    def ours(path: Path) -> Callable[[], object]:
        return lambda: open_map(path).field

    def theirs(path: Path) -> Callable[[], object]:
        return lambda: pytmx.TiledMap(str(path))

    times = [(timed(ours(path), 3), timed(theirs(path), 3)) for path in paths]
    our_time, their_time = map(geometric_mean, zip(*times, strict=True))
    yield Row("load", our_time, their_time, 20, "pytmx")
    for path, (our_time, their_time) in zip(paths, times, strict=True):
        yield Row(f"load, {path.stem}", our_time, their_time, 10, "pytmx")
        yield Row(f"load, {path.stem}, memory", _peak(ours(path)), _peak(theirs(path)), 2, "pytmx", "MB")


def _peak(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def _brush(screen: pygame.Surface, path: Path) -> Row:
    battle_map = open_map(path)
    ground, camera = Ground(battle_map), Camera(AREA, (512, 512), 32)
    settle(ground, screen, camera)

    def stroke() -> None:
        battle_map.tiled.layers[0].gids[509:516, 509:516] = 1
        ground.invalidate((509, 509, 7, 7))
        settle(ground, screen, camera)

    return Row("redraw after a brush stroke", timed(stroke, 15), FRAME)
