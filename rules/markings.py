"""What the Storyteller lays over the field: fog, drawings and labels."""

import zlib
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from rules.field.field import Field
from rules.field.squares import Square
from rules.field.views import FARTHEST, Marks

FogMode = Literal["off", "painted", "sight"]
Ink = Literal["white", "gold", "red", "blue", "black"]
Point = tuple[float, float]  # in squares, from the field's top left corner
_Length = Annotated[int, Meta(ge=0, le=4096)]


class Area(Struct, frozen=True, omit_defaults=True):
    """Some squares, packed small, because every step that changes them saves them."""

    box: tuple[_Length, _Length, _Length, _Length] = (0, 0, 0, 0)  # left, top, width, height
    bits: bytes = b""

    @staticmethod
    def of(squares: Marks) -> "Area":
        rows, columns = (np.flatnonzero(squares.any(axis)).tolist() for axis in (1, 0))
        if not rows:
            return Area()
        part = squares[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        return Area(
            (columns[0], rows[0], part.shape[1], part.shape[0]), zlib.compress(np.packbits(part).data)
        )

    def on(self, field: Field) -> Marks:
        """`[y, x]` for the whole field, which may have been resized in Tiled since."""
        squares = np.zeros(field.kinds.shape, np.bool_)
        left, top, width, height = self.box
        if self.bits:
            packed = zlib.decompressobj().decompress(self.bits, width * height // 8 + 1)
            part = np.unpackbits(np.frombuffer(packed, np.uint8), count=width * height)
            window = squares[top : top + height, left : left + width]
            window[:] = part.reshape(height, width)[: window.shape[0], : window.shape[1]]
        return squares


class Fog(Struct, frozen=True, omit_defaults=True):
    mode: FogMode = "off"
    sight: int = FARTHEST  # how many squares the players' units see
    lifted: Area = Area()  # by hand
    explored: Area = Area()
    exposed: tuple[tuple[str, Square], ...] = ()  # who has attacked out of the fog, and from where
    met: tuple[str, ...] = ()  # the sides, in the order that the players first saw them


class Mark(Struct, frozen=True, omit_defaults=True):
    """A line through its points or, with text, a label at the first."""

    points: tuple[Point, ...]
    text: str = ""
    ink: Ink = "white"
    secret: bool = False
