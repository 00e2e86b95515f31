"""Sight and cover, along lines from the centre of one square to the centre of another.

A line is stopped by a square that rises above both its ends, and a square that blocks sight stands one level
above its ground. A line that only touches corners is stopped when it touches one on each side.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, product

from rules.field.bulk_sight import clear_lines
from rules.field.field import Field, per_field
from rules.field.squares import CONTACT, Footprint, Square, between, closest_pairs, distance, within
from rules.field.terrain import Cover

Line = tuple[Square, Square]

COVERS: tuple[Cover, ...] = ("none", "light", "heavy")
_FEW = 400  # lines: more are quicker walked together


@lru_cache(4096)
def crossed(dx: int, dy: int) -> tuple[Footprint, Footprint, Footprint]:
    """The squares between a line's ends, and those whose corners it touches on one side and on the other."""
    through, one_side, other_side = [], [], []
    east, south, columns, rows = 1 if dx > 0 else -1, 1 if dy > 0 else -1, abs(dx), abs(dy)
    x = y = 0
    while x < columns or y < rows:
        lead = (2 * x + 1) * rows - (2 * y + 1) * columns  # which edge of this square the line meets first
        if lead == 0:
            one_side.append(((x + 1) * east, y * south))
            other_side.append((x * east, (y + 1) * south))
        x, y = x + (lead <= 0), y + (lead >= 0)
        through.append((x * east, y * south))
    return tuple(through[:-1]), tuple(one_side), tuple(other_side)


def line_is_clear(field: Field, a: Square, b: Square) -> bool:
    tops, width = field.flat_tops, field.width
    start, level = a[1] * width + a[0], max(field.elevation(a), field.elevation(b))

    def stops(squares: Footprint) -> bool:
        return any(tops[start + y * width + x] > level for x, y in squares)

    through, one_side, other_side = crossed(b[0] - a[0], b[1] - a[1])
    return not (stops(through) or (stops(one_side) and stops(other_side)))


def in_sight(field: Field, ours: Sequence[Square], theirs: Sequence[Square]) -> bool:
    return _in_sight(field, tuple(ours), tuple(theirs))


@per_field(8192)
def _in_sight(field: Field, ours: Footprint, theirs: Footprint) -> bool:
    if len(ours) * len(theirs) > _FEW:
        return any(clear_lines(field, ours, theirs))
    return any(line_is_clear(field, a, b) for a, b in product(ours, theirs))


def shots(field: Field, ours: Sequence[Square], theirs: Sequence[Square]) -> list[Line]:
    """The shortest clear lines from one footprint to another: several where they tie, none without sight."""
    if not in_sight(field, ours, theirs):
        return []
    if len(ours) * len(theirs) > _FEW:
        found = [line for lines in clear_lines(field, ours, theirs) for line in lines]
        least = min(between(*line) for line in found)
        return [line for line in found if between(*line) == least]
    clear = ([line for line in lines if line_is_clear(field, *line)] for lines in _by_length(ours, theirs))
    return next(lines for lines in clear if lines)


def _by_length(ours: Sequence[Square], theirs: Sequence[Square]) -> Iterator[Iterable[Line]]:
    yield closest_pairs(ours, theirs)
    every = sorted(product(ours, theirs), key=lambda line: between(*line))
    for _, lines in groupby(every, key=lambda line: between(*line)):
        yield lines


def cover(field: Field, shooter: Sequence[Square], target: Sequence[Square], inside: bool = False) -> Cover:
    """The better of what half the target stands in, and what the shot crosses beside the target.

    A battlement is no cover from a shooter who is `inside` it. A wall or a shut gate is, from one who sees over it.
    """
    return _cover(field, tuple(shooter), tuple(target), inside)


@per_field(2048)
def _covering(field: Field, target: Footprint) -> list[Square]:
    """The squares in and beside it that could give cover."""
    near = ((square, field.terrain(square)) for square in within(target, CONTACT) if field.holds(square))
    return [square for square, terrain in near if terrain.cover != "none" or terrain.blocks_sight]


@per_field(2048)
def _cover(field: Field, shooter: Footprint, target: Footprint, inside: bool) -> Cover:
    def rank(square: Square) -> int:
        terrain = field.terrain(square)
        if inside and terrain.work == "battlement":
            return 0
        return COVERS.index("heavy" if terrain.work in ("wall", "gate") and terrain.blocks_sight else terrain.cover)

    def best(squares: Footprint, start: Square) -> int:
        passed = [(start[0] + x, start[1] + y) for x, y in squares]
        beside = [s for s in passed if rank(s) and 0 < distance((s,), target) <= CONTACT]
        return max(map(rank, beside), default=0)

    def along(a: Square, b: Square) -> int:
        through, one_side, other_side = crossed(b[0] - a[0], b[1] - a[1])
        return max(best(through, a), min(best(one_side, a), best(other_side, a)))

    standing = sorted(map(rank, target))[len(target) // 2]
    if not any(rank(square) > standing for square in _covering(field, target)):
        return COVERS[standing]
    lines = shots(field, shooter, target) or closest_pairs(shooter, target)
    return COVERS[max(standing, min(along(*line) for line in lines))]
