"""One way of working on the paint screen. Points are on the field, in squares."""

from typing import TYPE_CHECKING

from game.render.camera import Camera, Point, square_of
from game.table.kit.box import Box
from game.table.kit.ui import Ui

if TYPE_CHECKING:
    from game.table.maps.paint_screen import PaintScreen


class Tool:
    name = key = icon = hint = ""
    shows_zones = False

    def __init__(self, screen: "PaintScreen") -> None:
        self.screen, self.app, self.draft = screen, screen.app, screen.draft
        self.start: Point | None = None  # of the drag that is under way

    def press(self, point: Point) -> None:
        """`start` is already set."""

    def drag(self, point: Point) -> None:
        """It is not called unless the pointer moves."""

    def release(self, start: Point, point: Point) -> None:
        """`start` is already cleared."""

    def cancel(self) -> None:
        self.start = None
        self.draft.cancel()

    def panel(self, ui: Ui, page: Box) -> None:
        raise NotImplementedError

    def overlay(self, ui: Ui, camera: Camera, pointer: Point | None) -> None:
        """`pointer` is None while it is off the field."""


def squares_moved(start: Point, end: Point) -> tuple[int, int]:
    (x, y), (to_x, to_y) = square_of(start), square_of(end)
    return to_x - x, to_y - y
