"""The field, with a playtest's counts by square laid over it."""

from collections import Counter
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

import pygame
from msgspec.structs import replace
from pygame import Surface

from game.render import theme
from game.render.camera import Camera
from game.render.scene import Scene
from game.render.stills import camera_round
from game.table.kit.box import Box
from game.table.kit.ui import Hotspot, Ui
from game.table.kit.widgets import segments
from rules.field.squares import Square
from rules.markings import Fog
from rules.playtest.totals import Totals
from rules.view import view_of

if TYPE_CHECKING:
    from game.table.battle.screen import BattleScreen

LAYERS = {"Fighting": "attacks suffered", "Breaking": "units rout or fall", "The armies": ""}
COOL, WARM, HOT = (120, 28, 110), (236, 88, 44), (255, 246, 170)
SHADE = (150, 150, 160)


class HeatMap:
    def __init__(self, table: "BattleScreen") -> None:
        self.table, self.layer = table, "Fighting"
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
            self._picture, self._picture_of = self._heated(counts), drawn if sharp else None
        ui.picture(box, self._picture)
        square = self._camera.square_at((ui.px(ui.pointer[0]) - rect.x, ui.px(ui.pointer[1]) - rect.y))
        if count := counts[square]:
            ui.hotspot(
                Hotspot(box, tip=f"{count / totals.battles:.2g} {LAYERS[self.layer]} here in a battle")
            )

    def _draw_field(self, ui: Ui, size: tuple[int, int], totals: Totals) -> bool:
        """False while the ground is still being sharpened."""
        start, armies = totals.start, not LAYERS[self.layer]
        stood = (square for unit in start.units.values() for square in unit.squares)
        self._camera = camera_round(start.field, [*stood, *totals.fighting, *totals.broken], size)
        if self._field_of == (totals, self._camera, armies):
            return True
        battle = start if armies else replace(start, units={}, turn=None, round=1)
        self._field, now = Surface(size, 0, 32), monotonic()
        view = view_of(replace(battle, fog=Fog()))
        due = Scene(self.table.ground).draw(self._field, self._camera, view, now=now, zoom=ui.scale)
        if not armies:
            self._field.fill(SHADE, special_flags=pygame.BLEND_RGB_MULT)
        sharp = due is None or due > now
        self._field_of = (totals, self._camera, armies) if sharp else None
        if not sharp:
            self.table.app.wake(now)
        return sharp

    def _heated(self, counts: Counter[Square]) -> Surface:
        picture, glaze = self._field.copy(), Surface(self._field.size, pygame.SRCALPHA)
        most = max(counts.values(), default=1)
        for (x, y), count in counts.items():
            square = self._camera.rect_of(x, y)
            square.size = max(2, square.w), max(2, square.h)
            warmth = (count / most) ** 0.5  # or one crowded bridge would hide all else
            glaze.fill((*_colour(warmth), round(min(235, 45 + 330 * warmth))), square.clip(glaze.get_rect()))
        picture.blit(glaze)
        return picture


def _colour(warmth: float) -> theme.Colour:
    return theme.mix(COOL, WARM, 2 * warmth) if warmth < 0.5 else theme.mix(WARM, HOT, 2 * warmth - 1)


def _key(ui: Ui, box: Box) -> None:
    ui.text(box.cut_left(44), "seldom", 11, theme.MUTED)
    ui.text(box.cut_right(34), "often", 11, theme.MUTED, align="right")
    for index, part in enumerate(box.padded(0, 9).columns(12, 0)):
        ui.fill(part, _colour(index / 11))
