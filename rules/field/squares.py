"""Squares and the distance between them. `(x, y)` counts from the top left, from 0."""

from collections.abc import Sequence

Square = tuple[int, int]

YARDS = 20
CONTACT = 1.5


def between(a: Square, b: Square) -> float:
    """A straight step is 1 and a diagonal step 1.5."""
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    return dx + dy / 2 if dx > dy else dy + dx / 2


def distance(ours: Sequence[Square], theirs: Sequence[Square]) -> float:
    """Edge to edge: the least distance between any square of one and any square of the other."""
    return min(between(a, b) for a in ours for b in theirs)
