"""Universal VTT, as Dungeondraft and others export it: a picture, its grid, and its walls."""

from binascii import a2b_base64
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

from game.files.source import as_text
from game.files.tiled.model import Point
from rules.base.errors import BadInput

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")

Cells = Annotated[float, Meta(ge=0.01, le=100_000)]


class Size(Struct):
    x: Cells
    y: Cells


class Resolution(Struct):
    map_size: Size
    map_origin: Point = field(default_factory=Point)


class Portal(Struct):
    bounds: list[Point] = []
    closed: bool = True


class Wall(Struct, frozen=True):
    name: str
    points: tuple[tuple[float, float], ...]  # in cells from the picture's top left


class Vtt(Struct):
    resolution: Resolution
    image: str
    line_of_sight: list[list[Point]] | None = None
    objects_line_of_sight: list[list[Point]] | None = None
    portals: list[Portal] | None = None

    @staticmethod
    def read(data: bytes) -> "Vtt":
        try:
            return msgspec.json.decode(as_text(data), type=Vtt, strict=False)
        except (msgspec.DecodeError, RecursionError) as error:
            raise BadInput(f"it is not a whole Universal VTT file: {error}") from None

    def picture(self) -> bytes:
        try:
            return a2b_base64(self.image.rpartition(",")[2])
        except ValueError:
            raise BadInput("image: it is not base64") from None

    def walls(self) -> tuple[Wall, ...]:
        """A closed door is a wall until somebody deletes it."""
        origin = self.resolution.map_origin
        named = (
            ("Wall", self.line_of_sight or []),
            ("Obstacle", self.objects_line_of_sight or []),
            ("Closed door", [portal.bounds for portal in self.portals or [] if portal.closed]),
        )
        return tuple(
            Wall(name, tuple((point.x - origin.x, point.y - origin.y) for point in line))
            for name, lines in named
            for line in lines
            if len(line) > 1
        )
