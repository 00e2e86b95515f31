"""The props. Each is drawn round the middle of a tile, and a large one takes the margins too."""

from collections.abc import Callable
from math import cos, pi, sin, tau

import numpy as np

from game.render.camera import Point
from game.tiles.props import PROPS, prop_file
from game.tiles.tileset import TILE
from tools.art import objects
from tools.art.looks import CANVAS, SNOW, TIMBER, Colour, LookColours, mixed, rgb, shade
from tools.art.objects import SUN, toward
from tools.art.painting import MIDDLE, SmoothPen, TileImage, X, Y, ramp

_JADE, _GOLD, _LACQUER, _MARBLE = rgb(0x3F8F78), rgb(0xE2B648), rgb(0xB0402F), rgb(0xE6E1D3)


def write_props(look: LookColours) -> None:
    for prop in PROPS.values():
        tile = TileImage(look, prop.name, 0, 0)
        PAINTERS[prop.name](tile)
        path = prop_file(look.name, prop.name)
        path.parent.mkdir(exist_ok=True)
        tile.finished(*prop.size).save(path, optimize=True)


def _trodden(tile: TileImage, across: float, down: float, cover: float = 0.6) -> None:
    out = np.hypot((X - MIDDLE) / across, (Y - MIDDLE) / down) + 0.05 * tile.noise(2.5)
    tile.wash(tile.look.track, ramp(out, 1, 0.6) * cover, 0.03 * tile.noise(0.8))


def _peaked_roof(pen: SmoothPen, centre: Point, radius: float, sides: int, colours: list[Colour], ribs: Colour) -> None:
    """Its faces take the colours in turn."""
    corners = [toward(*centre, radius, (side + 0.5) * tau / sides) for side in range(sides)]
    pen.polygon([toward(*centre, radius + 1, (side + 0.5) * tau / sides) for side in range(sides)], shade(ribs, -0.6))
    for side in range(sides):
        face = shade(colours[side % len(colours)], 0.28 * cos(side * tau / sides - SUN) - 0.06)
        pen.polygon([centre, corners[side - 1], corners[side]], face)
        for course in (0.4, 0.6, 0.8) if len(colours) == 1 else ():
            ends = [toward(*centre, radius * course, (side + lean) * tau / sides) for lean in (-0.5, 0.5)]
            pen.line(ends, shade(face, -0.18), 0.5)
    for corner in corners:
        pen.line([centre, corner], ribs, 0.9)


def _finial(pen: SmoothPen, x: float, y: float, radius: float) -> None:
    for offset, share, light in ((0.3, 1.2, -0.55), (0, 1, 0), (-0.3, 0.45, 0.6)):
        pen.disc(x + offset * radius, y + offset * radius, radius * share, shade(_GOLD, light))


def _barrel(pen: SmoothPen, x: float, y: float, radius: float = 3) -> None:
    for share, light in ((1, -0.55), (0.75, 0.2), (0.25, -0.2)):
        pen.disc(x, y, radius * share, shade(TIMBER, light))


def _crate(pen: SmoothPen, x: float, y: float, side: float = 7) -> None:
    pen.box(x, y, x + side, y + side, shade(TIMBER, -0.5))
    pen.box(x + 0.8, y + 0.8, x + side - 0.8, y + side - 0.8, shade(TIMBER, 0.35))
    pen.line([(x, y), (x + side, y + side)], shade(TIMBER, -0.25), 0.8)


def house(tile: TileImage) -> None:
    _trodden(tile, 32, 31)
    yard, roofs = SmoothPen(), SmoothPen()
    _barrel(yard, 46, 45)
    _crate(yard, 36, 43, 6)
    objects.house(roofs, tile.look, tile.random, 11, 28, 30, 53)
    objects.house(roofs, tile.look, tile.random, 9, 10, 54, 37)
    tile.ink(yard, 1.5)
    tile.ink(roofs, 4)


