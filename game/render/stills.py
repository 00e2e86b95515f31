"""From a drawn surface to a picture that can be saved."""

from typing import TYPE_CHECKING

import pygame

if TYPE_CHECKING:
    from PIL.Image import Image


def as_image(surface: pygame.Surface) -> "Image":
    from PIL import Image

    if surface.get_flags() & pygame.SRCALPHA:
        return Image.frombuffer(
            "RGBA", surface.size, pygame.image.tobytes(surface, "RGBA"), "raw", "RGBA", 0, 1
        )
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
