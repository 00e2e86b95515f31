"""What people build within a square: houses, ruins, camps, bridges, streets and fields."""

from collections.abc import Iterator
from math import dist
from random import Random

import numpy as np

from game.render.camera import Point
from game.tiles.joins import E, N, S, W
from game.tiles.tileset import TILE
from tools.art import objects
from tools.art.looks import TIMBER, shade
from tools.art.painting import INSET, Plane, SmoothPen, TileImage, X, Y, ramp

Lot = tuple[float, float, float, float]


def _inside(shape: int) -> Plane:
    """How far each pixel is from the sides where the block ends."""
    sides = [far for side, far in ((N, Y), (E, TILE - X), (S, TILE - Y), (W, X)) if not shape & side]
    rounded: Plane = -3 * np.log(np.sum([np.exp(-far / 3) for far in (*sides, X * 0 + TILE)], axis=0))
    return rounded


def _lots(random: Random) -> Iterator[Lot]:
    """A square cut into two to four plots."""
    cut, turned = random.uniform(25, 37), random.random() < 0.5
    for near, far in ((2, cut - 1), (cut + 1, 60)):
        middle = random.uniform(23, 39)
        for start, end in ((2, 60),) if random.random() < 0.25 else ((2, middle - 1), (middle + 1, 60)):
            a, b, c, d = (random.uniform(0, 2.2) for _ in range(4))
            yield ((start + a, near + b, end - c, far - d) if turned else (near + b, start + a, far - d, end - c))


def building(tile: TileImage) -> None:
    tile.wash(shade(tile.look.earth, -0.25), ramp(INSET, -2, 4) * 0.85)
    pen = SmoothPen()
    for lot in _lots(tile.random):
        objects.house(pen, tile.look, tile.random, *lot)
    tile.ink(pen, 3)


def ruins(tile: TileImage) -> None:
    look, random = tile.look, tile.random
    tile.wash(shade(look.stone, -0.3), ramp(INSET + 2 * tile.noise(1.5), 2, 12) * 0.65, 0.08 * tile.noise(0.9))
    rubble, walls = SmoothPen(), SmoothPen()
    for _ in range(36):
        objects.rock(rubble, random, *tile.spot(6), random.uniform(1, 3), shade(look.stone, random.uniform(-0.2, 0.1)))
    for left, top, right, bottom in _lots(random):
        rim = np.array([(left + 3, top + 3), (right - 3, top + 3), (right - 3, bottom - 3), (left + 3, bottom - 3)])
        for side in range(4):
            if random.random() < 0.6:
                start, run = rim[side - 1], (rim[side] - rim[side - 1]) * random.uniform(0.45, 1)
                for light, width in ((-0.5, 4.4), (0.22, 2.8)):
                    walls.line([tuple(start), tuple(start + run)], shade(look.stone, light), width)
    tile.ink(rubble, 1)
    tile.ink(walls, 3)


def camp(tile: TileImage) -> None:
    tile.wash(tile.look.track, ramp(INSET + 3 * tile.noise(3), 4, 22) * 0.55, 0.03 * tile.noise(0.8))
    pen = SmoothPen()
    sites: list[Point] = []
    for _ in range(40):
        site = tile.spot(13)
        if len(sites) < 4 and all(dist(site, other) > 21 for other in sites):
            sites.append(site)
    for site in sites[1:]:
        objects.tent(pen, tile.random, *site)
    for radius, colour in ((3.2, tile.look.rock), (2.2, (50, 40, 36)), (1.2, (250, 160, 50))):
        pen.disc(*sites[0], radius, colour)
    tile.ink(pen, 2.2)


def bridge(tile: TileImage) -> None:
    pen, (left, top, right, bottom) = SmoothPen(), _extent(tile.shape, 13)
    pen.box(left, top, right, bottom, shade(TIMBER, -0.45))
    for place in range(0, TILE, 4):
        plank = shade(TIMBER, tile.random.uniform(0.12, 0.34))
        if right - left >= bottom - top and left <= place < right - 3:
            pen.box(place + 0.3, top, place + 3.5, bottom, plank)
        elif right - left < bottom - top and top <= place < bottom - 3:
            pen.box(left, place + 0.3, right, place + 3.5, plank)
    tile.ink(pen, 5)
    rails = SmoothPen()
    for start, end in _sides(tile.shape, 13):
        rails.line([start, end], shade(TIMBER, -0.3), 3)
        for x, y in np.linspace(start, end, 6):
            rails.disc(x, y, 2.7, shade(TIMBER, -0.5))
            rails.disc(x - 0.3, y - 0.3, 1.6, shade(TIMBER, 0.3))
    tile.ink(rails, 1.5)


def paving(tile: TileImage) -> None:
    look, inside = tile.look, _inside(tile.shape)
    stone = shade(look.stone, -0.03)
    tile.wash(look.track, ramp(inside + tile.noise(1.2), 0, 4))
    tile.wash(shade(stone, -0.14), ramp(inside + tile.noise(1.2), 3, 7))
    pen = SmoothPen()
    for row in range(16):
        for column in range(-1, 10):
            x, y = (column + row % 2 / 2) * 6.4, row * 4
            if inside[y + 34, int(x) + 35] > 5:
                light = Random(f"{row} {column % 10}").uniform(-0.08, 0.1)
                pen.box(x + 0.4, y + 0.4, x + 5.7, y + 3.3, shade(stone, light))
    tile.ink(pen)
    tile.wash(look.track, ramp(tile.noise(5), -0.4, 1.8) * ramp(inside, 2, 8) * ramp(INSET, -6, 12) * 0.28)
    tile.wash(look.earth, ramp(tile.noise(3), 0.4, 2.2) * ramp(inside, 2, 8) * ramp(INSET, 0, 10) * 0.25)


def crops(tile: TileImage) -> None:
    look, inside = tile.look, _inside(tile.shape) + 0.6 * tile.noise(1.5)
    furrows = np.sin(Y * np.pi * 2 / (TILE / 10) + 0.3 * tile.noise(4))
    tile.wash(look.earth, ramp(inside, 1, 4) * 0.7)
    ripe = ramp(inside, 4, 6) * (0.55 + 0.4 * ramp(furrows + 0.3 * tile.noise(0.8), -0.8, 0.2))
    tile.wash(look.crop, ripe, 0.035 * tile.noise((0.9, 0.5)) + 0.025 * tile.noise((2, 7)))
    tile.wash(look.meadow, ramp(inside, 4, 6) * ramp(tile.noise((3, 9)), 0, 2) * 0.3)
    fence = SmoothPen()
    for start, end in _sides(tile.shape, 3):
        fence.line([start, end], shade(TIMBER, -0.2), 1)
        for x, y in np.linspace(start, end, 6):
            fence.disc(x, y, 1.2, shade(TIMBER, -0.4))
    tile.ink(fence, 1)


def _sides(shape: int, inset: float) -> Iterator[tuple[Point, Point]]:
    """The ends of a rail along each side where the block ends."""
    left, top, right, bottom = _extent(shape, inset)
    for side, ends in (
        (N, ((left, top), (right, top))),
        (S, ((left, bottom), (right, bottom))),
        (W, ((left, top), (left, bottom))),
        (E, ((right, top), (right, bottom))),
    ):
        if not shape & side:
            yield ends


def _extent(shape: int, inset: float) -> Lot:
    """It runs over the tile's edge where the block goes on."""
    left, top, right, bottom = (-8 if shape & side else inset for side in (W, N, E, S))
    return left, top, TILE - right, TILE - bottom
