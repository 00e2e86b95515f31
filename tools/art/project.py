"""The project for Tiled, which turns terrain, units and zones into drop-down lists there."""

import json
from collections.abc import Iterator, Sequence
from typing import get_args
from xml.etree.ElementTree import Element

from msgspec import Struct

from game.files.templates import templates
from game.files.tiled.terrain_marks import SIEGE_TERRAINS
from game.mapmaking import tmx
from game.mapmaking.bundled_art import PROJECT
from game.render.ground.plain import terrain_colour
from rules import systems
from rules.base.schema import KeyInfo, form_of
from rules.field.squares import YARDS
from rules.field.terrain import TERRAINS, Cover, Movement

Json = dict[str, object]
Choices = dict[str, Sequence[str]]  # for each property that has a drop-down list

UNIT_KEYS = (
    "side",
    "size",
    "troops",
    "width",
    "spacing",
    "mounted",
    "travel",
    "ladders",
    "hidden",
    "drill",
    "might",
    "defense",
    "soak",
)
OBJECT_TYPES = "wartable-object-types.xml"  # Tiled 1.8 keeps the classes of objects and tiles in a file apart


class TiledClass(Struct, frozen=True):
    name: str
    colour: str
    uses: list[str]  # what may be given this class
    defaults: dict[str, object]


def write_project() -> None:
    system = systems.system_named(systems.DEFAULT)
    unit_type: type[Struct] = system.unit_type
    entries = [entry for entry in form_of(unit_type) if entry.key in UNIT_KEYS]
    choices: Choices = {
        "terrain": ["", *TERRAINS],
        "movement": get_args(Movement),
        "cover": get_args(Cover),
        "system": systems.NAMES,
        "template": ["", *(template.name for template in templates(system) if not template.own)],
        **{entry.key: entry.choices for entry in entries if entry.choices},
    }
    classes = list(_classes(entries))
    types = [*(_enum(*choice) for choice in choices.items()), *(_class(each, choices) for each in classes)]
    numbered = [{"id": number, **each} for number, each in enumerate(types, 1)]
    project = {"folders": ["."], "objectTypesFile": OBJECT_TYPES, "propertyTypes": numbered}
    (PROJECT / "wartable.tiled-project").write_bytes(json.dumps(project, indent=1).encode() + b"\n")
    (PROJECT / OBJECT_TYPES).write_bytes(tmx.as_bytes(_object_types(classes, choices)))


def _classes(unit_entries: list[KeyInfo]) -> Iterator[TiledClass]:
    ground = ["layer", "object", "tile"]
    unit = {entry.key: "" if entry.default is None else entry.default for entry in unit_entries}
    yield TiledClass("unit", "#ffd45e", ["object"], {"template": "", **unit})
    yield TiledClass("terrain", "#92d87c", ground, {"terrain": ""})
    yield TiledClass("deploy", "#3d7fe0", ["object"], {"side": ""})
    yield TiledClass("zone", "#f2efe7", ["object"], {"secret": False})
    yield TiledClass("label", "#f2efe7", ["object"], {"secret": False})
    yield TiledClass("battlefield", "#a0a0a4", ["map"], {"system": systems.DEFAULT, "yards_per_tile": YARDS})
    for name, terrain in TERRAINS.items():
        traits = {key: getattr(terrain, key) for key in ("movement", "cover", "blocks_sight", "elevation")}
        if name in SIEGE_TERRAINS:
            traits = {}  # giving one would make another terrain of the same name
        if terrain.work == "gate":
            traits |= {"side": "", "open": name != "gate"}
        yield TiledClass(name, "#" + bytes(terrain_colour(terrain)).hex(), ground, traits)


def _enum(name: str, values: Sequence[str]) -> Json:
    return {
        "type": "enum",
        "name": f"{name} choice",
        "storageType": "string",
        "values": list(values),
        "valuesAsFlags": False,
    }


def _class(each: TiledClass, choices: Choices) -> Json:
    members = list(_members(each, choices))
    return {"type": "class", "name": each.name, "color": each.colour, "useAs": each.uses, "members": members}


def _members(each: TiledClass, choices: Choices) -> Iterator[Json]:
    for name, default in each.defaults.items():
        kind = "bool" if isinstance(default, bool) else "int" if isinstance(default, int) else "string"
        listed = {"propertyType": f"{name} choice"} if name in choices else {}
        yield {"name": name, "type": kind, "value": default, **listed}


def _object_types(classes: list[TiledClass], choices: Choices) -> Element:
    root = tmx.element("objecttypes")
    for each in classes:
        if "object" in each.uses:
            holder = tmx.element("objecttype", root, name=each.name, color=each.colour)
            for member in _members(each, choices):
                attributes = {key.lower(): value for key, value in member.items() if key != "value"}
                tmx.element("property", holder, **attributes, default=tmx.property_text(member["value"]))
    return root
