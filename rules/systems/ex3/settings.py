"""The rulings on which tables differ."""

from typing import Annotated, Literal

from msgspec import Struct

from rules.base.schema import Key
from rules.field.squares import Square
from rules.mechanics.shapes import Shape


class Hazard(Struct, frozen=True):
    """Ground that harms whoever is on it as a round ends."""

    name: str
    shape: Shape
    damage: int  # dice
    difficulty: int
    rounds: int = 0  # those that are left, or 0 if it lasts until it is removed
    alight: bool = False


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
    anima_reveals: Annotated[
        bool, Key("Anima hinders hiding", "Glowing is - 3 dice, and nobody hides from burning up.")
    ] = True
    shaping_loss: Annotated[
        int, Key("Sorcerous motes lost", "By a sorcerer, in each turn that it does not shape.", 0, 100)
    ] = 3
    countermagic: Annotated[int, Key("Countermagic successes", "So many take one sorcerous mote away.", 1, 10)] = 2
    hazards: Annotated[
        Literal["resisted", "automatic", "off"],
        Key("Hazards", "A roll may avoid the damage, nothing avoids it, or the Storyteller deals it by hand."),
    ] = "resisted"
    poison: Annotated[
        Literal["initiative", "health"], Key("Poison takes", "Initiative and then health in Crash, or always health.")
    ] = "initiative"

    placed_hazards: tuple[Hazard, ...] = ()
    maneuvered: bool = False  # the Strategic Maneuver has been rolled, whatever came of it
    sea: tuple[Square, ...] = ()  # what Back to the Sea flooded, so that another stratagem can drain it
    ambushers: tuple[str, ...] = ()  # likewise, those whom Ambush hid
    posts: tuple[tuple[str, Square], ...] = ()  # and where each unit stood before any stratagem moved it
