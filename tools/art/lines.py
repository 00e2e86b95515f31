"""Things that run from square to square: roads, walls and earthworks."""

from collections.abc import Iterator
from functools import cache
from math import atan2, pi, tau

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from game.tiles.joins import CORNERS, HERE, STEPS
from game.tiles.tileset import TILE
from tools.art.looks import SNOW, TIMBER, shade
from tools.art.objects import toward
from tools.art.painting import INSET, Plane, SmoothPen, TileImage, X, Y, ramp, sunlight

CENTRE = np.array([TILE / 2, TILE / 2])
ALONG = np.linspace(0, 1, 97)[:, None]


def _exits(shape: int) -> list[Plane]:
    return [np.array(step) * TILE / 2 for bit, step in enumerate(STEPS) if shape >> bit & 1]


@cache
def _strokes(shape: int, curved: bool) -> list[Plane]:
    """The middle of the line as rows of points, with its continuation in the next squares."""

    def straight(start: Plane, end: Plane) -> Plane:
        return np.asarray(CENTRE + start + (end - start) * ALONG)

    if not shape & HERE:
        ends = [(_exits(corner)[0], side) for corner, *sides in CORNERS if shape & corner for side in sides]
        return [straight(corner, _exits(side)[0] * 2) for corner, side in ends]
    exits = _exits(shape)
    strokes = [straight(way, way * 2) for way in exits]
    if len(exits) == 2 and curved:
        return [*strokes, CENTRE + exits[0] * (1 - ALONG) ** 2 + exits[1] * ALONG**2]
    if curved and len(exits) < 2:
        way = exits[0] if exits else np.array([0, 21.0])
        return [*strokes, straight(way, -way / np.hypot(*way) * (12 if exits else 21))]
    return [*strokes, *(straight(way * 0, way) for way in exits or [CENTRE * 0])]


@cache
def _distance(shape: int, curved: bool = True) -> Plane:
    distances: Plane = KDTree(np.vstack(_strokes(shape, curved))).query(np.dstack([X, Y]))[0]
    return distances


def _posts(shape: int, spacing: float, curved: bool = True) -> Iterator[tuple[float, float, float]]:
    """Evenly spaced places along the line, each with the direction across it."""
    for points in _strokes(shape, curved):
        travelled = np.r_[0, np.hypot(*np.diff(points, axis=0).T).cumsum()]
        count = round(travelled[-1] / spacing)
        for post in range(count):
            index = int(np.searchsorted(travelled, (post + 0.5) / count * travelled[-1]))
            dx, dy = points[index] - points[index - 1]
            if abs(points[index] - CENTRE).max() < TILE - 8:
                yield points[index][0], points[index][1], (atan2(dy, dx) + pi / 2) % pi


def road(tile: TileImage) -> None:
    look = tile.look
    off = _distance(tile.shape)
    edge = off + 0.7 * tile.noise(3) * ramp(INSET, -4, 10) + 0.45 * tile.noise(0.9)
    tile.wash(look.earth, ramp(edge, 15, 9) * 0.45)
    tile.wash(look.track, ramp(edge, 11.5, 9.5), 0.02 * tile.noise(0.7) + 0.012 * tile.noise(3))
    tile.wash(shade(look.track, -0.3), ramp(abs(off - 4.5), 1.8, 0.2) * (0.34 + 0.1 * tile.noise(2.5)))


def broad_road(tile: TileImage) -> None:
    """It fills the ground between roads that run side by side, and covers their ruts."""
    corners = [CENTRE + way for way in _exits(tile.shape)]
    gaps = [np.hypot((abs(X - x) - TILE / 2).clip(0), (abs(Y - y) - TILE / 2).clip(0)) for x, y in corners]
    edge = np.min(gaps, axis=0) + 0.45 * tile.noise(0.9)
    tile.wash(tile.look.track, ramp(edge, 10.5, 8), 0.02 * tile.noise(0.7) + 0.014 * tile.noise(3))
    tile.wash(shade(tile.look.track, -0.3), ramp(edge, 8, 0) * ramp(tile.noise(2.2), 0.6, 2.4) * 0.25)


def trench(tile: TileImage) -> None:
    look = tile.look
    off = _distance(tile.shape) + 0.4 * tile.noise(1.6)
    heights = 2.5 * ramp(abs(off - 12), 6, 0) - 7 * ramp(off, 10, 3)
    tile.wash(
        look.earth, ramp(off + tile.noise(0.9), 19, 14), 0.3 * sunlight(heights).clip(-1.3, 1) + 0.04 * tile.noise(0.7)
    )
    tile.wash(shade(look.earth, -0.6), ramp(off, 8.5, 3.5) * 0.8)


