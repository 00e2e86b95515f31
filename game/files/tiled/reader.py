"""`MapReader(source).read(name)` follows a map to its tilesets, templates and images."""

from binascii import a2b_base64
from functools import cache, partial
from math import prod
from typing import Any

from msgspec import Struct

from game.files.images import ImageTooLarge, check_image_size, image_size
from game.files.source import Source, resolve_reference
from game.files.tiled.cells import Cells, check_size, filled_box, union
from game.files.tiled.document import MOST_PARTS, TOO_MANY_PARTS, Document, children, parse, tiles_of, typed
from game.files.tiled.model import (
    MAP_SUFFIXES,
    TILE_BITS,
    ImageFile,
    Layer,
    Object,
    Properties,
    Reference,
    Tile,
    TiledMap,
    Tileset,
)
from rules.base.errors import BadInput, error_context

DEEPEST_GROUP = 50
MOST_TILES = 1 << 17  # in one tileset
MOST_CELLS = 1 << 27  # 32 layers of the largest map
MOST_PIXELS = 1 << 29  # two of the largest image

_SLOW_CELLS = 1 << 18  # in a layer that is worth a thread
_SHAPES = ("point", "ellipse", "capsule", "polygon", "polyline", "text")
_SCALARS: dict[str, type] = {"int": int, "float": float, "bool": bool}


class _Property(Struct):
    name: str = ""
    type: str = "string"
    value: Any = ""


