"""The maps of the shipped scenarios."""

from game.files.folders import MAPS
from game.files.tiled.model import Object
from game.mapmaking import tmx
from game.tiles.canvas import TileCanvas
from game.tiles.tileset import TILE
from tools.art import layouts
from tools.art.text_maps import from_text


def write_maps() -> None:
    _write(
        "ford",
        "temperate",
        from_text(layouts.FORD, layouts.FORD_HEIGHTS),
        tmx.deploy_zone("Legion", (4, 6, 12, 16)),
        tmx.deploy_zone("Horde", (18, 4, 27, 16)),
        _label("Heron Mill", 9.5, 2.4),
    )
    _write(
        "hill-fort",
        "temperate",
        from_text(layouts.HILL_FORT, layouts.HILL_FORT_HEIGHTS),
        tmx.deploy_zone("Garrison", (17, 5, 27, 16)),
        tmx.deploy_zone("Besiegers", (2, 2, 14, 17)),
        _label("Kestrel Crown", 22, 2.4),
    )
    _write(
        "streets",
        "temperate",
        from_text(layouts.STREETS),
        tmx.deploy_zone("Rebels", (5, 2, 16, 16)),
        tmx.deploy_zone("Watch", (18, 2, 27, 16)),
        _label("Lantern Gate", 2.2, 8.3),
    )
    _write(
        "night-assault",
        "temperate",
        from_text(layouts.NIGHT_ASSAULT),
        tmx.deploy_zone("Ysmere", (17, 6, 30, 15)),
        tmx.deploy_zone("The Dead", (2, 3, 16, 18)),
        tmx.zone("Lamp Market", (23, 8, 29, 13)),
    )
    _write(
        "landing",
        "temperate",
        from_text(layouts.LANDING, layouts.LANDING_HEIGHTS),
        tmx.deploy_zone("Fleet", (1, 5, 12, 16)),
        tmx.deploy_zone("Satrapy", (15, 4, 29, 17)),
        tmx.zone("Net Square", (24, 8, 28, 11)),
        _label("Gannet Strand", 14, 4.6),
    )
    _write(
        "escort",
        "desert",
        from_text(layouts.ESCORT, layouts.ESCORT_HEIGHTS),
        tmx.deploy_zone("Caravan", (1, 6, 11, 13)),
        tmx.deploy_zone("Eyrie", (17, 2, 27, 17)),
        tmx.zone("The Shrine", (28, 7, 31, 11)),
    )
    _write(
        "winter-gate",
        "snow",
        from_text(layouts.WINTER_GATE, layouts.WINTER_GATE_HEIGHTS),
        tmx.deploy_zone("Attackers", (2, 10, 8, 22)),
        tmx.deploy_zone("Defenders", (28, 5, 34, 17)),
    )
    _write(
        "salt-road",
        "desert",
        from_text(layouts.SALT_ROAD, layouts.SALT_ROAD_HEIGHTS),
        tmx.deploy_zone("Attackers", (2, 4, 7, 15)),
        tmx.deploy_zone("Defenders", (25, 6, 30, 17)),
    )
    _write(
        "bell-valley",
        "temperate",
        from_text(layouts.BELL_VALLEY, layouts.BELL_VALLEY_HEIGHTS),
        tmx.deploy_zone("Circle", (1, 5, 11, 16)),
        tmx.deploy_zone("Tithe", (19, 3, 29, 17)),
        *(tmx.zone(name, box) for name, box in layouts.BELL_VALLEY_ZONES.items()),
    )
    _write(
        "river-province",
        "temperate",
        from_text(layouts.RIVER_PROVINCE),
        tmx.deploy_zone("League", (1, 3, 11, 19)),
        tmx.deploy_zone("Invaders", (26, 3, 35, 19)),
        _label("Varrow", 4, 15.6),
        _label("Tollbridge", 18, 9.6),
    )


def _write(name: str, look: str, canvas: TileCanvas, *objects: Object) -> None:
    document = tmx.new_document(canvas, f"../assets/tiles/{look}", objects)
    (MAPS / f"{name}.tmx").write_bytes(tmx.as_bytes(document))


def _label(name: str, x: float, y: float) -> Object:
    return Object(class_="label", name=name, x=x * TILE, y=y * TILE, point=True)
