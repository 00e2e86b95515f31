"""How a tile depends on its neighbours.

A *pattern* is nine bits: which of the eight neighbours hold the same thing, clockwise from north as in a
Tiled terrain set, and whether the square itself does. Many patterns look alike, so each style reduces them
to the few *shapes* that have a tile. Shape 0 is no tile.
"""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

STEPS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
N, NE, E, SE, S, SW, W, NW = (1 << bit for bit in range(8))
SIDES = N | E | S | W
CORNERS = ((NE, N, E), (SE, S, E), (SW, S, W), (NW, N, W))  # each with the sides that meet at it
HERE = 1 << 8
FULL = HERE | 0xFF
SHARP = 1 << 9  # a square inner corner, for Tiled's brush, which cannot round one off in the next square
CHOICES = 24  # a multiple of every count of variants, so that all are equally likely


class JoinStyle:
    def __init__(
        self, shape: Callable[[int], int], variants: Callable[[int], int], extra: tuple[int, ...] = ()
    ) -> None:
        self.shape = shape
        self.variants = variants
        self.extra = extra

    @cached_property
    def tiles(self) -> tuple[tuple[int, int], ...]:
        """The shape and variant of each tile in a sheet. Maps depend on this order."""
        shapes = sorted({*map(self.shape, range(512)), *self.extra} - {0}, reverse=True)
        return tuple((shape, variant) for shape in shapes for variant in range(self.variants(shape)))

    @cached_property
    def table(self) -> NDArray[np.int16]:
        """`[pattern, choice]` is the number of a tile, or -1."""
        first = {shape: number for number, (shape, variant) in enumerate(self.tiles) if not variant}
        shapes = [self.shape(pattern) for pattern in range(512)]
        starts = np.array([first.get(shape, -1) for shape in shapes])
        counts = np.array([self.variants(shape) if shape else 1 for shape in shapes])
        return np.asarray(starts[:, None] + np.arange(CHOICES) % counts[:, None], np.int16)


def corners(pattern: int) -> Iterator[tuple[int, bool, int]]:
    """Each corner's bit, whether it is set, and how many of its two sides are."""
    for corner, one, other in CORNERS:
        yield corner, bool(pattern & corner), bool(pattern & one) + bool(pattern & other)


def _area(pattern: int) -> int:
    """An area cuts its outer corners and fills its inner ones, so that a staircase becomes a slope."""
    if not pattern & HERE:
        return sum(corner for corner, held, sides in corners(pattern) if held and sides == 2)
    kept = (corner for corner, held, sides in corners(pattern) if sides == 2 or (held and sides))
    return pattern & (HERE | SIDES) | sum(kept)


def _line(pattern: int) -> int:
    """A line runs diagonally where it cannot go round, and then clips the corners of two other squares."""
    if not pattern & HERE:
        return sum(corner for corner, held, sides in corners(pattern) if sides == 2 and not held)
    kept = (corner for corner, held, sides in corners(pattern) if held and not sides)
    return pattern & (HERE | SIDES) | sum(kept)


def _masonry(pattern: int) -> int:
    """It joins only side by side, and fills a corner where it is more than one square thick."""
    filled = (corner for corner, held, sides in corners(pattern) if held and sides == 2)
    return pattern & (HERE | SIDES) | sum(filled) if pattern & HERE else 0


def _area_variants(shape: int) -> int:
    if shape == FULL:
        return 8
    straight_edges = NW | N | NE, NE | E | SE, SE | S | SW, SW | W | NW
    return 3 if FULL ^ shape in straight_edges else 1


def brush_shape(held: int) -> int:
    """The shape of an area tile with just these corners covered, as Tiled's corner brush thinks of it."""
    shape = HERE
    for corner, one, other in CORNERS:
        if held & corner:
            shape |= corner | one | other
    return shape if _area(shape) == shape else shape | SHARP


CORNER_SETS = tuple(held for held in range(1, 256) if not held & SIDES)

AREA = JoinStyle(_area, _area_variants, tuple(map(brush_shape, CORNER_SETS)))
LINE = JoinStyle(_line, lambda shape: 3 if shape in (HERE | N | S, HERE | E | W) else 1)
BLOCK = JoinStyle(
    lambda pattern: pattern & (HERE | SIDES) if pattern & HERE else 0, lambda shape: 8 if shape == HERE | SIDES else 1
)
MASONRY = JoinStyle(_masonry, lambda shape: 1)
WASH = JoinStyle(lambda pattern: pattern & 0xFF & ~SIDES, lambda shape: 2)
# A corner's bit says that it is in the sun, and the bit before it that it is in the shade.
RELIEF = JoinStyle(lambda pattern: pattern & 0xFF & ~(pattern >> 1 & SIDES), lambda shape: 1)
SINGLE = JoinStyle(lambda pattern: pattern & HERE, lambda shape: CHOICES)
