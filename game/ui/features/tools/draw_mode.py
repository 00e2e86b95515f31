"""Freehand lines and labels, which stay on the field until they are rubbed out."""

from functools import partial
from itertools import pairwise

from pygame import Rect

from game.render import theme
from game.render.camera import Point
from game.render.overlays.drawings import INKS, lettering
from game.render.overlays.pointer import PointerOverlay
from game.ui.battle.context import BattleContext
from game.ui.features.tools.drag_mode import DragMode, choice
from game.ui.kit.box import Box
from game.ui.kit.dialogs import TextDialog
from game.ui.kit.ui import Hotspot, Ui
from game.ui.kit.widgets import ROW, button, toggle
from rules.actions.drawings import Draw, Erase
from rules.base.errors import BadInput
from rules.model.drawings import Drawing, Ink

HINTS = {"Pen": "Drag to draw", "Label": "Click where the label goes", "Eraser": "Click or drag over what is to go"}
ERASER = 16  # points across


class DrawMode(DragMode):
    def __init__(self, context: BattleContext, tool: str = "Pen") -> None:
        super().__init__(context)
        self.ink: Ink = "white"
        self.secret = False
        self.take(tool)

    def take(self, tool: str) -> None:
        self.tool, self.hint = tool, f"{HINTS[tool]} · Esc stops"

    def pointer_overlay(self) -> PointerOverlay:
        drawing = self.trace and self.tool == "Pen"
        return PointerOverlay(drawing=Drawing(tuple(self.trace), ink=self.ink, secret=self.secret) if drawing else None)

    def drag_ended(self, points: list[Point]) -> None:
        if self.tool == "Pen":
            self.session.submit(Draw(points=tuple(points), ink=self.ink, secret=self.secret))
        elif self.tool == "Label":
            self.app.push(TextDialog(self.app, "Label", "Its words", partial(self._write, points[-1])))
        elif numbers := [n for n, mark in enumerate(self.session.battle.drawings, 1) if self._rubbed(mark, points)]:
            self.session.submit(Erase(marks=tuple(numbers)))

    def _write(self, at: Point, words: str) -> None:
        if not words:
            raise BadInput("Type the label's words.")
        self.session.submit(Draw(points=(at,), text=words, ink=self.ink, secret=self.secret))

    def _rubbed(self, mark: Drawing, points: list[Point]) -> bool:
        camera, ui = self.map_view.camera, self.app.ui
        pixels = [camera.to_screen(point) for point in points]
        rubs = [
            Rect(a, (0, 0)).union(b, (0, 0)).inflate(ui.px(ERASER), ui.px(ERASER))
            for a, b in pairwise([pixels[0], *pixels])
        ]
        if mark.text:
            return lettering(camera, mark, ui.scale)[1].collidelist(rubs) >= 0
        whole = rubs[0].unionall(rubs)
        spans = pairwise([camera.to_screen(point) for point in (mark.points[0], *mark.points)])
        return any(rub.clipline(span) for span in spans if whole.clipline(span) for rub in rubs)

    def panel(self, ui: Ui, page: Box) -> bool:
        self.title(ui, page, "Draw", "The players see it too, except where there is fog.")
        choice(ui, page, {tool: tool for tool in HINTS}, self.tool, self.take)
        for (ink, colour), box in zip(INKS.items(), page.cut_top(30, 8).columns(len(INKS)), strict=True):
            ui.fill(box, theme.GOLD if ink == self.ink else theme.CONTROL, 8)
            ui.fill(box.padded(2), theme.PANEL, 6)
            ui.fill(box.padded(5), colour, 4)
            ui.hotspot(Hotspot(box, ink.title(), partial(setattr, self, "ink", ink)))
        toggle(ui, page.cut_top(24, 10), "Keep it from the players", self.secret, partial(setattr, self, "secret"))
        clear = partial(self.session.submit, Erase()) if self.session.battle.drawings else None
        button(ui, page.cut_top(ROW, 8), "Rub everything out", clear)
        return True
