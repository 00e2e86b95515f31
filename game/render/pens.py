"""Smooth lines, washes of colour and captions, in pixels."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.render import text
from game.render.camera import Point
from game.render.theme import INK, Colour

Paint = tuple[int, int, int, int]  # a colour, and how solid it is
Words = tuple[tuple[str, Colour], ...]
Name = tuple[Surface, Rect]  # lettering on the field, and its place

NIGHT: Colour = (12, 12, 16)
WHITE: Colour = (255, 255, 255)


def wash(surface: Surface, rect: Rect, paint: Paint) -> None:
    rect, colour, share = rect.clip(surface.get_clip()), paint[:3], paint[3] / 255
    if not rect or not share:
        return
    if share == 1:
        surface.fill(colour, rect)
        return
    surface.fill([255 - paint[3]] * 3, rect, pygame.BLEND_RGB_MULT)
    if any(colour):
        surface.fill([round(part * share) for part in colour], rect, pygame.BLEND_RGB_ADD)


def stroke(surface: Surface, points: Sequence[Point], colour: Colour, width: float) -> None:
    """A line with round joints, edged in black or white so that it shows on any ground."""
    edge = WHITE if max(colour) < 60 else NIGHT
    near = surface.get_clip().inflate(4 * width, 4 * width)
    spans = [span for a, b in pairwise([points[0], *points]) if (span := near.clipline(a, b))]
    for ink, half in ((edge, width / 2 + 1), (colour, width / 2 - 0.25)):
        for start, end in spans:
            along = Vector2(end) - start
            if along:
                side = along.rotate(90).normalize() * max(0.25, half - 0.5)
                _polygon(surface, [start + side, end + side, end - side, start - side], ink)
            pygame.draw.aacircle(surface, ink, end, max(1, half))


def arrow(surface: Surface, points: Sequence[Point], colour: Colour, width: float) -> None:
    tip = Vector2(points[-1])
    if not (along := tip - points[-2]):
        return
    back = -along.normalize() * min(width * 3.4, along.length())
    neck = tip + back
    stroke(surface, [*points[:-1], (neck.x, neck.y)], colour, width)
    if surface.get_clip().inflate(64, 64).collidepoint(tip):
        wing = back.rotate(90) * 0.62
        head = [tip, neck + wing, neck - wing]
        middle = tip + back * 2 / 3
        _polygon(surface, [middle + (corner - middle) * (1 + 0.9 / width) for corner in head], NIGHT)
        _polygon(surface, head, colour)


def dot(surface: Surface, centre: Point, colour: Colour, radius: float) -> None:
    if surface.get_clip().inflate(4 * radius, 4 * radius).collidepoint(centre):
        pygame.draw.aacircle(surface, NIGHT, centre, radius + 1.5)
        pygame.draw.aacircle(surface, colour, centre, radius)


def _polygon(surface: Surface, corners: list[Vector2], colour: Colour) -> None:
    pygame.draw.aalines(surface, colour, True, corners)
    pygame.draw.polygon(surface, colour, [(round(x), round(y)) for x, y in corners])


@lru_cache(maxsize=256)
def plate(size: tuple[int, int], paint: Paint, radius: int) -> Surface:
    """A box with smooth corners that may be seen through. It is shared: copy it to draw on it."""
    box = Surface(size, pygame.SRCALPHA)
    box.fill(paint)
    radius = min(radius, size[0] // 2, size[1] // 2)
    large = Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
    large.fill((*WHITE, 0))
    pygame.draw.circle(large, WHITE, (4 * radius, 4 * radius), 4 * radius)
    disc = pygame.transform.smoothscale(large, (2 * radius, 2 * radius))
    for x, y in ((0, 0), (0, 1), (1, 0), (1, 1)):
        corner = x * (size[0] - radius), y * (size[1] - radius)
        box.blit(disc, corner, (x * radius, y * radius, radius, radius), pygame.BLEND_RGBA_MULT)
    return box


@lru_cache(maxsize=1024)
def outlined(words: str, size: int, colour: Colour) -> Surface:
    """Bold letters with a dark edge, which read on any ground."""
    edge, dark = max(1, round(size / 8.5)), text.render(words, size, NIGHT, "bold", size * 20)
    picture = Surface((dark.width + 2 * edge, dark.height + 2 * edge), pygame.SRCALPHA)
    round_it = (Vector2(edge, 0).rotate(angle) for angle in range(0, 360, 30))
    picture.fblits([(dark, (edge + round(x), edge + round(y))) for x, y in round_it])
    picture.blit(text.render(words, size, colour, "bold", size * 20), (edge, edge))
    return picture


@lru_cache(maxsize=256)
def caption(words: Words, size: int, alpha: int = 220) -> Surface:
    """Lines on a dark plate, the first in bold."""
    lines = []
    for number, (said, colour) in enumerate(words):
        weight: text.Weight = "regular" if number else "bold"
        lines += [text.render(line, size, colour, weight) for line in text.wrap(said, size, size * 24, weight)[:8]]
    across, down, step = round(size * 0.55), round(size * 0.2), text.line_height(size)
    shape = max(line.width for line in lines) + 2 * across, step * len(lines) + 2 * down
    picture = plate(shape, (*NIGHT, alpha), round(size * 0.45)).copy()
    picture.fblits([(line, (across, down + step * number)) for number, line in enumerate(lines)])
    return picture


def note(surface: Surface, words: Words | str, size: float, beside: Rect) -> Rect:
    """A caption above a rectangle or, failing that, below it; and always on the screen."""
    picture = caption(((words, INK),) if isinstance(words, str) else words, round(size), 235)
    place, clip = picture.get_rect(midbottom=(beside.centerx, beside.top - size // 2)), surface.get_clip()
    if place.top < clip.top:
        place.top = beside.bottom + round(size / 2)
    return surface.blit(picture, place.clamp(clip))


def glowing(colour: Colour, heat: np.ndarray, opacity: np.ndarray) -> Surface:
    """Both arrays are square, and run from 0 to 1. With `heat` the colour turns white."""
    pixels = np.dstack([np.array(colour[::-1]) * (1 - heat[..., None]) + 255 * heat[..., None], opacity * 255])
    return pygame.image.frombytes(pixels.astype(np.uint8).tobytes(), heat.shape, "BGRA")
