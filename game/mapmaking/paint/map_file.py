"""A map that is open for painting, and the XML that it came from.

Edits go to the typed map, which is what gets drawn. Saving carries only those edits over to the XML.
"""

import re
from bisect import insort
from copy import deepcopy
from hashlib import sha256
from pathlib import Path, PurePosixPath
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser, fromstring

from msgspec.structs import replace

from game.files.battlemap import open_map
from game.files.folders import ASSETS
from game.files.source import as_text, read_file, write_atomically
from game.files.tiled.document import LAYER_TAGS, parse
from game.files.tiled.model import TILE_BITS, ImageFile, Layer, TiledMap, Tileset
from game.mapmaking import bundled_art, tmx
from game.mapmaking.paint.dependencies import Dependencies
from game.mapmaking.paint.from_json import from_json
from game.tiles.canvas import TileCanvas, box_under, copy_overlap
from game.tiles.props import PROP_PROPERTY, prop_tilesets
from game.tiles.tileset import LAYERS, PAINTED_PROPERTY, TILE, WALL_LAYERS, first_gids, look_of, our_layers, our_sheets
from rules.base.errors import BadInput

LARGEST_TILE = 192  # pixels: over larger ones, painting only marks the terrain
_PROLOGUE = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*", re.DOTALL)


