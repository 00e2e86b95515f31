"""Paints image layers, and the tiles and text of object layers. Shapes are marks for the rules, not art."""

from functools import lru_cache
from itertools import product
from math import ceil, floor, inf

import numpy as np
import pygame
from pygame import Surface

from game.files.tiled import shapes
from game.files.tiled.model import Layer, Object, Text, rgba
from game.files.tiled.survey import role_of
from game.files.tiled.terrain_marks import is_secret
from game.render import text as lettering
from game.render.ground.art import MapArt, placeholder
from game.render.ground.cache import GroundStyle
from game.render.ground.scalable_image import CORNERS, ScalableImage, is_tinted, tint_of
from game.render.images import as_image

_SKETCHED_OBJECTS = 60
_LARGEST_TEXT = 2048  # pixels a side


class ImageLayer:
    def __init__(self, art: MapArt, layer: Layer) -> None:
        self._art, self._layer, self._tint = art, layer, tint_of(layer)
        self.has_art = bool(layer.image)
        self._repeated: ScalableImage | None = None

    def paint(
        self, target: Surface, corner: tuple[int, int], cell: tuple[float, float], style: GroundStyle, now: float
    ) -> float:
        tiled, layer = self._art.tiled, self._layer
        zoom = np.divide(cell, (tiled.tilewidth, tiled.tileheight))
        repeats = (False, False) if style.bare else (layer.repeatx, layer.repeaty)
        picture, pixels = self._picture(any(repeats))
        size = pixels * zoom
        origin = np.multiply((tiled.startx, tiled.starty), cell)
        start = np.multiply((layer.offsetx, layer.offsety), zoom) - origin - corner
        copies = [
            range(floor(-start[axis] / size[axis]), ceil((target.size[axis] - start[axis]) / size[axis]))
            if repeats[axis] and size[axis] >= 1
            else range(1)
            for axis in (0, 1)
        ]
        for copy in product(*copies):
            picture.stamp(target, start + (CORNERS + copy) * size, self._tint)
        return inf

    def _picture(self, repeated: bool) -> tuple[ScalableImage, tuple[int, int]]:
        """And the size that it is drawn at."""
        tiled, layer = self._art.tiled, self._layer
        picture = self._art.picture(layer)
        if not picture:
            size = layer.imagewidth or 4 * tiled.tilewidth, layer.imageheight or 4 * tiled.tileheight
            return _placeholder(size), size
        if repeated:
            picture = self._repeated = self._repeated or picture.repeated(layer.repeatx, layer.repeaty)
        return picture, picture.size


class ObjectLayer:
    def __init__(self, art: MapArt, layer: Layer) -> None:
        self._art, self._layer, self._pale = art, layer, is_tinted(layer)
        tiled, self.objects = art.tiled, layer.objects
        # Units and labels are drawn by the battle, which knows where they are now and who may see them.
        self._items = [o for o in layer.objects if o.visible and (o.gid or o.text) and not role_of(tiled, o)]
        if layer.draworder == "topdown":
            self._items.sort(key=lambda item: item.y)
        self.has_art = bool(self._items)
        self._public = np.array([not is_secret(o, tiled.tile(o.gid) or o) for o in self._items], np.bool_)
        self._corners = np.array([self._corners_of(item) for item in self._items]).reshape(-1, 3, 2)
        fourth = self._corners[:, 1:].sum(axis=1, keepdims=True) - self._corners[:, :1]
        every = np.concatenate([self._corners, fourth], axis=1)
        self._least, self._most = every.min(axis=1), every.max(axis=1)
        self._tints = {opacity: tint_of(layer, opacity) for opacity in {o.opacity for o in self._items}}
        self._lettered = lru_cache(maxsize=32)(self._letter)

    def paint(
        self, target: Surface, corner: tuple[int, int], cell: tuple[float, float], style: GroundStyle, now: float
    ) -> float:
        zoom = np.divide(cell, (self._art.tiled.tilewidth, self._art.tiled.tileheight))
        near = (self._most > corner / zoom) & (self._least < np.add(corner, target.size) / zoom)
        sizes = ((self._most - self._least) * zoom).max(axis=1)
        shown = np.flatnonzero(near.all(axis=1) & (sizes > 0.7) & (self._public | (not style.players)))
        if style.sketch:
            shown = np.sort(shown[np.argsort(sizes[shown])[-_SKETCHED_OBJECTS:]])
        due = inf
        for index in shown.tolist():
            item = self._items[index]
            gid, until = self._art.frame(item.gid, now)
            if style.bare and not gid:
                continue
            picture = self._art.tile_picture(gid, self._pale) if gid else self._lettered(index)
            picture.stamp(target, self._corners[index] * zoom - corner, self._tints[item.opacity], style.bare)
            due = min(due, until)
        return due

    def _corners_of(self, item: Object) -> shapes.Outline:
        start, size = shapes.box_of(self._art.tiled, item)
        return shapes.placed(self._art.tiled, self._layer, item, start + CORNERS * size)

    def _letter(self, index: int) -> ScalableImage:
        item = self._items[index]
        longest = max(abs(item.width), abs(item.height), 1)
        return _lettered(item.text or Text(), item.width, item.height, min(2, _LARGEST_TEXT / longest))


@lru_cache(maxsize=8)
def _placeholder(size: tuple[int, int]) -> ScalableImage:
    return ScalableImage(as_image(placeholder(size)))


def _lettered(text: Text, width: float, height: float, detail: float) -> ScalableImage:
    """In Wartable's own typeface, whichever the map names, and clipped to its box as Tiled clips it."""
    box = Surface((max(1, round(width * detail)), max(1, round(height * detail))), pygame.SRCALPHA, 32)
    size = min(max(1, round(text.pixelsize * detail)), 600)
    red, green, blue, alpha = rgba(text.color or "000000")
    weight: lettering.Weight = "bold" if text.bold else "regular"
    words = text.text[:5000]
    lines = lettering.wrap(words, size, box.width, weight) if text.wrap else words.splitlines()
    pitch = round(size * 1.17)
    sunk = {"top": 0, "center": 0.5, "bottom": 1}[text.valign]
    top = (box.height - pitch * len(lines)) * sunk - size * 0.06
    for number, words in enumerate(lines):
        if not -pitch < (y := top + number * pitch) < box.height:
            continue
        line = lettering.render(words[: 8 * box.width // size + 1], size, (red, green, blue), weight)
        x = (box.width - line.width) * {"center": 0.5, "right": 1}.get(text.halign, 0)
        box.blit(line, (x, y))
        for ruled, level in ((text.underline, 1.08), (text.strikeout, 0.7)):
            if ruled:
                box.fill((red, green, blue), (x, y + size * level, line.width, max(1, size // 14)))
    box.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return ScalableImage(as_image(box))
