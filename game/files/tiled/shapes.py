"""Where a map's objects lie, and which squares they mark. Outlines are arrays of (x, y) rows."""

from itertools import pairwise
from math import cos, radians, sin

import numpy as np
from numpy.typing import NDArray

from game.files.tiled.model import FLIPPED_DIAGONALLY, Layer, Object, TiledMap

Outline = NDArray[np.float64]
ShapeMask = tuple[tuple[slice, slice], NDArray[np.bool_]]  # a window on a [y, x] array, and which of it is meant

_TINY = 1e-7


def anchor(tiled: TiledMap, item: Object) -> tuple[float, float]:
    """Where in its own box an object's position is, from (0, 0) at the top left to (1, 1)."""
    if not item.gid:
        return 0, 0
    tileset = tiled.tileset_of(item.gid)
    align = tileset.objectalignment if tileset else "unspecified"
    if align == "unspecified":
        return 0, 1
    across = 0 if "left" in align else 1 if "right" in align else 0.5
    return across, 0 if "top" in align else 1 if "bottom" in align else 0.5


def size_of(tiled: TiledMap, item: Object) -> tuple[float, float]:
    """A tile object that gives no size has that of its tile."""
    width, height = tiled.tile_size(item.gid) if item.gid else (0, 0)
    return item.width or width, item.height or height


def box_of(tiled: TiledMap, item: Object) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Its top left corner and size in its own frame. A tile object's are those of its picture."""
    box = np.array(size_of(tiled, item), float)
    start, size = -np.multiply(anchor(tiled, item), box), box
    if tileset := tiled.tileset_of(item.gid):
        stretch = box / tiled.tile_size(item.gid)
        if tileset.fillmode != "stretch":
            stretch[:] = stretch.min()
            size = stretch * tiled.tile_size(item.gid)
        start += (box - size) / 2 + stretch * (tileset.tileoffset.x, tileset.tileoffset.y)
        if item.gid & FLIPPED_DIAGONALLY:  # its sides swap, and its bottom left corner stays
            start[1] += size[1] - size[0]
            size = size[::-1]
    return start, size


def placed(tiled: TiledMap, layer: Layer, item: Object, points: Outline) -> Outline:
    """From an object's own frame to pixels from the top left of the map."""
    c, s = cos(radians(item.rotation)), sin(radians(item.rotation))
    x = item.x + layer.offsetx - tiled.startx * tiled.tilewidth
    y = item.y + layer.offsety - tiled.starty * tiled.tileheight
    turned: Outline = points @ np.array([[c, s], [-s, c]]) + (x, y)
    return turned


def outline(tiled: TiledMap, layer: Layer, item: Object) -> Outline:
    start, size = box_of(tiled, item)
    if corners := item.polygon or item.polyline:
        points = np.array([(point.x, point.y) for point in corners], float)
    elif item.point or not size.any():
        points = np.zeros((1, 2))
    elif item.ellipse or item.capsule:
        turn = np.linspace(0, 2 * np.pi, 256, endpoint=False) + np.pi / 256
        circle = np.column_stack([np.cos(turn), np.sin(turn)])
        radii = size / 2 if item.ellipse else size.min() / 2
        points = size / 2 + circle * radii + np.sign(circle) * (size / 2 - radii)
    else:
        points = start + np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size
    return placed(tiled, layer, item, points)


def covered(points: Outline, width: int, height: int) -> ShapeMask:
    """The squares whose centres are inside an outline given in squares."""
    left, top = np.clip(np.ceil(points.min(axis=0) - 0.5 - _TINY), 0, (width, height)).astype(int)
    right, bottom = np.clip(np.ceil(points.max(axis=0) - 0.5 - _TINY), 0, (width, height)).astype(int)
    crossings = np.zeros((bottom - top, right - left + 1), np.uint8)
    start, end = points - 0.5 - _TINY, np.roll(points, -1, axis=0) - 0.5 - _TINY
    low, high = (np.clip(np.ceil(f(start[:, 1], end[:, 1])), top, bottom) for f in (np.minimum, np.maximum))
    for edge in np.flatnonzero(high > low):
        (x0, y0), (x1, y1) = start[edge], end[edge]
        rows = np.arange(int(low[edge]), int(high[edge]))
        columns = np.clip(np.ceil(x0 + (rows - y0) * (x1 - x0) / (y1 - y0)), left, right).astype(int)
        crossings[rows - top, columns - left] ^= 1
    inside = np.bitwise_xor.accumulate(crossings, axis=1)[:, :-1].astype(np.bool_)
    return (slice(top, bottom), slice(left, right)), inside


def crossed(points: Outline, width: int, height: int) -> ShapeMask:
    """The squares that a line passes through. Along a grid line, those are below it or to its right."""
    samples = [points[:1]] if (points == points[0]).all() else []
    for start, end in pairwise(points):
        stops = [np.array([0.0, 1.0])]
        for a, b, limit in zip(start, end, (width, height), strict=True):
            if abs(b - a) > _TINY:
                lines = np.arange(max(np.ceil(min(a, b)), 0), min(max(a, b), limit + 1))
                stops.append((lines - a) / (b - a))
        along = np.unique(np.concatenate(stops).round(9))
        if (start != end).any():
            samples.append(start + np.outer((along[:-1] + along[1:]) / 2, end - start))
    spots = np.concatenate(samples)
    spots = spots[((spots > -_TINY) & (spots < np.add((width, height), _TINY))).all(axis=1)]
    squares = np.minimum(spots + _TINY, (width - 1, height - 1)).astype(int)
    if not len(squares):
        return (slice(0, 0), slice(0, 0)), np.zeros((0, 0), np.bool_)
    (left, top), (right, bottom) = squares.min(axis=0), squares.max(axis=0) + 1
    marked = np.zeros((bottom - top, right - left), np.bool_)
    marked[squares[:, 1] - top, squares[:, 0] - left] = True
    return (slice(top, bottom), slice(left, right)), marked
