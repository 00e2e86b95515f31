"""From pictures' bytes and Pillow's images to pygame's surfaces, and back."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import SRCALPHA, Rect, Surface

from game.files.images import decode, paletted_size

if TYPE_CHECKING:
    from PIL.Image import Image

_LARGEST_SHEET = 2048  # pixels a side
_RED = 0xFF0000  # in the pixel order of the screen


def load_image(data: bytes, file: Path | None = None) -> Surface:
    """Other threads run meanwhile. A sheet like Wartable's own needs no Pillow, and is left for `part_of`.

    `file` holds the same bytes. From memory, pygame would take the interpreter for every block that it reads.
    """
    if (size := paletted_size(data)) and max(size) <= _LARGEST_SHEET:
        with suppress(pygame.error, OSError):  # Pillow says what is wrong with it
            return pygame.image.load(file or BytesIO(data))
    return as_surface(decode(data))


def part_of(image: Surface, part: Rect) -> Surface:
    """With four bytes a pixel. A map uses few of a sheet's tiles, so only those are converted."""
    tile = image.subsurface(part)
    if image.get_bytesize() == 4:
        return tile
    coloured = with_alpha(tile)
    if tile.get_colorkey():
        coloured.set_colorkey(None)
        pygame.surfarray.pixels_alpha(coloured)[:] = pygame.surfarray.array_colorkey(tile)
    coloured.set_alpha(255)  # a copy keeps the sheet's blend mode, which may ignore alpha
    return coloured


def in_screen_order(surface: Surface) -> Surface:
    return surface if surface.get_masks()[0] == _RED else with_alpha(surface)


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
