"""The little fighters that fill a group, seen from above. Each is drawn facing east, from -1 to 1."""

from collections.abc import Callable
from functools import lru_cache
from math import atan2, degrees
from random import Random

import pygame
from pygame import Surface

from game.render.cache import picture_cache
from game.render.camera import Point
from game.render.pens import NIGHT, WHITE
from game.render.regions import has
from game.render.theme import Colour, mix, side_colour
from game.render.units.appearance import Appearance
from game.render.units.sprites import KINDS, Sprite
from game.render.units.troops import stands

_SIDE = 96
_EDGE = 0.07
STEEL: Colour = (240, 242, 246)
WOOD: Colour = (222, 188, 132)
HIDE: Colour = (196, 150, 104)
BONE: Colour = (222, 236, 200)


class _Brush:
    """Every part has a dark edge, which is what keeps a figure legible at ten pixels."""

    def __init__(self, colour: Colour) -> None:
        self.surface = Surface((_SIDE, _SIDE), pygame.SRCALPHA)
        self.coat, self.trim = mix(colour, WHITE, 0.3), mix(colour, WHITE, 0.7)

    def oval(self, colour: Colour, x: float, y: float, across: float, down: float) -> None:
        for ink, more in ((NIGHT, _EDGE), (colour, 0)):
            size = (across + more) * _SIDE, (down + more) * _SIDE
            pygame.draw.ellipse(self.surface, ink, (self._at((x - across - more, y - down - more)), size))

    def line(self, colour: Colour, width: float, *points: Point) -> None:
        pixels = [self._at(point) for point in points]
        for ink, more in ((NIGHT, _EDGE), (colour, 0)):
            pygame.draw.lines(self.surface, ink, False, pixels, round((width + more) * _SIDE / 2))

    def body(self, x: float = -0.12, size: float = 1, head: Colour = STEEL) -> None:
        self.oval(self.coat, x, 0, 0.21 * size, 0.42 * size)
        self.oval(head, x + 0.02, 0, 0.22 * size, 0.22 * size)

    @staticmethod
    def _at(point: Point) -> Point:
        return (point[0] + 1) * _SIDE / 2, (point[1] + 1) * _SIDE / 2


def _spear(brush: _Brush) -> None:
    brush.line(WOOD, 0.08, (-0.5, 0.4), (0.5, 0.4))
    brush.oval(STEEL, 0.56, 0.4, 0.14, 0.05)
    brush.oval(brush.trim, 0.24, -0.14, 0.1, 0.32)
    brush.body()


def _sword(brush: _Brush) -> None:
    brush.line(STEEL, 0.11, (0.02, 0.42), (0.62, 0.2))
    brush.oval(brush.trim, 0.2, -0.26, 0.15, 0.22)
    brush.body()


def _bow(brush: _Brush) -> None:
    brush.line(WOOD, 0.1, (0.12, -0.5), (0.34, -0.3), (0.43, 0), (0.34, 0.3), (0.12, 0.5))
    brush.line(STEEL, 0.05, (0, 0), (0.66, 0))
    brush.body(-0.18, 0.92, brush.trim)


def _horse(brush: _Brush) -> None:
    brush.line(NIGHT, 0.06, (-0.6, 0), (-0.84, 0.04))
    brush.oval(HIDE, -0.12, 0, 0.5, 0.18)
    brush.oval(HIDE, 0.52, 0, 0.23, 0.08)
    brush.oval(brush.coat, -0.1, 0, 0.13, 0.23)
    brush.oval(STEEL, -0.06, 0, 0.13, 0.13)


