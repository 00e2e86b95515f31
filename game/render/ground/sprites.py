"""Tiles scaled and tinted for the screen, in a cache of bounded size."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray
from pygame import SRCALPHA, Surface, surfarray, transform

from game.render.cache import bytes_for
from game.render.ground.scalable_image import Tint, tinted
from game.render.images import in_screen_order

_MOST_BYTES = 40 * 2**20


class Sprites:
    def __init__(self, tile: Callable[[int], Surface]) -> None:
        self._tile, self._bytes = tile, 0
        self.sized, self.speck, self._original = cache(self._sized), cache(self._speck), cache(self._decoded)

    def _sized(self, size: tuple[int, int], tint: Tint) -> Callable[[int], Surface]:
        """Tiles for cells of one size. At most zooms some cells are a pixel wider or taller than the rest, so
        a key is `gid * 4`, plus 2 if wider, plus 1 if taller.
        """
        width, height = size
        return cache(lambda key: tinted(self.scaled(key >> 2, (width + (key >> 1 & 1), height + (key & 1))), tint))

    def _speck(self, gid: int, side: int) -> NDArray[np.uint32]:
        """A tile as a few pixels, indexed [y, x]."""
        surface = Surface((side, side), SRCALPHA, 32)
        if gid:
            surface.blit(self.scaled(gid, (side, side)))
        return surfarray.array2d(surface).T.astype(np.uint32)

    def scaled(self, gid: int, size: tuple[int, int]) -> Surface:
        original = self._original(gid)
        self._spend(size)
        if size == original.size:
            return in_screen_order(original.copy())  # apart from its sheet, it is quicker to draw
        pixel_art = original.width <= 32 and size[0] >= 2 * original.width
        return in_screen_order((transform.scale if pixel_art else transform.smoothscale)(original, size))

    def _decoded(self, gid: int) -> Surface:
        tile = self._tile(gid)
        self._spend(tile.size)
        return _for_scaling(tile)

    def _spend(self, size: tuple[int, int]) -> None:
        self._bytes += bytes_for(size)
        if self._bytes > _MOST_BYTES:
            self._bytes = 0
            for each in self.sized, self.speck, self._original:
                each.cache_clear()


def _for_scaling(tile: Surface) -> Surface:
    """Solid if it can be, which is quicker. Otherwise its clear pixels take its own colour, since scaling
    mixes them into its edges.
    """
    if not tile.get_masks()[3]:
        return tile
    *colour, alpha = transform.average_color(tile, consider_alpha=True)
    if alpha == 255:
        return tile.convert(Surface((1, 1), 0, 32))
    pixels = surfarray.pixels2d(tile)
    pixels[pixels < 1 << 24] = tile.map_rgb((*colour, 0))
    return tile
