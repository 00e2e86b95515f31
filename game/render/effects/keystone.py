"""Turns a picture by quarters, and pulls in its corners so that a tilted projector throws it square."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface
from pygame.math import clamp

from game.render.camera import Point, Size
from game.render.images import as_image, as_surface

Corners = tuple[Point, Point, Point, Point]  # clockwise from the top left, as shares of the screen

SQUARE: Corners = ((0, 0), (1, 0), (1, 1), (0, 1))
FARTHEST_IN = 0.3  # any more, and the picture could fold over itself
_BAND = 32  # rows worked out at a time, few enough to stay in the processor's cache


def upright(screen: Size, turns: int) -> Size:
    """The size at which to draw a picture that will fill the screen once it is turned."""
    return (screen[1], screen[0]) if turns % 2 else screen


def pulled(corners: Corners, number: int, to: Point) -> Corners:
    """With one corner moved, as far as it may go."""
    inward = [1 - way if home else way for home, way in zip(SQUARE[number], to, strict=True)]
    x, y = (abs(home - clamp(way, 0, FARTHEST_IN)) for home, way in zip(SQUARE[number], inward, strict=True))
    a, b, c, d = ((x, y) if index == number else corner for index, corner in enumerate(corners))
    return a, b, c, d


def on_screen(pixels: Sequence[Point], screen: Size, turns: int, corners: Corners) -> list[Point]:
    """Where pixels of the picture land."""
    x, y, depth = np.linalg.solve(_to_picture(screen, turns, corners), np.array([(*p, 1) for p in pixels]).T)
    return list(zip((x / depth).tolist(), (y / depth).tolist(), strict=True))


def project(picture: Surface, screen: Surface, turns: int, corners: Corners, changed: Rect) -> None:
    """The part that has `changed`, turned clockwise. Both surfaces have the same 32-bit format."""
    area = screen.get_rect()
    if changed != picture.get_rect():
        ends = changed.topleft, changed.topright, changed.bottomleft, changed.bottomright
        first, *others = (Rect(end, (1, 1)) for end in on_screen(ends, screen.size, turns, corners))
        area = area.clip(first.unionall(others).inflate(6, 6))
    picture.set_at((0, 0), "black")  # the pixel that is shown wherever the picture does not reach
    source, sources = pygame.surfarray.pixels2d(picture).T.ravel(), _sources(screen.size, turns, corners)
    target = pygame.surfarray.pixels2d(screen).T
    # Turned on its side, a row reads from every row of the picture, so short runs are quicker.
    across, down = (128, 128) if turns % 2 else (screen.width, _BAND)
    for top in range(area.top, area.bottom, down):
        for left in range(area.left, area.right, across):
            part = slice(top, min(top + down, area.bottom)), slice(left, min(left + across, area.right))
            source.take(sources[part], mode="wrap", out=target[part])


def smoothly(picture: Surface, screen: Size, turns: int, corners: Corners) -> Surface:
    """As `project`, with no jagged edges. It takes several frames, but lets other threads run meanwhile."""
    from PIL import Image

    image = as_image(picture).convert("RGB")  # a window may have an alpha channel that means nothing
    terms = _to_picture(screen, turns, corners).ravel()[:8].tolist()
    bent = image.transform(screen, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BILINEAR)
    return as_surface(bent)


@lru_cache(maxsize=1)
def _to_picture(screen: Size, turns: int, corners: Corners) -> NDArray[np.float64]:
    """The perspective map from a pixel of the screen to one of the picture."""
    width, height = upright(screen, turns)
    rows, answers = [], []
    for number, (x, y) in enumerate(corners):
        x, y = x * screen[0], y * screen[1]
        across, down = SQUARE[(number - turns) % 4]
        u, v = across * width, down * height
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
        answers += [u, v]
    return np.append(np.linalg.solve(rows, answers), 1).reshape(3, 3)


@lru_cache(maxsize=1)
def _sources(screen: Size, turns: int, corners: Corners) -> NDArray[np.intp]:
    """For each pixel of the screen, the number of the picture's pixel that it shows."""
    (width, height), matrix = upright(screen, turns), _to_picture(screen, turns, corners).astype(np.float32)
    sources = np.empty(screen[::-1], np.intp)
    x = np.arange(screen[0], dtype=np.float32) + 0.5
    for top in range(0, screen[1], _BAND):
        y = np.arange(top, min(top + _BAND, screen[1]), dtype=np.float32)[:, None] + 0.5
        u, v, depth = (a * x + (b * y + c) for a, b, c in matrix)
        np.maximum(depth, 1e-4, out=depth)
        u, v = np.floor(u / depth).astype(np.int32), np.floor(v / depth).astype(np.int32)
        inside = (u.view(np.uint32) < width) & (v.view(np.uint32) < height)
        sources[top : top + _BAND] = (v * width + u) * inside
    return sources
