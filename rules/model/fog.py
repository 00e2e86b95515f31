"""Fog of war as it is saved: its mode, and the squares lifted or explored."""

import zlib
from functools import lru_cache
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from rules.field.field import Field
from rules.field.squares import Square
from rules.field.visibility import FARTHEST, Mask

FogMode = Literal["off", "painted", "sight"]
_Length = Annotated[int, Meta(ge=0, le=4096)]


class Area(Struct, frozen=True, omit_defaults=True):
    """A set of squares, compressed because every step that changes it saves it."""

    box: tuple[_Length, _Length, _Length, _Length] = (0, 0, 0, 0)  # left, top, width, height
    bits: bytes = b""

    @staticmethod
    def of(squares: Mask) -> "Area":
        rows, columns = (np.flatnonzero(squares.any(axis)).tolist() for axis in (1, 0))
        if not rows:
            return Area()
        part = squares[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        return Area((columns[0], rows[0], part.shape[1], part.shape[0]), zlib.compress(np.packbits(part).data))

    def on(self, field: Field) -> Mask:
        """`[y, x]` for the whole field, which may have been resized in Tiled since."""
        return self.unpacked((field.width, field.height))

    def unpacked(self, size: tuple[int, int]) -> Mask:
        return _unpacked(self, size)


class Fog(Struct, frozen=True, omit_defaults=True):
    mode: FogMode = "off"
    sight: int = FARTHEST  # how many squares the players' units see
    lifted: Area = Area()  # by hand
    explored: Area = Area()
    exposed: tuple[tuple[str, Square], ...] = ()  # who has attacked out of the fog, and from where
    met: tuple[str, ...] = ()  # the sides, in the order that the players first saw them
    missed: tuple[str, ...] = ()  # who left the field unseen
    clock: str = ""  # where the players' clock stopped, when the last unit in their sight fell
    # What the players take for squares that changed out of their sight. No name means the map's own.
    believed: tuple[tuple[Square, str], ...] = ()
    # Where groups that are squeezed round the unseen seem to stand. None if it has not been worked out.
    ranks: tuple[tuple[str, Square, tuple[Square, ...]], ...] | None = None


@lru_cache(8)
def _unpacked(area: Area, size: tuple[int, int]) -> Mask:
    squares = np.zeros(size[::-1], np.bool_)
    left, top, width, height = area.box
    if area.bits:
        packed = zlib.decompressobj().decompress(area.bits, width * height // 8 + 1)
        part = np.unpackbits(np.frombuffer(packed, np.uint8), count=width * height)
        window = squares[top : top + height, left : left + width]
        window[:] = part.reshape(height, width)[: window.shape[0], : window.shape[1]]
    squares.flags.writeable = False
    return squares
