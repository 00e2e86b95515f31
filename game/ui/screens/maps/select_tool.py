"""Selecting a box of the map, or one object, to move, copy, turn or delete it."""

from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

import pygame
from pygame import Surface

from game.mapmaking.paint import selection as selections
from game.mapmaking.paint.draft import MapEdit
from game.mapmaking.paint.selection import MapPiece, PieceEdit, Turn
from game.render import theme
from game.render.camera import Camera, Point
from game.tiles.canvas import TileRange, overlap, spanned
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.layout import grid
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import ROW, heading, toggle
from game.ui.screens.maps.outlines import Extent, holds, outline_box
from game.ui.screens.maps.resize_dialog import resize
from game.ui.screens.maps.tool import Tool, Workspace
from rules.field.squares import Square


class HoldingTool(Tool):
    """It holds a selection, which follows undo and redo. Dragging that moves it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._selections = WeakKeyDictionary[MapEdit, MapPiece | None]()
        self.dragged: MapPiece | None = None
        self.copy: MapPiece | None = None  # the next click puts it down
        self._last_copy: MapPiece | None = None
        self._ghost: tuple[MapPiece, Surface, Extent] | None = None

    @property
    def selection(self) -> MapPiece | None:
        return self._selections.get(self.draft.version)

    def hold(self, selection: MapPiece | None) -> None:
        self._selections[self.draft.version] = selection

    def make(self, change: PieceEdit) -> None:
        self.hold(change.make(self.draft))

    def grab(self, point: Point) -> MapPiece | None:
        """What a drag from this point, in tiles, would move."""
        raise NotImplementedError

    def use_ground(self, start: Point, end: Point) -> None:
        """After a click or a drag that grabbed nothing."""
        raise NotImplementedError

    def in_tiles(self, point: Point) -> Point:
        return point[0] / self.draft.tile_size, point[1] / self.draft.tile_size

    def in_squares(self, box: TileRange) -> Extent:
        left, top, right, bottom = (edge * self.draft.tile_size for edge in box)
        return left, top, right, bottom

    def press(self, point: Point) -> None:
        self.dragged = None if self.copy or self.app.controls.shifted else self.grab(self.in_tiles(point))
        if self.dragged:
            self.hold(self.dragged)
            self._ghost = None

    def release(self, start: Point, point: Point) -> None:
        dragged, self.dragged = self.dragged, None
        if copy := self.copy:
            self.copy = copy if self.app.controls.shifted else None
            self._change(partial(selections.copied, self.draft, copy, self._to_pointer(copy, point)))
        elif not dragged:
            self.use_ground(start, point)
        elif selections.landing(self.draft, dragged, by := self._by(start, point)) != dragged.box and any(by):
            self._change(partial(selections.moved, self.draft, dragged, by))

    def cancel(self) -> None:
        if not (self.start or self.copy):
            self.hold(None)
        super().cancel()
        self.dragged = self.copy = None

    def commands(self) -> list[Command]:
        held = self.selection

        def turn(how: Turn) -> Callable[[], None] | None:
            return partial(self._change, partial(selections.moved, self.draft, held, turn=how)) if held else None

        delete = partial(self._change, partial(selections.deleted, self.draft, held)) if held else None
        copy = partial(self._take_copy, held) if held else None
        return [
            Command("Flip across", turn("across"), "H", "West becomes east."),
            Command("Flip down", turn("down"), "J", "North becomes south."),
            Command("Turn", turn("clockwise"), "R", "A quarter, clockwise."),
            Command("Copy", copy, "Ctrl+C", "Then click where it goes, with Shift for several. Units are not copied."),
            Command("Delete", delete, "Del", "Units stay."),
        ]

    def draw_commands(self, ui: Ui, page: Box, commands: list[Command]) -> None:
        for command, box in zip(commands, grid(page, len(commands), 2, ROW, 4), strict=True):
            command.draw(ui, box, 13)
        ui.bind("Ctrl+V", partial(self._take_copy, self._last_copy) if self._last_copy else None)
        page.cut_top(6)
        if self.copy:
            words = "Click where the copy goes. Hold Shift to put down several."
            ui.paragraph(page, words, colour=theme.GOLD, weight="bold", gap=8)

    def draw_overlay(self, ui: Ui, camera: Camera, pointer: Point | None) -> None:
        if (carried := self.copy or self.dragged) and not (self._ghost and self._ghost[0] is carried):
            self._ghost = carried, *self._snapshot(ui, camera, carried)
        if carried and pointer:
            by = self._to_pointer(carried, pointer) if self.copy else self._by(self.start or pointer, pointer)
            self._draw_carried(ui, camera, carried, selections.landing(self.draft, carried, by))
        elif self.selection:
            outline_box(ui, camera, self.in_squares(self.selection.box), theme.GOLD)

    def _snapshot(self, ui: Ui, camera: Camera, selection: MapPiece) -> tuple[Surface, Extent]:
        """As much of it as is in sight, and where that is."""
        left, top, right, bottom = self.in_squares(selection.box)
        rect = camera.rect_of(left, top, right - left, bottom - top).clip(camera.rect)
        picture = ui.surface.subsurface(rect).copy() if rect else Surface((0, 0))
        picture.set_alpha(215)
        return picture, (*camera.to_field(rect.topleft), *camera.to_field(rect.bottomright))

    def _draw_carried(self, ui: Ui, camera: Camera, carried: MapPiece, box: TileRange) -> None:
        assert self._ghost
        _, picture, (left, top, right, bottom) = self._ghost
        dx, dy = ((box[axis] - carried.box[axis]) * self.draft.tile_size for axis in (0, 1))
        rect = camera.rect_of(left + dx, top + dy, right - left, bottom - top)
        visible = carried.ground is not None or any(item.gid for _, item in carried.objects)
        if visible and 0 < rect.w * rect.h <= 2 * camera.rect.w * camera.rect.h:
            ui.surface.blit(pygame.transform.scale(picture, rect.size), rect)
        outline_box(ui, camera, self.in_squares(box), theme.GOLD)

    def _take_copy(self, selection: MapPiece) -> None:
        self.copy = self._last_copy = selection

    def _change(self, work: Callable[[], PieceEdit]) -> None:
        self.app.compute("Changing the map", work, self.make)

    def _by(self, start: Point, end: Point) -> Square:
        (x, y), (to_x, to_y) = self.draft.tile_at(start), self.draft.tile_at(end)
        return to_x - x, to_y - y

    def _to_pointer(self, selection: MapPiece, pointer: Point) -> Square:
        (x, y), (left, top, right, bottom) = self.draft.tile_at(pointer), selection.box
        return x - (left + right - 1) // 2, y - (top + bottom - 1) // 2


class SelectTool(HoldingTool):
    name, key, icon = "Select", "V", "select"
    hint = "Drag out a box, or click a prop, label or zone. Then drag it to move it."
    shows_zones = True
    ground = objects = True

    def grab(self, point: Point) -> MapPiece | None:
        return self.selection if self.selection and holds(self.selection.box, point) else None

    def use_ground(self, start: Point, end: Point) -> None:
        clicked = self.draft.tile_at(start) == self.draft.tile_at(end)
        if clicked and self.objects and (found := selections.select_object(self.draft, self.in_tiles(end))):
            self.hold(found)
        else:
            self._select(None if clicked and self.selection else self._spanned(start, end))

    def panel(self, ui: Ui, page: Box) -> None:
        heading(ui, page, "A box takes")
        for name, label in (("ground", "The ground"), ("objects", "Props, zones, labels and units")):
            toggle(ui, page.cut_top(24, 6), label, getattr(self, name), partial(self._take, name))
        page.cut_top(6)
        held = self.selection
        crop = partial(resize, self.app, self.draft, held.box) if held else None
        self.draw_commands(
            ui, page, [*self.commands(), Command("Crop to it", crop, tip="Cuts off the rest of the map.")]
        )
        ui.bind("Ctrl+A", partial(self._select, self.draft.canvas.box))
        if self.draft.canvas.overlay:
            ui.paragraph(page, "Only the painting moves: a picture, or another's tiles, stay put.", 13, theme.MUTED)

    def draw_overlay(self, ui: Ui, camera: Camera, pointer: Point | None) -> None:
        if self.start and pointer and not (self.dragged or self.copy) and (box := self._spanned(self.start, pointer)):
            outline_box(ui, camera, self.in_squares(box), theme.GOLD, f"{box[2] - box[0]} × {box[3] - box[1]}")
        else:
            super().draw_overlay(ui, camera, pointer)

    def _take(self, name: str, on: bool) -> None:
        setattr(self, name, on)
        if not (self.ground or self.objects):
            setattr(self, "objects" if name == "ground" else "ground", True)
        self._select(self.selection.box if self.selection else None)

    def _select(self, box: TileRange | None) -> None:
        self.hold(box and selections.select(self.draft, overlap(box, self.draft.canvas.box), self.ground, self.objects))

    def _spanned(self, start: Point, end: Point) -> TileRange | None:
        box = overlap(spanned(self.draft.tile_at(start), self.draft.tile_at(end)), self.draft.canvas.box)
        return box if box[0] < box[2] and box[1] < box[3] else None
