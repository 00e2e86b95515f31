import random
from io import BytesIO

import pygame
import pytest
from PIL import Image

from game.phones.jpeg import QUALITY, JpegEncoder


@pytest.mark.parametrize("size", [(120, 128), (123, 361), (200, 175)])
def test_each_picture_is_what_encoding_it_whole_would_give(size):
    chance, encoder, surface = random.Random(1), JpegEncoder(), pygame.Surface(size, 0, 32)
    for _ in range(40):
        surface = surface.copy()
        for _ in range(chance.randrange(4)):
            place = [chance.randrange(side) for side in size]
            pygame.draw.circle(surface, list(chance.randbytes(3)), place, chance.randint(1, 30))
        whole = Image.frombytes("RGB", size, pygame.image.tobytes(surface, "RGB"))
        whole.save(file := BytesIO(), "JPEG", quality=QUALITY, restart_marker_rows=1)
        assert encoder.encode(surface) == file.getvalue()
