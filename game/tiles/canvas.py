"""A map that can be painted: a paint and a height for each tile, and the layers of art that follow from them.

    canvas = TileCanvas(36, 24)
    canvas.paints[4:9, 10:20] = PAINT["forest"]
    canvas.retile((10, 4, 20, 9))

A tile depends only on those near it and its position, so a change costs the same on a map of any size.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.files.tiled.model import TILE_BITS
from game.tiles import joins
from game.tiles.joins import HERE, SIDES, STEPS
from game.tiles.masks import Mask
from game.tiles.tileset import HIGHEST, LAYERS, PAINT, PAINTS, SHEETS, TileSheet, first_gids, height_layers, paint_mask

TileRange = tuple[int, int, int, int]  # left, top, right, bottom; the last two are just outside it
Patterns = NDArray[np.uint16]

REACH = 2
_BAND = 2**17  # tiles at a time, so that the arrays made along the way stay small
INNER = np.s_[1:-1, 1:-1]
_BARE = ("crops", "camp")  # they mark no terrain, so they need open ground under them


class TileCanvas:
    """Arrays are indexed `[y, x]`. Layers hold the GIDs of the map that the canvas belongs to."""

    def __init__(self, width: int, height: int, firsts: dict[str, int] | None = None) -> None:
        self.width, self.height = width, height
        self.firsts = firsts or first_gids()
        self.corner = 0, 0  # of a part, on the whole canvas
        self.overlay = False  # over other art, only open ground itself is drawn as ground
        self.paints = np.zeros((height, width), np.uint8)
        self.heights = np.zeros((height, width), np.int8)
        self.layers = {name: np.zeros((height, width), np.uint32) for name in LAYERS}

    @staticmethod
    def of(paints: NDArray[np.uint8], heights: NDArray[np.int8] | None = None) -> "TileCanvas":
        canvas = TileCanvas(paints.shape[1], paints.shape[0])
        canvas.paints[:] = paints
        if heights is not None:
            canvas.heights[:] = heights
        canvas.retile_all()
        return canvas

    def retile_all(self) -> None:
        rows = _BAND // self.width
        for top in range(0, self.height, rows):
            self.retile((0, top, self.width, min(top + rows, self.height)))

    @property
    def box(self) -> TileRange:
        return 0, 0, self.width, self.height

    @property
    def arrays(self) -> list[NDArray[np.integer]]:
        return [self.paints, self.heights, *self.layers.values()]

    def paint_at(self, tile: tuple[int, int]) -> str:
        """Empty beyond its edge."""
        x, y = tile
        return PAINTS[self.paints[y, x]] if 0 <= x < self.width and 0 <= y < self.height else ""

    def part(self, box: TileRange) -> "TileCanvas":
        """A copy of a box of it, in which tiles are chosen just as they would be in the whole."""
        part = TileCanvas(box[2] - box[0], box[3] - box[1], self.firsts)
        part.corner, part.overlay = box[:2], self.overlay
        part.paints[:], part.heights[:] = self.paints[slices_of(box)], self.heights[slices_of(box)]
        part.layers = {name: gids[slices_of(box)].copy() for name, gids in self.layers.items()}
        return part

    def within(self, box: TileRange) -> TileRange:
        """A box of the whole, as a box of this part."""
        return _moved(box, -self.corner[0], -self.corner[1])

    def around(self, box: TileRange) -> TileRange:
        """A box and the tiles near it: all whose art can change when it does."""
        left, top = max(box[0] - REACH, 0), max(box[1] - REACH, 0)
        return left, top, min(box[2] + REACH, self.width), min(box[3] + REACH, self.height)

    def retile(self, changed: TileRange, where: Mask | None = None) -> None:
        """Choose the tiles in and around a box afresh; with `where`, over `around(changed)`, only those."""
        box = self.around(changed)
        fresh: dict[str, NDArray[np.uint32]] = {}
        choices = tile_noise(_moved(box, *self.corner)) % joins.CHOICES
        for layer, sheet, patterns in self._patterns(box):
            numbers = sheet.style.table[patterns, choices]
            gids = (numbers.astype(np.int32) + self.firsts[sheet.name]).astype(np.uint32)
            fresh[layer] = np.where(numbers < 0, fresh.get(layer, np.uint32(0)), gids)
        for name, gids in self.layers.items():
            part = gids[slices_of(box)]
            if name in fresh or part.any():  # an unused layer stays untouched, and so takes no memory
                np.copyto(part, fresh.get(name, np.uint32(0)), where=True if where is None else where)

    def read_layers(self, box: TileRange) -> None:
        """Work out paints and heights from the tiles, wherever Tiled's user may have put them."""
        paint_of = np.zeros(max(self.firsts.values()) + 256, np.uint8)
        for name, first in self.firsts.items():
            covers = [PAINT.get(name, 0) * (shape & HERE > 0) for shape, _ in SHEETS[name].style.tiles]
            paint_of[first : first + len(covers)] = covers
        for gids in self.layers.values():
            if (part := gids[slices_of(box)]).any():
                paints = paint_of[np.minimum(part & TILE_BITS, len(paint_of) - 1)]
                np.copyto(self.paints[slices_of(box)], paints, where=paints > 0)
        for level in range(1, HIGHEST + 1):
            self.heights[slices_of(box)][self.layers[height_layers(level)[0]][slices_of(box)] > 0] = level

    def _patterns(self, box: TileRange) -> Iterator[tuple[str, TileSheet, Patterns]]:
        wider = self.around(box)
        margins = REACH - margins_of(box, wider)
        paints = np.pad(self.paints[slices_of(wider)], margins, "edge")
        heights = np.pad(self.heights[slices_of(wider)], margins, "edge")[INNER]
        on_map = np.pad(np.ones_like(self.paints[slices_of(wider)], bool), margins)[INNER]

        for level in range(1, min(int(heights.max()), HIGHEST) + 1):
            patterns = _neighbours(heights >= level)
            raised, rounding = height_layers(level)
            yield raised, SHEETS["hill"], patterns * (patterns >= HERE)
            yield rounding, SHEETS["hill"], patterns * (patterns < HERE)
        if heights.any():
            yield SHEETS["slope"].layer, SHEETS["slope"], _relief(heights)
        if not self.overlay:
            yield SHEETS["meadow"].layer, SHEETS["meadow"], _meadows(_moved(box, *self.corner))
        if (road := (paints == PAINT["road"])[INNER] & on_map).any():
            broad = road[:-1, :-1] & road[1:, :-1] & road[:-1, 1:] & road[1:, 1:]
            yield SHEETS["broad road"].layer, SHEETS["broad road"], _corners(broad)

        present = np.bincount(paints.ravel(), minlength=len(PAINTS)) > 0
        for sheet in SHEETS.values():
            under = _BARE if self.overlay and sheet.name == "open" else sheet.under
            if sheet.name in PAINT and (present & (covers := paint_mask((sheet.name, *under)))).any():
                yield sheet.layer, sheet, _sheet_patterns(sheet, covers[paints], paints, on_map)