class MapReader:
    def __init__(self, source: Source, as_image: bool = False) -> None:
        self._source, self._as_image = source, as_image
        self.files: dict[str, bytes] = {}  # only those that proved to be what the map said they were
        self._templates: dict[str, Document] = {}
        self._cells: list[tuple[Layer, Cells]] = []
        self._tileset_document = cache(partial(self._document, kind="tileset"))  # a map may list one twice
        self._pixels = self._parts = 0

    def read(self, name: str) -> TiledMap:
        try:
            return self._read(name)
        except RecursionError:
            raise BadInput("it is nested too deeply") from None

    def _read(self, name: str) -> TiledMap:
        self._name = name
        document = self._document(name, "map")
        self._map = tiled = typed(_own(document, "tilesets", "layers", "images", "missing"), TiledMap)
        if tiled.orientation.lower() != "orthogonal":
            raise BadInput(f"this map is {tiled.orientation}, and Wartable plays only on orthogonal maps")
        if not tiled.infinite:
            check_size(tiled.width, tiled.height)
        tiled.tilesets = [self._tileset(entry) for entry in self._counted(children(document, "tilesets"))]
        tiled.tilesets.sort(key=lambda tileset: tileset.firstgid)
        self._layers(document, None)
        del document  # so that each layer's text is freed as soon as it is decoded
        self._decode_cells()
        if min(tiled.width, tiled.height) < 1:
            raise BadInput(f"it is {tiled.width} x {tiled.height} tiles, which is no map at all")
        return tiled

    def _document(self, name: str, kind: str) -> Document:
        self.files[name] = self.files.get(name) or self._source.read(name)
        return parse(self.files[name], kind)

    def _counted(self, parts: list[Document]) -> list[Document]:
        self._parts += len(parts)
        if self._parts > MOST_PARTS:
            raise BadInput(TOO_MANY_PARTS)
        return parts

    def _tileset(self, entry: Document) -> Tileset:
        reference = typed(entry.get("source", ""), str)
        if reference.startswith((":/", "qrc:")):  # built into Tiled, for its automapping rules
            return typed({"tilewidth": 0, "tileheight": 0} | entry, Tileset)
        name = resolve_reference(self._name, reference) if reference else self._name
        with error_context(f'tileset "{reference or entry.get("name", "")}"'):
            document = entry
            if reference:
                document = self._tileset_document(name) | {"firstgid": entry.get("firstgid", 1)}
            tileset = typed(_own(document, "tiles"), Tileset)
            tileset.source = name if reference else ""
            tileset.image = self._image(name, tileset.image)
            if tileset.image and not (tileset.tilewidth and tileset.tileheight):
                raise BadInput("its tiles have no size")
            if (image := self._map.images.get(tileset.image)) and prod(tileset.grid(image.size)) > MOST_TILES:
                raise BadInput(f"it has more than the limit of {MOST_TILES:,} tiles")
            for raw in self._counted(tiles_of(document)):
                try:  # there are a thousand in a shipped map, and `error_context` would double their cost
                    tile = typed(_classed(_own(raw) if "properties" in raw else dict(raw)), Tile)
                    tile.image = self._image(name, tile.image)
                except BadInput as error:
                    raise error.within(f"tile {raw.get('id')}") from None
                tileset.tiles[tile.id] = tile
            return tileset

    def _image(self, holder: str, reference: str) -> str:
        if not reference:
            return ""
        tiled, embedded = self._map, reference.startswith("data:")
        name = (
            f"{holder}#{len(tiled.images) + len(tiled.missing)}" if embedded else resolve_reference(holder, reference)
        )
        if name in tiled.images or name in tiled.missing:
            return name
        try:
            data = a2b_base64(reference.partition(",")[2]) if embedded else self._source.read(name)
            is_map = name.lower().endswith(MAP_SUFFIXES)
            tiled.images[name] = self._map_as_image(name) if is_map else ImageFile(data, image_size(data))
        except ImageTooLarge as error:
            raise error.within(name) from None
        except (BadInput, ValueError) as error:
            tiled.missing[name] = str(error)
            return name
        if not embedded:
            self.files[name] = data
        self._pixels += prod(tiled.images[name].size)
        if self._pixels > MOST_PIXELS:
            raise BadInput(f"the map's images pass the limit of {MOST_PIXELS:,} pixels in all")
        return name

    def _map_as_image(self, name: str) -> ImageFile:
        if self._as_image:
            raise BadInput("it is a map, within a map that is itself used as an image")
        reader = MapReader(self._source, as_image=True)
        reader._parts, reader._pixels = self._parts, self._pixels  # the limits are on the two together
        inner = reader.read(name)
        size = inner.width * inner.tilewidth, inner.height * inner.tileheight
        check_image_size(*size)
        self._parts = reader._parts
        self._pixels = reader._pixels + sum(layer.gids.size for layer in inner.layers)
        self.files |= reader.files
        self._map.missing |= inner.missing
        return ImageFile(b"", size, inner)

    def _layers(self, holder: Document, group: Layer | None) -> None:
        if group and len(list(group.lineage())) > DEEPEST_GROUP:
            raise RecursionError
        for document in self._counted(children(holder, "layers")):
            with error_context(f'layer "{document.get("name", "")}"'):
                own = _own(document, "objects", "gids", "group")
                if own.get("type") == "imagelayer":  # placed by x and y before Tiled 0.15
                    own = {"offsetx": own.get("x", 0), "offsety": own.get("y", 0)} | own
                layer = typed(own, Layer)
                if group:
                    layer.group = group
                    layer.visible &= group.visible
                    layer.opacity *= group.opacity
                    layer.offsetx += group.offsetx
                    layer.offsety += group.offsety
                if layer.type == "group":
                    self._layers(document, layer)
                    continue
                self._map.layers.append(layer)
                layer.objects = [self._object(raw) for raw in self._counted(children(document, "objects"))]
                layer.image = self._image(self._name, layer.image)
                if layer.type == "tilelayer":
                    size = {"width": self._map.width, "height": self._map.height}
                    self._cells.append((layer, typed(size | document, Cells)))

    def _object(self, raw: Document) -> Object:
        with error_context(f"object {raw.get('id', '')}"):
            document = _classed(_own(raw))
            if reference := typed(raw.get("template", ""), str):
                with error_context(f'template "{reference}"'):
                    template = self._template(resolve_reference(self._name, reference))
                if any(shape in document for shape in _SHAPES):
                    template = {key: value for key, value in template.items() if key not in _SHAPES}
                properties = template["properties"] | document["properties"]
                document = template | document | {"properties": properties}
            return typed(document, Object)

    def _template(self, name: str) -> Document:
        if name not in self._templates:
            document = self._document(name, "template")
            if "object" not in document:
                raise BadInput("it is not a Tiled template")
            template = _classed(_own(typed(document["object"], dict)))
            if "template" in template:
                raise BadInput("a template cannot be made from a template")
            if gid := typed(template, Object).gid:
                template["gid"] = gid + self._shift(name, typed(document.get("tileset", {}), dict))
            self._templates[name] = template
        return self._templates[name]

    def _shift(self, template: str, entry: Document) -> int:
        """From a template's own numbering of its tileset to the map's, which may not list that tileset."""
        name, tilesets = resolve_reference(template, typed(entry.get("source"), str)), self._map.tilesets
        found = next((tileset for tileset in tilesets if tileset.source.lower() == name.lower()), None)
        if not found:
            firstgid = max(TILE_BITS // 2, tilesets[-1].firstgid + (1 << 20) if tilesets else 0)
            tilesets.append(found := self._tileset({"source": name, "firstgid": firstgid}))
        return found.firstgid - typed(entry.get("firstgid", 1), int)

    def _decode_cells(self) -> None:
        tiled = self._map
        layers = [(layer, cells) for layer, cells in self._cells if cells.chunks or not tiled.infinite]
        boxes = [cells.box for _, cells in layers]
        for (layer, _), (left, top, right, bottom) in zip(layers, boxes, strict=True):
            with error_context(f'layer "{layer.name}"'):
                check_size(right - left, bottom - top)
        if sum((right - left) * (bottom - top) for left, top, right, bottom in boxes) > MOST_CELLS:
            raise BadInput(f"its layers pass the limit of {MOST_CELLS:,} tiles in all")
        if tiled.width * tiled.height > _SLOW_CELLS and all(cells.encoding == "csv" for _, cells in layers):
            from concurrent.futures import ThreadPoolExecutor

            with ThreadPoolExecutor(2) as pool:  # numpy lets go of the interpreter while it reads numbers
                list(pool.map(_decode_layer, layers))
        else:
            list(map(_decode_layer, layers))
        tiled.startx = tiled.starty = 0
        if tiled.infinite and (painted := [layer for layer, _ in layers if layer.gids.any()]):
            used = [filled_box(layer.gids, *tiled.corner_of(layer)) for layer in painted]
            tiled.startx, tiled.starty, right, bottom = union(used)
            tiled.width, tiled.height = right - tiled.startx, bottom - tiled.starty
        check_size(tiled.width, tiled.height)


def _decode_layer(pair: tuple[Layer, Cells]) -> None:
    layer, cells = pair
    with error_context(f'layer "{layer.name}"'):
        layer.startx, layer.starty = cells.box[:2]
        layer.gids, cells.data = cells.decode(), None


def _own(document: Document, *apart: str) -> Document:
    """A document with its properties as a plain mapping, and without the parts that are read apart."""
    own = {key: value for key, value in document.items() if key not in apart}
    return own | {"properties": _properties(document.get("properties", {}))}


def _classed(document: Document) -> Document:
    """Tiled has called a tile's or an object's class `type`, then `class`, then `type` again."""
    first, second = document.pop("class", ""), document.pop("type", "")
    return document | {"class": first or second} if first or second else document


def _properties(listed: object) -> Properties:
    if isinstance(listed, dict):  # a class's members in JSON, and all properties before Tiled 1.2
        return listed
    with error_context("properties"):
        return {item.name: _value(item) for item in typed(listed, list[_Property])}


def _value(item: _Property) -> object:
    with error_context(item.name):
        if item.type == "list":
            return [_value(member) for member in typed(item.value, list[_Property])]
        if item.type == "class":
            return _properties(item.value)
        if item.type == "object":
            return Reference(typed(item.value or 0, int))
        return typed(item.value, _SCALARS[item.type]) if item.type in _SCALARS else item.value
