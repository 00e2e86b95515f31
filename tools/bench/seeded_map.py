"""A map made from a seed, plain enough that pytmx and pyscroll read it too.

It has three layers of 64-pixel tiles: solid ground everywhere, then soft-edged patches on a third of the
squares, then details on a tenth. The 192 tiles are scattered at random, which no cache can foresee.
"""

import zlib
from base64 import b64encode
from pathlib import Path

import numpy as np
from PIL import Image

TILE = 64
_LAYERS = (("open", 1.0), ("forest", 1 / 3), ("rough", 0.1))
_EACH = 64  # tiles for each layer


def write_map(path: Path, side: int, seed: int, form: str = "zlib") -> Path:
    random = np.random.default_rng(seed)
    _sheet(random).save(path.with_name("tiles.png"))
    tiles = "".join(f'<tile id="{n}" type="{_LAYERS[n // _EACH][0]}"/>' for n in range(3 * _EACH))
    parts = [
        f'<map orientation="orthogonal" width="{side}" height="{side}"',
        f'tilewidth="{TILE}" tileheight="{TILE}">',
        f'<tileset firstgid="1" name="tiles" tilewidth="{TILE}" tileheight="{TILE}">',
        f'<image source="tiles.png" width="{16 * TILE}" height="{12 * TILE}"/>{tiles}</tileset>',
    ]
    for number, (_, share) in enumerate(_LAYERS):
        gids = random.integers(_EACH, size=(side, side)) + 1 + number * _EACH
        gids *= random.random((side, side)) < share
        if form == "csv":
            data = '<data encoding="csv">\n' + ",\n".join(",".join(map(str, row)) for row in gids.tolist())
        else:
            packed = b64encode(zlib.compress(gids.astype("<u4").tobytes())).decode()
            data = f'<data encoding="base64" compression="zlib">\n{packed}'
        parts.append(f'<layer name="Layer {number}" width="{side}" height="{side}">{data}\n</data></layer>')
    path.write_text("\n".join([*parts, "</map>"]), encoding="utf-8")
    return path


def write_photograph(path: Path, blotches: tuple[int, int], size: tuple[int, int], seed: int) -> Path:
    """So many soft blotches of colour, across and down, for a picture to import."""
    colours = np.random.default_rng(seed).integers(256, size=(*blotches[::-1], 3), dtype=np.uint8)
    Image.fromarray(colours).resize(size, Image.Resampling.BILINEAR).save(path)
    return path


def _sheet(random: np.random.Generator) -> Image.Image:
    colours = random.integers(40, 200, (12, 16, 4)).repeat(TILE, axis=0).repeat(TILE, axis=1)
    pixels = colours + random.integers(30, size=colours.shape)
    from_centre = np.hypot(*(np.mgrid[:TILE, :TILE] - TILE / 2))
    pixels[..., 3] = np.tile(((TILE / 2 - from_centre) * 40).clip(0, 255), (12, 16))
    pixels[: 4 * TILE, :, 3] = 255
    return Image.fromarray(pixels.astype(np.uint8))