def _sheet_patterns(sheet: TileSheet, covered: Mask, paints: NDArray[np.uint8], on_map: Mask) -> Patterns:
    unbroken = covered | (paints == PAINT["breach"])
    held, paints = covered[INNER], paints[INNER]
    if sheet.faces:
        return np.asarray((_neighbours(paint_mask(sheet.faces)[paints]) | HERE) * held[INNER], np.uint16)
    if sheet.creeps:
        held = held | (paint_mask(sheet.creeps)[paints] & (_neighbours(covered) > 0))
    patterns = _neighbours(held & on_map if sheet.style is joins.LINE else held)
    if sheet.style is joins.LINE and sheet.name != "road":
        patterns &= ~(_rungs(unbroken, joins.W, joins.E) | _rungs(unbroken.T, joins.N, joins.S).T)
    if sheet.meets:
        met = paint_mask(sheet.meets)[paints]
        patterns |= (_neighbours(met) & SIDES) * held[INNER]
        if sheet.style is joins.LINE:  # a stub, under what it meets, leaves no gap between them
            patterns = np.where(met[INNER] & (patterns & SIDES > 0), patterns & SIDES | HERE, patterns)
    if sheet.lands:
        patterns |= _neighbours(paint_mask(sheet.lands)[paints]) & _ends(patterns) * held[INNER]
    if sheet.style is joins.LINE and not on_map.all():
        _run_off_the_map(patterns, _neighbours(~on_map))
    return patterns


def _rungs(covered: Mask, back: int, forth: int) -> Patterns:
    """The sides by which two lines that run down side by side would be joined like a ladder."""
    long = covered[1:-3] & covered[2:-2] & covered[3:-1]
    rungs = long[:, 1:-2] & long[:, 2:-1] & ~covered[2:-2, :-3] & ~covered[2:-2, 3:]
    return np.asarray(rungs[:, :-1] * back | rungs[:, 1:] * forth, np.uint16)