class MapFile:
    def __init__(self, path: Path) -> None:
        first = open_map(path)
        assert first.path
        self.origin, self.look = first.path, look_of(first.tiled)
        self._read_xml(read_file(self.origin))
        tile = first.tiled.tilewidth, first.tiled.tileheight
        self.can_draw = max(tile) <= LARGEST_TILE
        self._files = Dependencies(self.origin.parent)
        self._added = self._list_our_sheets(first.tiled, tile if self.can_draw else (TILE, TILE))
        self._lift_hills()
        self._files.supplied[self.origin.name] = tmx.as_bytes(self._root)
        self.map = open_map(self.origin.name, self._files)
        del self._files.supplied[self.origin.name]
        self._files.keep_only(self.map.files())
        tiled = self.map.tiled
        self._objects = {item.id: item for layer in tiled.layers for item in layer.objects}
        self.layers = our_layers(tiled)
        self.canvas = TileCanvas(tiled.width, tiled.height, our_sheets(tiled))
        self.props = _object_layer(tiled, tmx.PROPS_LAYER)
        self._new_props: dict[int, Element] = {}  # their tilesets, by GID
        self._free_gid = _free_gid(tiled)
        self._adopt_layers(tiled)
        self._opened = self.canvas.paints  # resizing replaces the array
        self._as_opened = {name: (_digest(layer), layer.visible) for name, layer in self.layers.items() if layer.id}
        self.canvas.read_layers(self.canvas.box)
        self.canvas.overlay = not self.canvas.layers[LAYERS[0]].all()
        self.notes = _object_layer(tiled, tmx.NOTES)

    def prop_gid(self, name: str, image: str, picture: ImageFile) -> int:
        """The tile of this picture, which is added as `image` if the map lacks it."""
        tiled = self.map.tiled
        for tileset in prop_tilesets(tiled):
            if tileset.name == name and tiled.images.get(tileset.image) == picture:
                return tileset.firstgid
        gid, self._free_gid = self._free_gid, self._free_gid + 1
        tiled.images[image], self._files.pictures[image] = picture, picture.data
        tileset = Tileset(*picture.size, gid, name=name, image=image, objectalignment="center")
        tileset.properties = {PROP_PROPERTY: True}
        insort(tiled.tilesets, tileset, key=lambda each: each.firstgid)
        self._new_props = self._new_props | {gid: tmx.prop_tileset(name, gid, image, picture.size)}
        return gid

    def _document(self) -> Element:
        """The XML as it was, with the edits."""
        root = deepcopy(self._root)
        parents = {child: parent for parent in root.iter() for child in parent}
        holders = {int(e.get("id", 0)): e for e in parents if e.tag in LAYER_TAGS and parents[e].tag != "tile"}
        if self.canvas.paints is not self._opened:
            self._write_size(root, holders)
        self._write_layers(root, holders, parents)
        for layer in self.map.tiled.layers:
            if layer.id and layer.type == "objectgroup":
                self._write_objects(layer, holders[layer.id])
        for layer, shown in ((self.props, {}), (self.notes, {"visible": 0})):
            if not layer.id and layer.objects:
                self._write_objects(layer, tmx.element("objectgroup", root, name=layer.name, **shown))
        used = {item.gid & TILE_BITS for layer in self.map.tiled.layers for item in layer.objects}
        _add_tilesets(root, [deepcopy(tileset) for gid, tileset in self._new_props.items() if gid in used])
        if not any(layer.gids.any() for layer in self.layers.values()):
            root[:] = [child for child in root if not (child.tag == "tileset" and child.get("source") in self._added)]
        tmx.number(root)
        return root

    def write(self, path: Path) -> None:
        """Writes the map after all that it needs, so that the folder works wherever it is copied."""
        root = self._document()
        self._files.put_beside(path, root)
        declaration, body = tmx.as_bytes(root).split(b"\n", 1)
        bundled_art.put_project(path.parent)
        write_atomically(path, declaration + b"\n" + self._before + body + self._after)

    def _read_xml(self, data: bytes) -> None:
        written, self._before, self._after = as_text(data).lstrip(), b"", b""
        if written.startswith("{"):
            self._root = from_json(parse(data, "map"))
        else:
            keeping_comments = XMLParser(target=TreeBuilder(insert_comments=True, insert_pis=True))
            self._root = fromstring(written, keeping_comments)
            # It keeps none that stand outside the root.
            self._before = _comments(_PROLOGUE.findall(written)[0]) if "<!--" in written else b""
            self._after = _comments(written.rpartition("</map>")[2])
        tmx.number(self._root)

    def _list_our_sheets(self, tiled: TiledMap, tile: tuple[int, int]) -> set[str]:
        """Adds any that the map lacks, and takes those inside Wartable itself from beside the map instead."""
        folder, have = bundled_art.art_name(self.look, tile), our_sheets(tiled)
        listed = self._root.findall("tileset")
        inside = [
            each for each in listed if (self.origin.parent / each.get("source", "")).resolve().is_relative_to(ASSETS)
        ]
        added = {name: first for name, first in first_gids(_free_gid(tiled)).items() if name not in have}
        if added or inside:
            self._files.supplied |= bundled_art.art_files(self.look, tile)
        for each in inside:
            each.set("source", f"{folder}/{PurePosixPath(each.attrib['source']).name}")
        sheets = [
            tmx.element("tileset", firstgid=first, source=f"{folder}/{name}.tsx") for name, first in added.items()
        ]
        _add_tilesets(self._root, sheets)
        return {f"{folder}/{name}.tsx" for name in added}

    def _lift_hills(self) -> None:
        """A map saved by 0.1.0 has its hills under the paving and the water, which hide them."""
        marked = f"properties/property[@name='{PAINTED_PROPERTY}']"
        ours = [each for each in self._root.findall("layer") if each.find(marked) is not None]
        ours = [each for each in ours if each.get("name") in LAYERS]
        names = [each.get("name") for each in ours]
        if {"Light and shade", "Height 1"} <= set(names) and names.index("Light and shade") < names.index("Height 1"):
            in_order = iter(sorted(ours, key=lambda each: LAYERS.index(each.attrib["name"])))
            self._root[:] = [next(in_order) if each in ours else each for each in self._root]

    def _adopt_layers(self, tiled: TiledMap) -> None:
        """Makes the canvas's layers the map's own, adding those that it has had no use for yet."""
        pictured = any(layer.image for layer in tiled.layers)
        shown = {name for name, layer in self.layers.items() if layer.visible}
        any_drawn = self.can_draw and (bool(shown) if self.layers else not pictured)
        only_walls = shown <= WALL_LAYERS and (pictured or shown != set(self.layers))
        place = min(
            n for n, layer in enumerate(tiled.layers) if layer is self.layers.get(layer.name) or layer is self.props
        )
        for name, gids in self.canvas.layers.items():
            if layer := self.layers.get(name):
                lies = box_under(layer.gids, layer.startx - tiled.startx, layer.starty - tiled.starty)
                copy_overlap(layer.gids, lies, gids, self.canvas.box)
                place = next(n for n, each in enumerate(tiled.layers) if each is layer)
            else:
                visible = any_drawn and (name in WALL_LAYERS or not only_walls)
                layer = self.layers[name] = replace(tmx.painted_layer(name, gids), visible=visible)
                tiled.layers.insert(place, layer)
            layer.gids, layer.startx, layer.starty = gids, tiled.startx, tiled.starty
            place += 1

    def _write_size(self, root: Element, holders: dict[int, Element]) -> None:
        tiled = self.map.tiled
        size = {"width": tmx.text(tiled.width), "height": tmx.text(tiled.height)}
        root.attrib |= size | {"infinite": "0"}
        for layer in tiled.layers:
            if layer.id and layer.type == "tilelayer":
                holders[layer.id].attrib |= size
                tmx.set_tiles(holders[layer.id], layer, infinite=False)
            elif layer.type == "imagelayer":
                for key in ("offsetx", "offsety"):
                    holders[layer.id].set(key, tmx.text(getattr(layer, key) - getattr(layer.group, key, 0)))

    def _write_layers(self, root: Element, holders: dict[int, Element], parents: dict[Element, Element]) -> None:
        infinite = self.map.tiled.infinite
        stack = (*(self.layers[name] for name in LAYERS), self.props)
        lowest = next((holders[layer.id] for layer in stack if layer.id), None)
        parent, place = (root, len(root)) if lowest is None else (parents[lowest], list(parents[lowest]).index(lowest))
        for name in LAYERS:
            layer = self.layers[name]
            if layer.id:
                holder, (digest, visible) = holders[layer.id], self._as_opened[name]
                parent, place = parents[holder], list(parents[holder]).index(holder)
                if _digest(layer) != digest:
                    tmx.set_tiles(holder, layer, infinite)
            elif layer.gids.any():
                holder, visible = tmx.layer_element(layer, infinite), True
                parent.insert(place, holder)
            else:
                continue
            if visible != layer.visible:
                holder.set("visible", tmx.text(layer.visible))
            place += 1

    def _write_objects(self, layer: Layer, holder: Element) -> None:
        now = {item.id: item for item in layer.objects}
        for each in holder.findall("object"):
            old = self._objects[int(each.attrib["id"])]
            if not (item := now.get(old.id)):
                holder.remove(each)
                continue
            each.attrib |= tmx.changed_attributes(item, old, ("name", "x", "y", "width", "height", "rotation", "gid"))
            if (item.polygon, item.polyline) != (old.polygon, old.polyline):
                tmx.set_corners(each, item)
            tmx.set_properties(each, {k: v for k, v in item.properties.items() if old.properties.get(k) != v})
            if item.text and item.text != old.text:
                for words in each.iter("text"):
                    words.text = tmx.text(item.text.text)
        holder.extend(tmx.object_element(replace(item, id=0)) for item in layer.objects if item.id not in self._objects)


