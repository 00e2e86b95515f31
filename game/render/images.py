"""From Pillow's images to pygame's surfaces, and back."""

import pygame
from PIL import Image
from pygame import Surface


def as_surface(image: Image.Image) -> Surface:
    """In the pixel order of the screen, which pygame blends fastest."""
    if image.mode != "RGB":
        return pygame.image.frombytes(image.convert("RGBA").tobytes("raw", "BGRA"), image.size, "BGRA")
    surface = Surface(image.size, 0, 32)
    surface.get_buffer().write(image.tobytes("raw", "BGRX"))
    return surface


def as_image(surface: Surface) -> Image.Image:
    if surface.get_flags() & pygame.SRCALPHA:
        pixels = pygame.image.tobytes(surface, "RGBA")
        return Image.frombuffer("RGBA", surface.size, pixels, "raw", "RGBA", 0, 1)
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
