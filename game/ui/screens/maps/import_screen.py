"""Importing a picture: saying how large it is, by its width, its grid or a known distance."""

from functools import partial
from math import ceil, isfinite
from pathlib import Path

import numpy as np
import pygame
from pygame import Event, Rect, Surface

from game.files import distances
from game.mapmaking.grid_finder import Grid
from game.mapmaking.importing import MapPicture, import_picture, open_picture, squares_in
from game.mapmaking.paint.saving import free_map_path
from game.render import theme
from game.render.camera import Camera, Point
from game.render.images import as_surface
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.distance_switch import metres_switch
from game.ui.kit.entry import Entry
from game.ui.kit.jobs import Job
from game.ui.kit.layout import bar_and_panel, labelled
from game.ui.kit.screen import Host, Screen, opens
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import ROW, button, entry, heading, segments, stepper, toggle
from game.ui.shell.viewport import Viewport
from rules.base.errors import BadInput
from rules.base.limits import MAP_SIDE
from rules.base.words import counted
from rules.field.squares import YARDS

PREVIEW = 2000  # pixels
ACROSS = 40  # the picture's width in the viewport's units, whatever its scale turns out to be
ALONG, A_CELL, WIDE = "{} along the line", "{} a cell", "{} across"  # each is in yards or metres
METHODS = "Distance", "Grid", "Width"


def open_import(app: Host, path: Path, page: int = 1) -> None:
    def work(job: Job) -> tuple[MapPicture, Surface, Grid | None]:
        picture = open_picture(path, page)
        image = picture.decoded(job.progress)
        job.progress(1, "Looking for a grid")
        found = None if picture.grid else picture.drawn_grid(image)
        image.thumbnail((PREVIEW, PREVIEW))
        return picture, as_surface(image.convert("RGBA")), found

    app.start_job(f"Opening {path.name}", work, lambda made: app.go_home(opens(ImportScreen, app, *made)))


