"""Bridges, gates and alleys: places where one group can meet many, one at a time."""

from rules.field.bitboards import Board, Frame, board_of, fitting_centres
from rules.field.field import Field, per_field
from rules.field.formation import ALONE, Formation
from rules.field.mover import Mover
from rules.field.routes import route
from rules.field.squares import Square, between
from rules.field.travel import access_to

NARROW = 3  # squares across, at most
NEARBY = 5  # the farthest that a unit goes to hold one


@per_field(1024)
def chokepoint(field: Field, enemy: Square, defender: Square) -> Square | None:
    """The last narrow square on the enemy's way here, if it is close and the defender is nearer."""
    frame = Frame.around(field, defender + defender, 2 * NEARBY)
    near = _narrows(field, frame) & board_of(frame, (defender,), NEARBY)
    way = route(Mover(field, ALONE), enemy, defender, quick=True) if near else None
    for square in reversed(way.path if way else ()):
        if near & frame.bit(square):
            return square if between(square, defender) < between(square, enemy) else None
    return None


@per_field(32)
def _narrows(field: Field, frame: Frame) -> Board:
    """The passable squares that are in no wide stretch, either across or down."""
    passable, wide = access_to(field).ground(frame).passable, NARROW + 1
    roomy = passable
    for line, step in (Formation(wide, wide), 1), (Formation(wide, 1), frame.stride):
        starts = fitting_centres(passable, line, frame.stride) >> (wide - 1) // 2 * step
        stretches = 0
        for along in range(wide):
            stretches |= starts << along * step
        roomy &= stretches
    return passable ^ roomy
