"""Pictures of the field for the report: the armies as they began, and counts by square laid over the map."""

from collections.abc import Iterable, Mapping

import numpy as np
from matplotlib import colormaps
from msgspec.structs import replace
from PIL import Image
from pygame import Surface

from game.files.battlemap import BattleMap
from game.files.images import encode
from game.render.ground import Ground
from game.render.images import as_image
from game.render.scene import Scene
from game.render.stills import camera_round
from rules.battle import Battle
from rules.field.squares import Square
from rules.markings import Fog
from rules.view import view_of

SIZE = 1200, 800
HEAT = colormaps["inferno"]
COOLEST = 0.25  # of that scale, whose foot is too dark to tell from shadow


class FieldPictures:
    """All are framed alike, round the units and those squares."""

    def __init__(self, battle_map: BattleMap, start: Battle, squares: Iterable[Square]) -> None:
        self._scene, self._start = Scene(Ground(battle_map)), replace(start, fog=Fog())
        stood = (square for unit in start.units.values() for square in unit.squares)
        self._camera = camera_round(start.field, [*squares, *stood], SIZE)

    def _drawn(self, battle: Battle) -> Image.Image:
        surface = Surface(self._camera.rect.size, 0, 32)
        self._scene.draw(surface, self._camera, view_of(battle), zoom=1.25, exact=True)
        return as_image(surface)

    def armies(self) -> bytes:
        return _jpeg(self._drawn(self._start))

    def heat(self, counts: Mapping[Square, int]) -> bytes:
        empty = replace(self._start, units={}, turn=None, round=1)
        picture = self._drawn(empty).point(lambda level: level * 0.7)
        most = max(counts.values(), default=1)
        for (x, y), count in counts.items():
            left, top = self._camera.to_screen((x, y))
            right, bottom = self._camera.to_screen((x + 1, y + 1))
            box = left, top, max(right, left + 2), max(bottom, top + 2)
            warmth = (count / most) ** 0.5  # or one crowded bridge would hide all else
            opacity = Image.new("L", (box[2] - left, box[3] - top), round(110 + 125 * warmth))
            picture.paste(_colour(warmth), box, opacity)
        return _jpeg(picture)


def _colour(warmth: float) -> tuple[int, int, int]:
    red, green, blue, _ = (round(255 * part) for part in HEAT(COOLEST + (1 - COOLEST) * warmth))
    return red, green, blue


def scale_colours() -> list[tuple[int, int, int]]:
    """From no count to the greatest, evenly, for the key."""
    return [_colour(share**0.5) for share in np.linspace(0, 1, 12).tolist()]


def _jpeg(picture: Image.Image) -> bytes:
    return encode(picture, "JPEG", quality=85)
