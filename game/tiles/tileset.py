"""What Wartable's own tiles are: one sheet for each thing that can be painted, in each look.

tools/art draws the sheets from this list, and the canvas chooses tiles by it.
"""

from functools import cache
from math import ceil
from pathlib import Path

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.files.folders import ASSETS
from game.files.tiled.model import Layer, TiledMap
from game.tiles.joins import AREA, BLOCK, LINE, MASONRY, RELIEF, SINGLE, WASH, JoinStyle
from rules.field.terrain import TERRAINS

TILE = 64
COLUMNS = 12
LOOKS = ("temperate", "desert", "snow")
HIGHEST = 4
PAINTED_PROPERTY = "painted"  # the property of the layers that Wartable's brushes work on

# Scenery is a terrain of the rules in another dress.
SCENERY = {"paving": "road", "crops": "open", "camp": "open", "tower": "battlement", "breach": "ruins"}
GATES = ("gate", "open gate")
PAINTS = ("unpainted", *TERRAINS, *SCENERY)
PAINT = {name: number for number, name in enumerate(PAINTS)}


class TileSheet(Struct, frozen=True):
    name: str
    style: JoinStyle
    layer: str  # never a terrain's name, which would mark the squares that only hold a rounded corner
    under: tuple[str, ...] = ()  # other paints that stand on this one
    meets: tuple[str, ...] = ()  # paints that it runs straight up to
    lands: tuple[str, ...] = ()  # paints that it runs up to with its ends, but not with its sides
    creeps: tuple[str, ...] = ()  # paints that stand on this one where they are next to it
    faces: tuple[str, ...] = ()  # paints that it turns toward, in place of joining up with itself

    @property
    def terrain(self) -> str:
        """What the rules make of the squares that it covers; nothing, for shading."""
        return self.name if self.name in TERRAINS else SCENERY.get(self.name, "")


_DRY = tuple(name for name in PAINTS[1:] if name not in ("water", "ford"))
_BY_STREETS = ("building", "ruins", "palisade", "rampart", "trench", "water", "ford", "bridge")
_WALKS = ("battlement", "tower")
_IN_WALLS = (*_WALKS, *GATES, "breach")
_BY_GATES = (*_IN_WALLS, "wall", "palisade", "rampart")

# From the bottom up. A new sheet goes last, so that the tiles of the others keep their numbers.
SHEETS = {
    sheet.name: sheet
    for sheet in (
        TileSheet("open", SINGLE, "Ground", under=PAINTS[1:]),
        TileSheet("meadow", WASH, "Meadows"),
        TileSheet("slope", RELIEF, "Light and shade"),
        TileSheet("hill", AREA, "Height"),
        TileSheet("rough", AREA, "Scree", under=("cliff",)),
        TileSheet("marsh", AREA, "Bogs"),
        TileSheet("road", LINE, "Tracks", meets=("bridge", "ford", "paving", *GATES)),
        TileSheet("crops", BLOCK, "Fields and streets"),
        TileSheet("paving", BLOCK, "Fields and streets", creeps=(*_BY_STREETS, *GATES, "stairs")),
        TileSheet("ford", AREA, "Shallows", under=("water", "bridge")),
        TileSheet("water", AREA, "Depths", under=("bridge",)),
        TileSheet("trench", LINE, "Ditches"),
        TileSheet("rampart", LINE, "Banks", meets=("wall", *_IN_WALLS)),
        TileSheet("palisade", LINE, "Stakes", meets=("wall", *_IN_WALLS)),
        TileSheet("cliff", AREA, "Crags"),
        TileSheet("forest", AREA, "Woods"),
        TileSheet("wall", LINE, "Stonework", meets=_IN_WALLS),
        TileSheet("bridge", BLOCK, "Structures", meets=("road", "paving"), lands=_DRY),
        TileSheet("ruins", SINGLE, "Structures"),
        TileSheet("camp", SINGLE, "Structures"),
        TileSheet("building", SINGLE, "Structures"),
        TileSheet("battlement", MASONRY, "Wall walks", under=("tower",), meets=(*GATES, "stairs", "breach")),
        TileSheet("tower", SINGLE, "Gatehouses"),
        TileSheet("stairs", BLOCK, "Gatehouses", faces=_WALKS),
        TileSheet("gate", BLOCK, "Gatehouses", faces=_BY_GATES),
        TileSheet("open gate", BLOCK, "Gatehouses", faces=_BY_GATES),
        TileSheet("breach", BLOCK, "Gatehouses", faces=_BY_GATES),
        TileSheet("broad road", WASH, "Broad tracks"),
    )
}


@cache
def paint_mask(names: tuple[str, ...]) -> NDArray[np.bool_]:
    """Whether each paint, by its number, is one of these."""
    return np.array([name in names for name in PAINTS])


def height_layers(level: int) -> tuple[str, str]:
    """The layer that raises its squares to a level, and the one that only rounds off their inner corners."""
    return f"Height {level}", f"Slopes {level}"


# Each of these layers lies straight above another, whatever the order of their sheets.
_ABOVE = {"Broad tracks": "Tracks", "Height": "Depths", "Light and shade": "Woods"}


def _layers() -> tuple[str, ...]:
    names = list(dict.fromkeys(sheet.layer for sheet in SHEETS.values() if sheet.layer not in _ABOVE))
    for name, below in _ABOVE.items():
        names.insert(names.index(below) + 1, name)
    heights = [name for level in range(1, HIGHEST + 1) for name in height_layers(level)]
    return tuple(each for name in names for each in (heights if name == "Height" else [name]))


LAYERS = _layers()
WALL_LAYERS = frozenset(SHEETS[name].layer for name in ("trench", "rampart", "palisade", "wall", "battlement", "gate"))


def art_folder(look: str) -> Path:
    return ASSETS / "tiles" / look


def our_sheets(tiled: TiledMap) -> dict[str, int]:
    """The first GID of each of these sheets that a map lists."""
    named = ((str(each.properties.get("wartable_sheet")), each.firstgid) for each in tiled.tilesets[::-1])
    return {name: first for name, first in named if name in SHEETS}


def our_layers(tiled: TiledMap) -> dict[str, Layer]:
    ours = (layer for layer in tiled.layers if layer.type == "tilelayer" and layer.properties.get(PAINTED_PROPERTY))
    return {layer.name: layer for layer in ours if layer.name in LAYERS}


def look_of(tiled: TiledMap) -> str:
    looks = (str(tileset.properties.get("wartable_look")) for tileset in tiled.tilesets)
    return next((look for look in looks if look in LOOKS), LOOKS[0])


def first_gids(start: int = 1) -> dict[str, int]:
    """Numbers for all the sheets, one after another."""
    firsts = {}
    for name, sheet in SHEETS.items():
        firsts[name] = start
        start += tile_count(sheet)
    return firsts


def tile_count(sheet: TileSheet) -> int:
    """With the blanks that fill its last row, as Tiled counts them."""
    return ceil(len(sheet.style.tiles) / COLUMNS) * COLUMNS
