"""What any kind of map may have: a river, a coast, and things that make the place its own."""

import numpy as np

from game.mapmaking.generate.land import WILD, Land, Line
from game.tiles.masks import Mask, grown, smoothed
from game.tiles.tileset import PAINT

FEATURES = ("river", "coast", "forest", "hills", "marsh", "village", "ruins")
_LANDMARKS = {"shrine": 3, "standing stones": 3, "hall": 2, "house": 2, "wagon": 2, "tent": 1, "manse": 1}
_MOST_LANDMARKS = 24


def cross(
    land: Land,
    through: dict[int, int] | None = None,
    keep: Mask | None = None,
    span: tuple[float, float] | None = None,
    side_road: dict[int, int] | None = None,
) -> Line:
    """Lays the waters and then the road across the map, whose row in each column it returns.

    No water comes onto `keep`. A river runs between the columns of `span`, or else between the attackers and `keep`.
    A `side_road` runs from north to south, by these columns of these rows.
    """
    dry = np.zeros(land.paints.shape, bool) if keep is None else keep
    if not span and dry.any():
        span = land.deploy_columns[0][1] + 1, int(dry.any(axis=0).argmax()) - 2
    river = sea = np.zeros_like(dry)
    if "river" in land.features:
        river = stream(land, "water", min(1.6 + land.width / 45, 5), span, dry)
    if side_road:
        land.road(side_road, southward=True)
    if "coast" in land.features:
        sea = _sea(land, dry)
    way = land.road(through)
    if river.any():
        _crossings(land, river & ~sea, way)
    if sea.any():
        _harbour(land, sea, way, dry)
    return way


def stream(
    land: Land, paint: str, breadth: float, span: tuple[float, float] | None = None, dry: Mask | None = None
) -> Mask:
    """From north to south, with no gap in it."""
    sway = min(land.width / 7, 12)
    centre = land.width / 2 - 0.5 + land.random.uniform(-0.3, 0.3) * sway
    if span:
        centre, sway = (span[0] + span[1]) / 2, min(sway, max((span[1] - span[0] - breadth) / 2, 0))
    middle = centre + sway * land.wave(land.height + 1, 4 + sway * 1.2)
    bends = np.arange(land.height + 1) / (2 + breadth / 2) + land.random.uniform(0, 2 * np.pi)
    middle += min(land.width / 30, breadth * 0.6) * np.sin(bends)  # so that no river is a canal
    half = np.maximum(breadth / 2 * (1 + 0.2 * land.wave(land.height, 5)), 0.55)[:, None]
    west, east = (pick(middle[:-1], middle[1:])[:, None] for pick in (np.minimum, np.maximum))
    water: Mask = (land.x >= west - half) & (land.x <= east + half)
    if dry is not None:
        water &= ~dry
    land.flatten(grown(water))
    land.paint(paint, water)
    if paint == "water":
        reeds = grown(grown(water)) & land.patches(0.22, 4) & ~grown(land.holds("building", "paving"))
        land.paint("marsh", reeds if dry is None else reeds & ~dry, over=("open", "rough"))
    return water


