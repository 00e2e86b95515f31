"""The maps of the shipped scenarios."""

from game.files.folders import MAPS
from game.files.tiled.model import Object
from game.mapmaking import tmx
from game.tiles.canvas import TileCanvas, TileRange
from game.tiles.tileset import TILE
from tools.art import layouts
from tools.art.text_maps import from_text


def write_maps() -> None:
    sides = {"Legion": (4, 6, 12, 16), "Horde": (18, 4, 27, 16)}
    _write("ford", from_text(layouts.FORD, layouts.FORD_HEIGHTS), sides, _label("Heron Mill", 9.5, 2.4))

    sides = {"Garrison": (17, 5, 27, 16), "Besiegers": (2, 2, 14, 17)}
    marks = [_label("Kestrel Crown", 22, 2.4)]
    _write("hill-fort", from_text(layouts.HILL_FORT, layouts.HILL_FORT_HEIGHTS), sides, *marks)

    sides = {"Rebels": (5, 2, 16, 16), "Watch": (18, 2, 27, 16)}
    _write("streets", from_text(layouts.STREETS), sides, _label("Lantern Gate", 2.2, 8.3))

    sides = {"Ysmere": (17, 6, 30, 15), "The Dead": (2, 3, 16, 18)}
    marks = [tmx.zone("Lamp Market", (23, 8, 29, 13))]
    _write("night-assault", from_text(layouts.NIGHT_ASSAULT), sides, *marks)

    sides = {"Fleet": (1, 5, 12, 16), "Satrapy": (15, 4, 29, 17)}
    marks = [tmx.zone("Net Square", (24, 8, 28, 11)), _label("Gannet Strand", 14, 4.6)]
    _write("landing", from_text(layouts.LANDING, layouts.LANDING_HEIGHTS), sides, *marks)

    sides = {"Caravan": (1, 6, 11, 13), "Eyrie": (17, 2, 27, 17)}
    marks = [tmx.zone("The Shrine", (28, 7, 31, 11))]
    _write("escort", from_text(layouts.ESCORT, layouts.ESCORT_HEIGHTS), sides, *marks, look="desert")

    sides = {"Attackers": (2, 10, 8, 22), "Defenders": (28, 5, 34, 17)}
    _write("winter-gate", from_text(layouts.WINTER_GATE, layouts.WINTER_GATE_HEIGHTS), sides, look="snow")

    sides = {"Attackers": (2, 4, 7, 15), "Defenders": (25, 6, 30, 17)}
    _write("salt-road", from_text(layouts.SALT_ROAD, layouts.SALT_ROAD_HEIGHTS), sides, look="desert")

    sides = {"Circle": (1, 5, 11, 16), "Tithe": (19, 3, 29, 17)}
    marks = [*(tmx.zone(name, box) for name, box in layouts.BELL_VALLEY_ZONES.items())]
    _write("bell-valley", from_text(layouts.BELL_VALLEY, layouts.BELL_VALLEY_HEIGHTS), sides, *marks)

    sides = {"League": (1, 3, 11, 19), "Invaders": (26, 3, 35, 19)}
    marks = [_label("Varrow", 4, 15.6), _label("Tollbridge", 18, 9.6)]
    _write("river-province", from_text(layouts.RIVER_PROVINCE), sides, *marks)


def _write(name: str, canvas: TileCanvas, sides: dict[str, TileRange], *marks: Object, look: str = "temperate") -> None:
    """`sides` has the box in which each deploys."""
    objects = [*(tmx.deploy_zone(side, box) for side, box in sides.items()), *marks]
    document = tmx.new_document(canvas, f"../assets/tiles/{look}", objects)
    (MAPS / f"{name}.tmx").write_bytes(tmx.as_bytes(document))


def _label(name: str, x: float, y: float) -> Object:
    return Object(class_="label", name=name, x=x * TILE, y=y * TILE, point=True)
