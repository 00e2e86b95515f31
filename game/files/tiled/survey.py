"""Reads a map as the rules see it: its terrain, heights, zones, units, labels and fires."""

from difflib import get_close_matches
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
from msgspec import Struct

from game.files.tiled import shapes
from game.files.tiled.cells import check_size, used_tiles
from game.files.tiled.model import TILE_BITS, HasProperties, Layer, Object, Reference, TiledMap
from game.files.tiled.squares import UNMARKED, SquareGrid, squares_across
from game.files.tiled.terrain_marks import (
    SECRECY,
    SIEGE_TERRAINS,
    TerrainMark,
    is_secret,
    mark_of,
    merged_properties,
    properties_of,
)
from rules.base.errors import BadInput, error_context, suggestion
from rules.base.limits import UNITS
from rules.base.names import fold, fold_key
from rules.base.schema import build
from rules.field.field import Field, Zone
from rules.field.squares import YARDS, Square
from rules.field.terrain import TERRAINS
from rules.model.sky import Fire

ROLES = ("unit", "deploy", "zone", "label")
FIRELIGHT = "firelight"  # the property of an object that is a fire: how many squares it lights
_LEVEL = 64  # heights are kept above this, so that they fit a sheet's unsigned bytes
_MOST_ZONE_SQUARES = 1 << 21
_MOST_SHAPE_SQUARES = 1 << 28


class MapUnit(Struct, frozen=True):
    keys: dict[str, Any]  # those of a scenario's unit
    place: str  # where it is in the map, for messages


class MapLabel(Struct, frozen=True):
    text: str
    at: tuple[float, float]
    secret: bool = False


class Problem(Struct, frozen=True):
    """Something wrong with a map that does not stop it opening."""

    cause: str
    fix: str
    squares: tuple[Square, ...] = ()

    def __str__(self) -> str:
        shown = " ".join(f"[{x}, {y}]" for x, y in self.squares[:4])
        more = " and more" if self.squares[4:] else ""
        return f"{self.cause}, at {shown}{more}. {self.fix}" if shown else f"{self.cause}. {self.fix}"


def role_of(tiled: TiledMap, item: Object) -> str:
    """`unit`, `deploy`, `zone` or `label`; or nothing, for art and terrain."""
    tile = tiled.tile(item.gid)
    role = fold(item.class_ or (tile.class_ if tile else ""))
    return role if role in ROLES else ""


def yards_per_tile(tiled: TiledMap) -> float:
    stated = properties_of(tiled).get("yards_per_tile", YARDS)
    try:
        if 0.001 <= (yards := float(str(stated))) <= 100_000:
            return yards
    except ValueError:
        pass
    raise BadInput(f'yards_per_tile is a number of yards, such as 20 or 2.5, not "{stated}"')


def _points_at_nothing(value: object) -> bool:
    return isinstance(value, Reference) and not value


