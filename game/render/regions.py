"""Any set of squares as one shape with a smooth, rounded outline.

A square's picture depends only on which of its eight neighbours are in the set, so a few tiles draw a shape
of any size, and only the part that is on screen costs anything.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from math import ceil
from typing import TypeVar

import numpy as np
import pygame
from msgspec import Struct
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.render.cache import picture_cache
from game.render.camera import Camera, Size
from game.render.pens import NIGHT, Paint, wash
from game.render.theme import Colour
from rules.field.squares import NEIGHBOURS, Square, bounds
from rules.field.visibility import Mask

T = TypeVar("T")

_TINY = 6  # pixels a square: below it, one picture is quicker than a strip for each run of squares
_FINE = 4  # shades a pixel
_BIT = {way: 1 << place for place, way in enumerate(NEIGHBOURS)}


class Pen(Struct, frozen=True, cache_hash=True):
    """The paint at each depth in pixels from the outline, shading from one to the next. The last fills it."""

    stops: tuple[tuple[float, Paint], ...]
    radius: float


def outline(colour: Colour, width: float, radius: float, fill: int = 0, alpha: int = 255) -> Pen:
    """A line on a faint dark edge."""
    edge = (-0.5, (*NIGHT, 0)), (0.5, (*NIGHT, alpha // 2))
    line = (1.5, (*colour, alpha)), (width + 0.5, (*colour, alpha))
    return Pen((*edge, *line, (width + 1.5, (*colour, fill))), radius)


class Region(Struct, frozen=True, eq=False):
    left: int
    top: int
    squares: Mask

    @staticmethod
    def of(squares: Collection[Square]) -> "Region":
        return _region(squares if isinstance(squares, tuple | frozenset) else frozenset(squares))

    @property
    def box(self) -> Rect:
        """In squares."""
        height, width = self.squares.shape
        return Rect(self.left, self.top, width, height)

    def rect(self, camera: Camera) -> Rect:
        return camera.rect_of(*self.box)

    def filled(self, within: Rect) -> Rect:
        """The box round those of its squares that lie within another."""
        box = within.clip(self.box)
        marks = self.squares[box.top - self.top :, box.left - self.left :][: box.height, : box.width]
        rows = np.flatnonzero(marks.any(1)).tolist()
        if not rows:
            return Rect()
        columns = np.flatnonzero(marks[rows[0] : rows[-1] + 1].any(0)).tolist()
        return Rect(box.x + columns[0], box.y + rows[0], columns[-1] + 1 - columns[0], rows[-1] + 1 - rows[0])


@lru_cache(maxsize=256)
def _region(squares: tuple[Square, ...] | frozenset[Square]) -> Region:
    if not squares:
        return Region(0, 0, np.zeros((0, 0), np.bool_))
    left, top, right, bottom = bounds(squares)
    marks = np.zeros((bottom - top + 1, right - left + 1), np.bool_)
    columns, rows = np.array(list(squares)).T
    marks[rows - top, columns - left] = True
    return Region(left, top, marks)


def neighbours(padded: Mask, columns: NDArray[np.intp], rows: NDArray[np.intp]) -> list[int]:
    """For each of these squares, counted from inside a margin of one, which of its neighbours are in the set."""
    dx, dy = np.transpose(NEIGHBOURS) + 1
    marks = padded[rows[:, None] + dy, columns[:, None] + dx]
    return list(np.packbits(marks, axis=1, bitorder="little").tobytes())


def runs(marks: Mask) -> Iterator[tuple[int, int, int]]:
    """Each unbroken stretch of a row: the row, its first column, and the column after its last."""
    padded = np.zeros((marks.shape[0], marks.shape[1] + 2), np.bool_)
    padded[:, 1:-1] = marks
    rows, turns = (each.tolist() for each in _nonzero(padded[:, 1:] != padded[:, :-1]))
    return zip(rows[::2], turns[::2], turns[1::2], strict=True)


def _nonzero(marks: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows and columns, many times quicker than by numpy's own in two dimensions."""
    return np.divmod(np.flatnonzero(marks), marks.shape[1])


def has(code: int, way: Square) -> bool:
    return bool(code & _BIT[way])


def draw_region(surface: Surface, camera: Camera, region: Region, pen: Pen, beyond: bool = False) -> None:
    """`beyond` counts everything outside the region's box as in the set, so that no outline runs round it."""
    if not (window := region.filled(camera.squares)):
        return
    padded = _cropped(region, window.inflate(2, 2), beyond)
    across = padded[:, :-2] & padded[:, 1:-1] & padded[:, 2:]
    heart = across[:-2] & across[1:-1] & across[2:]
    if pen.stops[-1][1][3]:
        fill_squares(surface, camera, Region(*window.topleft, heart), pen.stops[-1][1])
    xs, ys = _lines(camera, window)
    rows, columns = _nonzero(padded[1:-1, 1:-1] ^ heart)
    if camera.scale < 1:  # most squares have no pixel
        seen = (np.diff(xs)[columns] > 0) & (np.diff(ys)[rows] > 0)
        rows, columns = rows[seen], columns[seen]
    edge, side = neighbours(padded, columns, rows), ceil(camera.scale)
    tiles = {code: tile(code, side, pen) for code in set(edge)}
    surface.blits(
        [
            (tiles[code], (xs[x], ys[y]), (0, 0, xs[x + 1] - xs[x], ys[y + 1] - ys[y]))
            for code, x, y in zip(edge, columns.tolist(), rows.tolist(), strict=True)
        ],
        doreturn=False,
    )


