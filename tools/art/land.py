"""Ground and whatever covers an area of it: hills, water, marsh, scree, crags and woods."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import dist
from random import Random

import numpy as np
from scipy import ndimage

from game.render.camera import Point
from game.tiles.joins import CORNERS, FULL, HERE, NE, NW, SE, SHARP, SIDES, STEPS, SW
from game.tiles.tileset import TILE
from tools.art import objects
from tools.art.looks import SNOW, shade
from tools.art.painting import INSET, Plane, SmoothPen, TileImage, X, Y, grain, ramp, sunlight, value_at

DEEPEST = 21  # an area looks the same from this far in: beyond it, a tile cannot know where the edge is


@cache
def _outline(shape: int) -> Plane:
    """How far each pixel is inside the area's smooth outline."""
    if not shape & HERE:
        shape |= sum({side for corner, *sides in CORNERS if shape & corner for side in sides})
    held = np.zeros((3, 3))
    held[1, 1] = bool(shape & HERE)
    for bit, (dx, dy) in enumerate(STEPS):
        held[1 + dy, 1 + dx] = shape >> bit & 1
    inside = np.zeros(X.shape, bool)
    for row, column in product((0, 1), repeat=2):
        four = held[row : row + 2, column : column + 2]
        quarter = np.kron(four, np.ones((TILE // 2, TILE // 2))) > 0
        if four.sum() == 1 or (four.sum() == 3 and not shape & SHARP) or (four == four[::-1, ::-1]).all():
            middle = (abs(X) + abs(Y))[:TILE, :TILE] < TILE / 2
            quarter[middle] = four.sum() > 2
        inside[row * TILE : (row + 1) * TILE, column * TILE : (column + 1) * TILE] = quarter
    if inside.all():
        return np.full(X.shape, float(TILE))
    signed = ndimage.distance_transform_edt(inside) - ndimage.distance_transform_edt(~inside)
    smooth: Plane = ndimage.gaussian_filter(signed, 6, mode="nearest", truncate=2.2)
    return smooth


def _depth(tile: TileImage, wander: float = 5) -> Plane:
    """How far each pixel is inside an edge that wanders from that outline, but never out of its own squares."""
    outline = np.minimum(_outline(tile.shape), DEEPEST)
    bays = tile.noise(7, hem=20) * (0.25 + 0.75 * ramp(INSET, 0, 20)) + 0.22 * tile.noise(2.2)
    inset = 1.5 + wander * (1 + np.tanh(bays * 0.8)) / 2
    depth: Plane = (outline - inset) / (DEEPEST - inset) * DEEPEST
    return depth


def _sites(tile: TileImage, spacing: float, reach: float) -> Iterator[tuple[Random, float, float, bool]]:
    """Places for things that reach so far, and whether each is this tile's own or shared with the next."""
    shared = _shared_sites(tile.sheet, spacing, reach)
    placed: list[Point] = []
    for dy, dx, (x, y) in product((-TILE, 0, TILE), (-TILE, 0, TILE), shared):
        if -reach < x + dx < TILE + reach and -reach < y + dy < TILE + reach:
            placed.append((x + dx, y + dy))
    for x, y in sorted(placed, key=lambda site: site[::-1]):
        yield Random(f"{x % TILE:.0f} {y % TILE:.0f}"), x, y, False
    for _ in range(60):
        site = tile.spot(reach)
        if all(dist(site, other) > spacing * 0.85 for other in placed):
            placed.append(site)
            yield tile.random, *site, True


@cache
def _shared_sites(sheet: str, spacing: float, reach: float) -> list[Point]:
    random = Random(sheet)
    sites: list[Point] = []
    for _ in range(600):
        x, y = random.randrange(TILE), random.randrange(TILE)
        copies = [(x + dx, y + dy) for dx, dy in product((-TILE, 0, TILE), repeat=2)]
        if value_at(INSET, x, y) < reach * 0.6 and all(dist(a, b) > spacing for a in copies for b in sites):
            sites.append((x, y))
    return sites


def ground(tile: TileImage) -> None:
    look, random = tile.look, tile.random
    mottle = 0.014 * tile.noise(5) * ramp(INSET, -6, 14) + 0.011 * tile.noise(1.6) + 0.012 * tile.noise((0.9, 0.5))
    tile.wash(look.ground, 1, mottle * (1 if look.name == "temperate" else 0.55))
    pen = SmoothPen()
    if look.name == "temperate":
        for _ in range(random.randint(3, 9)):
            objects.tuft(pen, random, *tile.spot(5), 4, shade(look.meadow, random.choice((-0.2, -0.1, 0.45))))
        if tile.variant % 6 == 0:
            x, y = tile.spot(14)
            petal = random.choice(((250, 246, 225), (250, 220, 100)))
            for _ in range(8):
                pen.disc(x + random.uniform(-10, 10), y + random.uniform(-8, 8), 0.9, petal)
    else:
        drifts = np.sin(Y * 0.7 + X * 0.25 + 1.6 * tile.noise(6))
        tile.wash(look.meadow, ramp(drifts, 0.2, 1) * ramp(tile.noise(9), 0, 1.4) * ramp(INSET, 0, 14) * 0.4)
        for _ in range(random.randint(0, 2)):
            objects.tuft(pen, random, *tile.spot(5), 4, shade(look.earth, -0.1))
    if tile.variant % 8 == 3:
        for _ in range(3):
            objects.rock(pen, random, *tile.spot(8), random.uniform(1.2, 2.2), look.stone)
    tile.ink(pen, cover=0.6)


def _corner_blend(shape: int) -> Plane:
    """From 1 at the corners that a shape has to 0 at the others."""
    across, down = ramp(X, 0, TILE), ramp(Y, 0, TILE)
    weights = {NW: (1 - across) * (1 - down), NE: across * (1 - down), SE: across * down, SW: (1 - across) * down}
    blend: Plane = np.sum([weight for corner, weight in weights.items() if shape & corner], axis=0)
    return blend


def meadow(tile: TileImage) -> None:
    lush = _corner_blend(tile.shape)
    ragged = lush + lush * (1 - lush) * (0.4 * tile.noise(5) + 0.25 * tile.noise(1.2))
    tile.wash(tile.look.meadow, ragged.clip(0, 1) * 0.3)


def slope(tile: TileImage) -> None:
    """The broad light and shade of a hillside, which give a hill its bulk."""
    lit, shaded = (_corner_facets(tile.shape << shift & ~SIDES) for shift in (0, 1))
    light = (ramp(lit, 0, 1.1) - ramp(shaded, 0, 1.1)) * (1 + 0.07 * tile.noise(2.5))
    tile.wash(tile.look.shadow, np.clip(-light, 0, 1) * 0.25)
    tile.wash(shade(tile.look.highland, 0.4), np.clip(light, 0, 1) * 0.27)


def _corner_facets(shape: int) -> Plane:
    """Like `_corner_blend`, but in flat faces, so that a diagonal hillside has no steps in it."""
    across, down = X / TILE, Y / TILE
    away = {NW: across + down, NE: 1 - across + down, SE: 2 - across - down, SW: 1 + across - down}
    high = [1 - far for corner, far in away.items() if shape & corner]
    low = [far for corner, far in away.items() if not shape & corner]
    if len(high) != 2:
        return min(high, low, key=len)[0] if high and low else np.full(X.shape, float(bool(high)))
    return np.asarray(np.maximum(*high) if shape in (NW | SE, NE | SW) else (high[0] + high[1] + 1) / 2)


def hill(tile: TileImage) -> None:
    """As on a surveyor's map: a contour along the brow, and strokes that taper down from it."""
    look, depth = tile.look, _depth(tile, wander=5)
    light = sunlight(ramp(depth, -6, DEEPEST) * 16)
    brow = depth - 16.5 - 1.8 * np.tanh(tile.noise(6, hem=20))
    bank = ramp(depth, -1, 12) * ramp(depth, DEEPEST, 18)
    tile.wash(look.highland, ramp(depth, 6, 20) * 0.2)
    tile.wash(look.shadow, bank * 0.08 + np.clip(-light, 0, 1) * 0.14 * ramp(depth, -1, 5))
    tile.wash(shade(look.highland, 0.3), np.clip(light, 0, 1) * 0.2 * ramp(depth, 2, 14))
    strokes = ramp(_hachures(tile) + 0.2 * tile.noise(1.2) + depth / 13, 0.9, 1.6)
    tile.wash(look.contour, strokes * ramp(depth, 0, 5) * ramp(brow, 1, -1) * 0.42)
    tile.wash(look.contour, ramp(abs(brow), 1.9, 0.3) * 0.34)


def _hachures(tile: TileImage) -> Plane:
    """Stripes that run down the slope, whichever of four ways it falls."""
    down, across = np.gradient(_outline(tile.shape))
    way = np.round(np.arctan2(down, across) / (np.pi / 4)).astype(int) % 4
    along = np.choose(way, (Y * 11, (X - Y) * 8, X * 11, (X + Y) * 8))
    stripes: Plane = np.sin(along * 2 * np.pi / TILE + 0.5 * tile.noise(3))
    return stripes


def ford(tile: TileImage) -> None:
    look, depth = tile.look, _depth(tile, wander=6)
    tile.wash(shade(look.earth, -0.2), ramp(depth, -1.5, 1.5) * 0.55)
    tile.wash(look.shore, ramp(depth, 0.5, 2.5), 0.025 * tile.noise(0.7) - 0.14 * ramp(depth, 4, 8))
    tile.wash(look.shallows, ramp(depth, 6, 7.5) * 0.6 + ramp(depth, 7, 13) * 0.4, 0.025 * tile.noise((1.2, 2.5)))
    tile.wash(look.shore, ramp(depth, 12, DEEPEST) * ramp(tile.noise((2.5, 5)), 0, 1.8) * 0.4)
    tile.wash(SNOW, ramp(abs(depth - 7.2), 1.2, 0) * ramp(tile.noise(2), -1, 1) * 0.6)
    pen = SmoothPen()
    for _ in range(10):
        x, y = tile.spot(5)
        if value_at(depth, x, y) > 19:
            radius = tile.random.uniform(1.2, 2.8)
            pen.disc(x, y + 0.8, radius + 0.7, shade(look.shallows, 0.55))
            objects.rock(pen, tile.random, x, y, radius, look.rock)
    tile.ink(pen, cover=0.85)


def water(tile: TileImage) -> None:
    look, depth = tile.look, _depth(tile, wander=6)
    swell = 0.024 * tile.noise((2, 5)) * ramp(INSET, -8, 12)
    tile.wash(look.deep, ramp(depth, 3, DEEPEST), swell + 0.2 * ramp(depth, DEEPEST, 10))
    pen = SmoothPen()
    for _ in range(4):
        x, y = tile.spot(8)
        if value_at(depth, x, y) > 19:
            size = tile.random.uniform(0.5, 1.1)
            pen.line(
                [(x + step * size, y + np.sin(step * 0.9) * 0.8) for step in range(-6, 7)],
                shade(look.shallows, 0.4),
                0.75,
            )
    tile.ink(pen, cover=0.45)


def marsh(tile: TileImage) -> None:
    look, depth = tile.look, _depth(tile)
    tile.wash(look.bog, ramp(depth + 1.5 * tile.noise(1.2), 1, 12) * 0.8, 0.04 * tile.noise(1.3))
    wet = tile.noise((2.4, 4.5), hem=8) - 2.5 * ramp(depth, 16, 3) - 9 * ramp(depth, 5, 0) - 0.6 * ramp(INSET, 7, 0)
    tile.wash(shade(look.bog, -0.35), ramp(wet, 0, 0.35) * 0.7)
    tile.wash(shade(look.shallows, -0.2), ramp(wet, 0.3, 0.5), 0.07 * wet.clip(0, 2) - 0.06)
    pen = SmoothPen()
    for _ in range(26):
        x, y = tile.spot(4)
        if y > 7 and value_at(depth, x, y) > 7 and value_at(wet, x, y) < 0.5:
            colour = tile.random.choice((shade(look.bog, -0.4), shade(look.crop, -0.1)))
            objects.tuft(pen, tile.random, x, y, 7, colour)
    tile.ink(pen)


def rough(tile: TileImage) -> None:
    look, random, depth = tile.look, tile.random, _depth(tile)
    bare = ramp(depth + 2 * tile.noise(1.4), 2, 14) * (0.5 + 0.12 * tile.noise(3))
    tile.wash(shade(look.earth, 0.12), bare, 0.06 * tile.noise(0.7))
    pen = SmoothPen()
    for number in range(30):
        radius = random.uniform(3, 5.5) if number > 24 else random.uniform(1, 2.4)
        x, y = tile.spot(radius + 2)
        if value_at(depth, x, y) > radius + 3:
            if number % 14 == 0:
                objects.tree(pen, look, random, x, y, radius + 1, look.leaves[-1])
            else:
                objects.rock(pen, random, x, y, radius, shade(look.rock, random.uniform(0, 0.25)))
    tile.ink(pen, 1.4)


def cliff(tile: TileImage) -> None:
    look, random, depth = tile.look, tile.random, _depth(tile, wander=3)
    light = sunlight(abs(tile.noise(4)) * -2.2 + ramp(depth, 2, 14) * 7)
    tile.wash(look.shadow, ramp(depth, -1, 4) * 0.45)
    tile.wash(
        shade(look.rock, 0 if look.name == "snow" else -0.24),
        ramp(depth + tile.noise(1.5), 3, 4.5),
        0.34 * light.clip(-1, 1),
    )
    pens, outline = (SmoothPen(), SmoothPen()), _outline(tile.shape)
    for shared, x, y, own in _sites(tile, 19, 24):
        if not own and (room := value_at(outline, x, y) - 2) > 6:
            objects.crag(pens[0], look, shared, x, y, min(shared.uniform(14, 19), room), 0.55)
    for x, y in map(tile.spot, (13, 17, 25)):
        if (room := min(value_at(outline, x, y) - 2, value_at(INSET, x, y) - 2)) > 7:
            objects.crag(pens[1], look, random, x, y, room, 1)
    tile.ink(pens[0], 1.5)
    tile.ink(pens[1], 3)


def forest(tile: TileImage) -> None:
    look, outline = tile.look, _outline(tile.shape)
    floor = shade(look.leaves[0], -0.45) if look.name == "temperate" else shade(look.bog, -0.15)
    tile.wash(floor, ramp(_depth(tile) + grain(1.5), 1, 16) * 0.85)
    pens = SmoothPen(), SmoothPen()
    for random, x, y, own in _sites(tile, 12, 15):
        room = value_at(outline, x, y) - 2.5
        if room > 4:
            radius = random.uniform(9, 12.5) if own else random.uniform(8, 10.5)
            leaf = random.choice(look.leaves if own and tile.shape == FULL else look.leaves[: 4 if own else 3])
            objects.tree(pens[own], look, random, x, y, min(radius, room), leaf)
    tile.ink(pens[0], 3.5)
    tile.ink(pens[1], 3)
