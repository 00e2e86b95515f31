"""Each kind of battlefield. One road crosses every map and both zones, which keeps them connected."""

from collections.abc import Callable

import numpy as np

from game.mapmaking.generate.castle import castle
from game.mapmaking.generate.features import cross, stream
from game.mapmaking.generate.land import WILD, Land
from game.mapmaking.generate.town import town
from game.tiles.canvas import TileRange
from game.tiles.masks import Mask, grown, rim, smoothed

BLANK = "blank"


def blank(land: Land) -> None:
    if land.features:
        plains(land)
    else:
        land.deploy(np.full(land.width, land.height // 2))


def plains(land: Land) -> None:
    """Open country, with whatever features it has been given. With none, it has a crossroads."""
    land.countryside(woods=0.1 if not land.features else 0.14)
    if "forest" in land.features and "river" not in land.features:
        stream(land, "ford", 1.2)
    way = cross(land)
    if not {"river", "coast", "forest"} & set(land.features):
        x = land.random.randrange(land.width // 3, land.width * 2 // 3)
        land.road(dict.fromkeys(range(max(way[x] - 2, 0), min(way[x] + 3, land.height)), x), southward=True)
    if not {"coast", "forest"} & set(land.features):
        land.farms(way)
    land.deploy(way)


def hill_fort(land: Land) -> None:
    land.countryside(hills=0.12)
    roomy = min(land.width // 6, land.height // 4, 4)  # on a small map the garrison must still fit
    reach = min(max(min(land.width // 7, land.height // 5), roomy, 2), 12) + land.random.randint(0, roomy // 4)
    x = min(land.width * 2 // 3, land.width // 2 + 14, land.width - reach - 2)
    y = land.height // 2 + land.random.randint(-1, 1) * (land.height // 12)
    out = np.hypot(land.x - x, land.y - y) + 0.7 * land.noise(5)
    for level, radius in ((1, reach * 1.45 + 3.5), (2, reach * 1.2 + 1.6)):
        land.heights[smoothed(out < radius)] = level
    land.paint("open", smoothed(out < reach + 5), over=("forest", "marsh"))
    fort = _octagon(
        land, (x - reach, y - reach, x + reach + 1, y + reach + 1), land.random.randint(reach // 4, reach // 2)
    )
    land.heights[fort] = 2
    land.paint("open", grown(fort))
    land.paint("trench", rim(~fort) & (land.x < x + 1))
    land.paint(land.random.choice(("rampart", "palisade", "wall")), rim(fort))
    way = cross(land, dict.fromkeys(range(max(x - reach - 2, 0), x + reach + 2), y), grown(fort))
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
    way = cross(land, dict.fromkeys((x - 1, x, x + 1), row), (abs(land.x - x) < 2) & (abs(land.y - row) < 3))
    old_wall = (land.x == x) & (beyond < 4)
    land.paint("wall", old_wall, over=WILD)
    land.paint("ruins", old_wall & (abs(land.y - row) > 2) & (land.noise(2) > 0), over=("wall",))
    land.deploy(way)


def _octagon(land: Land, box: TileRange, cut: int) -> Mask:
    left, top, right, bottom = box
    across, down = (np.minimum(land.x - left, right - 1 - land.x), np.minimum(land.y - top, bottom - 1 - land.y))
    inside: Mask = (across >= 0) & (down >= 0) & (across + down >= cut)
    return inside


# A kind with the name of a feature is open country with that feature.
KINDS: dict[str, Callable[[Land], None]] = {
    "plains": plains,
    "river": plains,
    "forest": plains,
    "hill-fort": hill_fort,
    "pass": mountain_pass,
    "coast": plains,
    "town": town,
    "castle": castle,
    BLANK: blank,
}
