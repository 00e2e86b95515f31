"""Importing a picture: saying how large it is, by its width, its grid or a known distance."""

from functools import partial
from math import ceil
from pathlib import Path

import pygame
from pygame import Event, Rect, Surface

from game.mapmaking.importing import MapPicture, import_picture, open_picture
from game.mapmaking.paint.saving import free_map_path
from game.render import theme
from game.render.camera import Camera, Point
from game.render.images import as_surface
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.entry import Entry
from game.ui.kit.jobs import Job
from game.ui.kit.layout import frame, labelled
from game.ui.kit.screen import Host, Screen
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import ROW, entry, heading, segments
from game.ui.shell.viewport import Viewport
from rules.base.errors import BadInput
from rules.base.limits import MAP_SIDE
from rules.base.words import counted
from rules.field.squares import YARDS

PREVIEW = 2000  # pixels
ACROSS = 40  # the picture's width in the viewport's units, whatever its scale turns out to be
WAYS = {
    "Distance": (
        "Drag a line between two places, or along the picture's scale bar.",
        ["Yards along the line"],
    ),
    "Grid": ("A 5-foot cell is 1.67 yards.", ["Columns", "Yards a cell"]),
    "Width": ("From its left edge to its right.", ["Yards across"]),
}


def open_import(app: Host, path: Path) -> None:
    def work(job: Job) -> tuple[MapPicture, Surface]:
        picture = open_picture(path)
        image = picture.decoded(job.progress)
        image.thumbnail((PREVIEW, PREVIEW))
        return picture, as_surface(image.convert("RGBA"))

    app.start_job(f"Opening {path.name}", work, lambda made: app.go_home(lambda: app.push(ImportScreen(app, *made))))


class ImportScreen(Screen):
    title = "Import a picture"

    def __init__(self, app: Host, picture: MapPicture, preview: Surface) -> None:
        super().__init__(app)
        self.picture, self.preview = picture, preview
        self.size = ACROSS, ACROSS * picture.size[1] / picture.size[0]
        self.viewport = Viewport(ACROSS, ceil(self.size[1]))
        self.viewport.fit((0, 0, *self.size))
        self.way = "Grid" if picture.grid else "Distance"
        self.entries = {
            "Yards along the line": Entry("100"),
            "Columns": Entry(f"{picture.grid[0]:g}" if picture.grid else ""),
            "Yards a cell": Entry(str(YARDS)),
            "Yards across": Entry(str(36 * YARDS)),
        }
        self.line: tuple[Point, Point] | None = None
        self._measuring = False
        self._scaled: tuple[Camera, Surface, Rect] | None = None

    def yards(self) -> float:
        """Across the whole picture, or BadInput saying what is still needed."""
        if self.way == "Grid":
            yards = self.picture.yards_by_grid(self._number("Yards a cell"), self._number("Columns"))
        elif self.way == "Width":
            yards = self._number("Yards across")
        elif self.line:
            start, end = ((x * self.picture.size[0] / ACROSS, y * self.picture.size[0] / ACROSS) for x, y in self.line)
            yards = self.picture.yards_by_distance(start, end, self._number("Yards along the line"))
        else:
            raise BadInput("Drag on the picture to measure a distance that you know.")
        if not YARDS <= yards <= MAP_SIDE * YARDS * min(1, ACROSS / self.size[1]):
            raise BadInput(f"That is {yards / YARDS:,.1f} squares across. A map has from 1 to {MAP_SIDE:,} a side.")
        return yards

    def draw(self, ui: Ui) -> None:
        try:
            yards = self.yards()
            across, down = (max(1, round(yards / YARDS * side / ACROSS)) for side in self.size)
            result = f"{yards:,.0f} yards across: about {across} × {down} squares of {YARDS} yards."
        except BadInput as error:
            yards, result = 0, str(error)
        accept = Command("Import and mark terrain", self._import if yards else None, "Enter", style="primary")
        area, page = frame(ui, self, self.picture.path.name, [accept], "Esc")
        camera = self.viewport.place(ui, ui.pixels(area))
        with ui.clipped(area):
            ui.fill(area, theme.BACKDROP)
            self._picture(ui, camera, yards)
        self._scale(ui, page)
        ui.paragraph(page, result, colour=theme.GOOD if yards else theme.WARNING, gap=8)
        if self.picture.walls:
            ui.paragraph(
                page,
                f"Its {counted(len(self.picture.walls), 'wall')} will block movement and sight.",
                13,
                theme.MUTED,
            )

    def handle(self, event: Event) -> None:
        left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if event.type == pygame.MOUSEBUTTONDOWN and left and self.way == "Distance":
            point = self.viewport.camera.to_field(event.pos)
            self.line, self._measuring = (point, point), True
        elif self.line and self._measuring and event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            self.line, self._measuring = (self.line[0], self.viewport.camera.to_field(event.pos)), not left
            if left:
                self.app.focus(self.entries["Yards along the line"])
            self.app.redraw()
        else:
            self.viewport.handle(event)

    def tick(self) -> bool:
        return self.viewport.tick(self.app.controls.held)

    def _scale(self, ui: Ui, page: Box) -> None:
        heading(ui, page, "Set the scale by its")
        segments(ui, page.cut_top(ROW, 10), {way: way for way in WAYS}, self.way, partial(setattr, self, "way"))
        advice, names = WAYS[self.way]
        ui.paragraph(page, advice, 13, theme.MUTED, gap=10)
        for name in names:
            entry(ui, labelled(ui, page, name, 110), name, self.entries[name])

    def _picture(self, ui: Ui, camera: Camera, yards: float) -> None:
        (left, top), (right, bottom) = camera.to_screen((0, 0)), camera.to_screen(self.size)
        whole = Rect(left, top, max(1, right - left), max(1, bottom - top))
        if not self._scaled or self._scaled[0] != camera:
            ratio = self.preview.width / whole.w
            seen = whole.clip(camera.rect)
            part = Rect((seen.x - left) * ratio, (seen.y - top) * ratio, seen.w * ratio + 1, seen.h * ratio + 1)
            part = part.clip(self.preview.get_rect())
            self._scaled = (
                camera,
                pygame.transform.smoothscale(self.preview.subsurface(part), seen.size if part else (0, 0)),
                seen,
            )
        ui.surface.blit(*self._scaled[1:])
        if yards and (step := whole.w * YARDS / yards) >= 6:
            for x in range(ceil(whole.w / step)):
                pygame.draw.line(ui.surface, theme.BACKDROP, (left + x * step, top), (left + x * step, bottom))
            for y in range(ceil(whole.h / step)):
                pygame.draw.line(ui.surface, theme.BACKDROP, (left, top + y * step), (right, top + y * step))
        if self.line and self.way == "Distance":
            ends = [camera.to_screen(end) for end in self.line]
            for colour, width in ((theme.BACKDROP, ui.px(6)), (theme.GOLD, ui.px(3))):
                pygame.draw.line(ui.surface, colour, ends[0], ends[1], width)
                for end in ends:
                    pygame.draw.aacircle(ui.surface, colour, end, width / 2 + ui.px(4))

    def _number(self, name: str) -> float:
        try:
            number = float(self.entries[name].value)
        except ValueError:
            number = 0
        if not 0 < number < 1e9:
            raise BadInput(f"{name}: type a number above 0, such as 100 or 2.5.")
        return number

    def _import(self) -> None:
        path, yards = free_map_path(self.picture.path.stem), self.yards()
        self.app.start_job(
            "Importing",
            lambda job: import_picture(self.picture, path, yards, job.progress),
            lambda _: self.app.routes.paint(path),
        )
