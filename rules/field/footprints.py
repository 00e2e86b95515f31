"""The squares that a group really holds: squeezed by what is in its way, or shrunk by its losses."""

from collections.abc import Callable, Collection, Iterable, Sequence
from heapq import heappop, heappush
from itertools import compress, filterfalse
from math import inf

import numpy as np

from rules.field.bitboards import Board, Frame, board_of, connected_to, fitting_centres
from rules.field.formation import Formation
from rules.field.squares import (
    CONTACT,
    Bounds,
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

MANY = 50  # squares
_RING = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


def adjoining(square: Square, free: Free) -> list[Square]:
    """The free neighbours, except those that lie diagonally between two blocked squares."""
    x, y = square
    east, west, south, north = sides = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    clear = list(filter(free, sides))
    corners = [
        (a[0], b[1])
        for a, b in ((east, south), (west, north), (east, north), (west, south))
        if a in clear or b in clear
    ]
    return [*clear, *filter(free, corners)]


def squeeze(
    formation: Formation,
    centre: Square,
    free: Free,
    came_from: Collection[Square] = (),
    linked: Callable[[Square, Free], list[Square]] | None = None,
) -> Footprint:
    """The formation's free squares that connect to its centre, and adjoining ones for the displaced troops.

    It falls short of the formation's count only where the ground that connects to the centre is too small.
    `linked` takes the place of `adjoining`, where not all free neighbours connect.
    """
    ranks = formation.at(centre)
    if not linked and all(map(free, ranks)):
        return ranks
    if not free(centre):
        return ()
    wanted, behind = set(ranks), set(came_from)
    taken, newest = _core(ranks, centre, free) if len(ranks) > MANY and not linked else ([centre], [centre])
    offered = set(taken)
    # Each offer is ranked: the formation's own squares, then those that the group came from, then any.
    offers: list[tuple[int, float, Square]] = []
    displacing = False
    while len(taken) < formation.count:
        for square in [square for each in newest for square in (linked or adjoining)(each, free)]:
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
        newest = [square]
    return in_reading_order(taken)


def _core(ranks: Footprint, centre: Square, free: Free) -> tuple[list[Square], list[Square]]:
    """The free squares of the ranks that join the centre by whole sides, and those of them at an edge."""
    frame = Frame.of(bounds(ranks))
    clear = np.zeros((frame.height, frame.width), np.bool_)
    clear.flat[: len(ranks)] = list(map(free, ranks))
    core = connected_to(frame.bit(centre), frame.pack(clear), frame.stride)

    def squares_of(board: Board) -> list[Square]:
        return list(compress(ranks, frame.unpack(board).reshape(-1, frame.stride)[:, :-1].tobytes()))

    return squares_of(core), squares_of(core & ~fitting_centres(core, Formation(9, 3), frame.stride))


def shrink(footprint: Footprint, count: int, enemies: Sequence[Footprint]) -> tuple[Square, Footprint]:
    """A new centre and footprint. Squares far from the enemy go first, but none that would split it."""
    frame, heart = Frame.of(bounds(footprint)), middle(footprint)
    board = board_of(frame, footprint)
    safety = dict(zip(footprint, _gaps(footprint, [box for enemy in enemies for box in boxes(enemy)]), strict=True))
    kept = sorted(footprint, key=lambda square: (-safety[square], -between(square, heart)))
    # A group that hangs together by whole sides stays that way.
    diagonally = connected_to(board & -board, board, frame.stride) != board
    unbroken = not diagonally or connected_to(board & -board, board, frame.stride, True) == board
    held, links = set(kept), set[Square]()  # a link is needed until a neighbour of it goes
    while len(kept) > count:
        for square in filterfalse(links.__contains__, kept):
            rest = board ^ frame.bit(square)
            if unbroken and _on_one_side(square, held):
                break
            if connected_to(rest & -rest, rest, frame.stride, diagonally) == rest:
                break
            if unbroken:
                links.add(square)
        kept.remove(square)
        held.remove(square)
        links.difference_update([(square[0] + dx, square[1] + dy) for dx, dy in _RING])
        board = rest
    return middle(kept), in_reading_order(kept)


def _gaps(footprint: Footprint, foes: Sequence[Bounds]) -> Iterable[float]:
    """From each square to the nearest of them."""
    if len(footprint) <= MANY:
        return [gap((square + square,), foes) for square in footprint]
    (xs, ys), whole, least = np.array(footprint).T, (bounds(footprint),), np.full(len(footprint), inf)
    for apart, (left, top, right, bottom) in sorted((gap(whole, (foe,)), foe) for foe in foes):
        if apart >= least.max():
            break
        dx, dy = abs(xs - xs.clip(left, right)), abs(ys - ys.clip(top, bottom))
        least = np.minimum(least, (np.maximum(dx, dy) + dx + dy) / 2)
    return [float(each) for each in least]


def _on_one_side(square: Square, held: Collection[Square]) -> bool:
    """Its neighbours are one unbroken arc, so they hang together without it."""
    ring = [(square[0] + dx, square[1] + dy) in held for dx, dy in _RING]
    return sum(here and not ring[place - 1] for place, here in enumerate(ring)) <= 1
