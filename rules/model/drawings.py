"""The lines and labels that the Storyteller draws on the field."""

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from math import ceil, floor
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.field.squares import Square

Ink = Literal["white", "gold", "red", "blue", "black"]
Point = tuple[float, float]  # in squares, from the field's top left corner


class Drawing(Struct, frozen=True, omit_defaults=True):
    """A line through its points or, with text, a label at the first."""

    points: tuple[Point, ...]
    text: str = ""
    ink: Ink = "white"
    secret: bool = False

    def parts_on(self, is_known: Callable[[Square], bool]) -> Iterator["Drawing"]:
        """The stretches of it that lie on known squares. A label is whole or absent."""
        if self.text or len(self.points) == 1:
            if is_known(_square(self.points[0])):
                yield self
            return
        pieces = (piece for start, end in pairwise(self.points) for piece in _cut_at_borders(start, end))
        for known, run in groupby(pieces, lambda piece: is_known(piece.square)):
            if known:
                stretch = list(run)
                corners = (piece.end for piece in stretch[:-1] if piece.at_corner)
                yield replace(self, points=(stretch[0].start, *corners, stretch[-1].end))


class _Piece(Struct, frozen=True):
    """As much of a straight line as lies in one square."""

    square: Square
    start: Point
    end: Point
    at_corner: bool  # it ends at one of the drawing's own points


def _cut_at_borders(start: Point, end: Point) -> Iterator[_Piece]:
    def along(share: float) -> Point:
        return round(start[0] + (end[0] - start[0]) * share, 4), round(start[1] + (end[1] - start[1]) * share, 4)

    crossings = {
        (border - a) / (b - a)
        for a, b in zip(start, end, strict=True)
        for border in range(floor(min(a, b)) + 1, ceil(max(a, b)))
    }
    for before, after in pairwise(sorted({0, 1, *crossings})):
        yield _Piece(_square(along((before + after) / 2)), along(before), along(after), after == 1)


def _square(point: Point) -> Square:
    return floor(point[0]), floor(point[1])
