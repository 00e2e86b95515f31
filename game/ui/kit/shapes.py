"""Smooth-edged boxes, which pygame.draw leaves jagged. Everything here is in pixels."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from game.render.theme import Colour


def rounded(surface: Surface, rect: Rect, colour: Colour, radius: int, line: int = 0) -> None:
    """A filled box, or its outline if `line` is given."""
    x, y, width, height = rect
    r = max(0, min(radius, width // 2, height // 2))
    right, bottom = x + width - r, y + height - r
    if line:
        across, down = width - 2 * r, height - 2 * r
        parts = [(x + r, y, across, line), (x + r, y + height - line, across, line)]
        parts += [(x, y + r, line, down), (x + width - line, y + r, line, down)]
    else:
        parts = [(x + r, y, width - 2 * r, r), (x, y + r, width, height - 2 * r)]
        parts += [(x + r, bottom, width - 2 * r, r)]
    clip = surface.get_clip()
    for part in parts:
        surface.fill(colour, clip.clip(part))
    if r:
        disc = _disc(r, colour, line)
        surface.blit(disc, (x, y), (0, 0, r, r))
        surface.blit(disc, (right, y), (r, 0, r, r))
        surface.blit(disc, (x, bottom), (0, r, r, r))
        surface.blit(disc, (right, bottom), (r, r, r, r))


@lru_cache(maxsize=512)
def _disc(radius: int, colour: Colour, line: int) -> Surface:
    offsets = np.arange(2 * radius) - radius + 0.5
    inside = radius - np.hypot(offsets[:, None], offsets) + 0.5
    cover = inside.clip(0, 1) - ((inside - line).clip(0, 1) if line else 0)
    return coloured(cover, colour)


def coloured(cover: np.ndarray, colour: Colour) -> Surface:
    """`cover` is how much of each pixel has the colour, from 0 to 1, indexed [x, y]."""
    picture = Surface(cover.shape, pygame.SRCALPHA)
    picture.fill(colour)
    pygame.surfarray.pixels_alpha(picture)[:] = cover * 255
    return picture
