"""The field's rules written the slow, plain way, and random fields to compare them on."""

import heapq
from fractions import Fraction
from itertools import product

from tests.support.ascii_fields import field_of

STEPS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]


def random_field(rng, width=12, height=10, signs="......--,T~#"):
    return field_of(" ".join("".join(rng.choices(signs, k=width)) for _ in range(height)))


def squares_of(field):
    return list(product(range(field.width), range(field.height)))


def ranks(count, width, centre):
    height = -(-count // width)
    left, top = centre[0] - (width - 1) // 2, centre[1] - (height - 1) // 2
    return [(left + place % width, top + place // width) for place in range(count)]


def blocked(mover, square):
    field = mover.field
    if not field.holds(square) or field.terrain(square).movement == "impassable":
        return True
    return any(square in footprint for footprint in mover.blocking)


def step_cost(mover, a, b):
    if blocked(mover, b) or (
        a[0] != b[0] and a[1] != b[1] and blocked(mover, (a[0], b[1])) and blocked(mover, (b[0], a[1]))
    ):
        return None

    def difficult(square):
        if blocked(mover, square) and mover.field.terrain(b).name not in ("road", "bridge"):
            return True
        if any(square in crowd for crowd in mover.crowds):
            return True
        marked = mover.field.holds(square) and mover.field.terrain(square).movement == "difficult"
        return {"terrain": marked, "hard": True, "easy": False}[mover.footing]

    double = any(map(difficult, ranks(mover.formation.count, mover.formation.width, b)))
    return (1.5 if a[0] != b[0] and a[1] != b[1] else 1) * (2 if double else 1)


def costs_from(mover, start):
    costs, queue = {}, [(0, start)]
    while queue:
        cost, square = heapq.heappop(queue)
        if square not in costs:
            costs[square] = cost
            for dx, dy in STEPS:
                there = square[0] + dx, square[1] + dy
                if there not in costs and (step := step_cost(mover, square, there)):
                    heapq.heappush(queue, (cost + step, there))
    return costs


def connected(squares):
    left, edge = set(squares), [next(iter(squares))]
    while edge:
        x, y = edge.pop()
        left.discard((x, y))
        edge += [square for dx, dy in STEPS if (square := (x + dx, y + dy)) in left]
    return not left


def passes_through(a, b, square):
    """Whether the line from a to b goes inside the square, by exact clipping."""
    enter, leave = Fraction(0), Fraction(1)
    for start, end, middle in zip(a, b, square, strict=True):
        if start == end:
            if start != middle:
                return False
            continue
        edges = sorted(Fraction(2 * (middle - start) + side, 2 * (end - start)) for side in (-1, 1))
        enter, leave = max(enter, edges[0]), min(leave, edges[1])
    return enter < leave
