"""Which part of the field is on screen. Field positions are in squares, and may be fractional."""

from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect

Point = tuple[float, float]


class Camera(Struct, frozen=True):
    area: tuple[int, int, int, int]  # of the surface: left, top, width, height
    centre: Point  # the field position in the middle of that area
    scale: float  # pixels a square

    @property
    def rect(self) -> Rect:
        return Rect(self.area)

    @property
    def origin(self) -> tuple[int, int]:
        """The pixel of the field's top left corner: a whole one, so that a pan moves everything alike."""
        left, top, width, height = self.area
        x, y = self.centre
        return round(left + width / 2 - x * self.scale), round(top + height / 2 - y * self.scale)

    def to_screen(self, point: Point) -> tuple[int, int]:
        x, y = self.origin
        return x + round(point[0] * self.scale), y + round(point[1] * self.scale)

    def to_field(self, pixel: Point) -> Point:
        x, y = self.origin
        return (pixel[0] - x) / self.scale, (pixel[1] - y) / self.scale

    def square_at(self, pixel: Point) -> tuple[int, int]:
        x, y = self.to_field(pixel)
        return int(x // 1), int(y // 1)

    def panned(self, dx: float, dy: float) -> "Camera":
        """With the field dragged by this many pixels."""
        return replace(self, centre=(self.centre[0] - dx / self.scale, self.centre[1] - dy / self.scale))

    def zoomed(self, scale: float, about: Point) -> "Camera":
        """At a new scale, with the ground under the pixel `about` staying there."""
        left, top, width, height = self.area
        shift = 1 / self.scale - 1 / scale
        x = self.centre[0] + (about[0] - left - width / 2) * shift
        y = self.centre[1] + (about[1] - top - height / 2) * shift
        return Camera(self.area, (x, y), scale)

    @staticmethod
    def fitting(area: tuple[int, int, int, int], box: tuple[float, float, float, float]) -> "Camera":
        """The nearest camera that shows all of a box of the field: left, top, width, height."""
        left, top, width, height = box
        return Camera(area, (left + width / 2, top + height / 2), min(area[2] / width, area[3] / height))
