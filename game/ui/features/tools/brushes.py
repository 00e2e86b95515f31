"""Painting on squares: lifting and laying fog, and changing the terrain in mid-battle."""

from functools import partial
from itertools import groupby

from game.render import theme
from game.render.camera import Point
from game.render.overlays.pointer import describe_length
from game.render.regions import Region, draw_region, outline
from game.ui.battle.context import BattleContext
from game.ui.features.tools.drag_mode import DragMode, choice, setting
from game.ui.kit.box import Box
from game.ui.kit.dialogs import dropdown
from game.ui.kit.ui import NOWHERE, Ui
from game.ui.kit.widgets import ROW, button, heading, stepper
from rules.actions.fog import PaintFog, SetFog
from rules.actions.terrain import ChangeTerrain, check_changed
from rules.base.words import counted
from rules.field.terrain import TERRAINS
from rules.field.visibility import FARTHEST, Mask
from rules.mechanics.shapes import Kind, Shape
from rules.model.fog import FogMode

KINDS: dict[str, Kind] = {"Brush": "brush", "Box": "box", "Circle": "circle"}
MODES: dict[str, FogMode] = {"Off": "off", "Painted": "painted", "By sight": "sight"}
SIGHTS = (2, 3, 4, 6, 8, 12, 16, 24, 32, 64, FARTHEST)


class BrushMode(DragMode):
    """Only the Storyteller sees the stroke, until the button comes up."""

    def __init__(self, context: BattleContext, size: int) -> None:
        super().__init__(context)
        self.kind: Kind = "brush"
        self.size = size
        self._stroke: tuple[list[Point], int, Mask] | None = None  # a trace, how much of it, and its squares

    def shape(self, points: list[Point]) -> Shape:
        """From the middle of one square to the middle of another."""
        centres = [(x // 1 + 0.5, y // 1 + 0.5) for x, y in points]
        steps = [centre for centre, _ in groupby(centres)]
        return Shape(self.kind, tuple(steps if self.kind == "brush" else (steps[0], steps[-1])), self.size)

    def draw_overlay(self, ui: Ui, field: Box) -> None:
        if self.trace or (ui.pointer != NOWHERE and field.collidepoint(ui.pointer)):
            camera = self.map_view.camera
            pen = outline(theme.GOLD, 1.5 * ui.scale, camera.scale / 5, 60)
            draw_region(ui.surface, camera, Region(0, 0, self._covered()), pen)

    def _covered(self) -> Mask:
        """A long stroke is added to, rather than worked out afresh for each frame."""
        field, trace = self.session.battle.field, self.trace
        if trace and self.kind == "brush" and self._stroke and self._stroke[0] is trace:
            covered = self._stroke[2] | self.shape(trace[self._stroke[1] - 1 :]).covers(field)
        else:
            covered = self.shape(trace or [self.pointer]).covers(field)
        self._stroke = trace, len(trace), covered
        return covered

    def brush_panel(self, ui: Ui, page: Box) -> None:
        choice(ui, page, KINDS, self.kind, partial(setattr, self, "kind"))
        if self.kind == "brush":
            box, description = setting(ui, page, "Brush"), counted(self.size, "square")
            stepper(ui, box, "Brush", self.size // 2, self._widen, 0, 15, description)

    def _widen(self, half: int) -> None:
        """Always to an odd width, so that it has a middle square."""
        self.size = 2 * half + 1


class FogBrush(BrushMode):
    hint = "Drag to reveal or cover ground · Esc stops"

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context, 3)
        self.reveal = True

    def drag_ended(self, points: list[Point]) -> None:
        paint = partial(self.session.submit, PaintFog(reveal=self.reveal, shape=self.shape(points)))
        if self.session.battle.fog.mode == "off":
            self.session.submit(SetFog(mode="painted"), then=paint)
        else:
            paint()

    def panel(self, ui: Ui, page: Box) -> bool:
        fog = self.session.battle.fog
        advice = {
            "off": "The players see the whole field. Choose a kind of fog, or drag over what they may see.",
            "painted": "The players see only the ground that you reveal. The rest is violet here.",
            "sight": "The players see what their units see, and remember the ground. You can reveal more.",
        }
        self.title(ui, page, "Fog of war", advice[fog.mode])
        choice(ui, page, MODES, fog.mode, lambda mode: self.session.submit(SetFog(mode=mode)))
        if fog.mode == "sight":
            sights = {self._describe(sight): sight for sight in sorted({*SIGHTS, fog.sight})}
            dropdown(self.app, setting(ui, page, "They see"), "Sight", sights, fog.sight, self._set_sight)
        if fog.mode != "off":
            heading(ui, page, "By hand")
            choice(ui, page, {"Reveal": True, "Cover": False}, self.reveal, partial(setattr, self, "reveal"))
            self.brush_panel(ui, page)
            lift, lay = page.cut_top(ROW, 8).columns(2)
            button(ui, lift, "Reveal all", partial(self.session.submit, PaintFog()))
            button(ui, lay, "Cover all", partial(self.session.submit, PaintFog(reveal=False)))
        return True

    def _set_sight(self, sight: int) -> None:
        self.session.submit(SetFog(mode="sight", sight=sight))

    def _describe(self, sight: int) -> str:
        return "No limit" if sight == FARTHEST else describe_length(self.session.battle, sight)


class TerrainBrush(BrushMode):
    hint = "Drag over the ground that is to change · Ctrl+Z undoes · Esc stops"

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context, 1)
        self.terrain: str | None = "ruins"

    def drag_ended(self, points: list[Point]) -> None:
        shape, field = self.shape(points), self.session.battle.field
        check_changed(int(shape.covers(field).sum()))  # before listing millions of them
        if squares := shape.squares(field):
            self.session.submit(ChangeTerrain(squares=squares, terrain=self.terrain))

    def panel(self, ui: Ui, page: Box) -> bool:
        self.title(
            ui,
            page,
            "Change the terrain",
            "A wall falls to ruins; a bridge burns to water. The map's file stays as it is.",
        )
        names, pick = list(TERRAINS), partial(setattr, self, "terrain")
        for first in range(0, len(names), 3):
            choice(ui, page, {name.title(): name for name in names[first : first + 3]}, self.terrain, pick)
        choice(ui, page, {"As the map has it": None}, self.terrain, pick)
        heading(ui, page, "Shape")
        self.brush_panel(ui, page)
        return True
