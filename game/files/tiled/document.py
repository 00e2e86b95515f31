"""A file of Tiled's as plain values. XML is recast in the shape of the JSON, so one reader serves both."""

import re
from typing import Any, TypeVar
from xml.etree.ElementTree import Element, ParseError, fromstring

import msgspec

from game.files.source import as_text
from rules.base.errors import BadInput, error_context

Document = dict[str, Any]
T = TypeVar("T")

MOST_PARTS = 200_000
TOO_MANY_PARTS = f"the map has more than the limit of {MOST_PARTS:,} layers, objects and tile definitions"

# XML's words, and JSON's for the same things.
LAYER_TAGS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
IMAGE_KEYS = {"source": "image", "trans": "transparentcolor", "width": "imagewidth", "height": "imageheight"}

_MOST_ELEMENTS = 2_200_000  # each costs hundreds of bytes, however short it is in the file


def parse(data: bytes, kind: str) -> Document:
    """`kind` is what the file should be: a map, tileset or template."""
    text = as_text(data).lstrip()
    if text.startswith("<"):
        root = _xml(text)
        found, document = root.tag, _element(root)
    elif text.startswith("{"):
        try:
            document = msgspec.json.decode(text)
        except msgspec.DecodeError as error:
            raise BadInput(f"it is cut short or damaged: {error}") from None
        found = document.get("type", kind)
    else:
        raise BadInput(f"it is not a Tiled {kind}" if text else "the file is empty")
    if found != kind:
        what = f"a {found}, " if found in ("map", "tileset", "template") else ""
        raise BadInput(f"it is {what}not a Tiled {kind}")
    return document


def typed(value: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        cause, _, key = str(error).replace("`", "").partition(" - at $")
        cause = re.sub("str matching regex.*", "a colour such as #aabbcc", cause)
        cause = cause.replace("Object missing required field", "it has no")
        raise BadInput(cause[0].lower() + cause[1:]).within(key.lstrip(".")) from None


def children(document: Document, key: str) -> list[Document]:
    with error_context(key):
        return typed(document.get(key, []), list[Document])


def tiles_of(tileset: Document) -> list[Document]:
    if isinstance(tileset.get("tiles", {}), list):
        return children(tileset, "tiles")
    # Before Tiled 1.2, JSON kept tiles and their properties in two mappings.
    tiles = typed(tileset.get("tiles", {}), dict[str, Document])
    properties = typed(tileset.get("tileproperties", {}), dict[str, Document])
    return [tiles.get(n, {}) | {"id": n, "properties": properties.get(n, {})} for n in tiles | properties]


def _xml(text: str) -> Element:
    if "!" in text and "<!ENTITY" in text:  # one character is far quicker to look for
        raise BadInput("it declares XML entities, which Tiled never does")
    if len(text) > 4 * _MOST_ELEMENTS and text.count("<") > _MOST_ELEMENTS:
        raise BadInput("it has too many XML elements. In Tiled, set the map's Tile Layer Format to CSV.")
    if len(text) > 8 * MOST_PARTS and text.count("<object") > MOST_PARTS:
        raise BadInput(TOO_MANY_PARTS)
    try:
        return fromstring(text)
    except ParseError as error:
        raise BadInput(f"it is cut short or damaged: {error}") from None


def _element(element: Element) -> Document:
    document: Document = dict(element.attrib)
    for child in element:
        match child.tag:
            case "properties":
                document["properties"] = [_property(item) for item in child]
            case "tileset" if element.tag == "map":
                document.setdefault("tilesets", []).append(_element(child))
            case "object" | "tile" if element.tag != "template":
                document.setdefault(child.tag + "s", []).append(_element(child))
            case "tileset" | "object" | "tileoffset":
                document[child.tag] = _element(child)
            case tag if tag in LAYER_TAGS and element.tag != "tile":
                document.setdefault("layers", []).append(_element(child) | {"type": LAYER_TAGS[tag]})
            case "data":
                document |= _cells(child, child.get("encoding"))
            case "image":
                document |= _image(child)
            case "animation":
                document["animation"] = [frame.attrib for frame in child]
            case "point" | "ellipse" | "capsule":
                document[child.tag] = True
            case "polygon" | "polyline":
                points = (point.partition(",") for point in child.get("points", "").split())
                document[child.tag] = [{"x": x, "y": y} for x, _, y in points]
            case "text":
                document["text"] = child.attrib | {"text": child.text or ""}
    return document


def _property(element: Element) -> Document:
    kind = element.get("type", "string")
    value: object = element.get("value", element.text or "")
    if kind == "class":
        value = [_property(member) for member in element.iterfind("properties/property")]
    elif kind == "list":
        value = [_property(item) for item in element]
    return {"name": element.get("name", ""), "type": kind, "value": value}


def _cells(element: Element, encoding: str | None) -> Document:
    if chunks := element.findall("chunk"):
        return element.attrib | {"chunks": [_cells(chunk, encoding) for chunk in chunks]}
    data = (element.text or "") if encoding else [tile.get("gid", 0) for tile in element]
    return element.attrib | {"data": data}


def _image(element: Element) -> Document:
    document = {IMAGE_KEYS[key]: value for key, value in element.items() if key in IMAGE_KEYS}
    if embedded := element.findtext("data"):
        document["image"] = "data:;base64," + embedded
    return document
