"""Our own tiles, drawn over a map where the battle has changed it: fallen walls and floods."""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from itertools import chain, product
from math import inf
from time import perf_counter

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image
from pygame import SRCALPHA, Rect, Surface

from game.files.battlemap import BattleMap
from game.files.tiled import shapes
from game.files.tiled.terrain_marks import is_secret
from game.render.cache import picture_cache
from game.render.camera import Camera
from game.render.deadline import stop_time
from game.render.ground.cache import GroundStyle
from game.render.ground.painter import paint_grid
from game.render.ground.plain import terrain_colour
from game.render.images import as_surface
from game.render.regions import Region, blit_squares, fill_squares
from game.tiles.canvas import REACH, TileCanvas, TileRange, slices_of
from game.tiles.props import prop_tilesets
from game.tiles.tileset import (
    COLUMNS,
    GATES,
    LAYERS,
    PAINT,
    TILE,
    art_folder,
    first_gids,
    look_of,
    our_layers,
    our_sheets,
    paint_mask,
)
from rules.field.field import Field
from rules.field.squares import YARDS, Square
from rules.field.terrain import Terrain

Stack = tuple[int, ...]  # the tiles of one square from the bottom up, numbered as in a new map

_STAND_INS = {"normal": "open", "difficult": "rough", "impassable": "cliff"}
_BREACHED = ("wall", "battlement", "tower", "palisade", *GATES)
_FIRSTS = first_gids()
_BLOCK = 16
_MOST_BLOCKS = 512
_SMALLEST_ART = 10  # pixels a square: from farther off, a change is a flat colour
_RETILING = 0.008  # seconds a frame


class ChangedGroundArt:
    def __init__(self, battle_map: BattleMap) -> None:
        tiled, self._base = battle_map.tiled, battle_map.field
        self._look, self._size = look_of(tiled), (battle_map.field.width, battle_map.field.height)
        self._layers = {name: layer.gids for name, layer in our_layers(tiled).items()}
        self._firsts = our_sheets(tiled)
        shown = [layer for layer in tiled.layers if layer.visible and (layer.gids.size or layer.image)]
        # On a map made only of our tiles, the squares round a change can be redrawn to join up with it.
        self._seamless = (
            len(shown) == len(self._layers)
            and all(layer.name in self._layers and not is_secret(*layer.lineage()) for layer in shown)
            and all(gids.shape[::-1] == self._size for gids in self._layers.values())
            and len(tiled.tilesets) == len(self._firsts) + len(prop_tilesets(tiled))
            and battle_map.yards_per_tile == YARDS
        )
        self._tiled = tiled
        self._changes: ChangedSquares | None = None
        self._block = lru_cache(_MOST_BLOCKS)(self._retiled)

    def draw_changes(
        self,
        surface: Surface,
        camera: Camera,
        field: Field,
        squares: Iterable[Square],
        exact: bool = True,
        grid: bool = False,
    ) -> bool:
        """These squares as they now are in `field`. Unless `exact`, it may leave some flat, and says so."""
        if not (self._changes and self._changes.field is field):
            self._changes = ChangedSquares(field, squares)
        changes, in_view = self._changes, camera.squares.clip(0, 0, *self._size)
        stop = inf if exact else stop_time(_RETILING)
        blocks = changes.blocks_in(in_view) if camera.scale >= _SMALLEST_ART else []
        for block in blocks:
            if block not in changes.stacks and perf_counter() < stop:
                changes.stacks[block] = self._block(block, changes.paints_round(block))
        unfinished = any(block not in changes.stacks for block in blocks)
        if unfinished or camera.scale < _SMALLEST_ART:
            for terrain, region in changes.regions:
                fill_squares(surface, camera, region, (*terrain_colour(terrain), 255))
        stacks = chain.from_iterable(changes.stacks.get(block, {}).items() for block in blocks)
        blit_squares(surface, camera, stacks, lambda stack, size: _picture(self._look, stack, size, grid))
        return unfinished

    def _retiled(self, block: TileRange, changed: bytes) -> dict[Square, Stack]:
        """`changed` has the new paints in and round the block, and 0 where there is none."""
        wider = _round(block, self._size)
        canvas = TileCanvas(wider[2] - wider[0], wider[3] - wider[1])
        canvas.corner = wider[:2]
        inner, paints = canvas.within(block), np.frombuffer(changed, np.uint8).reshape(canvas.paints.shape)
        before = {}
        if self._seamless:
            stored = TileCanvas(canvas.width, canvas.height, self._firsts)  # which may number its tiles otherwise
            stored.layers |= {name: gids[slices_of(wider)] for name, gids in self._layers.items()}
            stored.read_layers(stored.box)
            canvas.paints, canvas.heights = stored.paints, stored.heights
            canvas.retile(inner)
            before = _stacks(canvas, inner)
        else:
            canvas.paints[:] = _paints(self._base)[self._base.kinds[slices_of(wider)]]
        fallen = (paints == PAINT["ruins"]) & paint_mask(_BREACHED)[canvas.paints]
        np.copyto(canvas.paints, paints, where=paints > 0)
        canvas.paints[fallen] = PAINT["breach"]
        canvas.retile(inner)
        return {
            (x + wider[0], y + wider[1]): stack
            for (x, y), stack in _stacks(canvas, inner).items()
            if paints[y, x]
            or (stack != before.get((x, y), stack) and not self._under_props[y + wider[1], x + wider[0]])
        }

    @cached_property
    def _under_props(self) -> NDArray[np.bool_]:
        """Ground that is redrawn only to join up with a change must not hide what stands on it."""
        tiled, covered = self._tiled, np.zeros(self._base.kinds.shape, np.bool_)
        for layer in tiled.layers:
            for item in layer.objects if layer.visible and not is_secret(*layer.lineage()) else ():
                if item.gid and not is_secret(item):
                    points = shapes.outline(tiled, layer, item) / (tiled.tilewidth, tiled.tileheight)
                    window, inside = shapes.covered(points, *self._size)
                    covered[window] |= inside
        return covered


