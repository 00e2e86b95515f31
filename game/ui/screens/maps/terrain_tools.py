"""The brush, the line and the fill, and the palette that they share."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from math import dist

import numpy as np
import pygame
from msgspec.structs import replace

from game.mapmaking.paint.draft import Patch
from game.mapmaking.paint.strokes import Brush
from game.render import theme
from game.render.camera import Camera, Point
from game.render.ground.changes import swatch
from game.tiles.tileset import GATES, HIGHEST, LAYERS, SCENERY, WALL_LAYERS
from game.ui.kit.box import Box
from game.ui.kit.layout import grid, labelled
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import heading, row, segments, stepper
from game.ui.screens.maps.outlines import outline_squares
from game.ui.screens.maps.tool import Tool, describe_terrain, palette_card
from rules.field.squares import Square
from rules.field.terrain import TERRAINS
from rules.field.works import gates
from rules.mechanics.gates import gatehouse

WIDEST = 15
LONGEST_PREVIEW = 100  # tiles: a longer line is painted only when the button comes up
PALETTE = (
    *("open", "forest", "rough", "marsh", "cliff"),
    *("water", "ford", "bridge", "road", "paving"),
    *("wall", "palisade", "rampart", "trench", "ruins"),
    *("battlement", "tower", "stairs", "gate", "open gate"),
    *("building", "camp", "crops", "breach"),
)
DRAWN: dict[str, frozenset[str]] = {"None": frozenset(), "Only walls": WALL_LAYERS, "All": frozenset(LAYERS)}
_ADVICE = {
    "battlement": "Troops stand on it. Put stairs against it, on the inside.",
    "tower": "A part of the battlement. Put stairs against it, on the inside.",
    "stairs": "They lead up to the battlement or tower that they touch.",
    "gate": "It opens for its own side, and can be broken.",
    "open gate": "It can be shut in the battle.",
}


class TerrainTool(Tool):
    sized = True

    def panel(self, ui: Ui, page: Box) -> None:
        brush, draft = self.workspace.brush, self.draft
        heading(ui, page, "Terrain")
        paints = [*PALETTE, *(["unpainted"] if draft.canvas.overlay else [])]
        for paint, box in zip(paints, grid(page, len(paints), 5, 62, 4), strict=True):
            self._swatch(ui, box, "Erase" if paint == "unpainted" else paint.capitalize(), Brush(paint))
        page.cut_top(4)
        if brush.paint in GATES:
            self._gate_sides(ui, page)
        heading(ui, page, "Height")
        for level, box in enumerate(page.cut_top(62, 8).columns(HIGHEST + 1, 4)):
            self._swatch(ui, box, f"Hill {level}" if level else "Level", Brush(height=level))
        ui.paragraph(page, _meaning(brush), 13, theme.MUTED, gap=8)
        if self.sized and not brush.thin:
            stepper(ui, labelled(ui, page, "Width", 120), "width", brush.size, self._resize, 1, WIDEST)
            ui.bind("[", partial(self._resize, brush.size - 1))
            ui.bind("]", partial(self._resize, brush.size + 1))
        if draft.canvas.overlay and draft.file.can_draw:
            heading(ui, page, "Draw the painting over the map")
            segments(ui, page.cut_top(28, 8), DRAWN, draft.drawn, draft.set_drawn)

    def draw_overlay(self, ui: Ui, camera: Camera, pointer: Point | None) -> None:
        if self.workspace.brush.paint in GATES:
            battle = self.workspace.battle
            for gate in gates(battle.field):
                if side := gatehouse(battle, gate).side or battle.field.terrain(gate.squares[0]).side:
                    outline_squares(ui, camera, set(gate.squares), self.workspace.colour_of(side), 1)
        if pointer:
            brush = self.workspace.brush if self.sized else Brush()
            tiles = np.argwhere(brush.tip)[:, ::-1] + brush.corner(self.draft.tile_at(pointer))
            outline_squares(ui, camera, {(x, y) for x, y in tiles.tolist()}, theme.GOLD, self.draft.tile_size)

    def release(self, start: Point, point: Point) -> None:
        self.draft.finish()

    def _painted(self, patches: Sequence[Patch | None]) -> None:
        for patch in patches:
            self.draft.apply(patch)
        self.draft.finish()

    def _gate_sides(self, ui: Ui, page: Box) -> None:
        brush, tip = self.workspace.brush, "Paint a gate, or click one that is there, to make it so."
        heading(ui, page, "Whose gate")
        for side in ("", *self.workspace.sides):
            choose = partial(setattr, self.workspace, "brush", replace(brush, side=side))
            label = side or "Whoever deploys behind it"
            ui.text(row(ui, page.cut_top(26, 2), label, choose, chosen=side == brush.side, tip=tip), label, 13)
        page.cut_top(4)

    def _swatch(self, ui: Ui, box: Box, name: str, brush: Brush) -> None:
        brush = replace(brush, size=self.workspace.brush.size, side=self.workspace.brush.side)
        choose, chosen = partial(setattr, self.workspace, "brush", brush), brush == self.workspace.brush
        erases, look = brush.paint == "unpainted", self.draft.file.look
        picture = "close" if erases else swatch(look, brush.paint or "open", brush.height, ui.px(38))
        palette_card(ui, box, name, picture, choose, chosen, _meaning(brush))

    def _resize(self, size: int) -> None:
        self.workspace.brush = replace(self.workspace.brush, size=min(max(size, 1), WIDEST))


class BrushTool(TerrainTool):
    name, key, icon = "Brush", "B", "brush"
    hint = "Drag to paint. Edges and corners join up by themselves."

    def press(self, point: Point) -> None:
        self._last = point
        self.drag(point)

    def drag(self, point: Point) -> None:
        self.draft.stroke(self.workspace.brush, self.draft.tile_at(self._last), self.draft.tile_at(point))
        self._last = point


class LineTool(TerrainTool):
    name, key, icon = "Line", "L", "line"
    hint = "Drag from end to end, or with Shift for a box. Bridges and gates make themselves."

    def press(self, point: Point) -> None:
        self._end: tuple[int, int] | None = None
        self.drag(point)

    def drag(self, point: Point) -> None:
        if self.start and self._end != (end := self.draft.tile_at(point)):
            self._end = end
            self.draft.cancel()
            if dist(start := self.draft.tile_at(self.start), end) <= LONGEST_PREVIEW:
                for line in self._lines(start, end):
                    self.draft.stroke(*line)

    def release(self, start: Point, point: Point) -> None:
        self.draft.cancel()
        lines = self._lines(*(ends := (self.draft.tile_at(start), self.draft.tile_at(point))))
        if dist(*ends) > LONGEST_PREVIEW and self.workspace.brush.paint not in GATES:  # which are given a side too
            self.app.start_job("Painting", lambda job: self.draft.patches_for(lines), self._painted)
            return
        for line in lines:
            self.draft.stroke(*line)
        self.draft.finish()

    def _lines(self, start: Square, end: Square) -> list[tuple[Brush, Square, Square]]:
        brush, shifted = replace(self.workspace.brush, crosses=start != end), self.app.controls.shifted
        box = start, (end[0], start[1]), end, (start[0], end[1]), start
        towers = [(Brush("tower"), corner, corner) for corner in box if shifted and brush.paint == "battlement"]
        return [(brush, *ends) for ends in pairwise(box if shifted else (start, end))] + towers

    def draw_overlay(self, ui: Ui, camera: Camera, pointer: Point | None) -> None:
        if self.start and pointer and not self.draft.editing:
            pygame.draw.line(ui.surface, theme.GOLD, camera.to_screen(self.start), camera.to_screen(pointer), ui.px(2))
        super().draw_overlay(ui, camera, pointer)


class FillTool(TerrainTool):
    name, key, icon = "Fill", "K", "fill"
    hint = "Click to fill all the adjoining ground of one terrain, or of one height."
    sized = False

    def release(self, start: Point, point: Point) -> None:
        draft, brush, tile = self.draft, self.workspace.brush, self.draft.tile_at(point)
        if draft.canvas.paint_at(tile):
            self.app.start_job("Filling", lambda job: [draft.patch_for(brush, draft.flood(brush, tile))], self._painted)


def _meaning(brush: Brush) -> str:
    if not brush.paint:
        return f"Ground at height {brush.height}. Higher ground sees over lower obstacles."
    if brush.paint == "unpainted":
        return "Takes the painting off, and leaves the map as it was."
    terrain = TERRAINS[SCENERY.get(brush.paint, brush.paint)]
    return f"{describe_terrain(brush.paint, terrain)} {_ADVICE.get(brush.paint, '')}".strip()
