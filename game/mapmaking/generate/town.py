"""The `town` kind. Its size, outline, defences, street plan and market all go by the seed."""

import numpy as np

from game.mapmaking.generate.features import cross
from game.mapmaking.generate.land import Land
from game.tiles.canvas import TileRange, slices_of
from game.tiles.masks import Mask, grown, rim, smoothed
from game.tiles.tileset import PAINT

_DEFENCES = {"wall": 4, "palisade": 1.5, "rampart": 1, "": 2.5}
_PLOTS = ("building", "open", "crops", "forest", "ruins")


def town(land: Land) -> None:
    random = land.random
    land.countryside(woods=0.1, hills=0.1)
    left, top, right, bottom = box = _site(land)
    defence = random.choices(list(_DEFENCES), list(_DEFENCES.values()))[0]
    market = _market(land, box)
    x, y = (market[0] + market[2]) // 2, (market[1] + market[3]) // 2
    square = land.mask(market)
    inside = _outline(land, box, ragged=not defence) | (grown(square) & land.mask(box))
    land.flatten(grown(inside))
    if random.random() < 0.3:
        land.heights[smoothed(np.hypot(land.x - x, land.y - y) + land.noise(4) < (bottom - top) / 3)] = 1
    land.paint("open", grown(inside))
    land.paint("building", inside)
    _streets(land, box, inside, (x, y))
    land.paint("paving", square | (inside & ((land.x == x) | (land.y == y))))
    if defence:
        land.paint("open", inside & grown(~inside), over=_PLOTS)
        land.paint(defence, rim(inside) & ~square)
        if random.random() < 0.35:
            land.paint("trench", rim(~inside) & (land.x < x) & (land.x >= land.deploy_columns[0][1]))
    west, east = (left + 1, market[0] - 2), (market[2] + 1, right - 2)
    way = cross(
        land,
        dict.fromkeys(range(left - 1, min(right + 1, land.width)), y),
        grown(square) | (inside & (land.x == x) & (land.y < (y + bottom) // 2)),
        max(west, east, key=lambda span: span[1] - span[0] + random.random() * 4),
        dict.fromkeys(range(max(top - 1, 0), min(bottom + 1, land.height)), x),
    )
    plots = inside & ~grown(~inside) & ~square & (land.y != y) & land.holds(*_PLOTS, "paving")
    land.place(random.choice(("manse", "shrine", "hall")), plots, yard="paving")
    for name in random.choices(("shrine", "hall"), k=inside.sum() // 120):
        land.place(name, plots & land.holds("building"), margin=0, yard="paving")
    for _ in range(random.randint(1, 3)):
        land.hamlet(random.randrange(left - 2, right), random.choice((top - 2, bottom + 1)), random.randint(2, 4))
    land.deploy(way, ("Attackers",))
    land.zone("Defenders", market)


def _site(land: Land) -> TileRange:
    random = land.random
    left = land.deploy_columns[0][1] + random.randint(1, 2 + min(land.width // 12, 4)) * (land.width >= 16)
    room = land.width - left - 1
    width = min(max(round(min(room, 64) * random.uniform(0.68, 1)), 5), room)
    height = max(round(min(land.height - 2, 52) * random.uniform(0.62, 1)), 6)
    spare = land.height - height
    top = min(max(spare // 2 + random.randint(-4, 4), 1), spare - 1)
    return left, top, left + width, top + height


def _market(land: Land, box: TileRange) -> TileRange:
    """It is large enough for the defenders to deploy in."""
    sides = []
    for start, stop in (box[::2], box[1::2]):
        size = min(max(round((stop - start) * land.random.uniform(0.22, 0.33)), 3), 14)
        spare = stop - start - size
        first = start + min(max(round(spare * land.random.uniform(0.25, 0.75)), 1), spare - 1)
        sides.append((first, first + size))
    (left, right), (top, bottom) = sides
    return left, top, right, bottom


def _outline(land: Land, box: TileRange, ragged: bool) -> Mask:
    """Each corner is left square, cut on the slant or notched. With no defences, it frays at the edge."""
    left, top, right, bottom = box
    inside, least = land.mask(box), min(right - left, bottom - top)
    for across in (land.x - left, right - 1 - land.x):
        for down in (land.y - top, bottom - 1 - land.y):
            cut, style = land.random.randint(least // 7, least * 2 // 5), land.random.random()
            if style < 0.6 or ragged:
                inside &= across + down >= cut
            elif style < 0.85 and cut > 2:
                inside &= (across >= cut + land.random.randint(-1, 2)) | (down >= cut - 1)
    if ragged:
        core = ~grown(grown(~inside))
        inside &= core | (land.noise(2) > -0.2)
    return inside


def _streets(land: Land, box: TileRange, inside: Mask, centre: tuple[int, int]) -> None:
    """Blocks of its own size and crowding, and perhaps a ring road or a broad high street."""
    random, (x, y), (left, top, right, bottom) = land.random, centre, box
    block = random.choice((6, 7, 9))
    weights = (24, random.uniform(0, 4), random.uniform(0, 4), random.uniform(0, 3), random.uniform(0, 1))
    for columns in ((left, x), (x + 1, right)):
        for rows in ((top, y), (y + 1, bottom)):
            _blocks(land, (columns[0], rows[0], columns[1], rows[1]), inside, block, weights)
    if random.random() < 0.4:
        land.paint("paving", inside & (land.y == y + 1))
    if random.random() < 0.35 and min(right - left, bottom - top) > 17:
        within = ~grown(grown(grown(grown(~inside))))
        land.paint("paving", within & grown(~within))
    land.paint("ruins", land.noise(1.5) > random.uniform(1.4, 2.6), over=("building",))


def _blocks(land: Land, box: TileRange, inside: Mask, block: int, weights: tuple[float, ...]) -> None:
    """Cuts a box in two with a street, again and again."""
    left, top, right, bottom = box
    width, height, paint = right - left, bottom - top, "paving"
    if max(width, height) < block:
        paint = land.random.choices(_PLOTS, weights)[0]
    elif width > height:
        cut = land.random.randrange(left + 2, right - 2)
        _blocks(land, (left, top, cut, bottom), inside, block, weights)
        _blocks(land, (cut + 1, top, right, bottom), inside, block, weights)
        box = cut, top, cut + 1, bottom
    else:
        cut = land.random.randrange(top + 2, bottom - 2)
        _blocks(land, (left, top, right, cut), inside, block, weights)
        _blocks(land, (left, cut + 1, right, bottom), inside, block, weights)
        box = left, cut, right, cut + 1
    land.paints[slices_of(box)][inside[slices_of(box)]] = PAINT[paint]
