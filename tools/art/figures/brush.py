"""Paints a figure from shaded, outlined parts.

A soldier is 40 units tall. The origin is on the ground between the feet, y is up, and figures face right.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from math import cos, hypot, pi, radians, sin
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from game.render.camera import Point

PIXELS = 4  # for each unit, in the finished picture
GROUND = 12  # units between the origin and the bottom of the picture
_FINE = 2 * PIXELS


class SideTint(NamedTuple):
    """A colour, to which this share of the side's colour is added."""

    red: float
    green: float
    blue: float
    side: float = 0

    def darker(self, share: float) -> "SideTint":
        keep = 1 - share
        return SideTint(self.red * keep, self.green * keep, self.blue * keep + 14 * share, self.side * keep)

    def lighter(self, share: float) -> "SideTint":
        red, green, blue = (part + (255 - part) * share for part in self[:3])
        return SideTint(red, green, blue, self.side * (1 - share))


COAT = SideTint(0, 0, 0, 1)
PALE = COAT.lighter(0.62)
DEEP = COAT.darker(0.42)
INK = SideTint(22, 18, 26)
SKIN = SideTint(232, 180, 138)
STEEL = SideTint(214, 222, 232)
IRON = SideTint(112, 120, 136)
GOLD = SideTint(246, 200, 78)
WOOD = SideTint(190, 140, 84)
LEATHER = SideTint(112, 74, 48)
LINEN = SideTint(240, 230, 204)
HAIR = SideTint(58, 40, 34)
FIRE = SideTint(255, 170, 50)


def rounded(points: Sequence[Point], closed: bool = True) -> list[Point]:
    """Cuts the corners off. A point that is given twice stays sharp."""
    curve = list(points)
    for _ in range(3):
        pairs = pairwise([*curve, curve[0]] if closed else curve)
        cut = [(a + (c - a) * t, b + (d - b) * t) for (a, b), (c, d) in pairs for t in (0.25, 0.75)]
        curve = cut if closed else [curve[0], *cut, curve[-1]]
    return curve


def ellipse(x: float, y: float, across: float, up: float) -> list[Point]:
    return [(x + across * cos(n * pi / 16), y + up * sin(n * pi / 16)) for n in range(32)]


class FigureBrush:
    def __init__(self, width: int, height: int) -> None:
        self._size = width * _FINE, height * _FINE
        self._colour, self._side = Image.new("RGB", self._size, (22, 18, 26)), Image.new("L", self._size)
        self._shape = Image.new("L", self._size)
        self._matrix = np.array([[_FINE, 0, width * _FINE / 2], [0, -_FINE, (height - GROUND) * _FINE], [0, 0, 1]])

    @contextmanager
    def at(self, x: float, y: float, turn: float = 0, size: float = 1, squash: float = 1) -> Iterator[None]:
        """Moves the origin. `turn` is in degrees, and leans forward."""
        before, c, s = self._matrix, cos(radians(turn)) * size, sin(radians(turn)) * size
        self._matrix = before @ np.array([[c, s, x], [-s * squash, c * squash, y], [0, 0, 1]])
        yield
        self._matrix = before

    def polygon(self, paint: SideTint, *points: Point, flat: bool = False) -> None:
        self._part(paint, [points], flat)

    def blob(self, paint: SideTint, *points: Point, flat: bool = False) -> None:
        self._part(paint, [rounded(points)], flat)

    def oval(self, paint: SideTint, x: float, y: float, across: float, up: float = 0, flat: bool = False) -> None:
        self._part(paint, [ellipse(x, y, across, up or across)], flat)

    def box(self, paint: SideTint, left: float, low: float, right: float, high: float, flat: bool = False) -> None:
        self.polygon(paint, (left, low), (right, low), (right, high), (left, high), flat=flat)

    def line(
        self, paint: SideTint, width: float, *points: Point, end: float = 0, curved: bool = False, flat: bool = False
    ) -> None:
        """It tapers to the width `end`, if that is given."""
        path = rounded(points, closed=False) if curved else points
        radii = np.linspace(width / 2, (end or width) / 2, len(path)).tolist()
        shapes = [ellipse(x, y, radius, radius) for (x, y), radius in zip(path, radii, strict=True)]
        for ((a, b), (c, d)), (r, s) in zip(pairwise(path), pairwise(radii), strict=True):
            length = hypot(c - a, d - b) or 1
            x, y = (b - d) / length, (c - a) / length
            shapes.append(
                [(a + x * r, b + y * r), (c + x * s, d + y * s), (c - x * s, d - y * s), (a - x * r, b - y * r)]
            )
        self._part(paint, shapes, flat)

    def _part(self, paint: SideTint, shapes: Sequence[Sequence[Point]], flat: bool) -> None:
        """Unless it is `flat`, it has a dark edge, light from above, and shade below."""
        placed = [np.array(shape) @ self._matrix[:2, :2].T + self._matrix[:2, 2] for shape in shapes]
        every = np.concatenate(placed)
        corner = np.floor(every.min(0)).astype(int) - 2 * _FINE
        width, height = (np.ceil(every.max(0)).astype(int) + 2 * _FINE - corner).tolist()
        mask = Image.new("L", (width, height))
        for shape in placed:
            ImageDraw.Draw(mask).polygon((shape - corner).ravel().tolist(), 255)
        coats = [(paint, mask)]
        if not flat:
            depth = round(min(2.2 * _FINE, mask.histogram()[255] / max(width, height) * 0.3))
            shade = ImageChops.subtract(mask, ImageChops.offset(mask, depth * 2 // 3, -depth))
            light = ImageChops.subtract(mask, ImageChops.offset(mask, -depth // 3, depth // 2))
            coats = [(paint.darker(0.72), _grown(mask, 0.4)), *coats]
            coats += [(paint.darker(0.24), shade), (paint.lighter(0.26), light)]
        for (red, green, blue, side), where in coats:
            box = tuple(corner.tolist())
            self._colour.paste((round(red), round(green), round(blue)), box, where)
            self._side.paste(round(255 * side), box, where)
            self._shape.paste(255, box, where)

    def pictures(self, edge: float = 0.95) -> tuple[Image.Image, Image.Image]:
        """The figure as if its side were black, and how much of the side's colour to add to each pixel."""
        colour = self._colour.reduce(_FINE // PIXELS)
        colour.putalpha((_grown(self._shape, edge) if edge else self._shape).reduce(_FINE // PIXELS))
        return colour, self._side.reduce(_FINE // PIXELS)


def _grown(mask: Image.Image, units: float) -> Image.Image:
    return mask.filter(ImageFilter.GaussianBlur(units * _FINE / 1.6)).point([0] * 14 + [255] * 242)
