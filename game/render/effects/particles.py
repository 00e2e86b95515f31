"""Soft round sprites for dust, sparks, flames and spells."""

import numpy as np
import pygame
from pygame import Surface, Vector2

from game.render.cache import picture_cache
from game.render.pens import glowing
from game.render.theme import Colour

DUST: Colour = (214, 198, 160)
FLAME: Colour = (255, 128, 28)
_SHADES = 16  # of opacity, so that a fading sprite comes from the cache
_LARGEST = 600  # pixels


def puff(surface: Surface, at: Vector2, radius: float, colour: Colour, opacity: float, hot: bool = False) -> None:
    """`opacity` is from 0 to 1. A `hot` one is white in the middle."""
    if (shade := round(min(1, opacity) * _SHADES)) > 0:
        step = 1 + int(radius) // 8
        picture = _disc(min(_LARGEST, 2 * max(2, int(radius) // step * step)), colour, shade, hot)
        surface.blit(picture, picture.get_rect(center=at))


def faded(picture: Surface, opacity: float) -> Surface:
    if opacity >= 1:
        return picture
    copy = picture.copy()
    copy.fill((255, 255, 255, round(255 * max(0, opacity))), special_flags=pygame.BLEND_RGBA_MULT)
    return copy


@picture_cache(24)
def _disc(size: int, colour: Colour, shade: int, hot: bool) -> Surface:
    return faded(pygame.transform.smoothscale(_master(colour, hot), (size, size)), shade / _SHADES)


@picture_cache(2)
def _master(colour: Colour, hot: bool) -> Surface:
    y, x = np.mgrid[-1:1:64j, -1:1:64j]
    light = np.clip(1 - x * x - y * y, 0, 1) ** 2
    return glowing(colour, np.clip(light * 2.2 - 1.2, 0, 1) * hot, light)
