"""The framing of pictures that have no viewport, such as a report's."""

from collections.abc import Collection

import pygame

from game.render.camera import Camera
from rules.field.field import Field
from rules.field.squares import Square, bounds

MARGIN = 3  # squares
NARROWEST = 24


def camera_round(
    field: Field, squares: Collection[Square], size: tuple[int, int], narrowest: int = NARROWEST
) -> Camera:
    """It shows all those squares, and as little as it can beyond the edge of the map."""
    whole = pygame.FRect(0, 0, field.width, field.height)
    left, top, right, bottom = bounds(squares) if squares else (0, 0, field.width, field.height)
    box = pygame.FRect(left, top, right + 1 - left, bottom + 1 - top).inflate(2 * MARGIN, 2 * MARGIN)
    box = box.inflate(max(0, narrowest - box.width), 0).clamp(whole).clip(whole)
    scale = min(size[0] / box.width, size[1] / box.height)
    shown = box.inflate(size[0] / scale - box.width, size[1] / scale - box.height).clamp(whole)
    return Camera((0, 0, *size), shown.center, scale)
