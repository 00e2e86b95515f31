"""Each kind of battlefield. One road crosses every map and both zones, which keeps them connected."""

from collections.abc import Callable

import numpy as np

from game.mapmaking.generate.castle import castle
from game.mapmaking.generate.land import Land
from game.tiles.canvas import TileRange, slices_of
from game.tiles.masks import Mask, grown, rim, smoothed
from game.tiles.tileset import PAINT

BLANK = "blank"
_WILD = ("open", "forest", "rough", "marsh")


def blank(land: Land) -> None:
    land.deploy(np.full(land.width, land.height // 2))


def plains(land: Land) -> None:
    land.countryside(woods=0.1)
    way = land.road()
    x = land.random.randrange(land.width // 3, land.width * 2 // 3)
    land.road(dict.fromkeys(range(max(way[x] - 2, 0), min(way[x] + 3, land.height)), x), southward=True)
    land.farms(way)
    land.deploy(way)


def river(land: Land) -> None:
    land.countryside()
    water = _stream(land, "water", min(1.6 + land.width / 45, 5))
    land.paint("marsh", grown(grown(water)) & land.patches(0.22, 4), over=("open", "rough"))
    way = land.road()
    bridge = int(way[land.holds("bridge").any(axis=0).argmax()])
    gap = min(max(land.height // 3, 3), 14)
    for row in range(bridge % gap, land.height - 1, gap):
        if row != bridge and (abs(row - bridge) == gap or land.random.random() < 0.4):
            land.paint("ford", water & (abs(land.y - row) <= (gap > 4)), over=("water",))
    land.farms(way)
    land.deploy(way)


def forest(land: Land) -> None:
    land.countryside(woods=0.58, hills=0.16)
    land.paint("open", land.patches(0.12, 4), over=("forest",))
    _stream(land, "ford", 1.2)
    way = land.road()
    land.deploy(way)
    for left, top, right, bottom in land.zones.values():
        glade = np.hypot(
            (land.x - (left + right - 1) / 2) / (right - left),
            (land.y - (top + bottom - 1) / 2) / (bottom - top),
        )
        land.paint("open", smoothed(glade + 0.07 * land.noise(3) < 0.6), over=_WILD)
    x, y = land.random.randrange(land.width), land.random.randrange(land.height)
    land.paint("ruins", (np.hypot(land.x - x, land.y - y) < 2.1) & (land.noise(1.5) > -0.3), over=_WILD)


def hill_fort(land: Land) -> None:
    land.countryside(hills=0.12)
    roomy = min(land.width // 6, land.height // 4, 4)  # on a small map the garrison must still fit
    reach = min(max(min(land.width // 7, land.height // 5), roomy, 2), 12)
    x = min(land.width * 2 // 3, land.width // 2 + 14, land.width - reach - 2)
    y = land.height // 2 + land.random.randint(-1, 1) * (land.height // 12)
    out = np.hypot(land.x - x, land.y - y) + 0.7 * land.noise(5)
    for level, radius in ((1, reach * 1.45 + 3.5), (2, reach * 1.2 + 1.6)):
        land.heights[smoothed(out < radius)] = level
    land.paint("open", smoothed(out < reach + 5), over=("forest", "marsh"))
    fort = _octagon(land, (x - reach, y - reach, x + reach + 1, y + reach + 1), reach // 2)
    land.heights[fort] = 2
    land.paint("open", grown(fort))
    land.paint("trench", rim(~fort) & (land.x < x + 1))
    land.paint(land.random.choice(("rampart", "palisade", "wall")), rim(fort))
    way = land.road(dict.fromkeys(range(max(x - reach - 2, 0), x + reach + 2), y))
    yard = fort & ~grown(~fort)
    land.paint("camp", yard & (land.noise(1.5) > 0.3), over=("open",))
    land.paint("building", (abs(land.x - x - 1) < reach // 3) & (abs(land.y - y) == reach - 1) & (reach > 2))
    land.hamlet(land.width // 3, int(way[land.width // 3]), 2)
    land.deploy(way, ("Attackers",))
    inner = reach - 1 - reach // 5
    land.zones["Defenders"] = x - inner, y - inner, x + inner + 1, y + inner + 1


def mountain_pass(land: Land) -> None:
    land.countryside(woods=0.12, hills=0.01, rough=0.1)
    span = min(land.height, 60)
    middle = land.height / 2 + span / 7 * land.wave(land.width, 11)
    opening = np.minimum(abs(land.x - land.width / 2) / min(land.width / 2, 30), 1)
    beyond = abs(land.y - middle) - span * (0.08 + 0.3 * opening**1.5) + 0.9 * land.noise(4)
    land.heights[:] = sum(smoothed(beyond > step).astype(np.int8) for step in (0, 2.2, 6))
    land.paint("rough", smoothed(beyond + land.noise(3) > 2), over=("open", "marsh"))
    land.paint("forest", smoothed((beyond > 4) & (land.noise(4) > 0.3)))
    land.paint("cliff", smoothed((beyond > 3) & ((beyond < 5.5) | (land.noise(4) > 0.2))))
    x = land.width // 2
    row = int(middle[x])
    way = land.road(dict.fromkeys((x - 1, x, x + 1), row))
    old_wall = (land.x == x) & (beyond < 4)
    land.paint("wall", old_wall, over=_WILD)
    land.paint("ruins", old_wall & (abs(land.y - row) > 2) & (land.noise(2) > 0), over=("wall",))
    land.deploy(way)


def coast(land: Land) -> None:
    land.countryside()
    span = min(land.height, 70)
    shore = land.height / 2 + span * (0.24 + 0.12 * land.wave(land.width, 12))
    out = land.y - shore + 0.8 * land.noise(5)
    land.flatten(out > -2)
    land.paint("open", smoothed(out > -2.5))
    land.paint("marsh", smoothed(out > -3) & land.patches(0.15, 6))
    land.paint("ford", smoothed(out > -0.8 - land.noise(7)))
    land.paint("water", smoothed(out > 0))
    land.paint("cliff", (abs(out) < 1.5) & land.patches(0.1, 6))
    x = land.random.randrange(land.width * 2 // 5, land.width * 3 // 5)
    quay = int(land.holds("water", "ford")[:, x].argmax())
    way = land.road({x: quay - 7} if quay > land.height // 2 + 7 else None)
    if quay > way[x] + 1:
        land.paints[way[x] + 1 : quay, x] = PAINT["road"]
        land.paints[quay : min(quay + 3, land.height - 1), x] = PAINT["bridge"]
    land.hamlet(x, max(quay - 2, 0), 6)
    land.deploy(way)


def town(land: Land) -> None:
    land.countryside(woods=0.1, hills=0.1)
    width, height = min(land.width * 5 // 8, 64), min(land.height - 2 - land.height // 12 * 2, 52)
    left, top = min(land.width // 2 - width // 4, land.width - width - 1), (land.height - height) // 2
    right, bottom = left + width, top + height
    inside = _octagon(land, (left, top, right, bottom), min(width, height) // 5)
    land.flatten(grown(inside))
    land.paint("open", grown(inside))
    land.paint("building", inside)
    x, y = (left + right) // 2, (top + bottom) // 2
    for quarter in (
        (left, top, x, y),
        (x + 1, top, right, y),
        (left, y + 2, x, bottom),
        (x + 1, y + 2, right, bottom),
    ):
        _streets(land, quarter, inside)
    reach = max(min(width, height) // 6, 1)
    market = x - reach, y - reach + 1, x + reach + 1, y + reach + 1
    land.paints[slices_of(market)] = PAINT["paving"]
    land.paint("paving", inside & ((land.x == x) | (abs(land.y - y - 0.5) < 1)))
    land.paint("open", inside & grown(~inside), over=("building", "crops", "forest"))
    land.paint("ruins", land.noise(1.5) > 1.7, over=("building",))
    land.paint("wall", rim(inside))
    way = land.road(dict.fromkeys(range(left - 1, right + 1), y))
    land.road(dict.fromkeys(range(top - 1, bottom + 1), x), southward=True)
    land.hamlet(left - 4, y + land.random.choice((-1, 1)) * land.height // 3, 2)
    land.deploy(way, ("Attackers",))
    land.zones["Defenders"] = market


def _stream(land: Land, paint: str, breadth: float) -> Mask:
    """From north to south, near the middle, with no gap in it."""
    sway = min(land.width / 7, 12)
    middle = land.width / 2 - 0.5 + sway * land.wave(land.height + 1, 4 + sway * 1.2)
    bends = np.arange(land.height + 1) / (2 + breadth / 2) + land.random.uniform(0, 2 * np.pi)
    middle += min(land.width / 30, breadth * 0.6) * np.sin(bends)  # so that no river is a canal
    half = np.maximum(breadth / 2 * (1 + 0.2 * land.wave(land.height, 5)), 0.55)[:, None]
    west, east = (pick(middle[:-1], middle[1:])[:, None] for pick in (np.minimum, np.maximum))
    water: Mask = (land.x >= west - half) & (land.x <= east + half)
    land.flatten(grown(water))
    land.paint(paint, water)
    return water


def _octagon(land: Land, box: TileRange, cut: int) -> Mask:
    left, top, right, bottom = box
    across, down = (
        np.minimum(land.x - left, right - 1 - land.x),
        np.minimum(land.y - top, bottom - 1 - land.y),
    )
    inside: Mask = (across >= 0) & (down >= 0) & (across + down >= cut)
    return inside


def _streets(land: Land, block: TileRange, inside: Mask) -> None:
    """Cuts a block in two with a street, again and again. A few blocks are left as gardens."""
    left, top, right, bottom = block
    width, height = right - left, bottom - top
    if max(width, height) < 6:
        box, paint = block, land.random.choices(("building", "open", "crops", "forest"), (24, 1, 1, 1))[0]
    elif width > height:
        cut = land.random.randrange(left + 2, right - 2)
        _streets(land, (left, top, cut, bottom), inside)
        _streets(land, (cut + 1, top, right, bottom), inside)
        box, paint = (cut, top, cut + 1, bottom), "paving"
    else:
        cut = land.random.randrange(top + 2, bottom - 2)
        _streets(land, (left, top, right, cut), inside)
        _streets(land, (left, cut + 1, right, bottom), inside)
        box, paint = (left, cut, right, cut + 1), "paving"
    land.paints[slices_of(box)][inside[slices_of(box)]] = PAINT[paint]


KINDS: dict[str, Callable[[Land], None]] = {
    "plains": plains,
    "river": river,
    "forest": forest,
    "hill-fort": hill_fort,
    "pass": mountain_pass,
    "coast": coast,
    "town": town,
    "castle": castle,
    BLANK: blank,
}
