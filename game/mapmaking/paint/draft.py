"""A map and its scenario while they are being made, with undo.

Changes gather into one edit until `finish`, so that a whole drag is undone at once.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import ceil
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.files.kinds import MAP, SCENARIO, expecting
from game.files.tiled import shapes
from game.files.tiled.model import Layer, Object
from game.files.tiled.survey import Survey, role_of
from game.mapmaking.paint import strokes
from game.mapmaking.paint.contents import MapContents
from game.mapmaking.paint.map_file import MapFile
from game.mapmaking.paint.scenario_file import ScenarioFile, find_files
from game.mapmaking.paint.strokes import Brush, Stroke
from game.tiles.canvas import TileCanvas, TileRange, margins_of, slices_of
from game.tiles.masks import grown
from game.tiles.tileset import GATES, PAINTED_PROPERTY, PAINTS, SCENERY, paint_mask
from rules.field.field import Field
from rules.field.squares import YARDS, Square
from rules.field.terrain import TERRAINS
from rules.model.drawings import Point

UNDO_BYTES = 200 * 2**20
_QUICK_SURVEY = 160 * 160  # tiles
_KINDS = np.array([list(TERRAINS).index(SCENERY.get(name, name)) for name in ("open", *PAINTS[1:])], np.uint8)


class Patch:
    """New contents for one box of the canvas."""

    def __init__(self, box: TileRange, parts: dict[int, NDArray[np.integer]]) -> None:
        """`parts` are by their places in `TileCanvas.arrays`. Copies are kept, or None for one that is empty."""
        self.box = box
        self.parts = {number: part.copy() if part.any() else None for number, part in parts.items()}
        self.size = sum(part.nbytes for part in self.parts.values() if part is not None)

    @staticmethod
    def between(canvas: TileCanvas, part: TileCanvas, box: TileRange) -> "Patch":
        """The arrays in which a part of the canvas has come to differ from it, within a box of the whole."""
        old = [each[slices_of(box)] for each in canvas.arrays]
        new = [each[slices_of(part.within(box))] for each in part.arrays]
        return Patch(box, {number: each for number, each in enumerate(new) if not np.array_equal(each, old[number])})

    def swapped(self, canvas: TileCanvas) -> "Patch":
        """Writes the patch to the canvas, and returns a patch of what it replaced."""
        places = {number: canvas.arrays[number][slices_of(self.box)] for number in self.parts}
        replaced = Patch(self.box, places)
        for number, part in self.parts.items():
            places[number][:] = 0 if part is None else part
        return replaced


@dataclass(eq=False)
class MapEdit:
    """One step of undo or redo: the objects, scenario and tiles to swap back in."""

    objects: list[list[Object]]
    scenario: str
    drawn: frozenset[str]
    patches: list[Patch] = field(default_factory=list)
    layout: MapContents | None = None  # of an edit that resized the map, and did nothing else

    @property
    def size(self) -> int:
        return sum(patch.size for patch in self.patches) + (self.layout.size if self.layout else 0)


class MapDraft:
    def __init__(self, path: Path) -> None:
        """From a map or a scenario."""
        with expecting(path, MAP, SCENARIO):
            map_path, scenario_path = find_files(path)
            self.file = MapFile(map_path)
        self.map, self.canvas = self.file.map, self.file.canvas
        self.scenario = ScenarioFile(scenario_path, self.map)
        self.tile_size = self.map.yards_per_tile / YARDS  # in squares
        # It is told what to redraw: left, top, width and height in squares, or None for everything.
        self.changed: Callable[[tuple[int, int, int, int] | None], object] = lambda squares: None
        self.done: list[MapEdit] = []
        self.undone: list[MapEdit] = []
        self._edit: MapEdit | None = None
        self._base = self._state()  # stands for the map before the oldest edit that can be undone
        self.saved: MapEdit | None = self._base

    @property
    def version(self) -> MapEdit:
        return self._edit or (self.done[-1] if self.done else self._base)

    @property
    def unsaved(self) -> bool:
        return self.version is not self.saved

    @property
    def editing(self) -> bool:
        return self._edit is not None

    @property
    def editing_objects(self) -> bool:
        """If so, the map's units and zones are out of date until the edit is finished."""
        return self._edit is not None and self._edit.objects != self._state().objects

    @property
    def drawn(self) -> frozenset[str]:
        """The layers whose painting shows as art. The others only mark the terrain of a picture."""
        return frozenset(name for name, layer in self.file.layers.items() if layer.visible)

    def begin(self) -> MapEdit:
        """Call before changing objects or the scenario."""
        self._edit = self._edit or self._state()
        return self._edit

    @contextmanager
    def edit(self) -> Iterator[None]:
        """Whatever is changed within it is one edit, or part of the one that is under way."""
        outermost = not self.editing
        self.begin()
        try:
            yield
        except Exception:
            self.cancel()
            raise
        if outermost:
            self.finish()

    def finish(self) -> None:
        if self._edit:
            self._drop_stale_gates()
        edit, self._edit, now = self._edit, None, self._state()
        if edit and (
            edit.patches
            or edit.layout
            or (edit.objects, edit.scenario, edit.drawn) != (now.objects, now.scenario, now.drawn)
        ):
            self.done.append(edit)
            self.undone.clear()
            while len(self.done) > 1 and sum(each.size for each in self.done) > UNDO_BYTES:
                self._base = self.done.pop(0)
                self._base.patches, self._base.layout = [], None
            self._survey(edit)

    def cancel(self) -> None:
        """Takes back the edit that is under way."""
        if self._edit:
            self._swap(self._edit)
            self._edit = None

    def undo(self) -> None:
        self._move(self.done, self.undone)

    def redo(self) -> None:
        self._move(self.undone, self.done)

    def set_drawn(self, drawn: frozenset[str]) -> None:
        with self.edit():
            self._show(drawn)

    def set_layout(self, layout: MapContents, objects: list[list[Object]], scenario: str) -> None:
        """As an edit of its own."""
        self.finish()
        self._swap(edit := MapEdit(objects, scenario, self.drawn, layout=layout))
        self._edit = edit
        self.finish()

    def bounds(self, layer: Layer, item: Object) -> tuple[float, float, float, float]:
        """An object's left, top, right and bottom, in tiles."""
        tiled = self.map.tiled
        points = shapes.outline(tiled, layer, item) / (tiled.tilewidth, tiled.tileheight)
        left, top, right, bottom = np.round([*points.min(axis=0), *points.max(axis=0)], 9).tolist()
        return left, top, right, bottom

    def pixel_in(self, layer: Layer, point: Point) -> Point:
        """A point in squares, as the position of an object in that layer."""
        tiled, (across, down) = self.map.tiled, self.map.square_pixels
        x, y = point[0] * across + tiled.startx * tiled.tilewidth, point[1] * down + tiled.starty * tiled.tileheight
        return x - layer.offsetx, y - layer.offsety

    def tile_at(self, point: Point) -> Square:
        return int(point[0] // self.tile_size), int(point[1] // self.tile_size)

    def stroke(self, brush: Brush, start: Square, end: Square) -> None:
        for stroke in strokes.line(self.canvas, brush, start, end):
            self.apply(self.patch_for(brush, stroke))
        if brush.paint in GATES:
            self.begin()
            self.give_gate(end, brush.side)

    def flood(self, brush: Brush, tile: Square) -> Stroke:
        """The stroke of a fill. It stops at whatever the map itself marks, such as an imported picture's walls."""
        if not brush.paint:
            return strokes.flood(tile, self.canvas.heights)
        return strokes.flood(tile, self.canvas.paints, self.under_tiles(self.map.field.kinds))

    def under_tiles(self, squares: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """From a value for each square, the value under the middle of each tile."""
        sizes = zip(self.canvas.paints.shape, squares.shape, strict=True)
        return squares[np.ix_(*(_sampled(0, tiles, self.tile_size, limit) for tiles, limit in sizes))]

    def patch_for(self, brush: Brush, stroke: Stroke) -> Patch | None:
        """The patch that a stroke would make, or None if it changes nothing. Any thread may call it."""
        return _patch_for(self.canvas, brush, stroke)

    def patches_for(self, lines: list[tuple[Brush, Square, Square]]) -> list[Patch]:
        """Those that `stroke` would apply for each line in turn. Any thread may call it."""
        canvas, patches = self.canvas.part(self.canvas.box), []
        for brush, start, end in lines:
            for stroke in strokes.line(canvas, brush, start, end):
                if patch := _patch_for(canvas, brush, stroke):
                    patch.swapped(canvas)
                    patches.append(patch)
        return patches

    def apply(self, patch: Patch | None) -> None:
        if patch:
            self.begin().patches.append(patch.swapped(self.canvas))
            self._touched(patch.box)

    def give_gate(self, tile: Square, side: str) -> None:
        """Tiles cannot say whose a gate is, so an object over each of them does. With no side, there is none."""
        tiled, notes = self.map.tiled, self.file.notes
        if self.canvas.paint_at(tile) not in GATES:
            return
        stroke = strokes.flood(tile, paint_mask(GATES)[self.canvas.paints].view(np.uint8))
        tiles = [(x, y) for x, y in (np.argwhere(stroke.covered)[:, ::-1] + stroke.box[:2]).tolist()]
        with self.edit():
            kept = [item for item in notes.objects if self.gate_tile(item) not in tiles]
            for x, y in tiles if side else ():
                item = Object(
                    id=min([0, *(each.id for each in kept)]) - 1,
                    class_=self.canvas.paint_at((x, y)),
                    x=(x + tiled.startx) * tiled.tilewidth - notes.offsetx,
                    y=(y + tiled.starty) * tiled.tileheight - notes.offsety,
                    width=tiled.tilewidth,
                    height=tiled.tileheight,
                    properties={"side": side, PAINTED_PROPERTY: True},
                )
                kept.append(item)
            notes.objects = kept

    def gate_tile(self, item: Object) -> Square | None:
        """The tile whose gate this object gives to a side, if it does."""
        if item.class_ not in GATES or not item.properties.get(PAINTED_PROPERTY):
            return None
        tiled, notes = self.map.tiled, self.file.notes
        x, y = (item.x + notes.offsetx) / tiled.tilewidth, (item.y + notes.offsety) / tiled.tileheight
        return round(x) - tiled.startx, round(y) - tiled.starty

    def _drop_stale_gates(self) -> None:
        """Or a gate that has been painted over would still be one to the rules."""
        notes = self.file.notes
        tiles = map(self.gate_tile, notes.objects)
        pairs = zip(notes.objects, tiles, strict=True)
        notes.objects = [item for item, tile in pairs if not tile or self.canvas.paint_at(tile) == item.class_]

    def _state(self) -> MapEdit:
        return MapEdit([layer.objects for layer in self.map.tiled.layers], self.scenario.text, self.drawn)

    def _move(self, source: list[MapEdit], target: list[MapEdit]) -> None:
        self.finish()
        if source:
            target.append(edit := source.pop())
            self._swap(edit)
            self._survey(edit)

    def _swap(self, edit: MapEdit) -> None:
        now = self._state()
        edit.patches = [patch.swapped(self.canvas) for patch in reversed(edit.patches)]
        for patch in edit.patches:
            self._touched(patch.box)
        for layer, objects in zip(self.map.tiled.layers, edit.objects, strict=True):
            layer.objects = objects
        self.scenario.text = edit.scenario
        if edit.layout:
            edit.layout.swap(self.file)
            self.changed(None)
        if edit.drawn != now.drawn:
            self._show(edit.drawn)
        edit.objects, edit.scenario, edit.drawn = now.objects, now.scenario, now.drawn

    def _show(self, drawn: frozenset[str]) -> None:
        for name, layer in self.file.layers.items():
            layer.visible = name in drawn
        self.changed(None)

    def _touched(self, box: TileRange) -> None:
        """Brings the field up to date there at once, supposing that nothing lies over the paint."""
        old, size = self.map.field, self.tile_size
        left, top = int(box[0] * size), int(box[1] * size)
        right, bottom = min(ceil(box[2] * size), old.width), min(ceil(box[3] * size), old.height)
        rows = _sampled(top, bottom, 1 / size, self.canvas.height)
        columns = _sampled(left, right, 1 / size, self.canvas.width)
        paints, levels = (each[rows].take(columns, axis=1) for each in (self.canvas.paints, self.canvas.heights))
        squares = slices_of((left, top, right, bottom))
        kinds, heights = old.kinds.copy(), old.heights.copy()
        np.copyto(kinds[squares], _KINDS.take(paints), where=paints > 0)
        np.copyto(heights[squares], levels, where=(paints > 0) | (levels > 0))
        self.map.field = Field(old.palette, kinds, heights, old.zones)
        self.changed((left, top, right - left, bottom - top))

    def _survey(self, edit: MapEdit) -> None:
        """After an edit, or its undoing, reads the map as the rules will. On a large one `_touched` has the tiles."""
        if edit.layout:
            return
        self._touch_objects(edit.objects)
        if self.canvas.overlay or self.canvas.paints.size <= _QUICK_SURVEY:
            self.map.resurvey()
        else:
            self._survey_objects()

    def _touch_objects(self, before: list[list[Object]]) -> None:
        """Wherever an object that is art or terrain has come or gone."""
        tiled, boxes = self.map.tiled, []
        for layer, old in zip(tiled.layers, before, strict=True):
            kept = {*map(id, old)} & {*map(id, layer.objects)}
            changed = (item for item in (*old, *layer.objects) if id(item) not in kept)
            boxes += [self.bounds(layer, item) for item in changed if not role_of(tiled, item)]
        if boxes:
            corners = np.reshape(boxes, (-1, 2)).clip(0, (tiled.width - 1, tiled.height - 1)).astype(int)
            self._touched((*corners.min(axis=0).tolist(), *(corners.max(axis=0) + 1).tolist()))

    def _survey_objects(self) -> None:
        """Objects alone, over the field as it is, which is quick on any map."""
        tiled, old = self.map.tiled, self.map.field
        survey = Survey(replace(tiled, layers=[layer for layer in tiled.layers if layer.objects]))
        self.map.units, self.map.labels, self.map.fires = survey.units, survey.labels, survey.fires
        palette, kinds = tuple(dict.fromkeys((*old.palette, *survey.field.palette))), old.kinds.copy()
        marked = np.flatnonzero(survey.field.kinds > 0)
        numbers = np.array([palette.index(terrain) for terrain in survey.field.palette], np.uint8)
        kinds.flat[marked] = numbers[survey.field.kinds.flat[marked]]
        self.map.field = Field(palette, kinds, old.heights, survey.field.zones)


def _patch_for(canvas: TileCanvas, brush: Brush, stroke: Stroke) -> Patch | None:
    box = canvas.around(stroke.box)
    values = (canvas.paints if brush.paint else canvas.heights)[slices_of(box)]
    margins = margins_of(stroke.box, box)
    wanted = strokes.painted_over(brush, values.view(np.uint8)) if brush.paint else np.full_like(values, brush.height)
    altered = np.pad(stroke.covered, margins) & (values != wanted)
    if not altered.any():
        return None
    part = canvas.part(canvas.around(box))
    inner = part.within(box)
    (part.paints if brush.paint else part.heights)[slices_of(inner)][altered] = wanted[altered]
    part.retile(part.within(stroke.box), grown(grown(altered)))
    return Patch.between(canvas, part, box)


def _sampled(start: int, stop: int, ratio: float, limit: int) -> NDArray[np.intp]:
    """The cells of another grid that lie under the middles of these."""
    return np.minimum(((np.arange(start, stop) + 0.5) * ratio).astype(np.intp), limit - 1)
