"""Wartable's icon: a gold flag between two battle groups."""

from functools import cache

import pygame
from pygame import Rect, Surface

from game.render import theme

SIDE = 32  # of the grid that it is drawn on


@cache
def app_icon(size: int) -> Surface:
    """With the clear margin that a Mac's icons have."""
    picture = Surface((size * 2, size * 2), pygame.SRCALPHA)
    scale = picture.width / SIDE

    def block(colour: theme.Colour, *box: float, radius: float = 0.5) -> None:
        pygame.draw.rect(picture, colour, Rect([round(each * scale) for each in box]), 0, round(radius * scale))

    block(theme.LINE, 2.6, 2.6, 26.8, 26.8, radius=6.2)
    block(theme.PANEL, 3, 3, 26, 26, radius=5.8)
    for column, row in ((0, 0), (0, 1), (1, 1)):
        block(theme.SIDES["blue"], 5.8 + column * 4.2, 17.8 + row * 4.2, 3.6, 3.6)
        block(theme.SIDES["orange"], 22.6 - column * 4.2, 17.8 + row * 4.2, 3.6, 3.6)
    block(theme.INK, 15.2, 6, 1.6, 19.6, radius=0.8)
    flag = (16.8, 6.8), (26.2, 6.8), (23.4, 10.6), (26.2, 14.4), (16.8, 14.4)
    pygame.draw.polygon(picture, theme.GOLD, [(x * scale, y * scale) for x, y in flag])
    return pygame.transform.smoothscale(picture, (size, size))
