"""What a square can be, and what each kind does to movement, cover and sight."""

from typing import Literal

from msgspec import Struct

Movement = Literal["normal", "difficult", "impassable"]
Cover = Literal["none", "light", "heavy"]


class Terrain(Struct, frozen=True):
    name: str
    movement: Movement = "normal"
    cover: Cover = "none"
    blocks_sight: bool = False
    elevation: int = 0  # on top of the height of the ground


TERRAINS = {
    terrain.name: terrain
    for terrain in (
        Terrain("open"),
        Terrain("road"),
        Terrain("bridge"),
        Terrain("rough", "difficult"),
        Terrain("marsh", "difficult"),
        Terrain("ford", "difficult"),
        Terrain("ruins", "difficult", "light"),
        Terrain("forest", "difficult", "light", blocks_sight=True),
        Terrain("trench", "difficult", "heavy"),
        Terrain("palisade", "difficult", "heavy"),
        Terrain("rampart", "difficult", "heavy", elevation=1),
        Terrain("water", "impassable"),
        Terrain("cliff", "impassable"),
        Terrain("wall", "impassable", blocks_sight=True),
        Terrain("building", "impassable", blocks_sight=True),
    )
}
