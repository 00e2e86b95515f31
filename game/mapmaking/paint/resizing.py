"""Making a map larger or smaller. Its objects and its scenario's squares stay on the same ground."""

from collections.abc import Callable, Iterator
from functools import partial
from math import floor

import numpy as np
from msgspec.structs import replace

from game.files.tiled.model import Layer, Object
from game.files.tiled.squares import squares_across
from game.files.tiled.survey import Survey, role_of
from game.mapmaking.paint.contents import MapContents
from game.mapmaking.paint.draft import MapDraft
from game.mapmaking.paint.objects import is_plain
from game.mapmaking.paint.scenario_squares import with_squares_moved
from game.tiles.canvas import REACH, TileCanvas, TileRange, box_under, copy_overlap, slices_of
from game.tiles.masks import count_around
from game.tiles.tileset import PAINT, SHEETS, paint_mask
from rules.base.errors import BadInput
from rules.base.limits import MAP_SIDE
from rules.field.squares import Square

SMALLEST = 2  # squares


def resized(draft: MapDraft, box: TileRange) -> Callable[[], None]:
    """The map as this box of its tiles, which may reach beyond it. Any thread may ask: the result makes the edit."""
    old, size = draft.map.tiled, draft.tile_size
    width, height = box[2] - box[0], box[3] - box[1]
    across, down = squares_across(width, size), squares_across(height, size)
    if min(across, down) < SMALLEST or max(across, down, width, height) > MAP_SIDE:
        raise BadInput(f"A map is from {SMALLEST} to {MAP_SIDE:,} squares a side.")

    def move(square: Square) -> Square | None:
        x, y = (floor(at + 0.5 - start * size) for at, start in zip(square, box[:2], strict=True))
        return (x, y) if 0 <= x < across and 0 <= y < down else None

    scenario = with_squares_moved(draft.scenario.text, move)
    canvas = _canvas(draft.canvas, box)
    layers = [_layer(draft, layer, box, canvas) for layer in old.layers]
    tiled = replace(old, width=width, height=height, infinite=False, startx=0, starty=0, layers=layers)
    survey = Survey(tiled)
    layout = MapContents(tiled, canvas, survey.field, survey.units, survey.labels, survey.fires)
    return partial(draft.set_layout, layout, [layer.objects for layer in layers], scenario)


def _canvas(old: TileCanvas, box: TileRange) -> TileCanvas:
    """New ground is open, but water and roads run on across it."""
    canvas = TileCanvas(box[2] - box[0], box[3] - box[1], old.firsts)
    canvas.overlay = old.overlay
    if not old.overlay:
        rows, columns = np.arange(box[1], box[3]), np.arange(box[0], box[2])
        nearest = old.paints[np.ix_(rows.clip(0, old.height - 1), columns.clip(0, old.width - 1))]
        road = nearest == PAINT["road"]
        runs_on = paint_mask(("water", "ford"))[nearest] | (road & (count_around(road) < 7))
        canvas.paints[:] = np.where(runs_on, nearest, PAINT["open"])
    copy_overlap(old.paints, old.box, canvas.paints, box)
    copy_overlap(old.heights, old.box, canvas.heights, box)
    canvas.retile_all()
    # Tiles that were put down in Tiled are kept, wherever no new ground has to join up with them.
    left, top = REACH * (box[0] < 0), REACH * (box[1] < 0)
    kept = left, top, old.width - REACH * (box[2] > old.width), old.height - REACH * (box[3] > old.height)
    for name, gids in old.layers.items():
        if name != SHEETS["meadow"].layer and gids.any():  # meadows go by their place on the map
            copy_overlap(gids[slices_of(kept)], kept, canvas.layers[name], box)
    return canvas


def _layer(draft: MapDraft, layer: Layer, box: TileRange, canvas: TileCanvas) -> Layer:
    tiled = draft.map.tiled
    left, top = box[0] + tiled.startx, box[1] + tiled.starty
    dx, dy = left * tiled.tilewidth, top * tiled.tileheight
    if layer.type == "imagelayer":
        return replace(layer, offsetx=layer.offsetx - dx, offsety=layer.offsety - dy)
    if layer.type == "objectgroup":
        return replace(layer, objects=[replace(o, x=o.x - dx, y=o.y - dy) for o in _objects_in(draft, layer, box)])
    if layer is draft.file.layers.get(layer.name):
        gids = canvas.layers[layer.name]
    else:
        gids = np.zeros(canvas.paints.shape, np.uint32)
        copy_overlap(layer.gids, box_under(layer.gids, layer.startx, layer.starty), gids, box_under(gids, left, top))
    return replace(layer, gids=gids, startx=0, starty=0)


def _objects_in(draft: MapDraft, layer: Layer, box: TileRange) -> Iterator[Object]:
    """Those that are left. A zone is trimmed, and a unit steps back onto the map."""
    tiled = draft.map.tiled
    tile = np.array([tiled.tilewidth, tiled.tileheight])
    for item in layer.objects:
        role, corners = role_of(tiled, item), np.reshape(draft.bounds(layer, item), (2, 2))
        inside, centre = corners.clip(box[:2], box[2:]), corners.mean(axis=0)
        if role == "unit":
            on_map = (centre >= box[:2]) & (centre < box[2:])
            nearest = centre.clip(np.add(box[:2], 0.5), np.add(box[2:], -0.5))
            dx, dy = (np.where(on_map, 0, nearest - centre) * tile).tolist()
            yield replace(item, x=item.x + dx, y=item.y + dy)
        elif ((inside[0] == inside[1]) & (inside != corners).any(axis=0)).any():
            continue
        elif role in ("deploy", "zone") and is_plain(item):
            (dx, dy), (width, height) = ((inside - (corners[0], inside[0])) * tile).tolist()
            yield replace(item, x=item.x + dx, y=item.y + dy, width=width, height=height)
        else:
            yield item
