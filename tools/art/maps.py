"""The maps of the shipped scenarios."""

from game.files.folders import MAPS
from game.files.tiled.model import Object
from game.mapmaking import tmx
from game.tiles.canvas import TileCanvas
from game.tiles.tileset import TILE
from tools.art import map_layouts, provinces, siege_layouts
from tools.art.text_maps import sketch


def write_maps() -> None:
    zone = tmx.deploy_zone
    _write(
        "ford",
        "temperate",
        sketch(map_layouts.FORD, map_layouts.FORD_HEIGHTS),
        zone("Legion", (4, 6, 12, 16)),
        zone("Horde", (18, 4, 27, 16)),
        _label("Heron Mill", 9.5, 2.4),
    )
    _write(
        "hill-fort",
        "temperate",
        sketch(map_layouts.HILL_FORT, map_layouts.HILL_FORT_HEIGHTS),
        zone("Garrison", (17, 5, 27, 16)),
        zone("Besiegers", (2, 2, 14, 17)),
        _label("Kestrel Crown", 22, 2.4),
    )
    _write(
        "streets",
        "temperate",
        sketch(map_layouts.STREETS),
        zone("Rebels", (5, 2, 16, 16)),
        zone("Watch", (18, 2, 27, 16)),
        _label("Lantern Gate", 2.2, 8.3),
    )
    _write(
        "night-assault",
        "temperate",
        sketch(siege_layouts.NIGHT_ASSAULT),
        zone("Ysmere", (17, 6, 30, 15)),
        zone("The Dead", (2, 3, 16, 18)),
        tmx.zone("Lamp Market", (23, 8, 29, 13)),
    )
    _write(
        "landing",
        "temperate",
        sketch(siege_layouts.LANDING, siege_layouts.LANDING_HEIGHTS),
        zone("Fleet", (1, 5, 12, 16)),
        zone("Satrapy", (15, 4, 29, 17)),
        tmx.zone("Net Square", (24, 8, 28, 11)),
        _label("Gannet Strand", 14, 4.6),
    )
    _write(
        "escort",
        "desert",
        sketch(siege_layouts.ESCORT, siege_layouts.ESCORT_HEIGHTS),
        zone("Caravan", (1, 6, 11, 13)),
        zone("Eyrie", (17, 2, 27, 17)),
        tmx.zone("The Shrine", (28, 7, 31, 11)),
    )
    _write(
        "winter-gate",
        "snow",
        sketch(map_layouts.WINTER_GATE, map_layouts.WINTER_GATE_HEIGHTS),
        zone("Attackers", (2, 10, 8, 22)),
        zone("Defenders", (28, 5, 34, 17)),
    )
    _write(
        "salt-road",
        "desert",
        sketch(map_layouts.SALT_ROAD, map_layouts.SALT_ROAD_HEIGHTS),
        zone("Attackers", (2, 4, 7, 15)),
        zone("Defenders", (25, 6, 30, 17)),
    )
    _write(
        "bell-valley",
        "temperate",
        sketch(provinces.BELL_VALLEY, provinces.BELL_VALLEY_HEIGHTS),
        zone("Circle", (1, 5, 11, 16)),
        zone("Tithe", (19, 3, 29, 17)),
        *(tmx.zone(name, box) for name, box in provinces.BELL_VALLEY_ZONES.items()),
    )
    _write(
        "river-province",
        "temperate",
        sketch(provinces.RIVER_PROVINCE),
        zone("League", (1, 3, 11, 19)),
        zone("Invaders", (26, 3, 35, 19)),
        _label("Varrow", 4, 15.6),
        _label("Tollbridge", 18, 9.6),
    )


def _write(name: str, look: str, canvas: TileCanvas, *objects: Object) -> None:
    document = tmx.new_document(canvas, f"../assets/tiles/{look}", objects)
    (MAPS / f"{name}.tmx").write_bytes(tmx.as_bytes(document))


def _label(name: str, x: float, y: float) -> Object:
    return Object(class_="label", name=name, x=x * TILE, y=y * TILE, point=True)
