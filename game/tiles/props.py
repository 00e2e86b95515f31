"""Props: pictures that stand on a map as Tiled's tile objects, each with a tileset of its own."""

from pathlib import Path

from msgspec import Struct

from game.files.tiled.model import Object, TiledMap, Tileset
from game.files.tiled.survey import FIRELIGHT
from game.tiles.tileset import art_folder
from rules.field.terrain import TERRAINS, Terrain

PROP_PROPERTY = "wartable_prop"  # of a prop's tileset


class Prop(Struct, frozen=True):
    name: str
    size: tuple[float, float] = (1, 1)  # in squares
    terrain: Terrain | None = None  # of the squares under it
    light: float = 0  # how many squares round it are lit


_BUILDING = TERRAINS["building"]
_TENT = Terrain("tent", "difficult", "light", blocks_sight=True)

PROPS = {
    prop.name: prop
    for prop in (
        Prop("house", terrain=_BUILDING),
        Prop("hall", (2, 1), _BUILDING),
        Prop("shrine", terrain=_BUILDING),
        Prop("manse", (2, 2), _BUILDING),
        Prop("standing stones", (2, 2), Terrain("standing stones", cover="light")),
        Prop("tent", terrain=_TENT),
        Prop("pavilion", terrain=_TENT),
        Prop("wagon", terrain=Terrain("wagon", "difficult", "light")),
        Prop("boat"),
        Prop("barge", (2, 1)),
        Prop("fire", light=2),
    )
}


def prop_file(look: str, name: str) -> Path:
    return art_folder(look) / "props" / f"{name}.png"


def prop_tilesets(tiled: TiledMap) -> list[Tileset]:
    return [tileset for tileset in tiled.tilesets if tileset.properties.get(PROP_PROPERTY)]


def prop_object(prop: Prop, gid: int, centre: tuple[float, float], square: tuple[float, float]) -> Object:
    """`centre` and the size of a `square` are in pixels."""
    properties: dict[str, object] = {FIRELIGHT: prop.light} if prop.light else {}
    if (terrain := prop.terrain) and terrain.name not in TERRAINS:
        properties |= {"movement": terrain.movement, "cover": terrain.cover, "blocks_sight": terrain.blocks_sight}
    return Object(
        id=-1,  # it gets a true one when it is saved
        class_=terrain.name if terrain else "",
        gid=gid,
        x=centre[0],
        y=centre[1],
        width=prop.size[0] * square[0],
        height=prop.size[1] * square[1],
        properties=properties,
    )
