"""The map symbol that stands for a group's troops from far off."""

import pygame
from pygame import Rect, Surface

from game.render.cache import picture_cache
from game.render.camera import Point
from game.render.theme import Colour, ink_on, side_colour
from game.render.units.appearance import Appearance
from game.render.units.sprites import KINDS, Sprite

_CROSS: list[list[Point]] = [[(1, 1), (9, 9)], [(1, 9), (9, 1)]]
_STROKES: dict[str, list[list[Point]]] = {
    "spear": _CROSS,
    "sword": _CROSS,
    "horse": [[(1, 9), (9, 1)]],
    "bow": [[(1, 8), (5, 2), (9, 8)]],
    "beast": [[(1, 2), (3, 8), (5, 3), (7, 8), (9, 2)]],
    "undead": [[(5, 1), (5, 9)], [(2, 4), (8, 4)]],
    "engine": [[(4, 4), (6, 4), (6, 6), (4, 6), (4, 4)]],
}
_UNIT = 8  # pixels, before it is scaled down


def symbol(room: Rect, appearance: Appearance, scale: float) -> list[Sprite]:
    """In the middle of a box of squares, unless that is too small."""
    left, top, width, height = (edge * scale for edge in room)
    size = round(min(width, height, 48) * 0.62)
    if size < 5:
        return []
    picture = _symbol(KINDS[appearance.figure].arm, ink_on(side_colour(appearance.heraldry)), size)
    return [(picture, (round(left + (width - size) / 2), round(top + (height - size) / 2)))]


@picture_cache(2)
def _symbol(arm: str, ink: Colour, size: int) -> Surface:
    picture = Surface((10 * _UNIT, 10 * _UNIT), pygame.SRCALPHA)
    picture.fill((*ink, 0))
    for stroke in _STROKES[arm]:
        points = [(x * _UNIT, y * _UNIT) for x, y in stroke]
        pygame.draw.lines(picture, ink, False, points, 2 * _UNIT)
        for point in points:
            pygame.draw.circle(picture, ink, point, _UNIT)
    return pygame.transform.smoothscale(picture, (size, size))
