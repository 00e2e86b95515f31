"""The rulings on which tables differ."""

from typing import Annotated, Literal

from msgspec import Struct

from rules.base.schema import Key
from rules.field.squares import Square


class Ex3Settings(Struct, frozen=True):
    band_squares: Annotated[int, Key("Squares in a range band", "", 1, 20)] = 2
    move: Annotated[float, Key("Move on foot", "Squares a turn.", 0.5, 50)] = 2
    mounted_move: Annotated[float, Key("Move when mounted", "Squares a turn.", 0.5, 50)] = 3
    breaks: Annotated[
        Literal["each track", "once"],
        Key("Initiative Break from a group", "For each Magnitude track that an attack empties, or just once."),
    ] = "each track"
    overflow: Annotated[
        Literal["health", "initiative"],
        Key("A group's damage past 0 Initiative", "Goes to health, or drives Initiative below 0."),
    ] = "health"

    sea: tuple[Square, ...] = ()  # what Back to the Sea flooded, so that another stratagem can drain it
    ambushers: tuple[str, ...] = ()  # likewise, those whom Ambush hid
    posts: tuple[tuple[str, Square], ...] = ()  # and where each unit stood before any stratagem moved it
