"""Pictures as surfaces, against Pillow's reading of them."""

from io import BytesIO
from itertools import product
from random import Random
from zlib import crc32

import numpy as np
import pytest
from PIL import Image
from pygame import Rect, Surface, surfarray

from game.files.folders import ASSETS
from game.files.images import encode, image_size
from game.render.ground.sprites import Sprites
from game.render.images import as_image, load_image, part_of
from rules.base.errors import BadInput


def paletted(seed, **options):
    random = np.random.default_rng(seed)
    colours = int(random.integers(17, 257))
    image = Image.fromarray(random.integers(0, colours, random.integers(1, 400, 2), np.uint8), "P")
    image.putpalette(random.bytes(3 * colours))
    clear = [{}, {"transparency": 3}, {"transparency": random.bytes(colours // 2)}][seed % 3]
    return encode(image, "PNG", **clear, **options)


def assert_read_as_pillow_does(data):
    expected = Image.open(BytesIO(data)).convert("RGBA")
    assert image_size(data) == expected.size
    assert (
        as_image(part_of(load_image(data), Rect((0, 0), expected.size))).convert("RGBA").tobytes() == expected.tobytes()
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_paletted_png_has_its_own_colours_and_transparency(seed):
    assert_read_as_pillow_does(paletted(seed, optimize=seed > 5))


@pytest.mark.parametrize("seed", range(4))
def test_so_has_any_part_of_it(seed):
    data = paletted(seed)
    expected = Image.open(BytesIO(data)).convert("RGBA")
    (left, right), (top, bottom) = (sorted(Random(seed).sample(range(side + 1), 2)) for side in expected.size)
    part = part_of(load_image(data), Rect(left, top, right - left, bottom - top))
    assert as_image(part).convert("RGBA").tobytes() == expected.crop((left, top, right, bottom)).tobytes()


@pytest.mark.parametrize("seed", range(3))
def test_what_is_clear_in_it_shows_the_ground_beneath(seed):
    data = paletted(seed)
    clear = np.array(Image.open(BytesIO(data)).convert("RGBA"))[..., 3].T == 0
    ground = Surface(clear.shape, 0, 32)
    ground.fill((1, 2, 3))
    ground.blit(part_of(load_image(data), ground.get_rect()), (0, 0))
    assert (surfarray.array3d(ground)[clear] == (1, 2, 3)).all() and (clear.any() or seed != 1)


@pytest.mark.parametrize("seed", range(3))
def test_its_tiles_are_in_the_pixel_order_of_the_screen(seed):
    sheet = load_image(paletted(seed))
    sprites = Sprites(lambda gid: part_of(sheet, Rect(0, 0, gid, gid)))
    for gid, size in product((1, 8), ((1, 1), (8, 8), (5, 6), (40, 40))):
        assert sprites.scaled(gid, size).get_masks()[:3] == Surface((1, 1), 0, 32).get_masks()[:3]


def test_a_scaled_tile_keeps_its_colour_to_its_clear_edge():
    image = Image.fromarray(np.tri(8, dtype=np.uint8), "P")
    image.putpalette([0, 0, 0, 200, 100, 20, *range(90)])
    sheet = load_image(encode(image, "PNG", transparency=bytes([0, 255, 128]), bits=8))
    small = Sprites(lambda gid: part_of(sheet, sheet.get_rect())).scaled(1, (4, 4))
    assert np.allclose(surfarray.array3d(small), (200, 100, 20), atol=2) and 150 < small.get_at((1, 1)).a < 230


@pytest.mark.parametrize("on_disk", [paletted(1), paletted(1)[:900], b"", None], ids=["whole", "half", "empty", "gone"])
def test_a_sheet_whose_file_cannot_be_read_again_is_decoded_from_memory(on_disk, tmp_path):
    file = tmp_path / "草 é.png"
    if on_disk is not None:
        file.write_bytes(on_disk)
    sheet, expected = load_image(paletted(1), file), Image.open(BytesIO(paletted(1))).convert("RGBA")
    assert as_image(part_of(sheet, sheet.get_rect())).convert("RGBA").tobytes() == expected.tobytes()


def test_so_have_the_shipped_tiles():
    sheets = list((ASSETS / "tiles" / "temperate").glob("*.png"))
    assert sheets
    for path in sheets:
        assert_read_as_pillow_does(path.read_bytes())


def test_and_one_whose_rows_are_filtered():
    ramp = encode(Image.linear_gradient("L"), "PNG")  # Pillow filters grey rows, and never paletted ones
    header = b"IHDR" + ramp[16:25] + b"\3\0\0\0"
    palette = b"PLTE" + np.random.default_rng(1).bytes(768)
    chunks = ((len(each) - 4).to_bytes(4) + each + crc32(each).to_bytes(4) for each in (header, palette))
    assert_read_as_pillow_does(ramp[:8] + b"".join(chunks) + ramp[33:])


@pytest.mark.parametrize("cut", [5, 20, 40, 2000])
@pytest.mark.parametrize("ending", [0, 12])
def test_one_that_is_cut_short_is_refused(cut, ending):
    data = paletted(1)
    with pytest.raises(BadInput):
        load_image(data[:cut] + data[len(data) - ending :])
