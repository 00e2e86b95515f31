from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageSequence

from game.files import animations

COLOURS = (0, 0, 0), (200, 30, 30), (30, 30, 200)


def frame(*boxes):
    picture = Image.new("RGB", (97, 61))
    for colour, box in enumerate(boxes, 1):
        picture.paste(COLOURS[colour], box)
    return picture


@pytest.mark.parametrize(("form", "error"), [("gif", 0), ("webp", 3)])
def test_pillow_reads_back_each_frame_and_a_repeated_one_lasts_longer(form, error):
    pictures = [frame(), frame((33, 17, 50, 40)), frame((40, 17, 97, 40), (3, 50, 9, 61)), frame()]
    frames = [(pictures[0], 500), (pictures[1], 50), (pictures[1], 100), (pictures[2], 50), (pictures[3], 3000)]
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in COLOURS for part in colour])
    data = animations.gif(frames, palette) if form == "gif" else animations.webp(frames, (97, 61))
    with Image.open(BytesIO(data)) as read:
        found = [(np.array(each.convert("RGB"), int), each.info["duration"]) for each in ImageSequence.Iterator(read)]
    assert [duration for _, duration in found] == [500, 150, 50, 3000]
    assert all(abs(got - np.array(wanted)).mean() <= error for (got, _), wanted in zip(found, pictures, strict=True))
