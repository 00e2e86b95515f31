"""A camera's glide, made by stretching the pictures at its two ends. Drawing each frame afresh is too slow."""

import pygame
from pygame import Rect, Surface

from game.render.camera import Camera
from game.render.ground.cache import around


def overlap(start: Camera, goal: Camera) -> bool:
    """Whether the two pictures hold nearly all the ground between them."""
    shared = start.rect_of(*goal.box).clip(start.rect)
    return start.area == goal.area and 2 * shared.width > start.rect.width and 2 * shared.height > start.rect.height


def draw_glide(surface: Surface, camera: Camera, goal: Camera, start: Camera, ground: Surface) -> None:
    """Turns the surface, drawn through `goal`, into what `camera` sees. `ground` was drawn through `start`."""
    area = camera.rect
    shown = camera.rect_of(*goal.box).clip(area)
    middle = _stretched(surface, goal, camera, shown)
    for margin in around(shown, area):
        if part := margin.clip(camera.rect_of(*start.box)):
            surface.blit(_stretched(ground, start, camera, part), part)
    surface.blit(middle, shown)


def _stretched(picture: Surface, through: Camera, camera: Camera, part: Rect) -> Surface:
    source = through.rect_of(*camera.to_field(part.topleft), part.width / camera.scale, part.height / camera.scale)
    source = Rect(source.topleft, (max(1, source.width), max(1, source.height)))
    return pygame.transform.scale(picture.subsurface(source.clamp(through.rect).clip(through.rect)), part.size)
