"""The sides of a battle: their edges, heraldry, stratagem and goals, and who has won."""

from typing import Annotated, Literal, get_args

from msgspec import Struct

from rules.base.schema import Key, SideKey
from rules.field.squares import Square

Edge = Literal["west", "east", "north", "south"]
Temper = Literal["cautious", "steady", "reckless"]
GroundLook = Literal["plain", "wyld", "shadowland"]


SideColour = Literal[
    "blue", "orange", "yellow", "purple", "sky", "black", "pink", "teal", "red", "green", "white", "brown"
]
Emblem = Literal[
    "sun",
    "flame",
    "star",
    "moon",
    "wave",
    "skull",
    "tree",
    "tower",
    "crown",
    "sword",
    "hawk",
    "eye",
    "mountain",
    "bolt",
]

COLOURS: tuple[SideColour, ...] = get_args(SideColour)
EMBLEMS: tuple[Emblem, ...] = get_args(Emblem)


class Heraldry(Struct, frozen=True, cache_hash=True):
    """How a side is told apart."""

    shape: int = 0  # its place among the sides
    colour: SideColour = COLOURS[0]
    emblem: Emblem = EMBLEMS[0]

    @staticmethod
    def default(place: int) -> "Heraldry":
        return Heraldry(place, COLOURS[place % len(COLOURS)], EMBLEMS[place % len(EMBLEMS)])


class Side(Struct, frozen=True):
    name: str
    edge: Edge = "west"  # where it flees to
    zone: frozenset[Square] = frozenset()  # where a stratagem has it deploy; otherwise the map says
    borrows: str = ""  # the side whose zone it takes, on a map drawn for sides of other names
    faces: Square | None = None  # how its units are first drawn, where its edge would point into the fog
    colour: SideColour | None = None  # as chosen; otherwise it gets one that is free
    emblem: Emblem | None = None
    temper: Temper = "steady"  # how the computer plays it


class Stratagem(Struct, frozen=True):
    name: Annotated[str, Key("Stratagem")]
    side: Annotated[str, Key("Used by", "The side that won the Strategic Maneuver.", kind="side")]
    look: Annotated[GroundLook, Key("Ground", "For Strategic Placement.")] = "plain"


class Goal(Struct, frozen=True):
    """A way for a side to win besides routing the enemy or, with `protect`, to lose."""

    side: SideKey
    kind: Annotated[
        Literal["rout", "hold", "last", "protect", "escape", "slay"],
        Key("Victory", "Rout the enemy, hold a zone, last some rounds, protect a unit, escape to a zone, or slay one."),
    ] = "rout"
    zone: Annotated[str, Key("Zone", "The name of the zone to hold or to reach.", kind="zone")] = ""
    rounds: Annotated[int, Key("Rounds", "How long to hold or last.", 1, 1000)] = 1
    unit: Annotated[str | None, Key("Unit", "Whom to protect or to slay, or who must escape.", kind="unit")] = None
    held: int = 0
    seems_held: int | None = None  # to the players, where an unseen unit makes that differ


class Outcome(Struct, frozen=True):
    winner: str | None  # None is a draw
    reason: str

    @property
    def headline(self) -> str:
        return f"Victory for {self.winner}" if self.winner else "A draw"
