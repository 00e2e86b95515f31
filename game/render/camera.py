"""Which part of the field is on screen. Field positions are in squares, and may be fractional."""

from functools import cached_property
from math import ceil, floor

from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect

from rules.field.squares import Square

Point = tuple[float, float]
Size = tuple[int, int]
FieldBox = tuple[float, float, float, float]  # left, top, width and height, in squares


def square_of(point: Point) -> Square:
    return floor(point[0]), floor(point[1])


class Camera(Struct, frozen=True, dict=True):
    area: tuple[int, int, int, int]  # of the surface: left, top, width, height
    centre: Point  # the field position in the middle of that area
    scale: float  # pixels a square

    @property
    def rect(self) -> Rect:
        return Rect(self.area)

    @cached_property
    def origin(self) -> tuple[int, int]:
        """The pixel of the field's top left corner: a whole one, so that a pan moves everything alike."""
        left, top, width, height = self.area
        x, y = self.centre
        return round(left + width / 2 - x * self.scale), round(top + height / 2 - y * self.scale)

    @property
    def box(self) -> FieldBox:
        """All that it shows."""
        width, height = (side / self.scale for side in self.rect.size)
        return self.centre[0] - width / 2, self.centre[1] - height / 2, width, height

    @property
    def squares(self) -> Rect:
        """Those of which any part is in view, whether or not the field has them."""
        (left, top), (right, bottom) = self.square_at(self.rect.topleft), self.to_field(self.rect.bottomright)
        return Rect(left, top, ceil(right) - left, ceil(bottom) - top)

    def to_screen(self, point: Point) -> tuple[int, int]:
        x, y = self.origin
        return x + round(point[0] * self.scale), y + round(point[1] * self.scale)

    def to_field(self, pixel: Point) -> Point:
        x, y = self.origin
        return (pixel[0] - x) / self.scale, (pixel[1] - y) / self.scale

    def square_at(self, pixel: Point) -> Square:
        return square_of(self.to_field(pixel))

    def centre_of(self, square: Square) -> tuple[int, int]:
        return self.to_screen((square[0] + 0.5, square[1] + 0.5))

    def rect_of(self, left: float, top: float, width: float = 1, height: float = 1) -> Rect:
        """The pixels of a box of the field, or of one square. Neighbours meet with no gap or overlap."""
        (x, y), (right, bottom) = self.to_screen((left, top)), self.to_screen((left + width, top + height))
        return Rect(x, y, right - x, bottom - y)

    def panned(self, dx: float, dy: float) -> "Camera":
        """With the field dragged by this many pixels."""
        return replace(self, centre=(self.centre[0] - dx / self.scale, self.centre[1] - dy / self.scale))

    def widened(self, margin: int) -> "Camera":
        """For a picture of its own, that many pixels larger each way. It stays the same through a short pan."""
        (x, y), (left, top, width, height), step = self.origin, self.area, margin + 1
        width, height = width + margin, height + margin
        centre = ((left - x) // step * step + width / 2), ((top - y) // step * step + height / 2)
        return Camera((0, 0, width, height), (centre[0] / self.scale, centre[1] / self.scale), self.scale)

    def part_of(self, other: "Camera") -> Rect:
        """Where all that it shows is in the picture of another, at the same scale."""
        return self.rect.move(other.origin[0] - self.origin[0], other.origin[1] - self.origin[1])

    def zoomed(self, scale: float, about: Point) -> "Camera":
        """At a new scale, with the ground under the pixel `about` staying there."""
        left, top, width, height = self.area
        shift = 1 / self.scale - 1 / scale
        x = self.centre[0] + (about[0] - left - width / 2) * shift
        y = self.centre[1] + (about[1] - top - height / 2) * shift
        return Camera(self.area, (x, y), scale)

    def kept_on(self, field: Size) -> "Camera":
        """Moved to show as little as it can beyond the edges of a field of this size."""

        def within(at: float, pixels: int, squares: int) -> float:
            half = min(pixels / self.scale, squares) / 2
            return min(squares - half, max(half, at))

        x, y = map(within, self.centre, self.rect.size, field)
        return replace(self, centre=(x, y))

    @staticmethod
    def fitting(area: tuple[int, int, int, int], box: FieldBox) -> "Camera":
        """The nearest camera that shows all of the box."""
        left, top, width, height = box
        return Camera(area, (left + width / 2, top + height / 2), min(area[2] / width, area[3] / height))