def hall(tile: TileImage) -> None:
    _trodden(tile, 63, 31)
    wings, roof = SmoothPen(), SmoothPen()
    for lot in ((-24, 17, 0, 45), (64, 17, 87, 45), (22, 36, 42, 56)):
        objects.house(wings, tile.look, tile.random, *lot)
    objects.house(roof, tile.look, tile.random, -9, 8, 73, 46)
    tile.ink(wings, 3)
    tile.ink(roof, 4.5)


def shrine(tile: TileImage) -> None:
    _trodden(tile, 32, 32)
    base, stone = SmoothPen(), shade(tile.look.stone, 0.2)
    for inset, light in ((7, -0.45), (8, 0), (10.5, -0.2), (11.3, 0.15)):
        base.box(inset, inset - 2, TILE - inset, TILE - inset - 2, shade(stone, light))
    for step in range(4):
        base.box(26, 50 + step * 2.4, 38, 52 + step * 2.4, shade(stone, 0.2 - 0.13 * step))
    tile.ink(base, 1.5)
    tiles = mixed(_LACQUER, SNOW, 0.35 * (tile.look.name == "snow"))
    for radius in (24, 13):
        roof = SmoothPen()
        _peaked_roof(roof, (32, 29), radius, 4, [tiles], _GOLD)
        _finial(roof, 32, 29, 2.4)
        tile.ink(roof, 3.5)


def manse(tile: TileImage) -> None:
    """Marble terraces round a pool, four jade spires, and a hearthstone's glow at the peak."""
    centre, base = (MIDDLE - 1, MIDDLE - 1), SmoothPen()
    for radius, colour in (
        (62, shade(_MARBLE, -0.55)),
        (60.5, shade(_MARBLE, -0.08)),
        (55, shade(_MARBLE, -0.3)),
        (54, _MARBLE),
        (47, shade(tile.look.deep, -0.3)),
        (45.5, mixed(tile.look.shallows, tile.look.deep, 0.4)),
        (37, shade(_MARBLE, -0.35)),
        (36, _MARBLE),
    ):
        base.polygon([toward(*centre, radius, (side + 0.5) * tau / 8) for side in range(8)], colour)
    for way in np.arange(4) * tau / 4:
        base.line([toward(*centre, reach, way) for reach in (30, 58)], _MARBLE, 11)
        for reach in np.arange(46, 58, 2.4):
            ends = [toward(*toward(*centre, reach, way), side, way + pi / 2) for side in (-5.5, 5.5)]
            base.line(ends, shade(_MARBLE, -0.3), 0.6)
    tile.ink(base, 2)
    spires = SmoothPen()
    for way in (np.arange(4) + 0.5) * tau / 4:
        _peaked_roof(spires, spire := toward(*centre, 49, way), 12.5, 8, [_JADE], _GOLD)
        _finial(spires, *spire, 2)
    tile.ink(spires, 4)
    for radius, colour in ((31, _JADE), (21, shade(_JADE, 0.12)), (11.5, _GOLD)):
        roof = SmoothPen()
        _peaked_roof(roof, centre, radius, 8, [colour], _GOLD)
        tile.ink(roof, 4)
    away = np.hypot(X - centre[0], Y - centre[1])
    tile.wash((190, 255, 240), ramp(away, 9, 1) * 0.7)
    tile.wash((255, 255, 255), ramp(away, 3, 1.5))


def standing_stones(tile: TileImage) -> None:
    look, random = tile.look, tile.random
    away = np.hypot(X - MIDDLE, Y - MIDDLE) + 1.2 * tile.noise(2.5)
    tile.wash(look.earth, ramp(abs(away - 44), 15, 3) * 0.5, 0.04 * tile.noise(0.8))
    tile.wash(look.track, ramp(away, 27, 10) * 0.6, 0.04 * tile.noise(0.8))
    stones, lintels, grey = SmoothPen(), SmoothPen(), shade(look.rock, 0.12)
    places = [toward(MIDDLE - 2, MIDDLE - 2, 44, stone * tau / 12 + 0.2) for stone in range(12)]
    for place in places:
        objects.rock(stones, random, *place, random.uniform(7, 9), grey)
    for first in (1, 5, 8):
        for width, light in ((8.5, -0.45), (6.5, 0.3)):
            lintels.line(places[first : first + 2], shade(grey, light), width)
    for grow, light in ((1, -0.5), (0, 0.25), (-3, 0.05)):
        stones.box(21 - grow, 25 - grow, 41 + grow, 37 + grow, shade(grey, light))
    tile.ink(stones, 6)
    tile.ink(lintels, 3)


