"""The lines and labels that the Storyteller draws on the field."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, dist, floor
from typing import Literal

from msgspec import Struct

from rules.field.squares import Square

Ink = Literal["white", "gold", "red", "blue", "black"]
Point = tuple[float, float]  # in squares, from the field's top left corner


class Drawing(Struct, frozen=True, omit_defaults=True):
    """A line through its points or, with text, a label at the first."""

    points: tuple[Point, ...]
    text: str = ""
    ink: Ink = "white"
    secret: bool = False

    def squares(self) -> Iterator[Square]:
        """Those that it crosses, near enough."""
        for (x, y), (to_x, to_y) in pairwise((self.points[0], *(self.points[:1] if self.text else self.points))):
            steps = ceil(dist((x, y), (to_x, to_y))) or 1
            for step in range(1, steps + 1):
                yield floor(x + (to_x - x) * step / steps), floor(y + (to_y - y) * step / steps)