def fill_squares(surface: Surface, camera: Camera, region: Region, paint: Paint) -> None:
    """With square corners and no outline."""
    if not (window := region.filled(camera.squares)):
        return
    xs, ys = _lines(camera, window)
    if camera.scale < _TINY:
        heights, columns = np.diff(ys), np.arange(window.width).repeat(np.diff(xs))
        marks = region.squares[window.top - region.top :, window.left - region.left :][np.flatnonzero(heights)]
        rows = marks.take(columns, 1) * np.array(paint, np.uint8)[[2, 1, 0, 3]].view(np.uint32)
        pixels = rows.repeat(heights[heights > 0], 0)
        if pixels.size:
            surface.blit(pygame.image.frombuffer(pixels.data, pixels.shape[::-1], "BGRA"), (xs[0], ys[0]))
        return
    for y, start, end in runs(_cropped(region, window, False)):
        wash(surface, Rect(xs[start], ys[y], xs[end] - xs[start], ys[y + 1] - ys[y]), paint)


def blit_squares(
    surface: Surface, camera: Camera, squares: Iterable[tuple[Square, T]], picture: Callable[[T, Size], Surface]
) -> None:
    """On each square in view, a picture of what it holds, made to the square's size in pixels."""
    area, clip, (dx, dy), scale = camera.rect, surface.get_clip(), camera.origin, camera.scale
    surface.set_clip(area.clip(clip))
    for (x, y), held in squares:
        left, top = round(x * scale), round(y * scale)
        size = round((x + 1) * scale) - left, round((y + 1) * scale) - top
        if area.colliderect(corner := (left + dx, top + dy), size):
            surface.blit(picture(held, size), corner)
    surface.set_clip(clip)


def _cropped(region: Region, window: Rect, beyond: bool) -> Mask:
    part = window.clip(region.box)
    source, target = part.move(-region.left, -region.top), part.move(-window.x, -window.y)
    marks = np.full((window.height, window.width), beyond)
    marks[target.top : target.bottom, target.left : target.right] = region.squares[
        source.top : source.bottom, source.left : source.right
    ]
    return marks


def _lines(camera: Camera, window: Rect) -> tuple[list[int], list[int]]:
    """The pixels at which its columns and rows begin."""
    (x, y), scale = camera.origin, camera.scale
    columns, rows = np.arange(window.left, window.right + 1), np.arange(window.top, window.bottom + 1)
    return (x + np.rint(columns * scale).astype(int)).tolist(), (y + np.rint(rows * scale).astype(int)).tolist()


@picture_cache(16)
def tile(code: int, side: int, pen: Pen) -> Surface:
    pixels = np.empty((side, side), np.uint32)
    half = (side + 1) // 2
    for dx, dy in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        across, down = has(code, (dx, 0)), has(code, (0, dy))
        quarter = _quarter(across, down, across and down and has(code, (dx, dy)), half, pen)
        pixels[::-dy, ::-dx][:half, :half] = quarter
    return pygame.image.frombytes(pixels.tobytes(), (side, side), "BGRA")


@lru_cache(maxsize=48)
def _quarter(across: bool, down: bool, corner: bool, half: int, pen: Pen) -> NDArray[np.uint32]:
    """A square's top left quarter, given its neighbours to the left, above, and between the two."""
    x = np.arange(half, dtype=np.float32) + 0.5
    y, radius = x[:, None], min(pen.radius, half)
    if corner:
        depth = np.full((half, half), 1e4)
    elif across and down:
        depth = np.hypot(x, y)
    elif across or down:
        depth = np.broadcast_to(y if across else x, (half, half))
    else:
        bend = radius - np.hypot(radius - x, radius - y)
        depth = np.where((x < radius) & (y < radius), bend, np.minimum(x, y))
    shades = _shades(pen)
    return np.asarray(shades.take(((depth + 1) * _FINE).astype(np.int32), mode="clip"))


@lru_cache(maxsize=64)
def _shades(pen: Pen) -> NDArray[np.uint32]:
    depths, paints = [depth for depth, _ in pen.stops], np.array([paint for _, paint in pen.stops], float)
    steps = np.arange(ceil((depths[-1] + 1) * _FINE) + 1) / _FINE - 1
    parts = [np.interp(steps, depths, paints[:, part]).round() for part in (2, 1, 0, 3)]
    return np.stack(parts, axis=1).astype(np.uint8).view(np.uint32).ravel()