def _beast(brush: _Brush) -> None:
    fur: Colour = (176, 164, 150)
    brush.line(fur, 0.06, (-0.5, 0), (-0.72, 0.12), (-0.88, 0.02))
    for x in (-0.34, 0.2):
        brush.line(fur, 0.1, (x + 0.12, -0.38), (x, 0), (x + 0.12, 0.38))
    brush.oval(fur, -0.08, 0, 0.44, 0.21)
    brush.line(BONE, 0.06, (0.78, -0.2), (0.45, -0.14), (0.45, 0.14), (0.78, 0.2))
    brush.oval(brush.trim, 0.44, 0, 0.17, 0.14)


def _undead(brush: _Brush) -> None:
    brush.line(BONE, 0.1, (0.6, -0.24), (-0.1, -0.36), (-0.1, 0.36), (0.46, 0.32))
    brush.body(head=BONE)
    for y in (-0.09, 0.09):
        brush.oval(NIGHT, 0, y, -0.02, -0.02)


def _engine(brush: _Brush) -> None:
    for x in (-0.4, 0.3):
        brush.line(HIDE, 0.1, (x, -0.42), (x, 0.42))
        for y in (-0.42, 0.42):
            brush.oval(brush.coat, x, y, 0.17, 0.04)
    brush.line(WOOD, 0.1, (-0.55, -0.25), (0.5, -0.25), (0.5, 0.25), (-0.55, 0.25), (-0.55, -0.25))
    brush.line(brush.trim, 0.1, (-0.66, 0), (0.66, 0))
    brush.oval(STEEL, -0.66, 0, 0.13, 0.13)


_DRAWINGS: dict[str, Callable[[_Brush], None]] = {
    "sword": _sword,
    "bow": _bow,
    "horse": _horse,
    "beast": _beast,
    "undead": _undead,
    "engine": _engine,
}


@picture_cache(8)
def _figure(kind: str, colour: Colour, angle: int, size: int) -> Surface:
    return pygame.transform.smoothscale(_turned(kind, colour, angle % 360), (size, size))


@lru_cache(maxsize=256)
def _turned(kind: str, colour: Colour, angle: int) -> Surface:
    if angle:
        turned = pygame.transform.rotate(_turned(kind, colour, 0), angle)
        return turned.subsurface(turned.get_rect().inflate(_SIDE - turned.width, _SIDE - turned.height))
    brush = _Brush(colour)
    _DRAWINGS.get(kind, _spear)(brush)
    return brush.surface


def figures(code: int, appearance: Appearance, side: int, variant: int) -> list[Sprite]:
    """Those of one square, `side` pixels across, whose neighbours are `code`."""
    arm, most = KINDS[appearance.figure].arm, appearance.style.files
    large, count = arm in ("horse", "beast", "engine"), max(min(most, 2), most + appearance.crowding)
    files, ranks = (count, max(1, count - 1)) if large else (count, count)
    size = round(side * min(0.8, (1.02 if large else 1.3) / (max(most, count) - large * (most > 1))))
    if arm == "engine":
        files = ranks = max(1, most // 2)
        size = round(side * 0.8 / files)
    columns, rows = (files, ranks) if appearance.facing[1] else (ranks, files)
    margin, angle = 0.1 if most > 1 else 0, round(degrees(atan2(-appearance.facing[1], appearance.facing[0])))
    west, east, north, south = (margin * (not has(code, way)) for way in ((-1, 0), (1, 0), (0, -1), (0, 1)))
    colour, slack, chance = side_colour(appearance.heraldry), (0.24, 0.04, 0)[min(appearance.ranks, 2)], Random(variant)
    sprites = []
    for row in range(rows):
        for column in range(columns):
            across = (column + 0.5 + slack * (2 * chance.random() - 1)) / columns
            down = (row + 0.5 + slack * (2 * chance.random() - 1)) / rows
            x, y = west + across * (1 - west - east), north + down * (1 - north - south)
            turn = 0 if appearance.ranks else (int(chance.random() * 3) - 1) * 30
            if stands(column, row, appearance):
                corner = round(x * side - size / 2), round(y * side - size / 2)
                sprites.append((_figure(arm, colour, angle + turn, size), corner))
    return sprites
