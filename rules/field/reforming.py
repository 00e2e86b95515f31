"""Changing width or spacing, one move's worth at a time."""

from itertools import islice

from rules.field.bitboards import board_of
from rules.field.formation import ALONE
from rules.field.mover import Mover
from rules.field.squares import Footprint, Square, bounds


def reform(mover: Mover, centre: Square, footprint: Footprint, move: float) -> tuple[Footprint, bool]:
    """The footprint after one turn of taking up the mover's formation, and whether the change is complete.

    It takes no square farther from the old footprint than a move would. A group that is spreading out
    passes through the densities between its two spacings, and covers all the ground that it has reached.
    """
    file = Mover(mover.field, ALONE, mover.blocking, mover.crowds, mover.footing, mover.access)
    step_costs = file.step_costs(bounds(footprint), max(move, 1))
    held = board_of(step_costs.frame, footprint)
    near = step_costs.neighbours(held)
    for front in islice(step_costs.fronts(held), int(2 * move) + 1):
        near |= front
    near &= step_costs.free
    now = mover.access.squeeze(
        mover.formation, centre, lambda square: near & step_costs.frame.bit(square) != 0, footprint
    )
    return now, now == mover.footprint(centre, footprint)
