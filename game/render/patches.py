"""Our own tiles, drawn over a map where the battle has changed it: fallen walls, floods, earthworks."""

from collections.abc import Collection, Iterator
from functools import cache, lru_cache

import numpy as np
import pygame
from pygame import SRCALPHA, Rect, Surface

from game.files.battlemap import BattleMap
from game.files.tiled.marks import is_secret
from game.mapmaking.canvas import Box, Canvas, window
from game.mapmaking.tileset import (
    COLUMNS,
    LAYERS,
    PAINT,
    TILE,
    art_folder,
    first_gids,
    look_of,
    our_layers,
    our_sheets,
)
from game.render.camera import Camera
from rules.field.field import Field
from rules.field.squares import YARDS, Square
from rules.field.terrain import Terrain

Stack = tuple[int, ...]  # the tiles of one square from the bottom up, numbered as in a new map

_STAND_INS = {"normal": "open", "difficult": "rough", "impassable": "cliff"}
_FIRSTS = first_gids()
_BLOCK = 16


class Patches:
    def __init__(self, battle_map: BattleMap) -> None:
        tiled = battle_map.tiled
        self._look, self._size = look_of(tiled), (battle_map.field.width, battle_map.field.height)
        self._layers = {name: layer.gids for name, layer in our_layers(tiled).items()}
        shown = [layer for layer in tiled.layers if layer.visible and (layer.gids.size or layer.image)]
        # On a map made only of our tiles, the squares round a change can be redrawn to join up with it.
        self._seamless = (
            len(shown) == len(self._layers)
            and all(layer.name in self._layers and not is_secret(*layer.lineage()) for layer in shown)
            and all(gids.shape[::-1] == self._size for gids in self._layers.values())
            and our_sheets(tiled) == _FIRSTS
            and len(tiled.tilesets) == len(_FIRSTS)
            and battle_map.yards_per_tile == YARDS
        )
        self._changes: tuple[object, dict[Square, Stack]] = None, {}
        self._earthworks: tuple[object, dict[Square, Stack]] = None, {}

    def draw_changes(
        self, surface: Surface, camera: Camera, field: Field, squares: Collection[Square]
    ) -> None:
        """These squares as they now are in `field`."""
        changes = {square: field.terrain(square) for square in squares}
        if self._changes[0] != changes:
            self._changes = changes, dict(self._changed(field, changes))
        self._draw(surface, camera, self._changes[1])

    def draw_earthworks(self, surface: Surface, camera: Camera, squares: Collection[Square]) -> None:
        if self._earthworks[0] != squares:
            canvas = Canvas(*self._size)
            stacks: dict[Square, Stack] = {}
            canvas.overlay = True
            for x, y in squares:
                canvas.paints[y : y + 1, x : x + 1] = PAINT["palisade"]
            for box in _blocks(canvas, squares):
                canvas.retile(box)
                stacks |= _stacks(canvas, canvas.around(box))
            self._earthworks = squares, {square: stack for square, stack in stacks.items() if stack}
        self._draw(surface, camera, self._earthworks[1])

    def _changed(self, field: Field, changes: dict[Square, Terrain]) -> Iterator[tuple[Square, Stack]]:
        canvas = Canvas(*self._size)
        blocks = _blocks(canvas, changes)
        paint_of = np.array([_paint(terrain) for terrain in field.palette], np.uint8)
        before: dict[Square, Stack] = {}
        for box in blocks:
            wider = canvas.around(canvas.around(box))
            if self._seamless:
                for name, gids in self._layers.items():
                    canvas.layers[name][window(wider)] = gids[window(wider)]
                canvas.read_layers(wider)
            else:
                canvas.paints[window(wider)] = paint_of[field.kinds[window(wider)]]
        for box in blocks:
            canvas.retile(box)
            before |= _stacks(canvas, canvas.around(box))
        for (x, y), terrain in changes.items():
            canvas.paints[y, x] = _paint(terrain)
        for box in blocks:
            canvas.retile(box)
            for square, stack in _stacks(canvas, canvas.around(box)).items():
                if square in changes or (self._seamless and stack != before[square]):
                    yield square, stack

    def _draw(self, surface: Surface, camera: Camera, stacks: dict[Square, Stack]) -> None:
        area, clip = camera.rect, surface.get_clip()
        surface.set_clip(area.clip(clip))
        for (x, y), stack in stacks.items():
            (left, top), (right, bottom) = camera.to_screen((x, y)), camera.to_screen((x + 1, y + 1))
            if area.colliderect(place := Rect(left, top, right - left, bottom - top)):
                surface.blit(_picture(self._look, stack, place.size), place)
        surface.set_clip(clip)


@lru_cache(maxsize=64)
def swatch(look: str, paint: str, height: int, size: int) -> Surface:
    """A sample of a paint or a height, for a palette."""
    paints, heights = np.full((3, 3), PAINT["open"], np.uint8), np.zeros((3, 3), np.int8)
    paints[:, 1] = PAINT["water"] if paint == "bridge" else PAINT["open"]
    paints[1] = PAINT[paint]
    heights[:2, :2] = height
    if paint in ("forest", "cliff", "marsh", "rough", "water", "ford", "paving"):
        paints[2] = PAINT[paint]
    return _picture(look, _stacks(Canvas.of(paints, heights), (1, 1, 2, 2))[1, 1], (size, size))


def _paint(terrain: Terrain) -> int:
    return PAINT.get(terrain.name) or PAINT[_STAND_INS[terrain.movement]]


def _blocks(canvas: Canvas, squares: Collection[Square]) -> list[Box]:
    """Small boxes round these squares, so that changes far apart cost no more than near ones."""
    corners = {(x - x % _BLOCK, y - y % _BLOCK) for x, y in squares}
    boxes = ((x, y, min(x + _BLOCK, canvas.width), min(y + _BLOCK, canvas.height)) for x, y in corners)
    return [box for box in boxes if 0 <= box[0] < box[2] and 0 <= box[1] < box[3]]


def _stacks(canvas: Canvas, box: Box) -> dict[Square, Stack]:
    rows = np.dstack([canvas.layers[name][window(box)] for name in LAYERS]).tolist()
    return {
        (x, y): tuple(filter(None, gids))
        for y, row in enumerate(rows, box[1])
        for x, gids in enumerate(row, box[0])
    }


@lru_cache(maxsize=512)
def _picture(look: str, stack: Stack, size: tuple[int, int]) -> Surface:
    whole = Surface((TILE, TILE), SRCALPHA, 32)
    for gid in stack:
        name = next(name for name, first in reversed(_FIRSTS.items()) if first <= gid)
        row, column = divmod(gid - _FIRSTS[name], COLUMNS)
        whole.blit(_sheet(look, name), (0, 0), (column * TILE, row * TILE, TILE, TILE))
    return pygame.transform.smoothscale(whole, size)


@cache
def _sheet(look: str, name: str) -> Surface:
    from PIL import Image

    with Image.open(art_folder(look) / f"{name}.png") as image:
        return pygame.image.frombytes(image.convert("RGBA").tobytes(), image.size, "RGBA")
