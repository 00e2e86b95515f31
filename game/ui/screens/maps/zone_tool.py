"""Drawing, moving and resizing zones."""

from game.mapmaking.paint import objects
from game.mapmaking.paint.objects import MapObject, is_plain
from game.mapmaking.paint.references import rename_side, reword_zone
from game.render import theme
from game.render.camera import Camera, Point, square_of
from game.tiles.canvas import overlap, spanned
from game.ui.kit.ui import Ui
from game.ui.screens.maps.object_tools import ObjectTool
from game.ui.screens.maps.outlines import Extent, corners_of, draw_handle, holds, outline_box
from game.ui.screens.maps.tool import squares_moved
from rules.base.names import fold

GRIP = 10  # points from a corner


class ZoneTool(ObjectTool):
    name, key, icon = "Zones", "Z", "fit"
    hint = "Drag out a zone; with Shift, inside another. Drag one or its corner, or click to rename it."
    roles = ("deploy", "zone")
    shows_zones = True

    def under(self, point: Point) -> MapObject | None:
        over = [each for each in self.all() if self._anchor(each, point) or holds(each.box, point)]
        return min(over, key=lambda each: each.box[2] - each.box[0], default=None)

    def shift(self, start: Point, end: Point) -> Point:
        return squares_moved(start, end)

    def release(self, start: Point, point: Point) -> None:
        if (held := self.held) and self._anchor(held, start):
            self.held = None
            if (box := self._dragged(held, start, point)) != held.box:
                objects.resize(self.draft, held, box)
            else:
                self.edit(held)
        else:
            super().release(start, point)

    def create(self, start: Point, end: Point) -> None:
        left, top, right, bottom = self._spanned(start, end)
        if left < right and top < bottom:
            self.ask((left, top), (right - left, bottom - top))

    def reword(self, old: MapObject, words: str, secret: bool) -> None:
        if self.renames_side(old) and fold(words) not in map(fold, self.workspace.sides):
            rename_side(self.draft, old.side, words)
        elif old.role == "zone":
            reword_zone(self.draft, old, words, secret)
        else:
            super().reword(old, words, secret)

    def renames_side(self, old: MapObject) -> bool:
        zones = [fold(each.side) for each in objects.with_role(self.draft, "deploy")]
        return old.role == "deploy" and bool(old.side) and zones.count(fold(old.side)) == 1

    def draw_overlay(self, ui: Ui, camera: Camera, pointer: Point | None) -> None:
        for each in self.all():
            if is_plain(each.item) and each != self.held:
                for corner in corners_of(each.box):
                    draw_handle(ui, camera, corner)
        if not pointer:
            return
        if self.start and self.held:
            outline_box(ui, camera, self._dragged(self.held, self.start, pointer), theme.GOLD)
        elif not self.start and not self.app.controls.shifted and (hovered := self.under(pointer)):
            outline_box(ui, camera, hovered.box, theme.GOLD)
        else:
            outline_box(ui, camera, self._spanned(self.start or pointer, pointer), theme.GOLD)

    def _anchor(self, zone: MapObject, point: Point) -> Point | None:
        """The corner that stays put, if the point grips the opposite one."""
        reach = min(self.app.ui.px(GRIP) / self.workspace.viewport.camera.scale, 0.4)
        corners = corners_of(zone.box)
        for (x, y), opposite in zip(corners, reversed(corners), strict=True):
            if is_plain(zone.item) and max(abs(x - point[0]), abs(y - point[1])) <= reach:
                return opposite
        return None

    def _dragged(self, zone: MapObject, start: Point, end: Point) -> Extent:
        if anchor := self._anchor(zone, start):
            field = self.draft.map.field
            corner = min(max(round(end[0]), 0), field.width), min(max(round(end[1]), 0), field.height)
            (left, right), (top, bottom) = map(sorted, zip(anchor, corner, strict=True))
            return (left, top, right, bottom) if min(right - left, bottom - top) >= 1 else zone.box
        (dx, dy), (left, top, right, bottom) = self.shift(start, end), zone.box
        return left + dx, top + dy, right + dx, bottom + dy

    def _spanned(self, start: Point, end: Point) -> tuple[int, int, int, int]:
        field = self.draft.map.field
        left, top, right, bottom = overlap(spanned(square_of(start), square_of(end)), (0, 0, field.width, field.height))
        return left, top, max(left, right), max(top, bottom)
