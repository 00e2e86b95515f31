"""Tiles scaled and tinted for the screen, in a cache of bounded size."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pygame import SRCALPHA, Surface, surfarray, transform

from game.render.ground.picture import Tint, tinted
from game.render.images import as_surface
from game.render.keeping import bytes_for

_MOST_BYTES = 64 * 2**20


class Sized(dict[int, Surface]):
    """Tiles for cells of one size. At most zooms some cells are a pixel wider or taller than the rest, so a
    key is `gid * 4`, plus 2 if wider, plus 1 if taller.
    """

    def __init__(self, sprites: "Sprites", size: tuple[int, int], tint: Tint) -> None:
        self._sprites, self._size, self._tint = sprites, size, tint

    def __missing__(self, key: int) -> Surface:
        size = self._size[0] + (key >> 1 & 1), self._size[1] + (key & 1)
        sprite = self[key] = tinted(self._sprites.scaled(key >> 2, size), self._tint)
        return sprite


class Sprites:
    def __init__(self, tile: Callable[[int], Image.Image]) -> None:
        self._tile = tile
        self._originals: dict[int, Surface] = {}
        self._sized: dict[tuple[tuple[int, int], Tint], Sized] = {}
        self._specks: dict[tuple[int, int], NDArray[np.uint32]] = {}
        self._bytes = 0

    def sized(self, size: tuple[int, int], tint: Tint) -> Sized:
        if (size, tint) not in self._sized:
            self._sized[size, tint] = Sized(self, size, tint)
        return self._sized[size, tint]

    def speck(self, gid: int, side: int) -> NDArray[np.uint32]:
        """A tile as a few pixels, indexed [y, x]."""
        if (gid, side) not in self._specks:
            surface = Surface((side, side), SRCALPHA, 32)
            if gid:
                surface.blit(self.scaled(gid, (side, side)))
            self._specks[gid, side] = surfarray.array2d(surface).T.astype(np.uint32)
        return self._specks[gid, side]

    def scaled(self, gid: int, size: tuple[int, int]) -> Surface:
        original = self._original(gid)
        self._spend(size)
        if size == original.size:
            return original
        pixel_art = original.width <= 32 and size[0] >= 2 * original.width
        return (transform.scale if pixel_art else transform.smoothscale)(original, size)

    def _original(self, gid: int) -> Surface:
        if gid not in self._originals:
            image = self._tile(gid)
            self._spend(image.size)
            self._originals[gid] = _for_scaling(as_surface(image))
        return self._originals[gid]

    def _spend(self, size: tuple[int, int]) -> None:
        self._bytes += bytes_for(size)
        if self._bytes > _MOST_BYTES:
            self._originals, self._sized, self._specks, self._bytes = {}, {}, {}, 0


def _for_scaling(tile: Surface) -> Surface:
    """Solid if it can be, which is quicker. Otherwise its clear pixels take its own colour, since scaling
    mixes them into its edges.
    """
    if not tile.get_masks()[3]:
        return tile
    pixels = surfarray.pixels2d(tile)
    if pixels.min() >> 24 == 255:
        solid = Surface(tile.size, 0, 32)
        surfarray.blit_array(solid, pixels)
        return solid
    red, green, blue, _ = transform.average_color(tile, consider_alpha=True)
    pixels[pixels < 1 << 24] = red << 16 | green << 8 | blue
    return tile
