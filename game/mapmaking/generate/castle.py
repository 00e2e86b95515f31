"""The `castle` kind: a ring of battlements with towers, stairs and gates, and what stands in and round it."""

import numpy as np

from game.mapmaking.generate.features import cross
from game.mapmaking.generate.land import Land
from game.tiles.canvas import TileRange
from game.tiles.masks import Mask, count_around, grown, smoothed
from game.tiles.tileset import PAINT

_ROOMY = 11  # squares across: a smaller castle is a plain box


def castle(land: Land) -> None:
    random = land.random
    land.countryside(woods=0.12, hills=0.14)
    width = max(min(round(land.width * random.uniform(0.34, 0.46)), random.randint(20, 28)), 5)
    height = max(min(round(land.height * random.uniform(0.52, 0.7)), random.randint(18, 26)), 5)
    left = min(land.width - width - min(max(land.width // 12, 1), 4), land.width // 2 + 4)
    top = (land.height - height) // 2 + random.randint(-1, 1) * (land.height // 20)
    box = left, top, left + width, top + height
    row = top + height // 2 + random.randint(-1, 1) * (height // _ROOMY)
    inside = _outline(land, box, row)
    _surroundings(land, inside)
    way = cross(land, dict.fromkeys(range(max(left - 4, 0), min(box[2] + 3, land.width)), row), grown(inside))
    yard = inside & ~grown(~inside)
    _walls(land, inside, yard, row)
    _yard(land, yard, box, row)
    land.hamlet(max(left - 7, 0), int(way[max(left - 7, 0)]) + random.choice((-4, 4)), 3)
    land.deploy(way, ("Attackers",))
    rows = np.flatnonzero(inside[:, left])
    land.zones["Defenders"] = left, int(rows[0]), left + max(width * 3 // 5, 4), int(rows[-1]) + 1


def _outline(land: Land, box: TileRange, row: int) -> Mask:
    """A box with some of its corners cut back."""
    left, top, right, bottom = box
    inside = land.mask(box)
    if min(right - left, bottom - top) >= _ROOMY:
        for x, y in land.random.sample([(x, y) for x in (left, right - 1) for y in (top, bottom - 1)], 3):
            across, down = land.random.randint(3, (right - left) // 3), land.random.randint(2, (bottom - top) // 4)
            if land.random.random() < 0.65 and abs(y - row) - down > 2:
                inside &= (abs(land.x - x) >= across) | (abs(land.y - y) >= down)
    return inside


def _surroundings(land: Land, inside: Mask) -> None:
    """Cleared ground, and a moat, a dry ditch or a hill. There is always room for ladders at the foot of the wall."""
    berm = grown(inside)
    near = grown(berm)
    land.flatten(grown(near))
    land.paint("open", grown(grown(near)))
    defence = land.random.choice(("moat", "ditch", "hill")) if min(land.width, land.height) >= 16 else ""
    if defence == "moat":
        land.paint("water", (near | (grown(near) & (land.noise(5) > 0.5))) & ~berm)
    elif defence == "ditch":
        land.paint("trench", near & ~berm & (land.x < np.flatnonzero(inside.any(axis=0)).mean()))
    elif defence:
        land.heights[smoothed(grown(near) | (grown(grown(grown(near))) & (land.noise(5) > 0)))] = 1
        land.heights[berm] = 2


def _walls(land: Land, inside: Mask, yard: Mask, row: int) -> None:
    """Towers stand at the corners and beside each gate, with stairs behind those at the gates and along the sides."""
    ring = inside & ~yard
    land.paint("battlement", ring)
    land.paint("tower", inside & (count_around(inside, "constant") == 4))
    west, east = np.flatnonzero(inside[row])[[0, -1]].tolist()
    roomy = inside.any(axis=1).sum() > 6
    for x, inward in ((west, 1), (east, -1)):
        land.paints[row, x] = PAINT["gate"]
        land.paints[[row - 1, row + 1], x] = PAINT["tower" if roomy else "battlement"]
        if inward > 0 or roomy:
            land.paints[[row - 1 - roomy, row + 1 + roomy], x + inward] = PAINT["stairs"]
    x = (west + east) // 2
    if east - west >= _ROOMY - 1:
        for y, inward in zip(np.flatnonzero(inside[:, x])[[0, -1]].tolist(), (1, -1), strict=True):
            land.paints[y, x], land.paints[y + inward, x] = PAINT["tower"], PAINT["stairs"]


def _yard(land: Land, yard: Mask, box: TileRange, row: int) -> None:
    """A paved court, with halls behind it. A lane is left all round them, under the wall."""
    left, top, right, bottom = box
    middle = left + (right - left) * 3 // 5
    plots = yard & ~grown(~yard) & (abs(land.y - row) > 0)
    land.paint(
        "paving", yard & (abs(land.y - row) <= 1 + (bottom - top) // 14) & (land.x < middle), over=("open", "road")
    )
    halls = plots & (land.x >= middle) & ((land.x - middle) % 4 < 3) & (abs(land.y - row) % 4 > 0)
    land.paint("building", halls, over=("open",))
    land.paint("camp", plots & (land.x < middle - 1) & (land.noise(1.5) > 0.5), over=("open",))
