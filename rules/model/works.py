"""What a battle remembers about walls and gates. Whether a square is open, shut or fallen is in its terrain."""

from msgspec import Struct

from rules.field.squares import Footprint, Square
from rules.field.terrain import Work


class WorkDamage(Struct, frozen=True):
    """To one square of a work, or to a whole gate."""

    squares: Footprint
    work: Work
    amount: int
    broken: bool = False


class Ladder(Struct, frozen=True):
    foot: Square
    top: Square  # a square of battlement


class Gatehouse(Struct, frozen=True):
    """Who keeps a gate, and from where."""

    squares: Footprint
    side: str  # nobody's, if empty
    inner_face: Footprint
    passing: bool = False  # it opened for its side, and shuts when they are through


class Works(Struct, frozen=True, omit_defaults=True):
    damage: tuple[WorkDamage, ...] = ()
    ladders: tuple[Ladder, ...] = ()
    gatehouses: tuple[Gatehouse, ...] = ()  # settled when the battle begins