def tent(tile: TileImage) -> None:
    _trodden(tile, 32, 30)
    ropes, cloth = SmoothPen(), SmoothPen()
    for x in (15, 31, 47):
        ropes.line([(x, 8), (x, 54)], shade(TIMBER, -0.2), 0.6)
        for y in (8, 54):
            ropes.disc(x, y, 1.1, shade(TIMBER, -0.5))
    cloth.polygon([(13, 15), (49, 15), (57, 31), (49, 47), (13, 47), (6, 31)], shade(CANVAS, -0.55))
    for face, light in (
        ([(13.5, 16), (48.5, 16), (47, 31), (15, 31)], 0.3),
        ([(13.5, 46), (48.5, 46), (47, 31), (15, 31)], -0.22),
        ([(13.5, 16), (15, 31), (13.5, 46), (7, 31)], 0.05),
        ([(48.5, 16), (47, 31), (48.5, 46), (56, 31)], -0.34),
    ):
        cloth.polygon(face, shade(CANVAS, light))
    for x in (23, 31, 39):
        cloth.line([(x, 16), (x, 46)], shade(CANVAS, -0.3), 0.5)
    cloth.line([(14, 31), (48, 31)], shade(TIMBER, -0.2), 1.2)
    tile.ink(ropes)
    tile.ink(cloth, 3.5)


def pavilion(tile: TileImage) -> None:
    _trodden(tile, 32, 32)
    ropes, cloth = SmoothPen(), SmoothPen()
    for way in (np.arange(8) + 0.25) * tau / 8:
        ropes.line([(31, 31), peg := toward(31, 31, 28.5, way)], shade(TIMBER, -0.2), 0.6)
        ropes.disc(*peg, 1.1, shade(TIMBER, -0.5))
    _peaked_roof(cloth, (31, 31), 22.5, 16, [_LACQUER, CANVAS], shade(CANVAS, -0.3))
    _finial(cloth, 31, 31, 2.6)
    tile.ink(ropes)
    tile.ink(cloth, 4)


def wagon(tile: TileImage) -> None:
    x: float
    y: float
    frame, cover = SmoothPen(), SmoothPen()
    for y in (27, 35):
        frame.line([(42, y), (60, 31 + (y - 31) * 0.6)], shade(TIMBER, -0.25), 1.6)
    for x in (14, 37):
        frame.line([(x, 15), (x, 47)], shade(TIMBER, -0.4), 2)
        for y in (17.5, 44.5):
            frame.line([(x - 7, y), (x + 7, y)], shade(TIMBER, -0.62), 3.2)
    frame.box(4, 20.5, 47, 41.5, shade(TIMBER, -0.5))
    for y in np.arange(21.5, 40, 3.9):
        frame.box(5, y, 46, y + 3.3, shade(TIMBER, tile.random.uniform(0.1, 0.3)))
    frame.box(41, 22, 45.5, 40, shade(TIMBER, -0.15))
    for y in np.arange(20, 42, 0.5):
        cover.box(7, y, 37, y + 0.5, shade(CANVAS, 0.42 * cos((y - 25.5) / 7.5) - 0.2))
    for x in np.linspace(7.3, 36.7, 5):
        cover.line([(x, 19.7), (x, 42.3)], shade(CANVAS, -0.4), 0.8)
    tile.ink(frame, 2)
    tile.ink(cover, 3)


