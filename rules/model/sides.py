"""The sides of a battle: their edges, stratagem and goals, and who has won."""

from typing import Annotated, Literal

from msgspec import Struct

from rules.base.schema import Key, SideKey
from rules.field.squares import Square

Edge = Literal["west", "east", "north", "south"]
Look = Literal["plain", "wyld", "shadowland"]


class Side(Struct, frozen=True):
    name: str
    edge: Edge = "west"  # where it flees to
    zone: frozenset[Square] = frozenset()  # where a stratagem has it deploy; otherwise the map says
    borrows: str = ""  # the side whose zone it takes, on a map drawn for sides of other names
    faces: Square | None = None  # how its units are first drawn, where its edge would point into the fog


class Stratagem(Struct, frozen=True):
    name: Annotated[str, Key("Stratagem")]
    side: Annotated[str, Key("Won by", kind="side")]
    look: Annotated[Look, Key("Ground", "For Strategic Placement.")] = "plain"


class Goal(Struct, frozen=True):
    """A way for a side to win besides routing the enemy or, with `protect`, to lose."""

    side: SideKey
    kind: Annotated[Literal["rout", "hold", "last", "protect"], Key("Victory")] = "rout"
    zone: Annotated[str, Key("Zone", "The name of the zone to hold.")] = ""
    rounds: Annotated[int, Key("Rounds", "How long to hold or last.", 1, 1000)] = 1
    unit: Annotated[str | None, Key("Unit", "Whom to protect.", kind="unit")] = None
    held: int = 0
    seems_held: int | None = None  # to the players, where an unseen unit makes that differ


class Outcome(Struct, frozen=True):
    winner: str | None  # None is a draw
    reason: str

    @property
    def headline(self) -> str:
        return f"Victory for {self.winner}" if self.winner else "A draw"
