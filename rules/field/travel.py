"""Which squares a mover can cross: by its way of travel, the gates that open for it, and its ways up a wall.

    access = access_to(field, "swim")
    access.passable((3, 4))

Battlements are a second level. A step joins two squares of one level, and a way up belongs to both.
"""

from collections.abc import Collection
from functools import cached_property, lru_cache, partial
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.field.bitboards import Board, Frame, board_of
from rules.field.field import Field, per_field
from rules.field.footprints import Free, adjoining, squeeze
from rules.field.formation import Formation, offsets
from rules.field.squares import Footprint, Square, boxes
from rules.field.terrain import Movement, Terrain

Travel = Literal["foot", "climb", "swim", "sail", "fly"]
Squares = frozenset[Square]

ROADS = ("road", "bridge", "open gate")
NOWHERE: Squares = frozenset()


def movement_on(terrain: Terrain, travel: Travel) -> Movement:
    if travel == "fly":
        return "normal"
    if travel == "sail":
        return "normal" if terrain.name in ("water", "ford", "bridge") else "impassable"
    if travel == "swim" and terrain.name == "water":
        return "difficult"
    if travel == "climb" and (terrain.name in ("cliff", "wall") or terrain.work == "battlement"):
        return "difficult"
    return terrain.movement


class TerrainBoards(NamedTuple):
    """One frame of the field, as boards."""

    passable: Board
    normal: Board  # passable, and not difficult
    levels: tuple[Board, ...]  # the ground and the battlements, or nothing where there is only one level


class Access:
    """It keeps no reference to its field, which remembers it."""

    def __init__(self, field: Field, travel: Travel, gates: Squares, ways_up: Squares) -> None:
        self.travel = travel
        self.gates = gates  # shut, but they open for it
        self.ways_up = ways_up  # at the foot of ladders, and under docked towers
        self.two_levels = field.has_battlements and travel in ("foot", "swim")
        self.plain = not (self.two_levels or gates)
        self._width, self._height, self._kinds, self._flat = field.width, field.height, field.kinds, field.flat_kinds
        self._palette, self._movements = field.palette, [movement_on(each, travel) for each in field.palette]
        self._open = [movement != "impassable" for movement in self._movements]
        self.ground = lru_cache(96)(self._ground)
        self.road_centres = lru_cache(256)(self._road_centres)

    def passable(self, square: Square) -> bool:
        x, y = square
        if 0 <= x < self._width and 0 <= y < self._height:
            return self._open[self._flat[y * self._width + x]] or square in self.gates
        return False

    def mask(self) -> NDArray[np.bool_]:
        """`[y, x]` is true where the terrain is passable."""
        return np.array(self._open).take(self._kinds)

    @cached_property
    def has_room(self) -> bool:
        """Whether any square of the map is passable."""
        return bool(self.mask().any())

    def _ground(self, frame: Frame) -> TerrainBoards:
        kinds = self._kinds[frame.window]

        def board(flags: list[bool]) -> Board:
            return frame.pack(np.array(flags).take(kinds))

        passable, levels = board(self._open) | board_of(frame, self.gates), list[Board]()
        if self.two_levels:
            high = board([terrain.work == "battlement" for terrain in self._palette])
            both = board([terrain.work == "stairs" for terrain in self._palette]) | board_of(frame, self.ways_up)
            levels = [board([True] * len(self._palette)) ^ high, high | both]
        return TerrainBoards(passable, board([movement == "normal" for movement in self._movements]), tuple(levels))

    def _road_centres(self, frame: Frame, formation: Formation) -> Board:
        """The squares of road from which no square of the formation is difficult."""
        kinds = self._kinds[frame.window]
        pairs = list(zip(self._palette, self._movements, strict=True))
        roads = np.array([terrain.name in ROADS and movement == "normal" for terrain, movement in pairs])[kinds]
        for x, y in filter(frame.bit, self.gates):
            roads[y - frame.top, x - frame.left] = True
        ys, xs = roads.nonzero()
        if len(xs) and formation.count > 1:
            sums = np.zeros((frame.height + 1, frame.width + 1), np.int32)
            sums[1:, 1:] = np.array([movement == "difficult" for _, movement in pairs])[kinds].cumsum(0).cumsum(1)
            for left, top, right, bottom in boxes(offsets(formation)):
                west, east = (xs + left).clip(0, frame.width), (xs + right + 1).clip(0, frame.width)
                north, south = (ys + top).clip(0, frame.height), (ys + bottom + 1).clip(0, frame.height)
                roads[ys, xs] &= sums[south, east] + sums[north, west] == sums[north, east] + sums[south, west]
        return frame.pack(roads)

    def _work(self, square: Square) -> str:
        return self._palette[self._flat[square[1] * self._width + square[0]]].work

    def _on_level(self, free: Free, high: bool, square: Square) -> bool:
        return free(square) and (self._work(square) == "stairs" or (self._work(square) == "battlement") == high)

    def _linked(self, square: Square, free: Free) -> list[Square]:
        """The free squares one step away, by way of ladders and towers too."""

        def aloft(other: Square) -> bool:
            return self._on_level(free, True, other) or (other in self.ways_up and free(other))

        levels = aloft, partial(self._on_level, free, False)
        return [other for level in levels if level(square) for other in adjoining(square, level)]

    def squeeze(
        self, formation: Formation, centre: Square, free: Free, came_from: Collection[Square] = ()
    ) -> Footprint:
        """As `footprints.squeeze`. A group keeps to its centre's level if it can, and out of a shut gate."""
        if self.plain or not free(centre):
            return squeeze(formation, centre, free, came_from)
        in_gate = centre in self.gates or not self.gates.isdisjoint(came_from)

        def usable(square: Square) -> bool:
            return free(square) and (in_gate or square not in self.gates)

        if not self.two_levels:
            return squeeze(formation, centre, usable, came_from)
        level = partial(self._on_level, usable, self._work(centre) == "battlement")
        squares = squeeze(formation, centre, level, came_from)
        if len(squares) == formation.count:
            return squares
        return squeeze(formation, centre, usable, came_from, self._linked)


@per_field(32)
def access_to(field: Field, travel: Travel = "foot", gates: Squares = NOWHERE, ways_up: Squares = NOWHERE) -> Access:
    return Access(field, travel, gates, ways_up)
