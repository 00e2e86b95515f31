"""Small Tiled maps written out for tests, and ways to compare what they look like."""

import os
import shutil
import subprocess

import numpy as np
import pygame
import pytest
from PIL import Image

from game.render.ground import bare

SIDE = 16
CLASSES = ["", "forest", "water", "bridge"]
COLOURS = [(200, 200, 40), (0, 120, 0), (0, 0, 220), (150, 90, 30)]


def tileset(folder, tiles="", name="tiles.png", attributes=""):
    """Four tiles of plain colours, each with a white pixel at its top left. `tiles` is more XML for it."""
    sheet = Image.new("RGB", (4 * SIDE, SIDE))
    for index, colour in enumerate(COLOURS):
        sheet.paste(colour, (index * SIDE, 0, (index + 1) * SIDE, SIDE))
        sheet.putpixel((index * SIDE, 0), (255, 255, 255))
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    sheet.save(folder / name)
    tiles = tiles or "".join(f'<tile id="{n}" type="{kind}"/>' for n, kind in enumerate(CLASSES) if kind)
    return (
        f'<tileset firstgid="1" name="tiles" tilewidth="{SIDE}" tileheight="{SIDE}" {attributes}>'
        f'<image source="{name}" width="{4 * SIDE}" height="{SIDE}"/>{tiles}</tileset>'
    )


def properties(**values):
    kinds = {bool: "bool", int: "int", float: "float", str: "string"}
    listed = (
        f'<property name="{key}" type="{kinds[type(v)]}" value="{str(v).lower() if type(v) is bool else v}"/>'
        for key, v in values.items()
    )
    return f"<properties>{''.join(listed)}</properties>" if values else ""


def layer(picture, name="Ground", attributes="", **values):
    """`picture` is rows of digits, which are GIDs, and dots; or rows of numbers."""
    rows = [row.replace(".", "0") for row in picture.split()] if isinstance(picture, str) else picture
    data = ",\n".join(",".join(map(str, row)) for row in rows)
    return (
        f'<layer name="{name}" width="{len(rows[0])}" height="{len(rows)}" {attributes}>'
        f'{properties(**values)}<data encoding="csv">\n{data}\n</data></layer>'
    )


def shape(kind, x, y, width=0, height=0, inner="", attributes="", **values):
    """An object, placed in tiles."""
    box = f'x="{x * SIDE}" y="{y * SIDE}" width="{width * SIDE}" height="{height * SIDE}"'
    return f'<object id="7" type="{kind}" {box} {attributes}>{properties(**values)}{inner}</object>'


def objects(*shapes, name="Marks", **values):
    return f'<objectgroup name="{name}">{properties(**values)}{"".join(shapes)}</objectgroup>'


def tmx(folder, size, *parts, attributes="", name="map.tmx"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f'<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.8" orientation="orthogonal" {attributes}'
        f' width="{size[0]}" height="{size[1]}" tilewidth="{SIDE}" tileheight="{SIDE}">'
        f"\n{''.join(parts)}\n</map>\n",
        encoding="utf-8",
    )
    return path


def terrain(battle_map):
    """Each square as the first two letters of its terrain, with `..` for open ground."""
    field = battle_map.field
    rows = [[field.terrain((x, y)).name[:2] for x in range(field.width)] for y in range(field.height)]
    return [" ".join(row).replace("op", "..") for row in rows]


def drawn(battle_map, players=False):
    surface = bare(battle_map, players)
    return Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA"))


def rasterized(path):
    """What Tiled itself draws."""
    if not shutil.which("tmxrasterizer"):
        pytest.skip("Tiled is not installed")
    out = path.with_name("by-tiled.png")
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(["tmxrasterizer", path, out], env=environment, check=True, capture_output=True)
    return Image.open(out).convert("RGBA")


def agreement(ours, theirs):
    """Of the pixels that either picture covers, the share within 8/255 of each other over a grey ground."""
    grey = Image.new("RGBA", ours.size, (128, 128, 128, 255))
    a, b = (np.asarray(Image.alpha_composite(grey, picture), np.int16) for picture in (ours, theirs))
    covered = (np.asarray(ours)[..., 3] | np.asarray(theirs)[..., 3]) > 0
    return 1 - ((np.abs(a - b) > 8).any(axis=2) & covered).sum() / max(covered.sum(), 1)
