"""Paints a tile layer. Cell edges fall on whole pixels, the same ones as the camera's squares."""

from functools import lru_cache
from math import ceil, floor, inf

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.files.tiled.cells import used_tiles
from game.files.tiled.model import FLIPPED_DIAGONALLY, TILE_BITS, Gids, Layer, Tileset
from game.render.ground.art import MapArt
from game.render.ground.cache import GroundStyle
from game.render.ground.scalable_image import CORNERS, NUDGE, blit_all, is_tinted, tint_of, tinted

_SMALLEST_SPRITE = 6  # pixels a cell: below this it is quicker to gather pixels than to copy tiles
_LARGEST_SPRITE = 512  # above this only the part in sight is scaled

Edges = NDArray[np.int64]


class TileLayer:
    def __init__(self, art: MapArt, layer: Layer) -> None:
        self._art, self._tiled, self._layer = art, art.tiled, layer
        tiled = art.tiled
        self._tint, self._pale = tint_of(layer), is_tinted(layer)
        self._sprites = art.sprites[self._pale]
        self._left = layer.startx - tiled.startx + layer.offsetx / tiled.tilewidth  # in cells
        self._top = layer.starty - tiled.starty + layer.offsety / tiled.tileheight
        self._animated = np.array(list(art.animations), np.uint32)
        self._first_irregular = min((s.firstgid for s in tiled.tilesets if not self._fits(s)), default=inf)
        self.reach = 0  # how many cells beyond its own a tile may cover
        self.has_art = False
        self._notice(layer.gids)

    def notice_edit(self, cells: Rect) -> None:
        left, top = floor(cells.left - self._left), floor(cells.top - self._top)
        self._notice(self._layer.gids[max(top, 0) :, max(left, 0) :][: cells.height + 1, : cells.width + 1])

    def paint(
        self, target: Surface, corner: tuple[int, int], cell: tuple[float, float], style: GroundStyle, now: float
    ) -> float:
        small = max(cell) < _SMALLEST_SPRITE and not style.bare
        reach, step = 0 if small else self.reach, max(1, floor(1 / max(cell)))
        rows, columns = self._layer.gids.shape
        across = _cells(corner[0], target.width, cell[0], self._left, columns, reach, step)
        down = _cells(corner[1], target.height, cell[1], self._top, rows, reach, step)
        gids = self._layer.gids[down, across]
        if not gids.any():
            return inf
        if style.players and self._art.secret_tiles:
            gids = gids * ~np.isin(gids & TILE_BITS, self._art.secret_tiles)
        xs = _edges(across.start, step, gids.shape[1], self._left, cell[0]) - corner[0]
        ys = _edges(down.start, step, gids.shape[0], self._top, cell[1]) - corner[1]
        frames, due = self._at_moment(gids, now)
        if small:
            self._gather(target, frames, xs, ys, max(1, round(max(cell))))
            return inf
        if style.bare and self._resampled(gids, frames):
            first = np.multiply((across.start + self._left, down.start + self._top), cell) - corner
            self._sample(target, gids, frames, first, cell)
        elif self.reach or max(cell) > _LARGEST_SPRITE:
            self._place(target, gids, frames, xs, ys, cell)
        else:
            self._copy(target, frames, xs, ys, cell)
        return due

    def _fits(self, tileset: Tileset) -> bool:
        """Whether each of its tiles, however flipped, is sure to fill exactly one cell."""
        square = tileset.tilewidth == tileset.tileheight == self._tiled.tilewidth == self._tiled.tileheight
        return square and bool(tileset.image) and not (tileset.tileoffset.x or tileset.tileoffset.y)

    def _notice(self, gids: Gids) -> None:
        highest = int(gids.max(initial=0))
        self.has_art = self.has_art or highest > 0
        if highest >= self._first_irregular:
            for tile in filter(None, used_tiles(gids)[0]):
                for gid in (tile, tile | FLIPPED_DIAGONALLY):
                    if (box := self._box(gid)) != (0, 0, 1, 1):
                        left, top, width, height = box
                        beyond = max(-left, -top, left + width - 1, top + height - 1)
                        self.reach = max(self.reach, 1, ceil(beyond))

    def _box(self, gid: int) -> tuple[float, float, float, float]:
        """Where a tile is drawn, in cells from the corner of its own. It stands on the bottom left."""
        tiled, tileset = self._tiled, self._tiled.tileset_of(gid)
        if not tileset:
            return 0, 0, 1, 1
        width: float
        height: float
        width, height = tiled.tile_size(gid)
        left, bottom, stretch_x, stretch_y = 0.0, float(tiled.tileheight), 1.0, 1.0
        if tileset.tilerendersize == "grid":
            stretch_x, stretch_y = tiled.tilewidth / width, tiled.tileheight / height
            if tileset.fillmode != "stretch":
                stretch_x = stretch_y = min(stretch_x, stretch_y)
            width, height = width * stretch_x, height * stretch_y
            left, bottom = (tiled.tilewidth - width) / 2, (tiled.tileheight + height) / 2
        if gid & FLIPPED_DIAGONALLY:
            width, height = height, width
        left, top = (left + tileset.tileoffset.x * stretch_x, bottom - height + tileset.tileoffset.y * stretch_y)
        return (left / tiled.tilewidth, top / tiled.tileheight, width / tiled.tilewidth, height / tiled.tileheight)

    def _at_moment(self, gids: Gids, now: float) -> tuple[Gids, float]:
        if not len(self._animated):
            return gids, inf
        shown, due = gids.copy(), inf
        for gid in np.unique(gids[np.isin(gids & TILE_BITS, self._animated)]).tolist():
            shown[gids == gid], until = self._art.frame(gid, now)
            due = min(due, until)
        return shown, due

    def _copy(self, target: Surface, gids: Gids, xs: Edges, ys: Edges, cell: tuple[float, float]) -> None:
        """The usual case, in which no Python runs for each tile."""
        width, height = floor(cell[0]), floor(cell[1])
        rows, columns = gids.nonzero()
        wider, taller = (xs[1:] - xs[:-1] > width) * 2, ys[1:] - ys[:-1] > height
        keys = gids[rows, columns] * np.int64(4) + wider[columns] + taller[rows]
        sprites = map(self._sprites.sized((width, height), self._tint), keys.tolist())
        corners = zip(xs[columns].tolist(), ys[rows].tolist(), strict=True)
        blit_all(target, zip(sprites, corners, strict=True))

    def _resampled(self, gids: Gids, frames: Gids) -> bool:
        """Whether Tiled would blur any: flipped tiles that lie between pixels, or stretched frames."""
        between = self._layer.offsetx % 1 or self._layer.offsety % 1
        return bool((between and gids.max() >= FLIPPED_DIAGONALLY) or (self.reach and (frames != gids).any()))

    def _in_order(self, gids: Gids) -> list[list[int]]:
        """The row and column of each tile, in the map's render order."""
        across, down = (1 if way in self._tiled.renderorder else -1 for way in ("right", "down"))
        return sorted(np.argwhere(gids).tolist(), key=lambda at: (at[0] * down, at[1] * across))

    def _sample(
        self, target: Surface, gids: Gids, frames: Gids, first: NDArray[np.float64], cell: tuple[float, float]
    ) -> None:
        """Slowly, and exactly as Tiled exports them. `first` is the corner of the first cell."""
        for row, column in self._in_order(gids):
            left, top, width, height = self._box(int(gids[row, column]))
            corners = first + (CORNERS * (width, height) + (column + left, row + top)) * cell
            picture = self._art.tile_picture(int(frames[row, column]), self._pale)
            picture.stamp(target, corners, self._tint, bare=True)

    def _place(
        self, target: Surface, gids: Gids, frames: Gids, xs: Edges, ys: Edges, cell: tuple[float, float]
    ) -> None:
        """Tiles that may overlap. Each frame of an animation is stretched to the size of its tile."""
        boxes = {gid: self._box(gid) for gid in np.unique(gids).tolist()}
        listed, lefts, tops, bounds = gids.tolist(), xs.tolist(), ys.tolist(), target.get_rect()
        for row, column in self._in_order(gids):
            left, top, width, height = boxes[listed[row][column]]
            gid = int(frames[row, column])
            x, y = lefts[column] + round(left * cell[0]), tops[row] + round(top * cell[1])
            right = lefts[column + 1] + round((left + width - 1) * cell[0])
            bottom = tops[row + 1] + round((top + height - 1) * cell[1])
            size = max(right - x, 1), max(bottom - y, 1)
            if max(size) > _LARGEST_SPRITE:
                corners = np.array([(x, y), (right, y), (x, bottom)], float)
                self._art.tile_picture(gid, self._pale).stamp(target, corners, self._tint)
            elif bounds.colliderect((x, y), size):
                blit_all(target, [(self._sprites.sized(size, self._tint)(gid * 4), (x, y))])

    def _gather(self, target: Surface, gids: Gids, xs: Edges, ys: Edges, side: int) -> None:
        """From far off, each tile is a few pixels that keep to its own cell."""
        if side > 1:  # the flips move to the low bits, to be numbered with the tile
            used, spread = used_tiles(np.asarray((gids & TILE_BITS >> 3) << 3 | gids >> 29, np.uint32))
            used = [key >> 3 | (key & 7) << 29 for key in used]
        else:
            used, spread = used_tiles(gids)
        specks = np.stack([self._sprites.speck(gid, side) for gid in used])
        if side > 1:
            pixels = specks.take(spread(np.arange(len(used))), axis=0).transpose(0, 2, 1, 3).copy()
        else:
            pixels = spread(specks.ravel())
        small = pygame.image.frombuffer(pixels.data, (gids.shape[1] * side, gids.shape[0] * side), "BGRA")
        size = int(xs[-1] - xs[0]), int(ys[-1] - ys[0])
        blit_all(target, [(tinted(pygame.transform.scale(small, size), self._tint), (xs[0], ys[0]))])


def _cells(start: int, length: int, cell: float, shift: float, count: int, reach: int, step: int) -> slice:
    """The columns or rows that may touch a span of pixels. Below a pixel a cell, only every `step`th."""
    first = floor((start + 0.49) / cell - shift) - reach
    last = ceil((start + length - 0.49) / cell - shift) + reach
    return slice(min(max(first // step * step, 0), count), min(max(last, 0), count), step)


@lru_cache(maxsize=64)  # a map's layers mostly share them
def _edges(first: int, step: int, count: int, shift: float, cell: float) -> Edges:
    lines = np.arange(first, first + (count + 1) * step, step)
    return np.rint((lines + shift) * cell + (NUDGE if shift % 1 else 0)).astype(np.int64)
