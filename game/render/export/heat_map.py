"""Heat maps: a count for each square, as colour over the field."""

from collections.abc import Iterable, Mapping

import pygame
from msgspec.structs import replace
from pygame import Surface

from game.render import theme
from game.render.camera import Camera
from game.render.export.framing import camera_round
from rules.field.squares import Square
from rules.model.battle import Battle
from rules.model.fog import Fog
from rules.model.sky import Sky
from rules.views.view import View, view_of

COOL, WARM, HOT = (120, 28, 110), (236, 88, 44), (255, 246, 170)
SHADE = (150, 150, 160)


def heat_camera(start: Battle, squares: Iterable[Square], size: tuple[int, int]) -> Camera:
    """It frames the units and those squares."""
    stood = (square for unit in start.units.values() for square in unit.squares)
    return camera_round(start.field, [*stood, *squares], size)


def backdrop(start: Battle, armies: bool) -> View:
    """The field by day with no fog, and with or without its units."""
    battle = start if armies else replace(start, units={}, turn=None, round=1)
    return view_of(replace(battle, fog=Fog(), sky=Sky()))


def heated(field: Surface, camera: Camera, counts: Mapping[Square, int]) -> Surface:
    """A dimmed copy of the field's picture, with the counts over it."""
    picture, glaze = field.copy(), Surface(field.size, pygame.SRCALPHA)
    picture.fill(SHADE, special_flags=pygame.BLEND_RGB_MULT)
    most = max(counts.values(), default=1)
    for (x, y), count in counts.items():
        square = camera.rect_of(x, y)
        square.size = max(2, square.w), max(2, square.h)
        warmth = (count / most) ** 0.5  # or one crowded bridge would hide all else
        glaze.fill((*heat_colour(warmth), round(min(235, 45 + 330 * warmth))), square.clip(glaze.get_rect()))
    picture.blit(glaze)
    return picture


def heat_colour(warmth: float) -> theme.Colour:
    """Warmth runs from 0 to 1, as the square root of a count's share of the greatest."""
    return theme.mix(COOL, WARM, 2 * warmth) if warmth < 0.5 else theme.mix(WARM, HOT, 2 * warmth - 1)
