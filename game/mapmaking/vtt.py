"""Universal VTT, as Dungeondraft and others export it: a picture, its grid, and its walls."""

from binascii import a2b_base64
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

from game.files.source import as_text
from game.files.tiled.model import PixelPoint
from rules.base.errors import BadInput

SquareCount = Annotated[float, Meta(ge=0.01, le=100_000)]


class MapSize(Struct):
    x: SquareCount
    y: SquareCount


class VttResolution(Struct):
    map_size: MapSize
    map_origin: PixelPoint = field(default_factory=PixelPoint)
    pixels_per_grid: float | None = None


class Portal(Struct):
    bounds: list[PixelPoint] = []
    closed: bool = True


class Wall(Struct, frozen=True):
    name: str
    points: tuple[tuple[float, float], ...]  # in cells from the picture's top left
    terrain: str


class Vtt(Struct):
    resolution: VttResolution
    image: str
    line_of_sight: list[list[PixelPoint]] | None = None
    objects_line_of_sight: list[list[PixelPoint]] | None = None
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

    def grid(self, size: tuple[int, int]) -> tuple[float, float]:
        """The columns and rows of its picture. `map_size` is rounded up, and a picture may have been resized."""
        stated, pixels = self.resolution.map_size, self.resolution.pixels_per_grid
        if pixels and pixels > 0 and abs(size[0] / pixels - stated.x) <= 1 and abs(size[1] / pixels - stated.y) <= 1:
            return size[0] / pixels, size[1] / pixels
        return stated.x, stated.y

    def walls(self) -> tuple[Wall, ...]:
        """Doors come last, to take the squares that they share with the walls on either side."""
        origin, portals = self.resolution.map_origin, self.portals or []
        named = (
            ("Wall", self.line_of_sight or [], "wall"),
            ("Obstacle", self.objects_line_of_sight or [], "wall"),
            ("Closed door", [portal.bounds for portal in portals if portal.closed], "gate"),
            ("Open door", [portal.bounds for portal in portals if not portal.closed], "open gate"),
        )
        return tuple(
            Wall(name, tuple((point.x - origin.x, point.y - origin.y) for point in line), terrain)
            for name, lines, terrain in named
            for line in lines
            if len(line) > 1
        )
