"""Puts tiles together as sheets: a PNG and a Tiled tileset, with its terrain set, for each."""

from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
from PIL import Image
from scipy.cluster.vq import kmeans2, vq

from game.mapmaking.tmx import as_bytes, element, set_properties
from game.tiles import joins
from game.tiles.tileset import COLUMNS, TILE, TileSheet, tile_count
from tools.art import buildings, land, lines, strongholds
from tools.art.looks import LookColours
from tools.art.painting import TileImage

PAINTERS: dict[str, Callable[[TileImage], None]] = {
    "open": land.ground,
    "meadow": land.meadow,
    "hill": land.hill,
    "slope": land.slope,
    "rough": land.rough,
    "marsh": land.marsh,
    "ford": land.ford,
    "water": land.water,
    "cliff": land.cliff,
    "forest": land.forest,
    "road": lines.road,
    "broad road": lines.broad_road,
    "trench": lines.trench,
    "rampart": lines.rampart,
    "palisade": lines.palisade,
    "wall": lines.wall,
    "crops": buildings.crops,
    "paving": buildings.paving,
    "bridge": buildings.bridge,
    "ruins": buildings.ruins,
    "camp": buildings.camp,
    "building": buildings.building,
    "battlement": strongholds.battlement,
    "tower": strongholds.tower,
    "stairs": strongholds.stairs,
    "gate": strongholds.gate,
    "open gate": strongholds.gate,
    "breach": strongholds.breach,
}


def write_sheet(folder: Path, look: LookColours, sheet: TileSheet) -> None:
    picture = Image.new("RGBA", (COLUMNS * TILE, tile_count(sheet) // COLUMNS * TILE))
    for number, (shape, variant) in enumerate(sheet.style.tiles):
        tile = TileImage(look, sheet.name, shape, variant)
        PAINTERS[sheet.name](tile)
        picture.paste(tile.finished(), (number % COLUMNS * TILE, number // COLUMNS * TILE))
    _with_palette(picture).save(folder / f"{sheet.name}.png", optimize=True)
    (folder / f"{sheet.name}.tsx").write_bytes(as_bytes(_tileset(look, sheet, picture)))


def _with_palette(picture: Image.Image) -> Image.Image:
    """In 96 colours: a quarter of the size, and far quicker to decode. Clear and solid pixels stay so."""
    pixels = np.asarray(picture.convert("RGBa"), np.float32).reshape(-1, 4)
    random = np.random.default_rng(0)
    indexes, palette = np.zeros(len(pixels), np.uint8), [np.zeros(4)]
    solid, sheer = pixels[:, 3] == 255, (pixels[:, 3] > 1) & (pixels[:, 3] < 255)
    for part in (solid, sheer):
        if part.any():
            sample = random.choice(pixels[part], 12_000)
            distinct = np.unique(sample, axis=0)
            count = min(len(distinct), 16 + int(64 * part.sum() / (solid | sheer).sum()))
            colours, _ = kmeans2(sample, random.choice(distinct, count, replace=False), 16, minit="matrix")
            indexes[part] = len(palette) + vq(pixels[part], colours)[0]
            palette += [np.r_[colour[:3] * 255 / colour[3], colour[3]] for colour in colours]
    small = Image.frombytes("P", picture.size, indexes.tobytes())
    small.putpalette(np.array(palette).round().clip(0, 255).astype(np.uint8).tobytes(), "RGBA")
    return small


def _tileset(look: LookColours, sheet: TileSheet, picture: Image.Image) -> Element:
    title = sheet.name.capitalize()
    size = {"tilewidth": TILE, "tileheight": TILE, "tilecount": tile_count(sheet), "columns": COLUMNS}
    tileset = element("tileset", version=1.8, name=title, **size)
    set_properties(tileset, {"wartable_sheet": sheet.name, "wartable_look": look.name})
    element("image", tileset, source=f"{sheet.name}.png", width=picture.width, height=picture.height)
    for number, (shape, _) in enumerate(sheet.style.tiles):
        if sheet.terrain and shape & joins.HERE:
            element("tile", tileset, id=number, type=sheet.terrain)
    kind = "edge" if sheet.style in (joins.LINE, joins.BLOCK, joins.MASONRY) else "corner"
    terrain_set = element("wangset", element("wangsets", tileset), name=title, type=kind, tile=-1)
    colour = "#{:02x}{:02x}{:02x}".format(*np.asarray(picture.resize((1, 1), Image.Resampling.BOX))[0, 0])
    element("wangcolor", terrain_set, name=title, color=colour, tile=-1, probability=1)
    for number, bits in _brush_tiles(sheet.style):
        element("wangtile", terrain_set, tileid=number, wangid=",".join(str(bits >> bit & 1) for bit in range(8)))
    return tileset


def _brush_tiles(style: joins.JoinStyle) -> Iterator[tuple[int, int]]:
    """The tiles that Tiled's terrain brush may choose, each with the sides or corners that it covers."""
    if style is joins.AREA:
        covered = {joins.brush_shape(held): held for held in joins.CORNER_SETS}
    elif style is joins.WASH:
        covered = {held: held for held in joins.CORNER_SETS}
    elif style is joins.RELIEF:  # the brush lays only its shade
        covered = {held >> 1: held for held in joins.CORNER_SETS}
    elif style is joins.SINGLE:
        covered = {joins.HERE: joins.CORNER_SETS[-1]}
    else:
        covered = {joins.HERE | sides: sides for sides in range(1, 256) if sides & joins.SIDES == sides}
    return ((number, covered[shape]) for number, (shape, _) in enumerate(style.tiles) if shape in covered)
