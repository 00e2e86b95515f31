"""What a square can be, and what each kind does to movement, cover and sight.

A new terrain also needs art: see docs/architecture.md.
"""

from typing import Literal

from msgspec import Struct

Movement = Literal["normal", "difficult", "impassable"]
Cover = Literal["none", "light", "heavy"]
Work = Literal["", "battlement", "stairs", "gate", "wall", "building", "bridge", "palisade"]


class Terrain(Struct, frozen=True):
    name: str
    movement: Movement = "normal"  # on foot
    cover: Cover = "none"
    blocks_sight: bool = False
    elevation: int = 0  # on top of the height of the ground
    work: Work = ""  # what has been built there
    side: str = ""  # whose gate it is, if the map says
    strength: int | None = None  # the damage that breaks it, if not the rule set's


TERRAINS = {
    terrain.name: terrain
    for terrain in (
        Terrain("open"),
        Terrain("road"),
        Terrain("bridge", work="bridge"),
        Terrain("rough", "difficult"),
        Terrain("marsh", "difficult"),
        Terrain("ford", "difficult"),
        Terrain("ruins", "difficult", "light"),
        Terrain("forest", "difficult", "light", blocks_sight=True),
        Terrain("trench", "difficult", "heavy"),
        Terrain("palisade", "difficult", "heavy", work="palisade"),
        Terrain("rampart", "difficult", "heavy", elevation=1),
        Terrain("water", "impassable"),
        Terrain("cliff", "impassable"),
        Terrain("wall", "impassable", blocks_sight=True, work="wall"),
        Terrain("building", "impassable", blocks_sight=True, work="building"),
        Terrain("battlement", "normal", "heavy", elevation=2, work="battlement"),
        Terrain("stairs", "difficult", elevation=1, work="stairs"),
        Terrain("gate", "impassable", blocks_sight=True, work="gate"),
        Terrain("open gate", work="gate"),
    )
}
