"""Paints any rectangle of a map at any scale, layer by layer. It keeps no pixels of the result."""

from functools import cached_property
from math import ceil, floor, inf

import numpy as np
from pygame import SRCALPHA, Color, Rect, Surface

from game.files.battlemap import BattleMap
from game.files.source import StoredSource
from game.files.tiled.model import TiledMap, rgba
from game.files.tiled.survey import Survey
from game.files.tiled.terrain_marks import is_secret
from game.render.ground.art import MapArt
from game.render.ground.blend import MODES, blend
from game.render.ground.cache import GroundStyle
from game.render.ground.objects import ImageLayer, ObjectLayer
from game.render.ground.plain import OPEN, paint_field
from game.render.ground.scalable_image import unmultiply
from game.render.ground.tiles import TileLayer
from rules.field.field import Field
from rules.field.squares import YARDS

Drawn = TileLayer | ObjectLayer | ImageLayer

_KINDS: dict[str, type[Drawn]] = {"tilelayer": TileLayer, "objectgroup": ObjectLayer, "imagelayer": ImageLayer}
_FINEST_GRID = 7  # pixels a square


class Painter:
    def __init__(self, battle_map: BattleMap) -> None:
        self._map = battle_map
        self._tiled = battle_map.tiled
        self._tile_size = battle_map.yards_per_tile / YARDS  # in squares
        self.art = MapArt(self._tiled, battle_map.path, _picture_of)
        self.notice_edit(None)

    def extent(self, scale: float) -> Rect:
        return Rect(0, 0, round(self._map.field.width * scale), round(self._map.field.height * scale))

    def notice_edit(self, box: tuple[int, int, int, int] | None) -> None:
        if box is None:
            shown = (layer for layer in self._tiled.layers if layer.visible and layer.opacity)
            self._layers = [
                (layer, is_secret(*layer.lineage()), _KINDS[layer.type](self.art, layer)) for layer in shown
            ]
        for index, (layer, secret, drawn) in enumerate(self._layers):
            if box and isinstance(drawn, TileLayer):
                drawn.notice_edit(self._scaled(Rect(box), 1 / self._tile_size))
            elif isinstance(drawn, ObjectLayer) and drawn.objects is not layer.objects:
                self._layers[index] = layer, secret, ObjectLayer(self.art, layer)
        self._plain = not any(drawn.has_art for _, _, drawn in self._layers)
        vars(self).pop("_players_field", None)

    def touched(self, box: tuple[int, int, int, int], scale: float) -> Rect:
        """The pixels that the tiles of these squares may reach."""
        reach = max((drawn.reach for _, _, drawn in self._layers if isinstance(drawn, TileLayer)), default=0)
        margin = 2 * ceil((reach + (self._tile_size != 1)) * self._tile_size * scale) + 2
        return self._scaled(Rect(box), scale).inflate(margin, margin)

    def paint(self, target: Surface, corner: tuple[int, int], style: GroundStyle, now: float) -> float:
        """`corner` is the pixel of the map at the target's top left. Returns when it next changes."""
        if self._plain:
            self.paint_plain(target, corner, style)
            return inf
        target.fill(rgba(self._tiled.backgroundcolor)[:3] if self._tiled.backgroundcolor else OPEN)
        cell = style.scale * self._tile_size
        due = self.paint_art(target, corner, (cell, cell), style, now)
        paint_grid(target, corner, style)
        return due

    def paint_plain(self, target: Surface, corner: tuple[int, int], style: GroundStyle) -> None:
        paint_field(target, corner, style.scale, self._players_field if style.players else self._map.field)
        paint_grid(target, corner, style)

    def paint_art(
        self, target: Surface, corner: tuple[int, int], cell: tuple[float, float], style: GroundStyle, now: float
    ) -> float:
        """`cell` is the size in pixels of one cell of the map's grid."""
        due = inf
        for layer, secret, drawn in self._layers:
            if not drawn.has_art or (secret and style.players):
                continue
            mode = layer.mode if layer.mode in MODES else None  # Tiled ignores a group's
            sheet = Surface(target.size, SRCALPHA, 32) if mode else target
            due = min(due, drawn.paint(sheet, corner, cell, style, now))
            if mode:
                blend(target, sheet, mode)
        return due

    @cached_property
    def _players_field(self) -> Field:
        return Survey(self._tiled, players=True).field

    @staticmethod
    def _scaled(box: Rect, ratio: float) -> Rect:
        left, top = floor(box.left * ratio), floor(box.top * ratio)
        return Rect(left, top, ceil(box.right * ratio) - left, ceil(box.bottom * ratio) - top)


def _picture_of(tiled: TiledMap) -> Surface:
    """A map that another uses as an image. Both screens share it, so its secret layers are left out."""
    cell = tiled.tilewidth, tiled.tileheight
    surface = Surface((tiled.width * cell[0], tiled.height * cell[1]), SRCALPHA, 32)
    if tiled.backgroundcolor:
        surface.fill(Color(rgba(tiled.backgroundcolor)).premul_alpha())
    painter = Painter(BattleMap("", tiled, StoredSource({}), {}))
    painter.paint_art(surface, (0, 0), cell, GroundStyle(1, players=True, bare=True), 0)
    unmultiply(surface)
    return surface


def paint_grid(target: Surface, corner: tuple[int, int], style: GroundStyle) -> None:
    if not style.grid or style.scale < _FINEST_GRID:
        return
    ink = (16, 18, 12, round(np.interp(style.scale, (_FINEST_GRID, 32), (18, 58))))
    thickness = 1 + int(style.scale // 140)
    lines = (Surface((thickness, target.height), SRCALPHA, 32), Surface((target.width, thickness), SRCALPHA, 32))
    for axis, line in enumerate(lines):
        line.fill(ink)
        squares = range(floor(corner[axis] / style.scale), ceil((corner[axis] + target.size[axis]) / style.scale) + 1)
        edges = [round(square * style.scale) - corner[axis] for square in squares]
        target.fblits([(line, (0, edge) if axis else (edge, 0)) for edge in edges])