class Survey:
    """The field, units and labels of a Tiled map. With `players`, secret layers and objects are left out."""

    def __init__(self, tiled: TiledMap, players: bool = False) -> None:
        self._tiled, self._players = tiled, players
        self._tile_size = size = yards_per_tile(tiled) / YARDS
        self._size = squares_across(tiled.width, size), squares_across(tiled.height, size)
        check_size(*self._size, "squares at its yards_per_tile")
        self._kinds, self._heights = (SquareGrid(tiled.width, tiled.height, size) for _ in range(2))
        self._palette = {terrain: index for index, terrain in enumerate(TERRAINS.values())}
        self._zones: list[Zone] = []
        self._shape_squares = self._zone_squares = 0
        self._layer_marks: dict[object, TerrainMark] = {}
        self._misspellings: dict[tuple[str, str], list[Square]] = {}
        self.units: list[MapUnit] = []
        self.labels: list[MapLabel] = []
        self.fires: list[Fire] = []
        self.warnings: list[Problem] = []
        self.marked = False  # whether anything at all says what the ground is
        self._warn_of_properties()
        for layer in tiled.layers:
            self._layer(layer)
        heights = self._heights.finish(_LEVEL).view(np.int8)
        heights -= _LEVEL
        self.field = Field(tuple(self._palette), self._kinds.finish(0), heights, tuple(self._zones))
        for (name, word), squares in self._misspellings.items():
            cause, fix = f'Layer "{name}": "{word}" is not a terrain', suggestion(word, TERRAINS).strip()
            if word in SIEGE_TERRAINS:
                cause = f'Layer "{name}" is only art, whatever it is called'
                fix = f'For the terrain, give it the class "{word}". If not, rename it.'
            self.warnings.append(Problem(cause, fix, tuple(filter(self.field.holds, squares))))

    def _layer(self, layer: Layer) -> None:
        place, secret = "", is_secret(*layer.lineage())
        if secret and self._players:
            return
        self._layer_marks.clear()
        try:
            if layer.gids.size:
                self._tiles(layer)
            for item in layer.objects:
                place = f'object {item.id} "{item.name}"' if item.name else f"object {item.id}"
                self._object(layer, item, secret, f'layer "{layer.name}": {place}')
        except BadInput as error:
            raise error.within(f'layer "{layer.name}"', place) from None

    def _tiles(self, layer: Layer) -> None:
        left, top = self._tiled.corner_of(layer)
        used, spread = used_tiles(layer.gids)
        plain = self._mark(*layer.lineage())
        marks = [self._tile_mark(layer, gid, plain) if gid else TerrainMark() for gid in used]
        kinds, heights = np.array([self._values(mark) for mark in marks], np.uint8).T
        for grid, values in ((self._kinds, kinds), (self._heights, heights)):
            if (values != UNMARKED).any():
                grid.mark_tiles(spread(values), left, top)
        for word in sorted({mark.misspelling for mark in marks} - {""})[:20]:
            places = np.argwhere(spread(np.array([mark.misspelling == word for mark in marks])))[:1000, ::-1]
            squares = ((places + np.add((left, top), 0.5)) * self._tile_size).astype(int).tolist()
            self._misspellings[layer.name, word] = list(dict.fromkeys(map(tuple, squares)))

    def _mark(self, *holders: HasProperties) -> TerrainMark:
        return mark_of(holders, self._tiled.sieges)

    def _tile_mark(self, layer: Layer, gid: int, plain: TerrainMark) -> TerrainMark:
        tile = self._tiled.tile(gid & TILE_BITS)
        if not tile or not (tile.class_ or tile.properties):
            return plain
        if (kind := (tile.class_, str(tile.properties))) not in self._layer_marks:
            with error_context(f"tile {tile.id}"):
                unseen = self._players and is_secret(tile)
                self._layer_marks[kind] = TerrainMark() if unseen else self._mark(tile, *layer.lineage())
        return self._layer_marks[kind]

    def _values(self, mark: TerrainMark) -> tuple[int, int]:
        self.marked |= mark.terrain is not None or mark.height is not None
        kind = self._palette.setdefault(mark.terrain, len(self._palette)) if mark.terrain else UNMARKED
        if len(self._palette) > 200:
            raise BadInput("the map has more than 200 kinds of terrain")
        return kind, UNMARKED if mark.height is None else mark.height + _LEVEL

    def _object(self, layer: Layer, item: Object, secret: bool, place: str) -> None:
        tiled = self._tiled
        own = self._with_tile(item)
        secret = secret or is_secret(*own)
        if secret and self._players:
            return
        role = role_of(tiled, item)
        mark = TerrainMark() if role else self._object_mark(layer, item, own)
        found = merged_properties(own)
        if FIRELIGHT in found and not secret:  # everyone sees a fire
            self._fire(layer, item, found[FIRELIGHT])
        if not role and mark == TerrainMark():
            self._warn_of_role(item, place)
            return
        points = shapes.outline(tiled, layer, item) / (tiled.tilewidth, tiled.tileheight) * self._tile_size
        x, y = ((points.min(axis=0) + points.max(axis=0)) / 2).tolist()
        middle = int(x // 1), int(y // 1)
        name = str(found.get("name", item.name)).strip()
        if role == "unit":
            self._unit(found, name, middle, secret, place)
        elif role == "label":
            text = item.text.text if item.text else str(found.get("text", name))
            self.labels.append(MapLabel(text, (x, y), secret))
        elif role:
            side = str(found.get("side", "")).strip()
            self._zone(role, name, side, self._region(item, points), secret, place)
        else:
            region = self._region(item, points)
            for grid, value in zip((self._kinds, self._heights), self._values(mark), strict=True):
                if value != UNMARKED:
                    grid.mark_squares(region, value)
            if mark.misspelling:
                self._misspellings.setdefault((layer.name, mark.misspelling), []).append(middle)

    def _fire(self, layer: Layer, item: Object, radius: object) -> None:
        tiled = self._tiled
        centre = shapes.outline(tiled, layer, item).mean(axis=0) / (tiled.tilewidth, tiled.tileheight) * self._tile_size
        if ((centre >= 0) & (centre < self._size)).all():
            with error_context(FIRELIGHT):
                self.fires.append(build(Fire, {"at": centre.astype(int).tolist(), "radius": radius}))

    def _with_tile(self, item: Object) -> list[HasProperties]:
        return [item, tile] if (tile := self._tiled.tile(item.gid)) else [item]

    @cached_property
    def _objects(self) -> dict[int, Object]:
        return {item.id: item for layer in self._tiled.layers for item in layer.objects}

    def _named(self, value: object) -> object:
        """A property's value, with the name of each object that it points at."""
        if isinstance(value, list):
            return [self._named(each) for each in value if not _points_at_nothing(each)]
        if not isinstance(value, Reference):
            return value
        item = self._objects.get(value)
        return (item and merged_properties(self._with_tile(item)).get("name", item.name)) or f"object {value}"

    def _object_mark(self, layer: Layer, item: Object, own: list[HasProperties]) -> TerrainMark:
        """Text and points are notes on a layer, so they do not take its terrain."""
        note = bool(item.text or item.point)
        kind = item.class_, item.gid, item.name, note, str(item.properties)
        if kind not in self._layer_marks:
            self._layer_marks[kind] = self._mark(*own, *(() if note else layer.lineage()))
        return self._layer_marks[kind]

    def _region(self, item: Object, points: shapes.Outline) -> shapes.ShapeMask:
        thin = not (item.polygon or item.gid or (item.width and item.height))
        region = (shapes.crossed if item.polyline or thin else shapes.covered)(points, *self._size)
        self._shape_squares += region[1].size
        if self._shape_squares > _MOST_SHAPE_SQUARES:
            raise BadInput(f"the map's shapes pass the limit of {_MOST_SHAPE_SQUARES:,} squares in all")
        return region

    def _warn_of_properties(self) -> None:
        """A map may have any properties, so only a near miss is suspect."""
        for word in islice(properties_of(self._tiled), 100):
            meant = get_close_matches(word[:40], ("system", "players", "yards_per_tile"), 1, 0.8)
            if meant and meant != [word]:
                cause = f'The map has the property "{word}", which means nothing to Wartable'
                self.warnings.append(Problem(cause, f'Did you mean "{meant[0]}"?'))

    def _warn_of_role(self, item: Object, place: str) -> None:
        word = fold_key(item.class_)
        if word and (meant := next((role for role in ROLES if word.startswith(role)), "")):
            cause = f'{place.capitalize()} has the class "{item.class_}", which means nothing to Wartable'
            self.warnings.append(Problem(cause, f'Did you mean "{meant}"?'))

    def _unit(self, found: dict[str, Any], name: str, at: Square, secret: bool, place: str) -> None:
        if len(self.units) == UNITS:
            raise BadInput(f"the map has more than the limit of {UNITS:,} units")
        keys: dict[str, Any] = {"at": list(at)} | {
            key: self._named(value)
            for key, value in found.items()
            if key not in SECRECY and not _points_at_nothing(value)
        }
        if name:
            keys["name"] = name
        if secret:
            keys["hidden"] = True
        self.units.append(MapUnit(keys, place))

    def _zone(self, kind: str, name: str, side: str, region: shapes.ShapeMask, secret: bool, place: str) -> None:
        (rows, columns), inside = region
        ys, xs = np.nonzero(inside)
        self._zone_squares += len(xs)
        if self._zone_squares > _MOST_ZONE_SQUARES:
            raise BadInput(f"the map's zones pass the limit of {_MOST_ZONE_SQUARES:,} squares in all")
        if kind == "deploy" and not side:
            self.warnings.append(Problem(f"The deploy zone of {place} has no side", "Give it a side property."))
        if not len(xs):
            self.warnings.append(Problem(f"The zone of {place} covers no square", "Move it or make it larger."))
        squares = zip((xs + columns.start).tolist(), (ys + rows.start).tolist(), strict=True)
        self._zones.append(Zone(kind, name, side, frozenset(squares), secret))
