"""A box of a map that has been picked up, with what is in it, and moving, copying, turning and deleting it.

    selection = select(draft, (4, 4, 9, 8))
    selection = moved(draft, selection, (3, 0)).make(draft)

A change is worked out on any thread, and made on the window's. Boxes are in tiles.
"""

from collections.abc import Iterable
from math import ceil, floor
from typing import Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from game.files.tiled.cells import union
from game.files.tiled.model import Layer, Object, PixelPoint
from game.files.tiled.survey import role_of
from game.mapmaking.paint.draft import MapDraft, Patch
from game.mapmaking.paint.objects import is_plain
from game.mapmaking.paint.scenario_squares import squares_in, with_squares_moved
from game.tiles.canvas import TileCanvas, TileRange, copy_overlap, overlap, slices_of
from game.tiles.masks import grown
from game.tiles.tileset import PAINT
from rules.base.errors import Refusal
from rules.field.squares import Square
from rules.model.drawings import Point

Turn = Literal["", "across", "down", "clockwise"]  # the first two are flips
Paints = NDArray[np.int8]  # paints and then heights, indexed [which, y, x]
LayerObject = tuple[Layer, Object]

_FLIPS = {"across": 1 << 31, "down": 1 << 30}  # the bits of a GID


class MapPiece(Struct, frozen=True):
    box: TileRange
    objects: tuple[LayerObject, ...] = ()
    squares: frozenset[Square] = frozenset()  # those of the scenario that go with it
    ground: Paints | None = None
    under: Paints | None = None  # what it has been put down on, which comes back when it moves on


class PieceEdit(Struct, frozen=True):
    selection: MapPiece | None
    patches: list[Patch]
    removed: tuple[LayerObject, ...]
    added: tuple[LayerObject, ...]  # in place of those, one for one, as far as they go
    scenario: str

    def make(self, draft: MapDraft) -> MapPiece | None:
        swaps = {id(old): new for (_, old), (_, new) in zip(self.removed, self.added, strict=False)}
        gone = {id(item) for _, item in self.removed[len(self.added) :]}
        with draft.edit():
            for patch in self.patches:
                draft.apply(patch)
            for layer in {id(layer): layer for layer, _ in (*self.removed, *self.added)}.values():
                kept = [swaps.get(id(item), item) for item in layer.objects if id(item) not in gone]
                layer.objects = kept + [item for owner, item in self.added[len(self.removed) :] if owner is layer]
            draft.scenario.text = self.scenario
        return self.selection


def select(draft: MapDraft, box: TileRange, ground: bool = True, objects: bool = True) -> MapPiece:
    """It takes the units and props whose middles are in the box, and the zones and shapes that are wholly in it."""

    def inside(x: float, y: float) -> bool:
        return box[0] <= x < box[2] and box[1] <= y < box[3]

    def takes(layer: Layer, item: Object) -> bool:
        left, top, right, bottom = draft.bounds(layer, item)
        if item.gid or item.text or item.point or role_of(draft.map.tiled, item) == "unit":
            return objects and inside((left + right) / 2, (top + bottom) / 2)
        wanted = ground if draft.gate_tile(item) else objects
        return wanted and inside(left, top) and right <= box[2] and bottom <= box[3]

    held = tuple(each for each in _objects(draft) if takes(*each))
    named = squares_in(draft.scenario.text) if objects else ()
    squares = frozenset(square for square in named if inside(*_middle(draft, square)))
    return MapPiece(box, held, squares, _ground(draft.canvas, box) if ground else None)


def select_object(draft: MapDraft, point: Point, only: Layer | None = None) -> MapPiece | None:
    """The smallest prop, label, zone or shape at a point, which is in tiles."""
    found: list[tuple[float, int, LayerObject]] = []
    for layer, item in _objects(draft):
        if (only is None or layer is only) and not draft.gate_tile(item):
            left, top, right, bottom = draft.bounds(layer, item)
            slack = 0.5 * item.point
            if left - slack <= point[0] < right + slack and top - slack <= point[1] < bottom + slack:
                found.append(((right - left) * (bottom - top), -len(found), (layer, item)))
    return selection_of(draft, *min(found)[2]) if found else None


def selection_of(draft: MapDraft, layer: Layer, item: Object) -> MapPiece:
    left, top, right, bottom = draft.bounds(layer, item)
    box = floor(left), floor(top), max(ceil(right), floor(left) + 1), max(ceil(bottom), floor(top) + 1)
    return MapPiece(box, ((layer, item),))


def deleted(draft: MapDraft, selection: MapPiece) -> PieceEdit:
    """Units stay."""
    writes = [] if selection.ground is None else [(selection.box, _left_behind(draft, selection))]
    removed = _without_units(draft, selection.objects)
    return PieceEdit(None, _patches(draft.canvas, writes), removed, (), draft.scenario.text)


def copied(draft: MapDraft, selection: MapPiece, by: Square) -> PieceEdit:
    """Without its units."""
    fresh = tuple((layer, replace(item, id=-1)) for layer, item in _without_units(draft, selection.objects))
    return _put_down(draft, MapPiece(selection.box, fresh, ground=selection.ground), by, "", lifted=False)


def moved(draft: MapDraft, selection: MapPiece, by: Square = (0, 0), turn: Turn = "") -> PieceEdit:
    return _put_down(draft, selection, by, turn, lifted=True)