def _crossings(land: Land, river: Mask, way: Line) -> None:
    """Fords in the country, and in a town a bridge for some of the streets."""
    bridge = int(way[river[way, np.arange(land.width)].argmax()])
    gap = min(max(land.height // 3, 3), 14)
    built = grown(grown(land.holds("building", "paving", "wall", "battlement", "tower")))
    for row in range(bridge % gap, land.height - 1, gap):
        ford = river & (abs(land.y - row) <= (gap > 4))
        if row != bridge and (abs(row - bridge) == gap or land.random.random() < 0.4) and not (built & ford).any():
            land.paint("ford", ford, over=("water",))
    bridged = [bridge]
    for row in np.flatnonzero((river & built).any(axis=1)).tolist():
        west, east = np.flatnonzero(river[row])[[0, -1]].tolist()
        banks = land.paints[row, [max(west - 1, 0), min(east + 1, land.width - 1)]]
        if (banks == PAINT["paving"]).all() and min(abs(row - other) for other in bridged) > 3:
            land.paints[row, river[row]] = PAINT["bridge"]
            bridged.append(row)


def _sea(land: Land, dry: Mask) -> Mask:
    """In the south. It comes up to whatever must be kept dry."""
    span = min(land.height, 70)
    shore = land.height / 2 + span * (land.random.uniform(0.18, 0.3) + 0.12 * land.wave(land.width, 12))
    if dry.any():
        columns, foot = np.flatnonzero(dry.any(axis=0)), np.flatnonzero(dry.any(axis=1))[-1]
        away = np.maximum(columns[0] - land.x[0], land.x[0] - columns[-1]).clip(0, 8) / 8
        shore = shore * away + min(foot + 0.5, land.height - 3) * (1 - away)
    out, wet = land.y - shore + 0.8 * land.noise(5), ~dry
    sea: Mask = smoothed(out > 0) & wet
    land.flatten((out > -2) & wet)
    land.paint("open", smoothed(out > -2.5) & wet, over=(*WILD, "cliff"))
    land.paint("marsh", smoothed(out > -3) & land.patches(0.15, 6) & wet, over=WILD)
    land.paint("ford", smoothed(out > -0.8 - land.noise(7)) & wet, over=WILD)
    land.paint("cliff", (abs(out) < 1.5) & land.patches(0.1, 6) & wet, over=WILD)
    land.paint("paving", grown(sea) & wet, over=("building", "ruins"))
    land.paint("water", sea)
    return sea


def _harbour(land: Land, sea: Mask, way: Line, dry: Mask) -> None:
    """A jetty with a boat by it, where a lane or a street can reach the shore."""
    columns = list(range(land.width // 4, land.width * 3 // 4))
    land.random.shuffle(columns)
    lanes = land.holds(*WILD, "ford", "paving", "road") & ~grown(grown(dry))
    for x in columns:
        quay = int(sea[:, x].argmax())
        paved = land.paints[quay - 1, x] == PAINT["paving"]
        if way[x] + 1 < quay < land.height - 1 and (paved or lanes[way[x] : quay, x].all()):
            if not paved:
                land.paint("road", (land.x == x) & (land.y > way[x]) & (land.y < quay), over=WILD)
                land.paint("bridge", (land.x == x) & (land.y > way[x]) & (land.y < quay), over=("ford",))
                land.hamlet(x, max(quay - 3, 0), 6 if not dry.any() else 2)
            land.paints[quay : min(quay + 3, land.height - 1), x] = PAINT["bridge"]
            near = sea & (abs(land.x - x) < 6) & (land.y < quay + 5)
            for name in ("barge", "boat", "boat"):
                land.place(name, near & land.holds("water"), margin=0)
            return


def adorn(land: Land) -> None:
    """The features that need no room kept for them, and a few landmarks."""
    random, outside = land.random, ~land.in_zones()
    if "forest" in land.features:
        _glades(land)
    sites = np.argwhere(outside & land.holds("open") & grown(grown(land.holds("road"))))
    if "village" in land.features and len(sites):
        y, x = min(random.choices(sites.tolist(), k=4), key=lambda site: abs(site[1] - land.width / 2))
        near = (abs(land.x - x) < 6) & (abs(land.y - y) < 5) & outside
        land.paint("open", near & smoothed(np.hypot(land.x - x, land.y - y) < 5), over=WILD)
        for name in ("hall", "shrine", *["house"] * 9, "wagon"):
            land.place(name, near & land.holds("open", "road"), on=("open",))
    for _ in range(("forest" in land.features) + ("ruins" in land.features) * min(3 + land.paints.size // 600, 20)):
        x, y = random.randrange(land.width), random.randrange(land.height)
        land.paint("ruins", (np.hypot(land.x - x, land.y - y) < 2.1) & (land.noise(1.5) > -0.3), over=WILD)
    count = min(random.randint(1, 2) + land.paints.size // 800, _MOST_LANDMARKS) * (land.paints.size > 200)
    free = outside & land.holds("open")
    for name in dict.fromkeys(random.choices(list(_LANDMARKS), list(_LANDMARKS.values()), k=count)):
        for _ in range(1 + count // len(_LANDMARKS) - any(name == each for each, _, _ in land.props)):
            land.place(name, free)


def _glades(land: Land) -> None:
    for left, top, right, bottom in land.zones.values():
        glade = np.hypot(
            (land.x - (left + right - 1) / 2) / (right - left), (land.y - (top + bottom - 1) / 2) / (bottom - top)
        )
        land.paint("open", smoothed(glade + 0.07 * land.noise(3) < 0.6), over=WILD)
