"""Writes TMX. It works on the XML itself, so that whatever else a map holds is left as it was."""

import re
import zlib
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from msgspec.structs import replace

from game.files.tiled.document import LAYER_TAGS
from game.files.tiled.model import Gids, Layer, Object, Text
from game.tiles.canvas import TileCanvas, TileRange
from game.tiles.props import PROP_PROPERTY, PROPS, prop_object
from game.tiles.tileset import HIGHEST, PAINTED_PROPERTY, TILE, height_layers

NOTES = "Zones and labels"  # hidden, or Tiled would draw its outlines into every exported picture
PROPS_LAYER = "Wartable props"
_LEVELS = {height_layers(level)[0]: level for level in range(1, HIGHEST + 1)}
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_TYPES = {bool: "bool", int: "int", float: "float"}


def element(tag: str, parent: Element | None = None, /, **attributes: object) -> Element:
    values = {key: text(value) for key, value in attributes.items()}
    return Element(tag, values) if parent is None else SubElement(parent, tag, values)


def text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    written = str(int(value) if isinstance(value, bool) else value)
    return _NOT_IN_XML.sub("", written)


def property_text(value: object) -> str:
    """An attribute is true when it is 1, but a property when it is `true`."""
    return str(value).lower() if isinstance(value, bool) else text(value)


def points(corners: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{text(x)},{text(y)}" for x, y in corners)


def set_properties(holder: Element, properties: Mapping[str, object]) -> None:
    if not properties:
        return
    listed = holder.find("properties")
    if listed is None:
        holder.insert(0, listed := Element("properties"))
    for name, value in properties.items():
        listed[:] = [item for item in listed if item.get("name") != name]
        kind = {"type": _TYPES[type(value)]} if type(value) in _TYPES else {}
        element("property", listed, name=name, **kind, value=property_text(value))


def painted_layer(name: str, gids: Gids) -> Layer:
    height = {"elevation": _LEVELS[name]} if name in _LEVELS else {}
    return Layer(type="tilelayer", name=name, gids=gids, properties={PAINTED_PROPERTY: True, **height})


def layer_element(layer: Layer, infinite: bool = False) -> Element:
    rows, columns = layer.gids.shape
    made = element("layer", id=layer.id, name=layer.name, width=columns, height=rows)
    set_properties(made, layer.properties)
    set_tiles(made, layer, infinite)
    return made


def set_tiles(holder: Element, layer: Layer, infinite: bool) -> None:
    holder[:] = [child for child in holder if child.tag != "data"]
    data = element("data", holder, encoding="base64", compression="zlib")
    rows, columns = layer.gids.shape
    if infinite:
        data = element("chunk", data, x=layer.startx, y=layer.starty, width=columns, height=rows)
    data.text = b64encode(zlib.compress(np.ascontiguousarray(layer.gids, "<u4").data, 2)).decode()


def object_element(item: Object) -> Element:
    made = element("object", id=item.id, name=item.name, type=item.class_, x=item.x, y=item.y)
    made.attrib |= changed_attributes(item, Object(), ("gid", "rotation", "opacity", "visible"))
    set_properties(made, item.properties)
    if not (item.point or item.polygon or item.polyline):
        made.attrib |= {"width": text(item.width), "height": text(item.height)}
    for shape in ("point", "ellipse", "capsule", "polygon", "polyline"):
        if getattr(item, shape):
            element(shape, made)
    set_corners(made, item)
    if item.text:
        style = changed_attributes(item.text, Text(), [key for key in Text.__struct_fields__ if key != "text"])
        element("text", made, **style).text = text(item.text.text)
    return made


def changed_attributes(new: object, old: object, keys: Iterable[str]) -> dict[str, str]:
    return {key: text(getattr(new, key)) for key in keys if getattr(new, key) != getattr(old, key)}


def set_corners(holder: Element, item: Object) -> None:
    if corners := item.polygon or item.polyline:
        tag = "polygon" if item.polygon else "polyline"
        shape = holder.find(tag)
        shape = element(tag, holder) if shape is None else shape
        shape.set("points", points((corner.x, corner.y) for corner in corners))


def prop_tileset(name: str, firstgid: int, image: str, size: tuple[int, int]) -> Element:
    tile = {"tilewidth": size[0], "tileheight": size[1], "tilecount": 1, "columns": 1}
    made = element("tileset", firstgid=firstgid, name=name, **tile, objectalignment="center")
    set_properties(made, {PROP_PROPERTY: True})
    element("image", made, source=image, width=size[0], height=size[1])
    return made


def zone(name: str, box: TileRange) -> Object:
    x, y, right, bottom = (edge * TILE for edge in box)
    return Object(class_="zone", name=name, x=x, y=y, width=right - x, height=bottom - y)


def deploy_zone(side: str, box: TileRange) -> Object:
    return replace(zone(side, box), class_="deploy", properties={"side": side})


def map_element(width: int, height: int, tile: int) -> Element:
    size = {"width": width, "height": height, "tilewidth": tile, "tileheight": tile}
    return element("map", version=1.8, orientation="orthogonal", renderorder="right-down", **size, infinite=0)


def new_document(
    canvas: TileCanvas, art: str, objects: Iterable[Object], props: Sequence[tuple[str, float, float]] = ()
) -> Element:
    """A whole map, whose art is in the folder `art`. Each prop has its name and its middle."""
    root = map_element(canvas.width, canvas.height, TILE)
    for name, first in canvas.firsts.items():
        element("tileset", root, firstgid=first, source=f"{art}/{name}.tsx")
    first = max(canvas.firsts.values()) + 1000
    prop_gids = {name: gid for gid, name in enumerate(dict.fromkeys(name for name, _, _ in props), first)}
    for name, gid in prop_gids.items():
        width, height = (round(side * TILE) for side in PROPS[name].size)
        root.append(prop_tileset(name, gid, f"{art}/props/{name}.png", (width, height)))
    root.extend(layer_element(painted_layer(name, gids)) for name, gids in canvas.layers.items() if gids.any())
    if props:
        placed = (prop_object(PROPS[name], prop_gids[name], (x * TILE, y * TILE), (TILE, TILE)) for name, x, y in props)
        element("objectgroup", root, id=0, name=PROPS_LAYER).extend(map(object_element, placed))
    element("objectgroup", root, id=0, name=NOTES, visible=0).extend(map(object_element, objects))
    number(root)
    return root


def number(root: Element) -> None:
    """Gives each layer and object an id of its own, unless it has one."""
    for counter, tags in (("nextlayerid", tuple(LAYER_TAGS)), ("nextobjectid", ("object",))):
        items = [item for part in root if part.tag != "tileset" for item in part.iter() if item.tag in tags]
        following = max([_whole(root.get(counter)), *(_whole(item.get("id")) + 1 for item in items), 1])
        taken = {0}
        for item in items:
            if _whole(item.get("id")) in taken:
                item.set("id", str(following))
                following += 1
            taken.add(_whole(item.get("id")))
        root.set(counter, str(following))


def as_bytes(root: Element) -> bytes:
    ElementTree.indent(root, " ")
    written: bytes = ElementTree.tostring(root, "UTF-8", xml_declaration=True)
    return written + b"\n"


def _whole(written: str | None) -> int:
    return int(written) if written and written.isdecimal() else 0
