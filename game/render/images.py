"""From pictures' bytes and Pillow's images to pygame's surfaces, and back."""

import zlib
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import SRCALPHA, Rect, Surface

from game.files.images import decode, paletted_size

if TYPE_CHECKING:
    from PIL.Image import Image

_LARGEST_SHEET = 2048  # pixels a side


class PalettedImage:
    """Only the parts that are asked for are given their colours, for a map uses few of a sheet's tiles."""

    def __init__(self, indexes: NDArray[np.uint8], palette: NDArray[np.uint32]) -> None:
        self._indexes, self._palette = indexes, palette
        self.size = indexes.shape[1], indexes.shape[0]

    def subsurface(self, part: Rect) -> Surface:
        pixels = self._palette.take(self._indexes[part.top : part.bottom, part.left : part.right], mode="wrap")
        return pygame.image.frombuffer(pixels.data, part.size, "BGRA")


def load_image(data: bytes) -> Surface | PalettedImage:
    """In the pixel order of the screen. Other threads run meanwhile."""
    return _paletted(data) or as_surface(decode(data))


def whole(image: Surface | PalettedImage) -> Surface:
    return image if isinstance(image, Surface) else image.subsurface(Rect((0, 0), image.size))


def _paletted(data: bytes) -> PalettedImage | None:
    """Wartable's own tiles are decoded in less time than Pillow takes to load. Anything else is left to it."""
    if not (size := paletted_size(data)) or max(size) > _LARGEST_SHEET:
        return None
    chunks: dict[bytes, list[bytes]] = defaultdict(list)
    start, (width, height) = 8, size
    while start < len(data):
        end = start + 8 + int.from_bytes(data[start : start + 4])
        chunks[data[start + 4 : start + 8]].append(data[start + 8 : end])
        start = end + 4
    colours, alphas, pixels = (b"".join(chunks[name]) for name in (b"PLTE", b"tRNS", b"IDAT"))
    try:
        lines = zlib.decompressobj().decompress(pixels, height * (width + 1))
        rows = np.frombuffer(lines, np.uint8).reshape(height, width + 1)
        palette, colours = bytearray(1024), colours.ljust(768, b"\0")
        for channel, values in enumerate((colours[2::3], colours[1::3], colours[::3], alphas.ljust(256, b"\xff"))):
            palette[channel::4] = values
    except (ValueError, zlib.error):
        return None
    if any(lines[:: width + 1]):  # each row's filter
        return None
    return PalettedImage(rows[:, 1:], np.frombuffer(palette, np.uint32))


def load_asset(path: Path) -> Surface:
    """One of Wartable's own pictures, in the pixel order of the screen."""
    return with_alpha(pygame.image.load(path))


def with_alpha(surface: Surface) -> Surface:
    return surface.convert(Surface((1, 1), SRCALPHA, 32))


def as_surface(image: "Image") -> Surface:
    """In the pixel order of the screen."""
    if image.mode != "RGB":
        return pygame.image.frombytes(image.convert("RGBA").tobytes("raw", "BGRA"), image.size, "BGRA")
    surface = Surface(image.size, 0, 32)
    surface.get_buffer().write(image.tobytes("raw", "BGRX"))
    return surface


def as_image(surface: Surface) -> "Image":
    from PIL import Image

    if surface.get_flags() & SRCALPHA:
        pixels = pygame.image.tobytes(surface, "RGBA")
        return Image.frombuffer("RGBA", surface.size, pixels, "raw", "RGBA", 0, 1)
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
