"""The squares that a group really holds: squeezed by what is in its way, or shrunk by its losses."""

from collections.abc import Callable, Collection, Iterator, Sequence
from heapq import heappop, heappush

from rules.field.boards import Frame, board_of, joined
from rules.field.formation import Formation
from rules.field.squares import (
    CONTACT,
    DIAGONAL,
    STRAIGHT,
    Footprint,
    Square,
    between,
    bounds,
    boxes,
    distance,
    gap,
    in_reading_order,
    middle,
)

Free = Callable[[Square], bool]


def adjoining(square: Square, free: Free) -> Iterator[Square]:
    """The free neighbours, except those that lie diagonally between two blocked squares."""
    x, y = square
    sides = {step: free((x + step[0], y + step[1])) for step in STRAIGHT}
    for (dx, dy), clear in sides.items():
        if clear:
            yield x + dx, y + dy
    for dx, dy in DIAGONAL:
        if (sides[dx, 0] or sides[0, dy]) and free((x + dx, y + dy)):
            yield x + dx, y + dy


def squeeze(
    formation: Formation, centre: Square, free: Free, came_from: Collection[Square] = ()
) -> Footprint:
    """The formation's free squares that connect to its centre, and adjoining ones for the displaced troops.

    It falls short of the formation's count only where the ground that connects to the centre is too small.
    """
    ranks = formation.at(centre)
    if all(map(free, ranks)):
        return ranks
    if not free(centre):
        return ()
    wanted, behind = set(ranks), set(came_from)
    taken, offered = [centre], {centre}
    # Each offer is ranked: the formation's own squares, then those that the group came from, then any.
    offers: list[tuple[int, float, Square]] = []
    displacing = False
    while len(taken) < formation.count:
        for square in adjoining(taken[-1], free):
            if square not in offered:
                offered.add(square)
                rank = 0 if square in wanted and not displacing else 1 if square in behind else 2
                heappush(offers, (rank, between(centre, square), square))
        if not offers:
            # Others may since have closed in on both sides of a corner by which the group hangs together.
            parted = [s for s in sorted(behind - offered) if free(s) and distance((s,), taken) <= CONTACT]
            if not parted:
                break
            offered.add(parted[0])
            offers.append((1, 0, parted[0]))
        rank, _, square = heappop(offers)
        displacing = rank > 0
        taken.append(square)
    return in_reading_order(taken)


def shrink(footprint: Footprint, count: int, enemies: Sequence[Footprint]) -> tuple[Square, Footprint]:
    """A new centre and footprint. Squares far from the enemy go first, but none that would split it."""
    frame, heart = Frame.of(bounds(footprint)), middle(footprint)
    board = board_of(frame, footprint)
    foes = [box for enemy in enemies for box in boxes(enemy)]
    kept = sorted(footprint, key=lambda square: (-gap((square + square,), foes), -between(square, heart)))
    # A group that hangs together by whole sides stays that way.
    diagonally = joined(board & -board, board, frame.stride) != board
    while len(kept) > count:
        for square in kept:
            rest = board ^ frame.bit(square)
            if joined(rest & -rest, rest, frame.stride, diagonally) == rest:
                break
        kept.remove(square)
        board = rest
    return middle(kept), in_reading_order(kept)