class ImportScreen(Screen):
    title = "Import a picture"

    def __init__(self, app: Host, picture: MapPicture, preview: Surface, found: Grid | None) -> None:
        super().__init__(app)
        self.picture, self.preview, self.found = picture, preview, found
        self.size = ACROSS, ACROSS * picture.size[1] / picture.size[0]
        self.viewport = Viewport(ACROSS, ceil(self.size[1]))
        self.viewport.fit((0, 0, *self.size))
        self.method = "Grid" if picture.grid or found else "Distance"
        self.entries = {
            ALONG: Entry("100"),
            A_CELL: Entry(f"{distances.from_yards(YARDS):g}"),
            WIDE: Entry(f"{distances.from_yards(36 * YARDS):.0f}"),
            **{name: Entry("") for name in ("Columns", "Pixels a cell")},
            **{name: Entry("0") for name in ("Left", "Top")},
        }
        self._cell, self._cell_typed = 0.0, ("", "")
        if grid := found or (picture.grid and Grid(picture.size[0] / picture.grid[0])):
            self._use(grid)
        self.line: tuple[Point, Point] | None = None
        self._measuring = False
        self._grip: Point | None = None  # from the grid's corner to the pointer that drags it, in pixels
        self._scaled: tuple[Camera, Surface, Rect] | None = None

    def yards(self) -> float:
        """Across the whole picture, or BadInput saying what is still needed."""
        if self.method == "Grid":
            if not self._cell:
                raise BadInput("Type how many columns its grid has, or how many pixels a cell is.")
            yards = self.picture.yards_by_grid(self._length(A_CELL), self.picture.size[0] / self._cell)
        elif self.method == "Width":
            yards = self._length(WIDE)
        elif self.line:
            start, end = map(self._pixel, self.line)
            yards = self.picture.yards_by_distance(start, end, self._length(ALONG))
        else:
            raise BadInput("Drag on the picture to measure a distance that you know.")
        if not YARDS <= yards <= MAP_SIDE * YARDS * min(1, ACROSS / self.size[1]):
            raise BadInput(f"That is {yards / YARDS:,.1f} squares across. A map has from 1 to {MAP_SIDE:,} a side.")
        return yards

    def offset(self) -> Point:
        left, top = (self._typed(name) if self.method == "Grid" else 0 for name in ("Left", "Top"))
        if left is None or top is None:
            raise BadInput("Left and Top: type a number of pixels, such as 0 or 12.5.")
        return left, top

    def draw(self, ui: Ui) -> None:
        self._follow_typing()
        try:
            yards = self.yards()
            across, down = squares_in(self.picture.size, yards, self.offset())
            result = f"{distances.length(yards)} across: about {across} × {down} squares of {distances.length(YARDS)}."
        except BadInput as error:
            yards, result = 0, str(error)
        accept = Command("Import and mark terrain", self._import if yards else None, "Enter", style="primary")
        area, page = bar_and_panel(ui, self, self.picture.path.name, [accept], "Esc")
        camera = self.viewport.place(ui, ui.pixels(area))
        with ui.clipped(area):
            ui.fill(area, theme.BACKDROP)
            self._picture(ui, camera, yards)
        if (picture := self.picture).pages > 1:
            turn, shown = partial(open_import, self.app, picture.path), f"{picture.page} of {picture.pages}"
            stepper(ui, labelled(ui, page, "Page", 150), "page", picture.page, turn, 1, picture.pages, shown)
        self._scale(ui, page)
        ui.paragraph(page, result, colour=theme.GOOD if yards else theme.WARNING, gap=8)
        switch = metres_switch()
        toggle(ui, page.cut_top(24, 8), switch.label, switch.on, self._use_metres, switch.tip)
        if walls := sum(wall.terrain == "wall" for wall in self.picture.walls):
            doors = " Its doors will be gates." * (walls < len(self.picture.walls))
            ui.paragraph(page, f"Its {counted(walls, 'wall')} will block movement and sight.{doors}", 13, theme.MUTED)

    def handle(self, event: Event) -> None:
        left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        pressed = event.type == pygame.MOUSEBUTTONDOWN and left
        dragged = event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP)
        point = self.viewport.camera.to_field(event.pos) if pressed or dragged else (0, 0)
        x, y = self._pixel(point)
        if pressed and self.method == "Distance":
            self.line, self._measuring = (point, point), True
        elif dragged and self.line and self._measuring:
            self.line, self._measuring = (self.line[0], point), not left
            if left:
                self.app.focus(self.entries[ALONG])
            self.app.redraw()
        elif pressed and self.method == "Grid" and self._cell:
            self._grip = x - (self._typed("Left") or 0), y - (self._typed("Top") or 0)
        elif dragged and self._grip:
            self._use(Grid(self._cell, (x - self._grip[0], y - self._grip[1])).near_the_corner())
            self._grip = None if left else self._grip
            self.app.redraw()
        else:
            self.viewport.handle(event)

    def tick(self) -> bool:
        return self.viewport.tick(self.app.controls.held)

    def _scale(self, ui: Ui, page: Box) -> None:
        heading(ui, page, "Set the scale by its")
        segments(
            ui, page.cut_top(ROW, 10), {name: name for name in METHODS}, self.method, partial(setattr, self, "method")
        )
        if self.method == "Distance":
            self._advise(ui, page, "Drag a line between two places, or along the picture's scale bar.")
            self._entry(ui, page, ALONG)
        elif self.method == "Width":
            self._advise(ui, page, "From its left edge to its right.")
            self._entry(ui, page, WIDE)
        else:
            self._grid(ui, page)

    def _grid(self, ui: Ui, page: Box) -> None:
        found = "A grid was found in the picture. " if self.found else ""
        self._advise(ui, page, f"{found}Drag the gold lines onto its own, or nudge them. The wheel zooms.")
        self._entry(ui, page, "Columns")
        pixel = max(1, round(max(self.picture.size) / PREVIEW))
        # A nudge of the cell moves the farthest line by about a pixel.
        for name, step in (
            ("Pixels a cell", pixel * self._cell / self.picture.size[0]),
            ("Left", pixel),
            ("Top", pixel),
        ):
            box = labelled(ui, page, name, 110 + 2 * (ROW + 4))
            for label, icon, cut, sign in (("Less", "minus", box.cut_left, -1), ("More", "plus", box.cut_right, 1)):
                nudge = partial(self._nudge, name, sign * step) if self._cell else None
                button(ui, cut(ROW, 4), f"{label} {name.lower()}", nudge, icon=icon)
            entry(ui, box, name, self.entries[name])
        if self.found:
            button(ui, page.cut_top(ROW, 8), "Back to the grid that was found", partial(self._use, self.found), size=13)
        self._entry(ui, page, A_CELL)
        self._advise(ui, page, f"A 5-foot cell is {distances.from_yards(5 / 3):.2f} {distances.unit()}.")

    def _use_metres(self, on: bool) -> None:
        """A cell keeps its length. The other numbers were read off the picture, and stay as they were typed."""
        yards = distances.to_yards(self._typed(A_CELL) or 0)
        distances.set_unit("metres" if on else "yards")
        self._show(A_CELL, distances.from_yards(yards))

    def _advise(self, ui: Ui, page: Box, advice: str) -> None:
        ui.paragraph(page, advice, 13, theme.MUTED, gap=10)

    def _entry(self, ui: Ui, page: Box, name: str) -> None:
        entry(ui, labelled(ui, page, _label(name), 110), _label(name), self.entries[name])

    def _use(self, grid: Grid) -> None:
        self._show("Left", round(grid.offset[0], 1))
        self._show("Top", round(grid.offset[1], 1))
        self._set_cell(grid.cell)

    def _nudge(self, name: str, step: float) -> None:
        if name == "Pixels a cell":
            self._set_cell(self._cell + step)
        else:
            self._show(name, (self._typed(name) or 0) + step)

    def _set_cell(self, pixels: float, typed_in: str = "") -> None:
        """Columns and pixels say the same thing, so each follows the other."""
        self._cell = pixels
        for name, number in (("Pixels a cell", pixels), ("Columns", pixels and self.picture.size[0] / pixels)):
            if name != typed_in and pixels:
                self._show(name, number)
        self._cell_typed = self.entries["Columns"].value, self.entries["Pixels a cell"].value

    def _follow_typing(self) -> None:
        for name, was in zip(("Columns", "Pixels a cell"), self._cell_typed, strict=True):
            if self.entries[name].value != was:
                number = max(self._typed(name) or 0, 0)
                self._set_cell(number and (self.picture.size[0] / number if name == "Columns" else number), name)
                return

    def _show(self, name: str, number: float) -> None:
        self.entries[name].set(f"{round(number, 3) + 0:g}")

    def _picture(self, ui: Ui, camera: Camera, yards: float) -> None:
        (left, top), (right, bottom) = camera.to_screen((0, 0)), camera.to_screen(self.size)
        whole = Rect(left, top, max(1, right - left), max(1, bottom - top))
        if not self._scaled or self._scaled[0] != camera:
            # Whole pixels of the preview, each where it belongs, so that the lines can be trusted from close up.
            ratio, seen = self.preview.width / whole.w, whole.clip(camera.rect)
            part = Rect((seen.x - left) * ratio, (seen.y - top) * ratio, seen.w * ratio + 2, seen.h * ratio + 2)
            part = part.clip(self.preview.get_rect())
            place = Rect([round(length / ratio) for length in part]).move(left, top)
            scale = pygame.transform.smoothscale if ratio > 1 else pygame.transform.scale
            self._scaled = camera, scale(self.preview.subsurface(part), place.size if part else (0, 0)), place
        ui.surface.blit(*self._scaled[1:])
        if yards:
            zoom = whole.w / self.picture.size[0]
            corner = left + self.offset()[0] * zoom, top + self.offset()[1] * zoom
            _rule(ui.surface, whole, corner, whole.w * YARDS / yards, theme.BACKDROP)
            if self.method == "Grid":
                _rule(ui.surface, whole, corner, self._cell * zoom, theme.GOLD)
        if self.line and self.method == "Distance":
            ends = [camera.to_screen(end) for end in self.line]
            for colour, width in ((theme.BACKDROP, ui.px(6)), (theme.GOLD, ui.px(3))):
                pygame.draw.line(ui.surface, colour, ends[0], ends[1], width)
                for end in ends:
                    pygame.draw.aacircle(ui.surface, colour, end, width / 2 + ui.px(4))

    def _pixel(self, point: Point) -> Point:
        return point[0] * self.picture.size[0] / ACROSS, point[1] * self.picture.size[0] / ACROSS

    def _typed(self, name: str) -> float | None:
        try:
            number = float(self.entries[name].value)
        except ValueError:
            return None
        return number if isfinite(number) else None

    def _length(self, name: str) -> float:
        """In yards, whatever it was typed in."""
        if not 0 < (number := self._typed(name) or 0) < 1e9:
            raise BadInput(f"{_label(name)}: type a number above 0, such as 100 or 2.5.")
        return distances.to_yards(number)

    def _import(self) -> None:
        path, yards, offset = free_map_path(self.picture.path.stem), self.yards(), self.offset()
        self.app.start_job(
            "Importing",
            lambda job: import_picture(self.picture, path, yards, job.progress, offset),
            lambda _: self.app.routes.paint(path),
        )


def _label(name: str) -> str:
    return name.format(distances.unit().capitalize())


def _rule(surface: Surface, whole: Rect, corner: Point, step: float, colour: theme.Colour) -> None:
    if step >= 6:
        for x in np.arange(corner[0], whole.right, step).tolist():
            surface.fill(colour, whole.clip(x, corner[1], 1, whole.bottom - corner[1]).clip(surface.get_clip()))
        for y in np.arange(corner[1], whole.bottom, step).tolist():
            surface.fill(colour, whole.clip(corner[0], y, whole.right - corner[0], 1).clip(surface.get_clip()))
