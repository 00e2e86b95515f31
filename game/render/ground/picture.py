"""A picture that can be stamped at any size and angle, at a cost that follows only the pixels stamped."""

from math import ceil, floor, log2

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image
from pygame import Rect, Surface

from game.files.tiled.model import Layer, rgba
from game.render.images import as_surface

Tint = tuple[int, int, int, int]
WHITE: Tint = (255, 255, 255, 255)


def tint_of(layer: Layer, opacity: float = 1) -> Tint:
    """What a layer's colours are multiplied by: its tint and opacity, and those of its groups."""
    # Tiled ignores a tint that lacks its "#".
    tints = [rgba(each.tintcolor) for each in layer.lineage() if each.tintcolor.startswith("#")]
    red, green, blue, alpha = np.divide([WHITE, *tints], 255).prod(axis=0).tolist()
    return (
        round(red * 255),
        round(green * 255),
        round(blue * 255),
        round(alpha * layer.opacity * opacity * 255),
    )


def tinted(surface: Surface, tint: Tint) -> Surface:
    if tint == WHITE:
        return surface
    result = Surface(surface.size, pygame.SRCALPHA, 32)
    result.fill(tint)
    result.blit(surface, special_flags=pygame.BLEND_RGBA_MULT)
    return result


class Picture:
    def __init__(self, image: Image.Image) -> None:
        self.size = image.size
        # Premultiplied, so that clear pixels lend no colour to their neighbours. Each is half the last.
        self._levels = [image if image.mode == "RGB" else image.convert("RGBa")]

    def level(self, halvings: int) -> Image.Image:
        while len(self._levels) <= halvings:
            self._levels.append(self._levels[-1].reduce(2))
        return self._levels[halvings]

    def repeated(self, across: bool, down: bool) -> "Picture":
        """A small pattern as a block of copies, so that few stamps fill a screen."""
        image = self._levels[0]
        columns, rows = (
            max(1, 1024 // side) if on else 1 for side, on in zip(self.size, (across, down), strict=True)
        )
        if columns * rows == 1:
            return self
        return Picture(Image.fromarray(np.tile(np.asarray(image.convert("RGBA")), (rows, columns, 1))))

    def stamp(self, target: Surface, corners: NDArray[np.float64], tint: Tint) -> None:
        """`corners` are where its top left, top right and bottom left go."""
        x, y = corners[0].tolist()
        (ax, ay), (dx, dy) = (corners[1:] - corners[0]).tolist()
        xs, ys = (x, x + ax, x + dx, x + ax + dx), (y, y + ay, y + dy, y + ay + dy)
        left, top = max(0, ceil(min(xs) - 0.5)), max(0, ceil(min(ys) - 0.5))
        right, bottom = min(target.width, ceil(max(xs) - 0.5)), min(target.height, ceil(max(ys) - 0.5))
        area = ax * dy - ay * dx
        if right <= left or bottom <= top or abs(area) < 1e-6:
            return
        box = Rect(left, top, right - left, bottom - top)
        shrink = min(self.size[0] / np.hypot(ax, ay), self.size[1] / np.hypot(dx, dy))
        halvings = max(0, floor(log2(shrink)))
        image = self.level(halvings)
        width, height = self.size[0] / 2**halvings, self.size[1] / 2**halvings
        a, b, d, e = dy / area * width, -dx / area * width, -ay / area * height, ax / area * height
        u, v = a * (left - x) + b * (top - y), d * (left - x) + e * (top - y)
        if a > 0 and e > 0 and not (b or d):
            window = max(u, 0), max(v, 0), min(u + a * box.width, width), min(v + e * box.height, height)
            if abs(a - 1) + abs(e - 1) < 1e-9:
                cut = image.crop((round(u), round(v), round(u) + box.width, round(v) + box.height))
            else:
                cut = image.resize(box.size, Image.Resampling.BILINEAR, window)
        else:
            if image.mode == "RGB":  # its corners will be clear
                image = self._levels[halvings] = image.convert("RGBA").convert("RGBa")
            cut = image.transform(
                box.size, Image.Transform.AFFINE, (a, b, u, d, e, v), Image.Resampling.BILINEAR
            )
        target.blit(tinted(as_surface(cut), tint), box)