def _hull(tile: TileImage, length: float, beam: float, deck: float) -> SmoothPen:
    """With its bow to the east."""

    def outline(inset: float) -> list[Point]:
        along = np.linspace(0, 1, 25).tolist()
        side = [
            ((t - 0.5) * (length - 3 * inset), (beam / 2 - inset) * sin(pi * (0.2 + 0.7999 * t)) ** 0.6) for t in along
        ]
        return [(31 + x, 31 + y) for x, y in side] + [(31 + x, 31 - y) for x, y in reversed(side)]

    pen = SmoothPen()
    for inset, light in ((0, -0.6), (0.9, 0.3), (2.6, -0.45), (3.3, deck)):
        pen.polygon(outline(inset), shade(TIMBER, light))
    for y in np.arange(-beam / 2 + 7, beam / 2 - 6, 3):
        pen.line([(37 - length / 2, 31 + y), (31 + length / 4, 31 + y)], shade(TIMBER, deck - 0.2), 0.5)
    return pen


def boat(tile: TileImage) -> None:
    pen = _hull(tile, 52, 21, -0.05)
    for x, half in ((14, 7), (27, 8.5), (40, 6.5)):
        pen.box(x - 1.8, 31 - half, x + 1.8, 31 + half, shade(TIMBER, 0.4))
    for side in (-1, 1):
        pen.line([(32, 31 + 3 * side), (22, 31 + 20 * side)], shade(TIMBER, 0.5), 1.2)
        pen.line([(23.5, 31 + 17.5 * side), (20, 31 + 23.5 * side)], shade(TIMBER, 0.5), 3)
    tile.ink(pen, 2)


def barge(tile: TileImage) -> None:
    pen, sail = _hull(tile, 116, 38, 0.2), SmoothPen()
    objects.house(pen, tile.look, tile.random, -17, 21, 6, 41)
    _crate(pen, 12, 22)
    _crate(pen, 13, 32)
    for place in ((60, 27), (61, 34), (67, 31)):
        _barrel(pen, *place)
    for panel in range(8):
        ends = [(34 + (y - 31) * 0.16, y) for y in (5 + panel * 6.5, 11.5 + panel * 6.5)]
        belly = [(x + 3 + 13 * sin(pi * (y - 5) / 52), y) for x, y in reversed(ends)]
        sail.polygon([*ends, *belly], shade(_LACQUER, 0.24 - 0.07 * panel), shade(_LACQUER, -0.4))
    sail.line([(29.5, 4), (38.5, 58)], shade(TIMBER, -0.5), 1.8)
    sail.disc(33, 31, 2.4, shade(TIMBER, -0.4))
    tile.ink(pen, 2.5)
    tile.ink(sail, 3)


def fire(tile: TileImage) -> None:
    _trodden(tile, 28, 28)
    away = np.hypot(X - MIDDLE, Y - MIDDLE) + 0.8 * tile.noise(1.5)
    tile.wash((44, 36, 34), ramp(away, 17, 10) * 0.9)
    tile.wash((226, 84, 24), ramp(away, 12, 3) * 0.9)
    pen, flames = SmoothPen(), SmoothPen()
    for way in np.arange(12) * tau / 12:
        objects.rock(pen, tile.random, *toward(32, 32, 15.5, way), tile.random.uniform(3.4, 4.4), tile.look.rock)
    for way in np.arange(5) * tau / 5:
        pen.line([toward(32, 32, reach, way) for reach in (1, 11)], shade(TIMBER, -0.45), 3)
    for radius, colour in ((9, (232, 96, 28)), (6.5, (252, 166, 48)), (3.8, (255, 234, 140))):
        tips = [toward(32, 32, radius * (0.55 if n % 2 else 1), n * tau / 14 + radius) for n in range(14)]
        flames.polygon(tips, colour)
    tile.ink(pen, 1.5)
    tile.ink(flames)


PAINTERS: dict[str, Callable[[TileImage], None]] = {
    painter.__name__.replace("_", " "): painter
    for painter in (house, hall, shrine, manse, standing_stones, tent, pavilion, wagon, boat, barge, fire)
}
