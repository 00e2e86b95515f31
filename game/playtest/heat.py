"""Pictures of the field for the report: the armies as they began, and counts by square laid over the map."""

from collections.abc import Iterable, Mapping

from pygame import Surface

from game.files.battlemap import BattleMap
from game.files.images import encode
from game.render.export.heat_map import backdrop, heat_camera, heat_colour, heated
from game.render.ground import Ground
from game.render.images import as_image
from game.render.scene import Scene
from rules.field.squares import Square
from rules.model.battle import Battle

SIZE = 1200, 800
SCALE = [heat_colour((step / 11) ** 0.5) for step in range(12)]  # from no count to the greatest, evenly


class FieldPictures:
    """Pictures that share one camera, which takes in the units and `squares`."""

    def __init__(self, battle_map: BattleMap, start: Battle, squares: Iterable[Square]) -> None:
        self._scene, self._start = Scene(Ground(battle_map)), start
        self._camera = heat_camera(start, squares, SIZE)

    def _drawn(self, armies: bool) -> Surface:
        surface = Surface(SIZE, 0, 32)
        self._scene.draw(surface, self._camera, backdrop(self._start, armies), zoom=1.25, exact=True)
        return surface

    def armies(self) -> bytes:
        return _jpeg(self._drawn(armies=True))

    def heat(self, counts: Mapping[Square, int]) -> bytes:
        return _jpeg(heated(self._drawn(armies=False), self._camera, counts))


def _jpeg(picture: Surface) -> bytes:
    return encode(as_image(picture), "JPEG", quality=85)