def _ends(patterns: Patterns) -> Patterns:
    """The sides of each tile that are in line with what it already joins."""
    down, across = np.uint16(joins.N | joins.S), np.uint16(joins.E | joins.W)
    ends: Patterns = (patterns & down > 0) * down | (patterns & across > 0) * across
    return np.where(ends, ends, np.uint16(SIDES))


def _moved(box: TileRange, dx: int, dy: int) -> TileRange:
    return box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy


def margins_of(box: TileRange, outer: TileRange) -> NDArray[np.intp]:
    """Above and below, then left and right, as `np.pad` takes them."""
    return np.array([(box[1] - outer[1], outer[3] - box[3]), (box[0] - outer[0], outer[2] - box[2])])


def spanned(corner: tuple[int, int], other: tuple[int, int]) -> TileRange:
    """The box that holds two opposite corners."""
    (left, right), (top, bottom) = map(sorted, zip(corner, other, strict=True))
    return left, top, right + 1, bottom + 1


def overlap(box: TileRange, other: TileRange) -> TileRange:
    """It is inside out if they do not meet."""
    return max(box[0], other[0]), max(box[1], other[1]), min(box[2], other[2]), min(box[3], other[3])


def copy_overlap(source: NDArray[Any], source_box: TileRange, target: NDArray[Any], target_box: TileRange) -> None:
    """Each array lies on its box, by its last two axes. Where the boxes meet, the target takes the source's values."""
    left, top, right, bottom = overlap(source_box, target_box)
    if left < right and top < bottom:
        out_of, into = (
            np.s_[..., top - y : bottom - y, left - x : right - x] for x, y, _, _ in (source_box, target_box)
        )
        target[into] = source[out_of]


def box_under(array: NDArray[Any], left: int = 0, top: int = 0) -> TileRange:
    return left, top, left + array.shape[1], top + array.shape[0]


def slices_of(box: TileRange) -> tuple[slice, slice]:
    return slice(box[1], box[3]), slice(box[0], box[2])


def tile_noise(box: TileRange) -> NDArray[np.uint32]:
    """A random-looking number for each tile, which is always the same for that tile."""
    xs, ys = np.arange(box[0], box[2], dtype=np.uint32), np.arange(box[1], box[3], dtype=np.uint32)
    mixed = (xs * np.uint32(0x9E3779B1))[None, :] ^ (ys * np.uint32(0x85EBCA77) + np.uint32(1))[:, None]
    for factor in (0x7FEB352D, 0x846CA68B):
        mixed = (mixed ^ (mixed >> 15)) * np.uint32(factor)
    return np.asarray(mixed >> 16, np.uint32)


def _neighbours(held: Mask) -> Patterns:
    """The pattern of each tile but the outermost."""
    rows, columns = held.shape
    bits = held.astype(np.uint16)
    patterns: Patterns = bits[INNER] * np.uint16(HERE)
    for bit, (dx, dy) in enumerate(STEPS):
        patterns |= bits[1 + dy : rows - 1 + dy, 1 + dx : columns - 1 + dx] << bit
    return patterns


def _corners(marked: Mask) -> Patterns:
    """The marked corners of each tile, given one more row and column than there are tiles."""
    bits = marked.astype(np.uint16)
    east = bits[:-1, 1:] * joins.NE | bits[1:, 1:] * joins.SE
    return np.asarray(east | bits[1:, :-1] * joins.SW | bits[:-1, :-1] * joins.NW, np.uint16)


def _relief(heights: NDArray[np.int8]) -> Patterns:
    """For each tile but the outermost: the ground is sunny where it rises to the south-east."""
    north_west, south_east = heights[:-1, :-1], heights[1:, 1:]
    return _corners(south_east > north_west) | _corners(south_east < north_west) >> np.uint16(1)


def _run_off_the_map(patterns: Patterns, outside: Patterns) -> None:
    """A line that ends at the map's edge carries on beyond it."""
    for y, x in np.argwhere((patterns >= HERE) & (outside > 0)):
        if (joins.LINE.shape(int(patterns[y, x])) ^ HERE).bit_count() <= 1:
            sides = int(outside[y, x]) & SIDES
            patterns[y, x] |= sides & -sides


def _meadows(box: TileRange) -> Patterns:
    """Broad soft patches, which hide that the ground is made of tiles. They are decided at tile corners."""
    left, top, right, bottom = box
    noise = tile_noise((left, top, right + 3, bottom + 3))
    rows, columns = bottom - top + 1, right - left + 1
    total = np.sum([noise[y : y + rows, x : x + columns] for y in range(3) for x in range(3)], axis=0)
    return _corners(total > 9.3 * 0x8000)
