"""A group's banner: its side's colour and emblem, its Size, and a tail cut to the side's shape."""

import pygame
from pygame import Surface

from game.render import text
from game.render.cache import picture_cache
from game.render.pens import NIGHT, WHITE
from game.render.theme import GOLD, Colour, ink_on, mix, side_colour
from game.render.units.tokens import emblem_sign, shape_corners
from rules.model.sides import Heraldry

_WOOD: Colour = (226, 200, 150)
_TALL = 144  # pixels, before it is scaled down


def banner_width(height: int, words: str) -> int:
    return round(height * max(0.58, 0.2 + 0.22 * len(words)))


@picture_cache(8)
def banner(heraldry: Heraldry, height: int, words: str, rim: Colour) -> Surface:
    width, ink = banner_width(height, words), ink_on(side_colour(heraldry))
    picture = pygame.transform.smoothscale(_cloth(heraldry, banner_width(_TALL, words), rim), (width, height))
    sign = emblem_sign(heraldry.emblem, round(height * (0.3 if words else 0.42)), ink)
    picture.blit(sign, sign.get_rect(center=(width / 2, height * (0.29 if words else 0.46))))
    number = text.render(words, round(height * (0.42 if len(words) < 3 else 0.34)), ink, "bold")
    picture.blit(number, number.get_rect(center=(width / 2, height * 0.63)))
    return picture


@picture_cache(2)
def pole(width: int, height: int) -> Surface:
    picture = Surface((width + 2, height), pygame.SRCALPHA)
    picture.fill((*NIGHT, 190))
    picture.fill(_WOOD, (1, 0, width, height - 1))
    return picture


@picture_cache(4)
def _cloth(heraldry: Heraldry, width: int, rim: Colour) -> Surface:
    picture, colour = Surface((width, _TALL), pygame.SRCALPHA), side_colour(heraldry)
    corners = shape_corners(heraldry)
    widest, lowest = (max(corner[axis] for corner in corners) for axis in (0, 1))
    tail = sorted((x / widest, y / lowest) for x, y in corners if y > 0)
    for ink, inset in ((NIGHT, 3), (rim, 7), (colour, 12)):
        half, low = width / 2 - inset, _TALL - 42
        cut = [(width / 2 + x * half, low + y * (44 - inset * 1.2)) for x, y in tail]
        pygame.draw.polygon(picture, ink, [(inset, 8), (inset, low), *cut, (width - inset, low), (width - inset, 8)])
    picture.fill(mix(colour, WHITE, 0.16), (12, 8, width // 6, _TALL - 50))
    pygame.draw.rect(picture, NIGHT, (0, 0, width, 17), border_radius=8)
    pygame.draw.rect(picture, GOLD, (3, 4, width - 6, 9), border_radius=4)
    return picture
