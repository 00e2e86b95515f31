"""Past the map's edge, its own ground is mirrored and fades into the dark."""

import numpy as np
import pygame
from pygame import Rect, Surface

from game.render.cache import picture_cache
from game.render.camera import Camera
from game.render.overlays.fog import draw_fog
from rules.views.view import View

_LEAST_FADE = 5  # squares
_NEAR, _FAR = 0.86, 0.16  # of the ground's brightness


def draw_edges(surface: Surface, camera: Camera, view: View) -> None:
    area = camera.rect.clip(surface.get_rect())
    ground = camera.rect_of(0, 0, *view.size).clip(area)
    if ground == area or not ground:
        return
    for across in (-1, 0, 1):
        for down in (-1, 0, 1):
            x, width, from_x, from_width = _span(across, ground.left, ground.right, area.left, area.right)
            y, height, from_y, from_height = _span(down, ground.top, ground.bottom, area.top, area.bottom)
            if (across or down) and width and height:
                part = surface.subsurface(from_x, from_y, from_width, from_height)
                if view.players and view.known is not None:  # or the mirror would show what the fog hides
                    middle = camera.to_field((from_x + from_width / 2, from_y + from_height / 2))
                    draw_fog(part := part.copy(), Camera((0, 0, *part.size), middle, camera.scale), view)
                part = pygame.transform.flip(part, bool(across), bool(down))
                surface.blit(pygame.transform.scale(part, (width, height)), (x, y))
    least = round(_LEAST_FADE * camera.scale)
    for way, margin in (
        ((-1, 0), Rect(area.left, area.top, ground.left - area.left, area.height)),
        ((1, 0), Rect(ground.right, area.top, area.right - ground.right, area.height)),
        ((0, -1), Rect(area.left, area.top, area.width, ground.top - area.top)),
        ((0, 1), Rect(area.left, ground.bottom, area.width, area.bottom - ground.bottom)),
    ):
        if margin:
            surface.blit(_fade(margin.size, way, least), margin, special_flags=pygame.BLEND_RGB_MULT)


def _span(way: int, start: int, end: int, least: int, most: int) -> tuple[int, int, int, int]:
    """Along one axis: the start and length of a margin, and those of the ground that it mirrors."""
    if not way:
        return start, end - start, start, end - start
    length = start - least if way < 0 else most - end
    mirrored = min(length, end - start)
    return (least, length, start, mirrored) if way < 0 else (end, length, end - mirrored, mirrored)


@picture_cache(16)
def _fade(size: tuple[int, int], way: tuple[int, int], least: int) -> Surface:
    length = size[0] if way[0] else size[1]
    shares = np.arange(length)[:: sum(way)] / max(least, length)
    shades = (255 * (_FAR + (_NEAR - _FAR) * (1 - shares) ** 2)).astype(np.uint8)
    line = pygame.image.frombytes(shades.repeat(4).tobytes(), (length, 1) if way[0] else (1, length), "BGRA")
    return pygame.transform.scale(line, size)
