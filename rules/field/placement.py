"""Finding room for formations, one after another: near a square, or in a line of battle within a zone."""

from collections.abc import Collection, Iterable, Iterator

import numpy as np

from rules.field.bitboards import Frame, connected_to
from rules.field.field import Field
from rules.field.footprints import Free
from rules.field.formation import Formation, offsets
from rules.field.squares import CONTACT, Footprint, Square, between, bounds, within
from rules.field.travel import Access, Travel, access_to

Placement = tuple[Square, Footprint]

LINE_DEPTH = 4  # a square out of line is as bad as this many squares out to the flank


class Room:
    """The squares that are not yet taken. Its searches go on from where they stopped, so many units are quick."""

    def __init__(self, field: Field, taken: Iterable[Footprint] = ()) -> None:
        self.field = field
        self.held: set[Square] = set().union(*taken)
        self.close: set[Square] = set()  # in contact with what has been placed here

    def _access(self, travel: Travel) -> Access:
        """On a map with no water, a ship is put aground."""
        access = access_to(self.field, travel)
        return access if travel != "sail" or access.has_room else access_to(self.field)

    def free(self, square: Square, travel: Travel = "foot") -> bool:
        return square not in self.held and self._access(travel).passable(square)

    def _free(self, access: Access) -> Free:
        return lambda square: square not in self.held and access.passable(square)

    def fit(self, formation: Formation, centre: Square, travel: Travel = "foot") -> Footprint:
        """Its footprint there, which is short of its count if there is no room."""
        access = self._access(travel)
        return access.squeeze(formation, centre, self._free(access))

    def take(self, footprint: Footprint) -> None:
        self.held.update(footprint)
        self.close |= within(footprint, CONTACT)

    def near(self, formation: Formation, square: Square, travel: Travel = "foot") -> Iterator[Placement]:
        """Every place where it fits, squeezed if need be, nearest first."""
        field, access = self.field, self._access(travel)
        free = self._free(access)
        cramped: set[Square] = set()
        x, y = square = min(max(square[0], 0), field.width - 1), min(max(square[1], 0), field.height - 1)
        for radius in range(max(x + 1, y + 1, field.width - x, field.height - y)):
            sides = [(along, out) for along in range(-radius, radius + 1) for out in (-radius, radius)]
            ring = {(x + dx, y + dy) for a, b in sides for dx, dy in ((a, b), (b, a))}
            for centre in sorted(filter(free, ring), key=lambda s: (between(square, s), s)):
                if centre not in cramped:
                    footprint = access.squeeze(formation, centre, free)
                    if len(footprint) == formation.count:
                        yield centre, footprint
                    else:
                        cramped.update(footprint)

    def in_line(
        self, formation: Formation, zone: Collection[Square], facing: Square, back: int, travel: Travel = "foot"
    ) -> Iterator[Placement]:
        """Places in the zone, spreading from the middle of a line `back` squares behind its front.

        They leave a square between neighbours while they can, and spill over when the zone is full.
        """
        access = self._access(travel)
        free, squares = self._free(access), np.array(sorted(zone))
        flank = abs(facing[1]), abs(facing[0])
        ranks = np.array(offsets(formation))
        ahead = squares @ facing
        behind = ahead.max() - ahead - (ranks @ facing).max()
        across, span = squares @ flank, ranks @ flank
        aside = across + (span.min() + span.max() - across.min() - across.max()) / 2
        out_of_place = abs(behind - back) * LINE_DEPTH + abs(aside)
        centres = [(x, y) for x, y in squares[np.lexsort((behind, aside, out_of_place))].tolist()]
        for avoided in (self.close, self.held):
            for x, y in centres:
                wanted = ((x + dx, y + dy) for dx, dy in offsets(formation))
                if all(s not in avoided and s in zone and free(s) for s in wanted):
                    yield (x, y), access.squeeze(formation, (x, y), free)
        for centre in centres:
            footprint = access.squeeze(formation, centre, lambda s: s in zone and free(s))
            if len(footprint) == formation.count:
                yield centre, footprint
            elif 2 * len(footprint) > len(zone):
                break  # most of the zone is not enough
        yield from self.near(formation, centres[0], travel)


def connected_parts(zone: Collection[Square]) -> list[frozenset[Square]]:
    """The parts of a zone that do not touch, largest first."""
    frame = Frame.of(bounds(zone))
    marks = np.zeros((frame.height, frame.width), np.bool_)
    xs, ys = (np.array(list(zone)) - (frame.left, frame.top)).T
    marks[ys, xs] = True
    board, parts = frame.pack(marks), []
    while board:
        part = connected_to(board & -board, board, frame.stride, diagonally=True)
        parts.append(frozenset(map(frame.square, np.flatnonzero(frame.unpack(part)).tolist())))
        board ^= part
    return sorted(parts, key=len, reverse=True)
