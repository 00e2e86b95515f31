"""Squares and the distance between them. `(x, y)` counts from the top left, from 0."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import inf

Square = tuple[int, int]
Footprint = tuple[Square, ...]
Bounds = tuple[int, int, int, int]  # left, top, right, bottom, all included

YARDS = 20
CONTACT = 1.5
STRAIGHT = ((1, 0), (-1, 0), (0, 1), (0, -1))
DIAGONAL = ((1, 1), (-1, -1), (1, -1), (-1, 1))
NEIGHBOURS = STRAIGHT + DIAGONAL


def between(a: Square, b: Square) -> float:
    """The distance between two squares: a straight step is 1 and a diagonal step 1.5."""
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    return dx + dy / 2 if dx > dy else dy + dx / 2


def distance(ours: Iterable[Square], theirs: Iterable[Square]) -> float:
    """Edge to edge: the least distance between any square of one and any square of the other."""
    return gap(boxes(tuple(ours)), boxes(tuple(theirs)))


@lru_cache(4096)
def apart(ours: Footprint, theirs: Footprint | frozenset[Square]) -> float:
    """Their `distance`, remembered."""
    return gap(boxes(ours), boxes(theirs))


def gap(ours: Iterable[Bounds], theirs: Sequence[Bounds]) -> float:
    """`distance`, for footprints that are already cut into boxes."""
    least = inf
    for left, top, right, bottom in ours:
        for west, north, east, south in theirs:
            dx = west - right if west > right else left - east if left > east else 0
            dy = north - bottom if north > bottom else top - south if top > south else 0
            apart = dx + dy / 2 if dx > dy else dy + dx / 2
            if apart < least:
                least = apart
    return least


@lru_cache(4096)
def boxes(footprint: Footprint | frozenset[Square]) -> tuple[Bounds, ...]:
    """A footprint cut into rectangles. A formation of any size is at most two, so measuring it is quick."""
    runs: list[list[int]] = []
    for x, y in in_reading_order(footprint):
        if runs and runs[-1][2] == y and runs[-1][1] == x - 1:
            runs[-1][1] = x
        else:
            runs.append([x, x, y])
    tops: dict[tuple[int, int, int], int] = {}
    for left, right, y in runs:
        tops[left, right, y] = tops.pop((left, right, y - 1), y)
    return tuple([(left, top, right, bottom) for (left, right, bottom), top in tops.items()])


def bounds(squares: Iterable[Square]) -> Bounds:
    xs, ys = zip(*squares, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


@lru_cache(4096)
def extent(footprint: Footprint) -> Bounds:
    """Its `bounds`, remembered."""
    return bounds(footprint)


def in_reading_order(squares: Iterable[Square]) -> Footprint:
    return tuple([(x, y) for y, x in sorted([(y, x) for x, y in squares])])


def closest_pairs(ours: Sequence[Square], theirs: Sequence[Square]) -> list[tuple[Square, Square]]:
    """The squares of each between which `distance` is measured: every pair, where several tie."""
    our_boxes, their_boxes = boxes(tuple(ours)), boxes(tuple(theirs))
    gaps = [gap((box,), their_boxes) for box in our_boxes]
    least = min(gaps, default=inf)
    near = [box for box, apart in zip(our_boxes, gaps, strict=True) if apart == least]
    front, facing = _nearest(ours, near, their_boxes, least), _nearest(theirs, their_boxes, near, least)
    return [(a, b) for a in front for b in facing if between(a, b) == least]


def _nearest(squares: Sequence[Square], own: Sequence[Bounds], others: Sequence[Bounds], least: float) -> list[Square]:
    """Of two boxes, the part of one that is nearest the other is the other pressed into it."""
    found: set[Square] = set()
    for box, other in product(own, others):
        if gap((box,), (other,)) == least:
            left, right = (min(max(x, box[0]), box[2]) for x in other[::2])
            top, bottom = (min(max(y, box[1]), box[3]) for y in other[1::2])
            found.update(product(range(left, right + 1), range(top, bottom + 1)))
    return list(filter(found.__contains__, squares))


def nearest_to(square: Square, squares: Iterable[Square]) -> Square:
    return min(squares, key=lambda other: between(square, other))


def middle(squares: Sequence[Square]) -> Square:
    """The square nearest the middle. Ties go up and left, as a formation's centre does."""
    count, xs, ys = len(squares), sum(x for x, _ in squares), sum(y for _, y in squares)
    return min(in_reading_order(squares), key=lambda s: (s[0] * count - xs) ** 2 + (s[1] * count - ys) ** 2)


def within(footprint: Sequence[Square], limit: float) -> set[Square]:
    """Every square no farther than this from the footprint, its own included, on the map or off it."""
    squares: set[Square] = set()
    rows = int(limit)
    for left, top, right, bottom in boxes(tuple(footprint)):
        for y in range(top - rows, bottom + rows + 1):
            spare = columns_within(max(top - y, y - bottom, 0), limit)
            squares.update([(x, y) for x in range(left - spare, right + spare + 1)])
    return squares


def columns_within(rows: int, limit: float) -> int:
    """How many columns can be crossed along with this many rows, within a distance."""
    return int(limit - rows / 2 if 1.5 * rows < limit else 2 * (limit - rows))


def written(square: Square) -> str:
    """As it is typed in a file."""
    return f"[{square[0]}, {square[1]}]"
