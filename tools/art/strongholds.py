"""The parts of a stronghold: battlements, towers, stairs, gates, and the rubble of a breach."""

from math import pi, tau
from random import Random

import numpy as np
from scipy import ndimage

from game.render.camera import Point
from game.tiles.joins import STEPS, E, N, S, W
from game.tiles.tileset import TILE
from tools.art import objects
from tools.art.looks import SNOW, TIMBER, Colour, LookColours, shade
from tools.art.objects import toward
from tools.art.painting import MIDDLE, Plane, SmoothPen, TileImage, X, Y, ramp, value_at

VERGE = 9  # of ground, between a battlement and the edge of its square
PARAPET = 7
IRON: Colour = (46, 48, 56)


def _coping(look: LookColours) -> Colour:
    return SNOW if look.name == "snow" else shade(look.stone, 0.45)


def _shadow(cover: Plane, far: float) -> Plane:
    """Where its shadow falls."""
    return np.asarray(ndimage.gaussian_filter(ndimage.shift(cover, (far, far * 0.8), order=1, mode="nearest"), 1.1))


def _flagstones(tile: TileImage, cover: Plane, stone: Colour) -> None:
    rows = (Y // 8).astype(int)
    along = X + rows % 2 * 4
    tones = np.random.default_rng(8).uniform(-0.05, 0.05, (8, 8))[rows % 8, (along // 8).astype(int) % 8]
    joints = (Y % 8 < 1) | (along % 8 < 1)
    tile.wash(stone, cover, tones - 0.11 * joints + 0.015 * tile.noise(0.8) + 0.02 * tile.noise(4))


def battlement(tile: TileImage) -> None:
    look, shape = tile.look, tile.shape
    column, row = ((axis > VERGE).astype(int) + (axis > TILE - VERGE) - 1 for axis in (X, Y))
    body = (column == 0) & (row == 0)
    for bit, (dx, dy) in enumerate(STEPS):
        body |= (column == dx) & (row == dy) & bool(shape >> bit & 1)
    depth = ndimage.distance_transform_cdt(body, "chessboard")
    parapet = (body & (depth <= PARAPET)).astype(float)
    upright = body & ~(np.roll(body, PARAPET, 1) & np.roll(body, -PARAPET, 1))
    level = body & ~(np.roll(body, PARAPET, 0) & np.roll(body, -PARAPET, 0))
    along = np.where(upright, Y, X)
    merlons = parapet * (depth > 1) * ((abs(along % (TILE / 5) - TILE / 10) > 2.3) | (upright == level))
    tile.wash(look.shadow, np.maximum(_shadow(body * 1.0, 4), _shadow(body * 1.0, 7.5)) * 0.55)
    _flagstones(tile, body * 1.0, shade(look.stone, -0.04))
    tile.wash(look.shadow, _shadow(parapet, 2.5) * body * 0.45)
    tile.wash(shade(look.stone, -0.36), parapet)
    tile.wash(shade(look.stone, -0.66), 1.0 * (depth == 1))
    tile.wash(_coping(look), merlons, 0.02 * tile.noise(0.9) - 0.2 * (1 - np.roll(merlons, (-1, -1), (0, 1))))


def tower(tile: TileImage) -> None:
    look, x, y = tile.look, MIDDLE - 0.5, MIDDLE - 0.5
    out = np.hypot(X - x, Y - y)
    body, floor = ramp(out, 31, 30), ramp(out, 22.5, 21.5)
    fading = ramp(np.maximum(X, Y), TILE + 2, TILE - 4)
    tile.wash(look.shadow, np.maximum(_shadow(body, 3), _shadow(body, 7)) * 0.55 * fading)
    tile.wash(shade(look.stone, -0.66), body)
    tile.wash(shade(look.stone, -0.32), ramp(out, 29.8, 29))
    boards = np.random.default_rng(3).uniform(-0.07, 0.07, 32)[(X // 5).astype(int)] - 0.22 * (X % 5 < 1)
    tile.wash(shade(TIMBER, 0.2), floor, boards + 0.03 * tile.noise((4, 0.6)))
    pen = SmoothPen()
    pen.box(x - 5, y - 5, x + 6, y + 6, shade(TIMBER, -0.55))
    pen.box(x - 3.8, y - 3.8, x + 4.8, y + 4.8, shade(TIMBER, -0.12))
    pen.disc(x + 2.4, y + 0.5, 1, IRON)
    tile.ink(pen)
    tile.wash(look.shadow, _shadow(1 - floor, 4) * floor * 0.5)
    merlons = SmoothPen()
    for merlon in range(12):
        turn = (merlon + 0.5) * tau / 12
        corners = ((22.5, -0.17), (29.3, -0.17), (29.6, 0), (29.3, 0.17), (22.5, 0.17))
        merlons.polygon([toward(x, y, reach, turn + off) for reach, off in corners], _coping(look))
    tile.ink(merlons, 0.8)


class TurnedPen:
    """A pen for a thing that may face any way. `out` runs toward that side, from the middle of the tile."""

    def __init__(self, side: int) -> None:
        self.pen = SmoothPen()
        self._dx, self._dy = STEPS[side.bit_length() - 1]

    def place(self, out: float, across: float) -> Point:
        return MIDDLE + out * self._dx + across * abs(self._dy), MIDDLE + out * self._dy + across * abs(self._dx)

    def box(self, out: Point, across: Point, colour: Colour) -> None:
        self.pen.box(*self.place(out[0], across[0]), *self.place(out[1], across[1]), colour)


def stairs(tile: TileImage) -> None:
    """They rise toward the battlement."""
    look, half = tile.look, MIDDLE - VERGE
    flight = TurnedPen(next(side for side in (W, E, N, S) if side & (tile.shape | S)))
    for step in range(8):
        foot, tread = -22 + step * 6.5, shade(look.stone, -0.2 + step * 0.055)
        flight.box((foot, 40), (3 - half, half - 3), shade(look.stone, -0.58))
        flight.box((foot + 1.5, 40), (4 - half, half - 4), tread)
        flight.box((foot + 1.5, foot + 2.6), (4 - half, half - 4), _coping(look))
    tile.ink(flight.pen, 3.5)
    flight.pen = SmoothPen()
    for side in (-1, 1):
        flight.box((-14, 40), (side * (half - PARAPET), side * half), shade(look.stone, -0.62))
        flight.box((-13, 40), (side * (half - PARAPET + 1), side * (half - 1)), _coping(look))
    tile.ink(flight.pen, 2)


def gate(tile: TileImage) -> None:
    """Two barred leaves between piers. Open, they lie back along the way through."""
    look, shape = tile.look, tile.shape
    level = (shape & (E | W)).bit_count() > (shape & (N | S)).bit_count()
    _flagstones(tile, ramp(abs((Y if level else X) - MIDDLE) + 0.5 * tile.noise(1.5), 30, 27), shade(look.track, -0.02))
    leaves = TurnedPen(E if level else S)
    for side in (-1, 1):
        if tile.sheet == "gate":
            leaves.box((0, side * 27), (-10, 10), shade(TIMBER, -0.7))
            for board in range(5):
                colour = shade(TIMBER, tile.random.uniform(0.02, 0.26))
                leaves.box((side * (0.9 + board * 5), side * (5.1 + board * 5)), (-8.8, 8.8), colour)
            for band in (-5, 5):
                leaves.box((side, side * 27), (band - 0.9, band + 0.9), IRON)
                for stud in range(5):
                    leaves.pen.disc(*leaves.place(side * (3 + stud * 5), band), 0.8, (190, 190, 186))
        else:
            leaves.pen.line([leaves.place(side * 22, -2), leaves.place(side * 17, 27)], shade(TIMBER, -0.7), 6.5)
            leaves.pen.line([leaves.place(side * 22, -1), leaves.place(side * 17.2, 26)], shade(TIMBER, 0.02), 4.2)
    if tile.sheet == "gate":
        leaves.box((-14, 14), (-2.4, 2.4), shade(TIMBER, -0.7))
        leaves.box((-13.2, 13.2), (-1.5, 1.5), shade(TIMBER, 0.4))
    tile.ink(leaves.pen, 5)
    leaves.pen = SmoothPen()
    for side in (-1, 1):
        leaves.box((side * 24, side * 40), (-17, 17), shade(look.stone, -0.66))
        for start in (-16, -5.1, 5.8):
            leaves.box((side * 25, side * 40), (start, start + 10.2), _coping(look))
    tile.ink(leaves.pen, 3)


def breach(tile: TileImage) -> None:
    """Rubble, with fallen blocks heaped against what still stands. It hides any wall that runs on beneath it."""
    look, random = tile.look, tile.random
    ways = [step for bit, step in enumerate(STEPS) if tile.shape >> bit & 1]
    inside = 29 - np.hypot(X - MIDDLE, Y - MIDDLE)
    for dx, dy in ways:
        out, across = (X - MIDDLE) * dx + (Y - MIDDLE) * dy, (X - MIDDLE) * dy + (Y - MIDDLE) * dx
        inside = np.maximum(inside, np.minimum(out + 8, 26 - abs(across)))
    ragged = inside + 2 * tile.noise(2)
    tile.wash(shade(look.earth, -0.3), ramp(ragged, -3, 4), 0.07 * tile.noise(0.8))
    tile.wash(shade(look.stone, -0.25), ramp(ragged, 0, 8) * ramp(tile.noise(3), 0, 2) * 0.4)
    rubble, blocks = SmoothPen(), SmoothPen()
    for _ in range(42):
        if value_at(inside, *(spot := tile.spot(3))) > -3:
            objects.rock(rubble, random, *spot, random.uniform(1, 2.6), shade(look.stone, random.uniform(-0.2, 0.3)))
    for _ in range(2):
        x, y = tile.spot(18)
        ends = (x, y), toward(x, y, random.uniform(10, 15), random.uniform(0, tau))
        for light, width in ((-0.65, 3.8), (0.05, 2.2)):
            rubble.line(ends, shade(TIMBER, light), width)
    for dx, dy in ways:
        for out, count in ((23, 3), (28.5, 6)):
            for across in np.linspace(-21, 21, count) + random.uniform(-3, 3):
                far = out + random.uniform(-2, 2)
                _block(blocks, random, MIDDLE + far * dx + across * dy, MIDDLE + far * dy + across * dx, look)
    tile.ink(rubble, 1)
    tile.ink(blocks, 2)


def _block(pen: SmoothPen, random: Random, x: float, y: float, look: LookColours) -> None:
    turn, size = random.uniform(0, pi), random.uniform(3.6, 6.2)
    corners = [toward(x, y, size, turn + off) for off in (-0.6, 0.6, pi - 0.6, pi + 0.6)]
    pen.polygon(corners, shade(look.stone, random.uniform(0, 0.45)), shade(look.stone, -0.6))
