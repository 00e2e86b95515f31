"""Templates and brush strokes. As on a map, a shape covers the squares whose centres are inside it."""

from cmath import phase, rect
from itertools import pairwise
from math import ceil, dist, floor, pi
from typing import Annotated, Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rules.base.errors import BadInput
from rules.base.schema import Key
from rules.field.field import Field, per_field
from rules.field.regions import squares_of
from rules.field.squares import Square
from rules.field.visibility import Mask
from rules.model.battle import Battle
from rules.model.drawings import Point
from rules.model.unit import Unit

Kind = Literal["circle", "cone", "line", "box", "brush"]
Points = Annotated[tuple[tuple[float, ...], ...], Key("Points", "Each is [x, y], in squares.", -8192, 8192)]

CONE = pi / 2  # from edge to edge
MOST_POINTS = 4000
_HAIR = 1e-6  # so that a centre exactly on the edge is inside


def points_of(typed: Points, least: int = 1) -> tuple[Point, ...]:
    if not least <= len(typed) <= MOST_POINTS or any(len(point) != 2 for point in typed):
        raise BadInput(f"points: give from {least} to {MOST_POINTS:,} of them, each as [x, y].")
    return tuple((round(x, 2), round(y, 2)) for x, y in typed)


class Shape(Struct, frozen=True):
    """It runs from its first point to its last: a circle's centre and rim, or a box's corners."""

    kind: Annotated[Kind, Key("Shape")]
    points: Points
    width: Annotated[float, Key("Width", "Of a line or a brush, in squares.", 0.1, 512)] = 1

    @property
    def length(self) -> float:
        return dist(self.points[0], self.points[-1])

    def covers(self, field: Field) -> Mask:
        """Do not change what it returns: a frame asks about its template several times."""
        return _covered(field, self)

    def _marks(self, field: Field) -> Mask:
        covered = np.zeros(field.kinds.shape, np.bool_)
        points = [complex(*point) for point in points_of(self.points)]
        spans = pairwise([points[0], *points]) if self.kind == "brush" else [(points[0], points[-1])]
        for start, end in spans:
            margin = self.width + (abs(end - start) if self.kind in ("circle", "cone") else 0)
            rows, columns = (
                np.arange(max(0, floor(min(ends) - margin)), min(length, ceil(max(ends) + margin)))
                for ends, length in (((start.imag, end.imag), field.height), ((start.real, end.real), field.width))
            )
            if rows.size and columns.size:
                window = covered[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
                window |= self._holds(columns + 0.5 - start.real, rows[:, None] + 0.5 - start.imag, end - start)
        return covered

    def _holds(self, xs: NDArray[np.float64], ys: NDArray[np.float64], span: complex) -> Mask:
        """Every test compares a row of numbers with a column, so that a vast shape is still quick."""

        def disc(centre: complex, radius: float) -> Mask:
            return np.less_equal((xs - centre.real) ** 2, (radius + _HAIR) ** 2 - (ys - centre.imag) ** 2)

        def up_to(way: complex, limit: float) -> Mask:
            return np.less_equal(xs * way.real, limit + _HAIR - ys * way.imag)

        length, half, ahead = abs(span), self.width / 2, rect(1, phase(span))
        match self.kind:
            case "circle":
                return disc(0, length)
            case "cone":
                left, right = (ahead * rect(1, side * (CONE + pi) / 2) for side in (-1, 1))
                return disc(0, length) & up_to(left, 0) & up_to(right, 0) & ~disc(0, 0)
            case "box":
                across = abs(xs - span.real / 2) <= abs(span.real) / 2 + _HAIR
                return np.logical_and(across, abs(ys - span.imag / 2) <= abs(span.imag) / 2 + _HAIR)
        line = up_to(ahead, length) & up_to(-ahead, 0) & up_to(ahead * 1j, half) & up_to(ahead * -1j, half)
        return line if self.kind == "line" else line | disc(0, half) | disc(span, half)

    def squares(self, field: Field) -> tuple[Square, ...]:
        return tuple(squares_of(self.covers(field)))

    def catches(self, battle: Battle) -> list[Unit]:
        """Everyone with a square inside it, friend or foe, hidden or not."""
        covered = self.covers(battle.field)
        return [unit for unit in battle.on_field() if any(covered[y, x] for x, y in unit.squares)]

    def outline(self) -> tuple[Point, ...]:
        """A closed line round a circle, a cone or a line."""
        start, end = complex(*self.points[0]), complex(*self.points[-1])
        length, heading = abs(end - start), phase(end - start)
        if self.kind == "line":
            side = rect(self.width / 2, heading + pi / 2)
            corners = [start + side, end + side, end - side, start - side]
        elif self.kind == "cone":
            corners = [start, *(start + rect(length, heading + CONE * (n / 24 - 0.5)) for n in range(25))]
        else:
            corners = [start + rect(length, pi * n / 36) for n in range(72)]
        return tuple((corner.real, corner.imag) for corner in (*corners, corners[0]))


@per_field(2)
def _covered(field: Field, shape: Shape) -> Mask:
    return shape._marks(field)
