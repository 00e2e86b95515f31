"""The field, with a playtest's counts by square laid over it."""

from collections import Counter
from functools import partial
from time import monotonic

from pygame import Surface

from game.render import theme
from game.render.camera import Camera
from game.render.export.heat_map import backdrop, heat_camera, heat_colour, heated
from game.render.scene import Scene
from game.ui.battle.map_view import MapView
from game.ui.kit.box import Box
from game.ui.kit.screen import Host
from game.ui.kit.ui import Hotspot, Ui
from game.ui.kit.widgets import segments
from rules.simulation.totals import Totals

LAYERS = {"Fighting": "attacks suffered", "Breaking": "units rout or fall", "The armies": ""}


class HeatMap:
    def __init__(self, app: Host, map_view: MapView) -> None:
        self.app, self.map_view = app, map_view
        self.layer = "Fighting"
        self._field = self._picture = Surface((1, 1))
        self._field_of: object = None
        self._picture_of: object = None
        self._camera = Camera((0, 0, 1, 1), (0, 0), 1)

    def draw(self, ui: Ui, box: Box, totals: Totals) -> None:
        top = box.cut_top(26, 8)
        layers = {layer: layer for layer in LAYERS}
        segments(ui, top.cut_left(min(top.w, 290), 10), layers, self.layer, partial(setattr, self, "layer"))
        counts = {"Fighting": totals.fighting, "Breaking": totals.broken}.get(self.layer, Counter())
        if counts and top.w >= 150:
            _key(ui, top.cut_right(150))
        rect = ui.pixels(box)
        drawn = totals, totals.battles, self.layer, rect.size
        if drawn != self._picture_of:
            sharp = self._draw_field(ui, rect.size, totals)
            self._picture = heated(self._field, self._camera, counts) if LAYERS[self.layer] else self._field
            self._picture_of = drawn if sharp else None
        ui.picture(box, self._picture)
        square = self._camera.square_at((ui.px(ui.pointer[0]) - rect.x, ui.px(ui.pointer[1]) - rect.y))
        if count := counts[square]:
            ui.hotspot(Hotspot(box, tip=f"{count / totals.battles:.2g} {LAYERS[self.layer]} here in a battle"))

    def _draw_field(self, ui: Ui, size: tuple[int, int], totals: Totals) -> bool:
        """False while the ground is still being sharpened."""
        start, armies = totals.start, not LAYERS[self.layer]
        self._camera = heat_camera(start, [*totals.fighting, *totals.broken], size)
        if self._field_of == (totals, self._camera, armies):
            return True
        self._field, now = Surface(size, 0, 32), monotonic()
        view = backdrop(start, armies)
        due = Scene(self.map_view.ground).draw(self._field, self._camera, view, now=now, zoom=ui.scale)
        sharp = due is None or due > now
        self._field_of = (totals, self._camera, armies) if sharp else None
        if not sharp:
            self.app.wake(now)
        return sharp


def _key(ui: Ui, box: Box) -> None:
    ui.text(box.cut_left(44), "seldom", 11, theme.MUTED)
    ui.text(box.cut_right(34), "often", 11, theme.MUTED, align="right")
    for index, part in enumerate(box.padded(0, 9).columns(12, 0)):
        ui.fill(part, heat_colour(index / 11))
