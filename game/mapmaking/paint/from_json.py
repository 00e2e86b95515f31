"""A map in Tiled's JSON format, as the same map in TMX."""

from xml.etree.ElementTree import Element

from game.files.tiled.document import IMAGE_KEYS, LAYER_TAGS, Document, tiles_of
from game.mapmaking.tmx import element, points, property_text, text

_LAYERS = {kind: tag for tag, kind in LAYER_TAGS.items()}
_SHAPES = ("point", "ellipse", "capsule")
_NOT_ATTRIBUTES = {*IMAGE_KEYS.values(), *_SHAPES, "encoding", "compression", "data", "startx", "starty"}
_LISTS = {"tilesets": "tileset", "tiles": "tile", "objects": "object", "colors": "wangcolor", "wangtiles": "wangtile"}
_WRAPPED = {"animation": "frame", "wangsets": "wangset", "terrains": "terrain"}
_PARTS = ("tileoffset", "grid", "transformations", "objectgroup")
_TYPES = {bool: "bool", int: "int", float: "float", dict: "class"}


def from_json(document: Document, tag: str = "map") -> Element:
    made = element(tag, **_attributes(document, tag))
    _properties(made, document.get("properties"))
    if document.get("image"):
        element("image", made, **{name: document[key] for name, key in IMAGE_KEYS.items() if key in document})
    if tag == "tileset":
        document = document | {"tiles": tiles_of(document)}
    for key, value in document.items():
        if key in _LISTS:
            made.extend(from_json(item, _LISTS[key]) for item in value)
        elif key in _WRAPPED:
            element(key, made).extend(from_json(item, _WRAPPED[key]) for item in value)
        elif key in _PARTS:
            made.append(from_json(value, key))
        elif key in _SHAPES and value:
            element(key, made)
        elif key in ("polygon", "polyline"):
            element(key, made, points=points((at.get("x", 0), at.get("y", 0)) for at in value))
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


def _attributes(document: Document, tag: str) -> Document:
    # Elsewhere `type` only says what the JSON object is.
    apart = _NOT_ATTRIBUTES if tag in ("tile", "object", "wangset") else _NOT_ATTRIBUTES | {"type"}
    plain = (key for key, value in document.items() if not isinstance(value, list | dict | None))
    return {key: document[key] for key in plain if key not in apart}


def _properties(holder: Element, properties: Document | list[Document] | None) -> None:
    if isinstance(properties, dict):
        properties = [{"name": k, "type": _TYPES.get(type(v), "string"), "value": v} for k, v in properties.items()]
    if properties:
        element("properties", holder).extend(_property(item, "property") for item in properties)


def _property(item: Document, tag: str) -> Element:
    value = item.get("value", "")
    made = element(tag, **{key: item[key] for key in ("name", "type", "propertytype") if key in item})
    if isinstance(value, dict):
        _properties(made, value)
    elif isinstance(value, list):
        made.extend(_property(member if isinstance(member, dict) else {"value": member}, "item") for member in value)
    else:
        made.set("value", property_text(value))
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