def landing(draft: MapDraft, selection: MapPiece, by: Square, turn: Turn = "") -> TileRange:
    """Where it would be put down: on the map, however far it is dragged."""
    left, top, right, bottom = selection.box
    width, height = right - left, bottom - top
    if turn == "clockwise":
        left, top, width, height = left + int((width - height) / 2), top + int((height - width) / 2), height, width
    left = max(min(left + by[0], draft.canvas.width - width), 0)
    top = max(min(top + by[1], draft.canvas.height - height), 0)
    return left, top, left + width, top + height


def _put_down(draft: MapDraft, selection: MapPiece, by: Square, turn: Turn, lifted: bool) -> PieceEdit:
    old, box = selection.box, landing(draft, selection, by, turn)
    if overlap(box, draft.canvas.box) != box and (selection.ground is not None or selection.squares):
        raise Refusal("It would not fit on the map. Make the map larger first.")

    def carried(point: Point) -> Point:
        x, y, width, height = point[0] - old[0], point[1] - old[1], old[2] - old[0], old[3] - old[1]
        x, y = {"": (x, y), "across": (width - x, y), "down": (x, height - y), "clockwise": (height - y, x)}[turn]
        return x + box[0], y + box[1]

    writes: list[tuple[TileRange, Paints]] = []
    ground, under = selection.ground, None
    if ground is not None:
        turned = {"": ground, "across": ground[:, :, ::-1], "down": ground[:, ::-1]}
        ground, under = turned.get(turn, np.rot90(ground, -1, (1, 2))), _ground(draft.canvas, box)
        if lifted:
            writes.append((old, _left_behind(draft, selection)))
            copy_overlap(writes[0][1], old, under, box)
        writes.append((box, ground))

    squares = {}
    for square in selection.squares:
        x, y = carried(_middle(draft, square))
        squares[square] = floor(x * draft.tile_size), floor(y * draft.tile_size)
    scenario = with_squares_moved(draft.scenario.text, lambda square: squares.get(square, square))

    objects = []
    for layer, item in selection.objects:
        new = _turned(item, turn)
        (x, y), (to_x, to_y) = _centre(draft, layer, new), carried(_centre(draft, layer, item))
        dx, dy = (to_x - x) * draft.map.tiled.tilewidth, (to_y - y) * draft.map.tiled.tileheight
        objects.append((layer, replace(new, x=round(new.x + dx, 6), y=round(new.y + dy, 6))))
    result = MapPiece(box, tuple(objects), frozenset(squares.values()), ground, under)
    return PieceEdit(result, _patches(draft.canvas, writes), selection.objects * lifted, result.objects, scenario)


def _turned(item: Object, turn: Turn) -> Object:
    """About no point in particular. Words stay upright."""
    if not turn or item.text or item.point:
        return item
    if turn == "clockwise":
        if is_plain(item):
            return replace(item, width=item.height, height=item.width)
        return replace(item, rotation=(item.rotation + 90) % 360)
    sign = -1 if turn == "across" else 1
    polygon, polyline = ([PixelPoint(p.x * sign, -p.y * sign) for p in each] for each in (item.polygon, item.polyline))
    gid = item.gid and item.gid ^ _FLIPS[turn]
    return replace(item, gid=gid, rotation=-item.rotation % 360, polygon=polygon, polyline=polyline)


def _objects(draft: MapDraft) -> list[LayerObject]:
    return [(layer, item) for layer in draft.map.tiled.layers for item in layer.objects]


def _without_units(draft: MapDraft, objects: Iterable[LayerObject]) -> tuple[LayerObject, ...]:
    return tuple((layer, item) for layer, item in objects if role_of(draft.map.tiled, item) != "unit")


def _centre(draft: MapDraft, layer: Layer, item: Object) -> Point:
    left, top, right, bottom = draft.bounds(layer, item)
    return (left + right) / 2, (top + bottom) / 2


def _middle(draft: MapDraft, square: Square) -> Point:
    return (square[0] + 0.5) / draft.tile_size, (square[1] + 0.5) / draft.tile_size


def _ground(canvas: TileCanvas, box: TileRange) -> Paints:
    return np.stack([canvas.paints[slices_of(box)].view(np.int8), canvas.heights[slices_of(box)]])


def _left_behind(draft: MapDraft, selection: MapPiece) -> Paints:
    if selection.under is not None:
        return selection.under
    bare = np.zeros_like(_ground(draft.canvas, selection.box))
    bare[0] = PAINT["unpainted" if draft.canvas.overlay else "open"]
    return bare


def _patches(canvas: TileCanvas, writes: list[tuple[TileRange, Paints]]) -> list[Patch]:
    """The ground as it will be when all the writes are made: one patch, unless they lie apart."""
    patches, boxes = [], [box for box, _ in writes]
    if boxes[1:] and (shared := overlap(*boxes))[0] < shared[2] and shared[1] < shared[3]:
        boxes = [union(boxes)]
    for box in boxes:
        near = canvas.around(box)
        wider = canvas.around(near)
        part, before = canvas.part(wider), _ground(canvas, wider)
        after = before.copy()
        for place, paints in writes:
            copy_overlap(paints, place, after, wider)
        if (altered := (after != before).any(axis=0)).any():
            part.paints[:], part.heights[:] = after
            part.retile(part.within(box), grown(grown(altered))[slices_of(part.within(near))])
            patches.append(Patch.between(canvas, part, near))
    return patches
