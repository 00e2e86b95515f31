"""The tools that every tile is painted with: washes of colour, noise that repeats, and a smooth pen.

A tile is painted with half a tile of margin all round, so that whatever crosses its edge is whole.
Positions are in pixels from the tile's top left corner. The sun is in the north-west.
"""

from collections.abc import Iterable
from functools import cache
from random import Random
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage

from game.render.camera import Point
from game.tiles.tileset import TILE
from tools.art.looks import Colour, LookColours

Plane = NDArray[np.float64]

MARGIN = TILE // 2
SPAN = 2 * TILE
MIDDLE = TILE / 2
Y, X = np.mgrid[:SPAN, :SPAN] - MARGIN + 0.5
INSET: Plane = np.minimum(np.minimum(X, TILE - X), np.minimum(Y, TILE - Y))  # from the tile's nearest edge
FINE = 4  # the pen draws this many times too large


def ramp(values: Plane, low: float, high: float) -> Plane:
    """Smoothly from 0 at `low` to 1 at `high`."""
    part = np.clip((values - low) / (high - low), 0, 1)
    return part * part * (3 - 2 * part)


@cache
def grain(size: float | tuple[float, float], seed: str = "") -> Plane:
    """Noise of unit spread, with features of about this size, that repeats from tile to tile."""
    white = np.random.default_rng(crc32(f"{size}{seed}".encode())).normal(size=(TILE, TILE))
    smooth = ndimage.gaussian_filter(white, size, mode="wrap")
    repeated: Plane = np.pad((smooth - smooth.mean()) / smooth.std(), MARGIN, "wrap")
    return repeated


def sunlight(heights: Plane) -> Plane:
    """Positive on slopes that face the sun."""
    down, across = np.gradient(heights)
    return np.asarray(across * 0.62 + down * 0.78)


class SmoothPen:
    """Solid shapes with smooth edges."""

    def __init__(self) -> None:
        self.image = Image.new("RGBA", (SPAN * FINE, SPAN * FINE))
        self._draw = ImageDraw.Draw(self.image)

    def polygon(self, points: Iterable[Point], colour: Colour, edge: Colour | None = None) -> None:
        self._draw.polygon(_fine(points), _ink(colour), edge and _ink(edge), 3)

    def line(self, points: Iterable[Point], colour: Colour, width: float = 1) -> None:
        self._draw.line(_fine(points), _ink(colour), round(width * FINE), "curve")

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self._draw.ellipse(_fine([(x - radius, y - radius), (x + radius, y + radius)]), _ink(colour))

    def box(self, left: float, top: float, right: float, bottom: float, colour: Colour) -> None:
        self.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], colour)


class TileImage:
    """One tile in the making."""

    def __init__(self, look: LookColours, sheet: str, shape: int, variant: int) -> None:
        self.look, self.sheet, self.shape, self.variant = look, sheet, shape, variant
        self._seed = f"{sheet} {shape} {variant}"
        self.random = Random(self._seed)
        self._image = Image.new("RGBA", (SPAN, SPAN))

    def noise(self, size: float | tuple[float, float], hem: float = 14) -> Plane:
        """This tile's own noise, which gives way within `hem` of the edge to what the whole sheet shares."""
        own = ramp(INSET, 0, hem)
        mixed: Plane = grain(size, self._seed) * own + grain(size, self.sheet) * np.sqrt(1 - own * own)
        return mixed

    def wash(self, colour: Colour, cover: Plane | float, light: Plane | float = 0) -> None:
        pixels = np.empty((SPAN, SPAN, 4))
        pixels[..., :3] = np.array(colour) * (1 + np.asarray(light))[..., None]
        pixels[..., 3] = np.asarray(cover) * 255
        self._image.alpha_composite(Image.fromarray(pixels.clip(0, 255).round().astype(np.uint8)))

    def ink(self, pen: SmoothPen, height: float = 0, cover: float = 1) -> None:
        """Lay down what a pen drew, with the shadow of something that high."""
        drawn = pen.image.reduce(FINE)
        if height:
            outline = drawn.getchannel("A").filter(ImageFilter.GaussianBlur(0.5 + height / 5))
            cast = [ndimage.shift(np.asarray(outline) / 255, (far, far * 0.8), order=1) for far in (height / 2, height)]
            self.wash(self.look.shadow, np.maximum(*cast) * 0.5)
        if cover < 1:
            drawn.putalpha(drawn.getchannel("A").point(lambda alpha: round(alpha * cover)))
        self._image.alpha_composite(drawn)

    def spot(self, inset: float) -> Point:
        return self.random.uniform(inset, TILE - inset), self.random.uniform(inset, TILE - inset)

    def finished(self, across: float = 1, down: float = 1) -> Image.Image:
        """So many squares of it, round its middle."""
        left, top = (SPAN - across * TILE) / 2, (SPAN - down * TILE) / 2
        return self._image.crop((left, top, SPAN - left, SPAN - top))


def value_at(plane: Plane, x: float, y: float) -> float:
    return float(plane[int(y + MARGIN), int(x + MARGIN)])


def _fine(points: Iterable[Point]) -> list[Point]:
    return [((x + MARGIN) * FINE, (y + MARGIN) * FINE) for x, y in points]


def _ink(colour: Colour) -> tuple[int, int, int]:
    return round(colour[0]), round(colour[1]), round(colour[2])
