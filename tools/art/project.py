"""The project for Tiled, which turns terrain, units and zones into drop-down lists there."""

import json
from typing import Any, get_args

from msgspec import Struct

from game.files.templates import templates
from game.mapmaking import tmx
from game.mapmaking.supplies import PROJECT
from game.render.ground.plain import terrain_colour
from rules import systems
from rules.field.squares import YARDS
from rules.field.terrain import TERRAINS, Cover, Movement
from rules.schema import form_of

Member = dict[str, Any]

UNIT_KEYS = (
    "side",
    "size",
    "troops",
    "width",
    "spacing",
    "mounted",
    "hidden",
    "drill",
    "might",
    "defense",
    "soak",
)
OLD_TYPES = "wartable-object-types.xml"  # Tiled 1.8 keeps the classes of objects and tiles in a file apart


def write_project() -> None:
    system = systems.system_named(systems.DEFAULT)
    unit_type: type[Struct] = system.unit_type
    entries = [entry for entry in form_of(unit_type) if entry.key in UNIT_KEYS]
    choices = {
        "terrain": ["", *TERRAINS],
        "movement": get_args(Movement),
        "cover": get_args(Cover),
        "system": systems.NAMES,
        "template": ["", *(template.name for template in templates(system) if not template.own)],
    } | {entry.key: entry.choices for entry in entries if entry.choices}

    def member(name: str, default: object = "") -> Member:
        kind = "bool" if isinstance(default, bool) else "int" if isinstance(default, int) else "string"
        listed = {"propertyType": f"{name} choice"} if name in choices else {}
        return {"name": name, "type": kind, "value": "" if default is None else default, **listed}

    ground = ["layer", "object", "tile"]
    classes = [
        ("unit", "#ffd45e", ["object"], [member("template"), *(member(e.key, e.default) for e in entries)]),
        ("terrain", "#92d87c", ground, [member("terrain")]),
        ("deploy", "#3d7fe0", ["object"], [member("side")]),
        ("zone", "#f2efe7", ["object"], [member("secret", False)]),
        ("label", "#f2efe7", ["object"], [member("secret", False)]),
        (
            "battlefield",
            "#a0a0a4",
            ["map"],
            [member("system", systems.DEFAULT), member("yards_per_tile", YARDS)],
        ),
        *(
            (
                name,
                "#{:02x}{:02x}{:02x}".format(*terrain_colour(terrain)),
                ground,
                [
                    member(key, getattr(terrain, key))
                    for key in ("movement", "cover", "blocks_sight", "elevation")
                ],
            )
            for name, terrain in TERRAINS.items()
        ),
    ]
    types: list[Member] = [
        {
            "type": "enum",
            "name": f"{name} choice",
            "storageType": "string",
            "values": list(values),
            "valuesAsFlags": False,
        }
        for name, values in choices.items()
    ]
    old = tmx.element("objecttypes")
    for name, colour, uses, members in classes:
        types.append({"type": "class", "name": name, "color": colour, "useAs": uses, "members": members})
        if "object" in uses:
            holder = tmx.element("objecttype", old, name=name, color=colour)
            for each in members:
                default = tmx.property_text(each["value"])
                listed = {"propertytype": each["propertyType"]} if "propertyType" in each else {}
                tmx.element(
                    "property", holder, name=each["name"], type=each["type"], **listed, default=default
                )
    numbered = [{"id": number, **each} for number, each in enumerate(types, 1)]
    project = {"folders": ["."], "objectTypesFile": OLD_TYPES, "propertyTypes": numbered}
    (PROJECT / "wartable.tiled-project").write_bytes(json.dumps(project, indent=1).encode() + b"\n")
    (PROJECT / OLD_TYPES).write_bytes(tmx.as_bytes(old))
