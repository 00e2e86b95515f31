"""From pictures' bytes and Pillow's images to pygame's surfaces, and back."""

import zlib
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pygame
from pygame import SRCALPHA, Surface

from game.files.images import decode, paletted_size

if TYPE_CHECKING:
    from PIL.Image import Image

_LARGEST_SHEET = 2048  # pixels a side


def load_surface(data: bytes) -> Surface:
    """In the pixel order of the screen. Other threads run meanwhile."""
    return _from_palette(data) or as_surface(decode(data))


def _from_palette(data: bytes) -> Surface | None:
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
        rows = np.frombuffer(zlib.decompressobj().decompress(pixels, height * (width + 1)), np.uint8)
        rows = rows.reshape(height, width + 1)
        red, green, blue = np.frombuffer(colours.ljust(768, b"\0"), np.uint8).reshape(256, 3).T
        palette = np.column_stack((blue, green, red, list(alphas.ljust(256, b"\xff")))).astype(np.uint8)
    except (ValueError, zlib.error):
        return None
    if rows[:, 0].any():  # each row's filter
        return None
    return pygame.image.frombuffer(palette.view(np.uint32)[:, 0][rows[:, 1:]].data, size, "BGRA")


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
