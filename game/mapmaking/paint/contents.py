"""Everything of a map that depends on its size, so that resizing it can be undone."""

from dataclasses import dataclass

from game.files.tiled.model import TiledMap
from game.files.tiled.survey import MapLabel, MapUnit
from game.mapmaking.paint.map_file import MapFile
from game.tiles.canvas import TileCanvas
from rules.field.field import Field
from rules.model.sky import Fire


@dataclass
class MapContents:
    tiled: TiledMap  # with copies of the map's layers
    canvas: TileCanvas
    field: Field
    units: list[MapUnit]
    labels: list[MapLabel]
    fires: list[Fire]

    @property
    def size(self) -> int:
        """Roughly, in bytes. Most layers are empty, and take none."""
        return 40 * self.canvas.paints.size

    def swap(self, file: MapFile) -> None:
        """Exchanges it with the map's own, in place."""
        battle_map = file.map
        _exchange(self.tiled, battle_map.tiled, "width", "height", "infinite", "startx", "starty")
        for ours, theirs in zip(self.tiled.layers, battle_map.tiled.layers, strict=True):
            _exchange(ours, theirs, "gids", "startx", "starty", "offsetx", "offsety")
        _exchange(self.canvas, file.canvas, "width", "height", "paints", "heights", "layers")
        _exchange(self, battle_map, "field", "units", "labels", "fires")


def _exchange(one: object, other: object, *names: str) -> None:
    for name in names:
        kept = getattr(one, name)
        setattr(one, name, getattr(other, name))
        setattr(other, name, kept)
