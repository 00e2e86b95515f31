"""The tool that marks a picture's terrain from a few dabs."""

from functools import partial

import numpy as np
import pygame
from msgspec.structs import replace

from game.mapmaking.paint.examples import MOST_TOLERANCE, SINGLE, ExampleMarker, Examples
from game.mapmaking.paint.strokes import Brush
from game.render import theme
from game.render.camera import Camera, Point, square_of
from game.render.ground.changes import swatch
from game.render.ground.plain import terrain_colour
from game.ui.kit.box import Box
from game.ui.kit.layout import grid, labelled
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import ROW, button, heading, stepper
from game.ui.screens.maps.outlines import outline_squares
from game.ui.screens.maps.terrain_tools import PALETTE
from game.ui.screens.maps.tool import Tool, Workspace, describe_terrain, palette_card
from rules.field.terrain import TERRAINS


class ExampleTool(Tool):
    name, key, icon = "Match", "M", "picture"
    hint = "Click the picture, and all ground that looks like it is marked. Click a dot to take it back."

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.marker, self.terrain = ExampleMarker(self.draft), "forest"
        self._dabbed: list[Point] = []

    def press(self, point: Point) -> None:
        self._dabbed = [point]

    def drag(self, point: Point) -> None:
        self._dabbed.append(point)

    def release(self, start: Point, point: Point) -> None:
        if points := [point for point in self._dabbed if self.draft.map.field.holds(square_of(point))]:
            self._mark(terrains=self.marker.examples.with_dabs(points, self.terrain))

    def panel(self, ui: Ui, page: Box) -> None:
        examples = self.marker.examples
        heading(ui, page, "Choose a terrain, and click an example")
        names = [name for name in PALETTE if name in TERRAINS]
        for name, box in zip(names, grid(page, len(names), 5, 62, 4), strict=True):
            picture, tip = swatch(self.draft.file.look, name, 0, ui.px(38)), describe_terrain(name, TERRAINS[name])
            palette_card(ui, box, name.capitalize(), picture, partial(self._choose, name), name == self.terrain, tip)
        page.cut_top(4)
        ui.paragraph(page, _advice(examples, self.terrain), 13, theme.MUTED, gap=8)
        if not examples.terrains:
            return
        if not examples.complete:
            box = labelled(ui, page, "Tolerance", 120)
            stepper(ui, box, "tolerance", examples.tolerance, lambda n: self._mark(tolerance=n), 1, MOST_TOLERANCE)
        field = self.draft.map.field
        counts = np.bincount(field.kinds.ravel(), minlength=len(field.palette))
        for name in dict.fromkeys(examples.terrains.values()):
            line = page.cut_top(22)
            ui.fill(line.cut_left(14, 8).centred(14, 14), terrain_colour(TERRAINS[name]), 7)
            ui.text(line, name.capitalize(), 13)
            ui.text(line, f"{counts[field.palette.index(TERRAINS[name])]:,}", 13, theme.MUTED, align="right")
        page.cut_top(8)
        tip = "Forgets the examples, and takes off what they marked."
        button(ui, page.cut_top(ROW), "Start again", partial(self._mark, terrains={}), tip=tip, size=13)

    def draw_overlay(self, ui: Ui, camera: Camera, pointer: Point | None) -> None:
        dabs = self.marker.examples.terrains | dict.fromkeys(self._dabbed if self.start else (), self.terrain)
        for point, name in dabs.items():
            for colour, radius in ((theme.BACKDROP, 7), (theme.GOLD, 6), (terrain_colour(TERRAINS[name]), 4)):
                pygame.draw.aacircle(ui.surface, colour, camera.to_screen(point), ui.px(radius))
        if pointer:
            outline_squares(ui, camera, {square_of(pointer)}, theme.GOLD)

    def _choose(self, terrain: str) -> None:
        """The brush takes it too, to paint what matching misses."""
        self.terrain, self.workspace.brush = terrain, Brush(terrain, size=self.workspace.brush.size)

    def _mark(self, **changes: object) -> None:
        examples = replace(self.marker.examples, **changes)
        self.app.start_job("Matching", lambda job: self.marker.propose(examples, job.progress), self.marker.apply)


def _advice(examples: Examples, terrain: str) -> str:
    if terrain in SINGLE:
        return "Click each one. Only that square is marked."
    if examples.complete:
        return "Where a square is wrong, choose what it should be and click it. Others like it will follow."
    if examples.terrains:
        return "Give an example of each terrain. Once Open has one too, every square is sorted for you."
    return "All ground that looks like your example is marked. What you have painted by hand is kept."
