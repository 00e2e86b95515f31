"""A picture that can be stamped at any size and angle, at a cost that follows only the pixels stamped."""

from collections.abc import Iterable
from math import ceil, floor, log2
from typing import TYPE_CHECKING

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.files.tiled.model import Layer, rgba
from game.render.images import as_surface

if TYPE_CHECKING:
    from PIL.Image import Image

Tint = tuple[int, int, int, int]
WHITE: Tint = (255, 255, 255, 255)
CORNERS = np.array([(0, 0), (1, 0), (0, 1)], float)  # top left, top right, bottom left
NUDGE = 1e-6  # Tiled rounds half a pixel up


def tint_of(layer: Layer, opacity: float = 1) -> Tint:
    """What a layer's colours are multiplied by: its tint and opacity, and those of its groups."""
    red, green, blue, alpha = np.divide([WHITE, *_tints(layer)], 255).prod(axis=0).tolist()
    return (round(red * 255), round(green * 255), round(blue * 255), round(alpha * layer.opacity * opacity * 255))


def is_tinted(layer: Layer) -> bool:
    return any(tint != WHITE for tint in _tints(layer))


def _tints(layer: Layer) -> list[Tint]:
    """Tiled ignores a tint that lacks its "#"."""
    return [rgba(each.tintcolor) for each in layer.lineage() if each.tintcolor.startswith("#")]


def paled(image: "Image") -> "Image":
    """Tiled tints a picture as if it lay on white, so the clearer a pixel is, the paler it comes out."""
    from PIL import Image

    if image.mode == "RGB":
        return image
    result = Image.alpha_composite(Image.new("RGBA", image.size, WHITE), image)
    result.putalpha(image.getchannel("A"))
    return result


def blit_all(target: Surface, placed: Iterable[tuple[Surface, tuple[int, int]]]) -> None:
    """A target with alpha is kept premultiplied: pygame's usual blend is right only on solid ground."""
    if not target.get_masks()[3]:
        target.fblits(placed)
        return
    for sprite, at in placed:
        if sprite.get_masks()[3]:
            target.blit(sprite.premul_alpha(), at, special_flags=pygame.BLEND_PREMULTIPLIED)
        else:
            target.blit(sprite, at)


def unmultiply(target: Surface) -> None:
    """Turns what `blit_all` has left into plain colours."""
    from PIL import Image

    image = Image.frombytes("RGBa", target.size, pygame.image.tobytes(target, "RGBA"))
    target.fill((0, 0, 0, 0))
    target.blit(as_surface(image), special_flags=pygame.BLEND_RGBA_ADD)


def tinted(surface: Surface, tint: Tint) -> Surface:
    if tint == WHITE:
        return surface
    result = Surface(surface.size, pygame.SRCALPHA, 32)
    result.fill(tint)
    result.blit(surface, special_flags=pygame.BLEND_RGBA_MULT)
    return result


class ScalableImage:
    def __init__(self, image: "Image", flipped: bool = False) -> None:
        self.size, self._flipped = image.size, flipped
        # Premultiplied, so that clear pixels lend no colour to their neighbours. Each is half the last.
        self._levels = [image if image.mode == "RGB" else image.convert("RGBa")]

    def level(self, halvings: int) -> "Image":
        while len(self._levels) <= halvings:
            self._levels.append(self._levels[-1].reduce(2))
        return self._levels[halvings]

    def repeated(self, across: bool, down: bool) -> "ScalableImage":
        """A small pattern as a block of copies, so that few stamps fill a screen."""
        from PIL import Image

        image = self._levels[0]
        columns, rows = (max(1, 1024 // side) if on else 1 for side, on in zip(self.size, (across, down), strict=True))
        if columns * rows == 1:
            return self
        return ScalableImage(Image.fromarray(np.tile(np.asarray(image.convert("RGBA")), (rows, columns, 1))))

    def stamp(self, target: Surface, corners: NDArray[np.float64], tint: Tint, bare: bool = False) -> None:
        """`corners` are where its top left, top right and bottom left go. `bare` samples it as Tiled does,
        which is grainy from far off, and blurs a flipped tile that lies between pixels.
        """
        from PIL import Image

        x, y = (corners[0] + NUDGE).tolist()
        (ax, ay), (dx, dy) = (corners[1:] - corners[0]).tolist()
        own_size = abs(ax - self.size[0]) + abs(dy - self.size[1]) + abs(ay) + abs(dx) < NUDGE
        if sharp := own_size and not (bare and self._flipped):
            x, y = round(x), round(y)
        xs, ys = (x, x + ax, x + dx, x + ax + dx), (y, y + ay, y + dy, y + ay + dy)
        left, top = max(0, ceil(min(xs) - 0.5)), max(0, ceil(min(ys) - 0.5))
        right, bottom = min(target.width, ceil(max(xs) - 0.5)), min(target.height, ceil(max(ys) - 0.5))
        area = ax * dy - ay * dx
        if right <= left or bottom <= top or abs(area) < 1e-6:
            return
        box = Rect(left, top, right - left, bottom - top)
        shrink = min(self.size[0] / np.hypot(ax, ay), self.size[1] / np.hypot(dx, dy))
        halvings = 0 if bare else max(0, floor(log2(shrink)))
        image = self.level(halvings)
        width, height = self.size[0] / 2**halvings, self.size[1] / 2**halvings
        a, b, d, e = dy / area * width, -dx / area * width, -ay / area * height, ax / area * height
        u, v = a * (left - x) + b * (top - y), d * (left - x) + e * (top - y)
        if sharp:
            cut = image.crop((left - x, top - y, right - x, bottom - y))
        elif a > 0 and e > 0 and not (b or d or bare):
            window = max(u, 0), max(v, 0), min(u + a * box.width, width), min(v + e * box.height, height)
            cut = image.resize(box.size, Image.Resampling.BILINEAR, window)
        else:
            if image.mode == "RGB":  # its corners will be clear
                image = self._levels[halvings] = image.convert("RGBA").convert("RGBa")
            cut = image.transform(box.size, Image.Transform.AFFINE, (a, b, u, d, e, v), Image.Resampling.BILINEAR)
        blit_all(target, [(tinted(as_surface(cut), tint), box.topleft)])