class ChangedSquares:
    """The changed squares of one field, and the art for those blocks of it that have been looked at."""

    def __init__(self, field: Field, squares: Iterable[Square]) -> None:
        self.field = field
        self.stacks: dict[TileRange, dict[Square, Stack]] = {}
        xs, ys = np.fromiter(chain.from_iterable(squares), np.intp).reshape(-1, 2).T
        held = (xs < field.width) & (ys < field.height)
        self._xs, self._ys = xs, ys = xs[held], ys[held]
        self._paints = np.zeros(field.kinds.shape, np.uint8)
        self._paints[ys, xs] = _paints(field)[field.kinds[ys, xs]]
        self._touched = np.zeros((field.height // _BLOCK + 2, field.width // _BLOCK + 2), np.bool_)
        for dx, dy in product((-REACH, REACH), repeat=2):
            self._touched[(ys + dy).clip(0) // _BLOCK, (xs + dx).clip(0) // _BLOCK] = True

    @cached_property
    def regions(self) -> list[tuple[Terrain, Region]]:
        kinds, regions = self.field.kinds[self._ys, self._xs], []
        for kind in np.flatnonzero(np.bincount(kinds)):
            xs, ys = self._xs[kinds == kind], self._ys[kinds == kind]
            marks = np.zeros((np.ptp(ys) + 1, np.ptp(xs) + 1), np.bool_)
            marks[ys - ys.min(), xs - xs.min()] = True
            regions.append((self.field.palette[kind], Region(int(xs.min()), int(ys.min()), marks)))
        return regions

    def blocks_in(self, view: Rect) -> list[TileRange]:
        whole, corners = Rect(0, 0, self.field.width, self.field.height), np.argwhere(self._touched) * _BLOCK
        blocks = (whole.clip(x, y, _BLOCK, _BLOCK) for y, x in corners.tolist())
        return [(*block.topleft, *block.bottomright) for block in blocks if block.colliderect(view)]

    def paints_round(self, block: TileRange) -> bytes:
        return self._paints[slices_of(_round(block, (self.field.width, self.field.height)))].tobytes()


def _round(block: TileRange, size: tuple[int, int]) -> TileRange:
    """All that its art depends on."""
    left, top, right, bottom = block
    more = 2 * REACH
    return max(left - more, 0), max(top - more, 0), min(right + more, size[0]), min(bottom + more, size[1])


@lru_cache(maxsize=64)
def swatch(look: str, paint: str, height: int, size: int) -> Surface:
    """A sample of a paint or a height, for a palette."""
    paints, heights = np.full((3, 3), PAINT["open"], np.uint8), np.zeros((3, 3), np.int8)
    paints[:, 1] = PAINT["water"] if paint == "bridge" else PAINT["open"]
    paints[1] = PAINT[paint]
    if paint in (*GATES, "tower", "breach"):
        paints[1, ::2] = PAINT["battlement"]
    elif paint == "stairs":
        paints[0] = PAINT["battlement"]
    heights[:2, :2] = height
    if paint in ("forest", "cliff", "marsh", "rough", "water", "ford", "paving"):
        paints[2] = PAINT[paint]
    return _picture(look, _stacks(TileCanvas.of(paints, heights), (1, 1, 2, 2))[1, 1], (size, size), False)


def _paints(field: Field) -> NDArray[np.uint8]:
    """For each terrain of its palette."""
    paints = (PAINT.get(t.name) or PAINT[_STAND_INS[t.movement]] for t in field.palette)
    return np.array(list(paints), np.uint8)


def _stacks(canvas: TileCanvas, box: TileRange) -> dict[Square, Stack]:
    rows = np.dstack([canvas.layers[name][slices_of(box)] for name in LAYERS]).tolist()
    return {
        (x, y): tuple(filter(None, gids)) for y, row in enumerate(rows, box[1]) for x, gids in enumerate(row, box[0])
    }


@picture_cache(16)
def _picture(look: str, stack: Stack, size: tuple[int, int], grid: bool) -> Surface:
    picture = pygame.transform.smoothscale(_stacked(look, stack), size)
    paint_grid(picture, (0, 0), GroundStyle(max(size), grid=grid))
    return picture


@picture_cache(16)
def _stacked(look: str, stack: Stack) -> Surface:
    whole = Surface((TILE, TILE), SRCALPHA, 32)
    for gid in stack:
        name = next(name for name, first in reversed(_FIRSTS.items()) if first <= gid)
        row, column = divmod(gid - _FIRSTS[name], COLUMNS)
        whole.blit(_sheet(look, name), (0, 0), (column * TILE, row * TILE, TILE, TILE))
    return whole


@cache
def _sheet(look: str, name: str) -> Surface:
    with Image.open(art_folder(look) / f"{name}.png") as image:
        return as_surface(image.convert("RGBA"))