def rampart(tile: TileImage) -> None:
    look = tile.look
    off = _distance(tile.shape) + 0.3 * tile.noise(1.6)
    light = sunlight(ramp(off, 21, 7) * 10)
    tile.wash(look.shadow, ramp(off, 22, 17) * 0.25)
    tile.wash(shade(look.earth, 0.1), ramp(off, 20, 17), 0.32 * light + 0.035 * tile.noise(0.7))
    tile.wash(look.meadow, ramp(off, 20, 17) * ramp(off, 8, 18) * 0.45, 0.4 * light)
    tile.wash(shade(TIMBER, -0.45), ramp(off, 7.8, 6.8))
    pen = SmoothPen()
    for x, y, across in _posts(tile.shape, 3.2):
        pen.line([toward(x, y, reach, across) for reach in (-6, 6)], shade(TIMBER, tile.random.uniform(0.1, 0.3)), 2.5)
    tile.ink(pen)


def palisade(tile: TileImage) -> None:
    tile.wash(tile.look.earth, ramp(_distance(tile.shape) + tile.noise(1), 15, 6) * 0.7)
    stakes, fence = SmoothPen(), SmoothPen()
    for x, y, across in _posts(tile.shape, 8):
        for lean in (-0.3, 0.3 + pi):
            tip = toward(x, y, 14, across + lean)
            butt = [toward(x, y, 2.2, across + lean + side) for side in (-pi / 2, pi / 2)]
            stakes.polygon([*butt, tip], shade(TIMBER, 0.42), shade(TIMBER, -0.15))
    for x, y, _ in _posts(tile.shape, 5.3):
        for offset, radius, light in ((0, 3.7, -0.6), (-0.2, 2.8, -0.05), (-0.7, 1.4, 0.45)):
            fence.disc(x + offset, y + offset, radius, shade(TIMBER, light))
    tile.ink(stakes, 1.5)
    tile.ink(fence, 4)


def _heading(exits: list[Plane]) -> float:
    return atan2(exits[0][1], exits[0][0]) if exits else 0


def _is_right_angled(shape: int) -> bool:
    """Only such a corner has a tower, because breaking a wall can make ends and slants, but never this."""
    return any(shape & one and shape & other for _, one, other in CORNERS)


def wall(tile: TileImage) -> None:
    look, off = tile.look, _distance(tile.shape, curved=False)
    coping = SNOW if look.name == "snow" else shade(look.stone, 0.35)
    tile.wash(look.shadow, ramp(ndimage.shift(off, (4, 3), mode="nearest"), 17, 12) * 0.5)
    tile.wash(shade(look.stone, -0.58), ramp(off, 14, 13))
    tile.wash(shade(look.stone, -0.22), ramp(off, 12.8, 12))
    tile.wash(look.stone, ramp(off, 8, 7), 0.04 * tile.noise(1.2) - 0.1 * sunlight(ramp(off, 8, 3) * 6))
    pen = SmoothPen()
    for x, y, across in _posts(tile.shape, 8, curved=False):
        pen.line([toward(x, y, reach, across) for reach in (-7, 7)], shade(look.stone, -0.16), 0.5)
        for side in (-1, 1):
            pen.line([toward(x, y, side * reach, across) for reach in (8.2, 12.5)], coping, 5)
    tile.ink(pen, 0.8)
    exits = _exits(tile.shape)
    if tile.shape & HERE and len(exits) < 2:
        pier, (x, y) = SmoothPen(), CENTRE
        for reach, colour in ((15, shade(look.stone, -0.58)), (13.8, coping), (9.5, shade(look.stone, -0.1))):
            pier.polygon([toward(x, y, reach * 1.3, _heading(exits) + (n + 0.5) * pi / 2) for n in range(4)], colour)
        tile.ink(pier, 2)
    elif tile.shape & HERE and _is_right_angled(tile.shape):
        tower, (x, y) = SmoothPen(), CENTRE
        for offset, radius, light in ((0, 24, -0.58), (0, 22.8, -0.2), (0, 17.5, -0.4), (1.2, 15.8, 0.04)):
            tower.disc(x + offset, y + offset, radius, shade(look.stone, light))
        for merlon in range(14):
            tower.line([toward(x, y, reach, merlon * tau / 14) for reach in (17.8, 22.5)], coping, 5.5)
        tower.box(x - 3, y - 3, x + 5, y + 5, shade(TIMBER, -0.25))
        tile.ink(tower, 5)