def _add_tilesets(root: Element, tilesets: list[Element]) -> None:
    place = next((n for n, child in enumerate(root) if child.tag in LAYER_TAGS), len(root))
    root[place:place] = tilesets


def _object_layer(tiled: TiledMap, name: str) -> Layer:
    """The map's own, or else a new one on top."""
    found = next((layer for layer in tiled.layers if layer.name == name and layer.type == "objectgroup"), None)
    if not found:
        tiled.layers.append(found := Layer(type="objectgroup", name=name))
    return found


def _comments(xml: str) -> bytes:
    return "".join(f"{comment}\n" for comment in re.findall("<!--.*?-->", xml, re.DOTALL)).encode()


def _digest(layer: Layer) -> bytes:
    return sha256(layer.gids.data).digest()


def _free_gid(tiled: TiledMap) -> int:
    """Well past every tile that the map has or uses, so that its own tilesets have room to grow."""
    highest = max((int((layer.gids & TILE_BITS).max(initial=0)) for layer in tiled.layers), default=0)
    for tileset in tiled.tilesets:
        if tileset.firstgid < TILE_BITS // 2:  # the reader numbers a template's unlisted tileset from there
            columns, rows = tileset.grid(tiled.images[tileset.image].size) if tileset.image in tiled.images else (0, 0)
            highest = max(highest, tileset.firstgid + max([columns * rows, *tileset.tiles]))
    if highest > 1 << 24:
        raise BadInput("its tiles are numbered too high for Wartable's own to be added.")
    return highest + 1000 if highest else 1
