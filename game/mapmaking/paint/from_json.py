"""A map in Tiled's JSON format, as the same map in TMX."""

from typing import Any
from xml.etree.ElementTree import Element

from game.files.tiled.document import Document
from game.mapmaking.tmx import element, text

_LAYERS = {"tilelayer": "layer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_IMAGE = {"image": "source", "transparentcolor": "trans", "imagewidth": "width", "imageheight": "height"}
_SHAPES = ("point", "ellipse", "capsule")
_NOT_ATTRIBUTES = {*_IMAGE, *_SHAPES, "encoding", "compression", "data", "startx", "starty"}
_LISTS = {
    "tilesets": "tileset",
    "tiles": "tile",
    "objects": "object",
    "colors": "wangcolor",
    "wangtiles": "wangtile",
}
_WRAPPED = {"animation": "frame", "wangsets": "wangset", "terrains": "terrain"}
_PARTS = ("tileoffset", "grid", "transformations", "objectgroup")
_TYPES = {bool: "bool", int: "int", float: "float", dict: "class"}


def from_json(document: Document, tag: str = "map") -> Element:
    typed = tag in ("tile", "object", "wangset")  # elsewhere `type` only says what the JSON object is
    plain = {key: value for key, value in document.items() if not isinstance(value, list | dict | None)}
    made = element(
        tag, **{k: v for k, v in plain.items() if k not in _NOT_ATTRIBUTES and (typed or k != "type")}
    )
    _properties(made, document.get("properties"))
    if document.get("image"):
        element("image", made, **{name: document[key] for key, name in _IMAGE.items() if key in document})
    for key, value in _as_lists(document).items():
        if key in _LISTS:
            made.extend(from_json(item, _LISTS[key]) for item in value)
        elif key in _WRAPPED:
            element(key, made).extend(from_json(item, _WRAPPED[key]) for item in value)
        elif key in _PARTS:
            made.append(from_json(value, key))
        elif key in _SHAPES and value:
            element(key, made)
        elif key in ("polygon", "polyline"):
            element(
                key, made, points=" ".join(f"{text(at.get('x', 0))},{text(at.get('y', 0))}" for at in value)
            )
        elif key == "text":
            element(key, made, **{k: v for k, v in value.items() if k != key}).text = text(value.get(key, ""))
        elif key == "wangid" or (key == "terrain" and tag == "tile"):
            made.set(key, ",".join(map(str, value)))
        elif key == "editorsettings":
            element(key, made).extend(from_json(part, name) for name, part in value.items())
    made.extend(from_json(layer, _LAYERS[layer["type"]]) for layer in document.get("layers", ()))
    if tag == "layer":
        _cells(made, document)
    return made


def _as_lists(document: Document) -> Document:
    """Before Tiled 1.2, a tileset kept its tiles and their properties in two mappings."""
    tiles, properties = document.get("tiles", {}), document.get("tileproperties", {})
    if isinstance(tiles, list) or not (tiles or properties):
        return document
    listed = [tiles.get(n, {}) | {"id": n, "properties": properties.get(n)} for n in tiles | properties]
    return document | {"tiles": listed}


def _properties(holder: Element, properties: Any) -> None:
    if isinstance(properties, dict):
        properties = [
            {"name": k, "type": _TYPES.get(type(v), "string"), "value": v} for k, v in properties.items()
        ]
    if properties:
        element("properties", holder).extend(_property(item, "property") for item in properties)


def _property(item: Document, tag: str) -> Element:
    value = item.get("value", "")
    made = element(tag, **{key: item[key] for key in ("name", "type", "propertytype") if key in item})
    if isinstance(value, dict):
        _properties(made, value)
    elif isinstance(value, list):
        made.extend(
            _property(member if isinstance(member, dict) else {"value": member}, "item") for member in value
        )
    else:
        made.set("value", str(value).lower() if isinstance(value, bool) else text(value))
    return made


def _cells(layer: Element, document: Document) -> None:
    packing = {"compression": document["compression"]} if document.get("compression") else {}
    data = element("data", layer, encoding=document.get("encoding", "csv"), **packing)
    for chunk in document.get("chunks", [document]):
        holder = data if chunk is document else from_json(chunk, "chunk")
        cells = chunk.get("data", "")
        holder.text = cells if isinstance(cells, str) else ",".join(map(str, cells))
        if holder is not data:
            data.append(holder)
