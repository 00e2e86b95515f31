"""Ground in the making, and what every kind of map has: hills, woods, farms, a road and room to deploy."""

from collections.abc import Collection
from random import Random

import numpy as np
from numpy.typing import NDArray

from game.tiles.canvas import TileRange, slices_of
from game.tiles.masks import Mask, count_around, grown, smoothed
from game.tiles.props import PROPS
from game.tiles.tileset import PAINT, PAINTS, paint_mask
from rules.field.terrain import TERRAINS

Plane = NDArray[np.float32]
Line = NDArray[np.intp]

WILD = ("open", "forest", "rough", "marsh")
SOLID = tuple(name for name, terrain in TERRAINS.items() if terrain.movement == "impassable" and name in PAINT)
_ROAD_COSTS = {"forest": 1.5, "rough": 1.5, "marsh": 5, "ford": 4, "water": 8, "cliff": 30, "crops": 6}
_TURN_COSTS = np.array([[0, 0.25, 1e3], [0.25, 0, 0.25], [1e3, 0.25, 0]])  # from, to: up, level, down
_ROAD_OVER = {"water": "bridge", "ford": "ford", "paving": "paving", "bridge": "bridge"}


class Land:
    """The two sides face each other from west and east. Arrays are indexed `[y, x]`."""

    def __init__(self, width: int, height: int, seed: int, features: Collection[str] = ()) -> None:
        self.width, self.height, self.features = width, height, features
        self.random = Random(str(seed))
        self._noise = np.random.default_rng(self.random.getrandbits(64))
        self.paints = np.full((height, width), PAINT["open"], np.uint8)
        self.heights = np.zeros((height, width), np.int8)
        self.y, self.x = np.ogrid[:height, :width]
        self.zones: dict[str, TileRange] = {}
        self.props: list[tuple[str, float, float]] = []  # each with its middle
        self._under_props = np.zeros((height, width), bool)

    @property
    def deploy_columns(self) -> list[tuple[int, int]]:
        """Where each side's zone begins and ends, from west to east."""
        width = min(max(self.width // 6, 2), 16)
        inset = self.width // 14 if self.width < 64 else self.width // 2 - 28
        return [(left, left + width) for left in (inset, self.width - inset - width)]

    def mask(self, box: TileRange) -> Mask:
        held = np.zeros(self.paints.shape, bool)
        held[slices_of(box)] = True
        return held

    def in_zones(self) -> Mask:
        held: Mask = np.any([self.mask(box) for box in self.zones.values()], axis=0)
        return held

    def place(self, name: str, room: Mask, margin: int = 1, on: tuple[str, ...] = (), yard: str = "") -> None:
        """A prop, if it fits in `room`. Its margin keeps it from blocking any way, and may be painted as a yard."""
        width, height = (int(side) for side in PROPS[name].size)
        sites = np.flatnonzero(room)
        for _ in range(60 if len(sites) else 0):
            y, x = divmod(int(sites[self.random.randrange(len(sites))]), self.width)
            if min(x, y, self.width - x - width, self.height - y - height) < margin:
                continue
            plot = slices_of((x, y, x + width, y + height))
            wider = slices_of((x - margin, y - margin, x + width + margin, y + height + margin))
            suits = not on or paint_mask(on)[self.paints[plot]].all()
            if suits and room[wider].all() and not (self._under_props[wider].any() or np.ptp(self.heights[plot])):
                self.paints[wider] = PAINT[yard] if yard else self.paints[wider]
                self._under_props[plot] = True
                self.props.append((name, x + width / 2, y + height / 2))
                return

    def flip(self) -> None:
        """North becomes south."""
        self.paints, self.heights = self.paints[::-1], self.heights[::-1]
        self.zones = {side: (a, self.height - d, c, self.height - b) for side, (a, b, c, d) in self.zones.items()}
        self.props = [(name, x, self.height - y) for name, x, y in self.props]

    def holds(self, *names: str) -> Mask:
        held: Mask = paint_mask(names)[self.paints]
        return held

    def paint(self, name: str, where: Mask, over: tuple[str, ...] = ()) -> None:
        self.paints[where & self.holds(*over) if over else where] = PAINT[name]

    def noise(self, size: float) -> Plane:
        """Rolling, with features about so many squares across, a mean near 0 and a spread near 1."""
        total = np.zeros((self.height, self.width), np.float32)
        for weight, step in ((1.1, size), (0.45, size / 2.3)):
            knots = self._noise.standard_normal((int(self.height / step) + 3, int(self.width / step) + 3), np.float32)
            total += weight * self._between(self._between(knots, self.height, step).T, self.width, step).T
        return total

    def wave(self, length: int, size: float) -> Plane:
        knots = self._noise.uniform(-1, 1, (int(length / size) + 3, 1)).astype(np.float32)
        return self._between(knots, length, size)[:, 0]

    def patches(self, share: float, size: float) -> Mask:
        """About this share of the map, in blobs without specks."""
        noise = self.noise(size)
        return smoothed(noise > np.quantile(noise, 1 - share))

    def countryside(self, woods: float = 0.14, hills: float = 0.26, rough: float = 0.05) -> None:
        relief, hilly = self.noise(9), "hills" in self.features
        for share in (0.6, 0.32, 0.12) if hilly else (hills, hills / 3):
            self.heights += smoothed(smoothed(relief > np.quantile(relief, 1 - share)))
        self.paint("rough", self.patches(rough, 4))
        self.paint("marsh", self.patches(0.4 if "marsh" in self.features else 0.035, 5) & ~grown(self.heights > 0))
        self.paint("forest", self.patches(0.58 if "forest" in self.features else woods, 6))
        if "forest" in self.features:
            self.paint("open", self.patches(0.12, 4), over=("forest",))

    def flatten(self, where: Mask) -> None:
        """Level ground here, from which the hills rise by steps."""
        for level in range(int(self.heights.max())):
            self.heights[where] = np.minimum(self.heights[where], level)
            where = grown(where)
        terraces = [self.heights > level for level in range(int(self.heights.max()))]
        self.heights[:] = np.sum([smoothed(terrace) & terrace for terrace in terraces], 0)

    def road(self, through: dict[int, int] | None = None, southward: bool = False) -> Line:
        """The easiest way across, by these rows of these columns. Returns its row in each column."""
        costs = np.array([_ROAD_COSTS.get(name, 0) for name in PAINTS], np.float32)[self.paints]
        costs += self.heights + 0.8 * self.noise(6)
        water, paints = self.holds("water", "ford"), self.paints
        if southward:
            costs, water, paints = costs.T, water.T, paints.T
        wet = grown(water)
        costs += wet
        costs[1:-1] += 6 * (water[:-2] | water[2:]) * ~water[1:-1]  # it crosses square on, not along the bank
        rows = np.arange(len(costs))
        costs += 9 * ((rows / rows[-1] - 0.5) ** 2)[:, None]
        for column, row in (through or {}).items():
            costs[rows != row, column] += 1e4
        way = _cheapest(costs, wet)
        solid = {PAINT[name] for name in SOLID}
        for column, row in enumerate(way):
            squares = [(row, column)]
            if column and {paints[way[column - 1], column], paints[row, column - 1]} <= solid:
                squares.append((way[column - 1], column))  # nobody steps diagonally between two obstacles
            for square in squares:
                was = PAINTS[paints[square]]
                paints[square] = PAINT[_ROAD_OVER.get(was, "road")]
        return way

    def hamlet(self, x: int, y: int, houses: int = 3) -> None:
        """Houses and fields near a square, on whatever ground is free."""
        for name, count, reach in (("building", houses, 2), ("crops", 2, 4), ("ruins", houses // 3, 3)):
            for _ in range(25):
                width, height = self.random.choice(((2, 2), (3, 2), (2, 3))) if name == "crops" else (1, 1)
                left, top = x + self.random.randint(-reach, reach), y + self.random.randint(-reach, reach)
                plot = slices_of((max(left, 0), max(top, 0), max(left + width, 0), max(top + height, 0)))
                free = self.paints[plot].size and (self.paints[plot] == PAINT["open"]).all()
                if count and free and not self._under_props[plot].any() and np.ptp(self.heights[plot]) == 0:
                    self.paints[plot] = PAINT[name]
                    count -= 1

    def farms(self, way: Line) -> None:
        """A hamlet by the road, and on a large map others here and there."""
        x = self.random.randrange(self.width // 4, self.width * 3 // 4)
        self.hamlet(x, int(way[x]))
        for _ in range(self.width * self.height // 1500):
            self.hamlet(self.random.randrange(self.width), self.random.randrange(self.height), 2)

    def deploy(self, way: Line, sides: tuple[str, ...] = ("Attackers", "Defenders")) -> None:
        """A zone astride the road for each side, clear of anything that would cut a part of it off."""
        height = min(max(self.height // 2, 4), 40)
        for side, (left, right) in zip(sides, self.deploy_columns, strict=False):
            row = int(way[(left + right) // 2])
            top = min(max(row - height // 2, 0), self.height - height)
            bottom = top + height
            solid = self.holds("water", "cliff", "wall")[:, left:right].sum(axis=1)
            top = max([top, *(y + 1 for y in range(top, row - 1) if solid[y])])
            bottom = min([bottom, *(y for y in range(row + 2, bottom) if solid[y])])
            self.zone(side, (left, top, right, bottom))

    def tidy(self) -> None:
        """Clears the specks that are left where one thing has been laid over another."""
        for name in ("forest", "marsh", "rough"):
            held = self.holds(name)
            self.paint("open", held & (count_around(held) < 4))

    def zone(self, side: str, box: TileRange) -> None:
        self.zones[side] = box
        self.paints[slices_of(box)][self.holds(*SOLID)[slices_of(box)]] = PAINT["open"]

    def _between(self, knots: Plane, length: int, step: float) -> Plane:
        places = np.arange(length, dtype=np.float32) / step + self.random.random()
        first = places.astype(int)
        part = (places - first.astype(np.float32))[:, None]
        blended: Plane = knots[first] + (knots[first + 1] - knots[first]) * (part * part * (3 - 2 * part))
        return blended


def _cheapest(costs: Plane, straight: Mask) -> Line:
    """A row for each column. The way dislikes turning, never zigzags, and goes straight where told to."""
    rows, columns = costs.shape
    best = np.tile(costs[:, 0].astype(float), (3, 1))
    came = np.zeros((columns, 3, rows), np.int8)
    for column in range(1, columns):
        leaving = best[:, None] + _TURN_COSTS[:, :, None]
        came[column], left = leaving.argmin(axis=0), leaving.min(axis=0)
        best = np.array([np.r_[left[0, 1:], np.inf], left[1], np.r_[np.inf, left[2, :-1]]]) + costs[:, column]
        best[::2] += 0.4 + 500 * (straight[:, column] | (column in (1, columns - 1)))
    heading, row = map(int, np.unravel_index(best.argmin(), best.shape))
    way = np.empty(columns, np.intp)
    for column in range(columns - 1, 0, -1):
        way[column] = row
        row -= heading - 1
        heading = int(came[column, heading, row])
    way[0] = row
    return way
