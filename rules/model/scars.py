"""The marks that fighting leaves on the ground. They are only drawn, and change no rule."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.field.squares import Square
from rules.model.unit import Figure

ScarKind = Literal["fallen", "hero", "banner", "trampled", "scorched", "rubble"]
MOST_IN_ONE = 12


class Scar(Struct, frozen=True, omit_defaults=True):
    kind: ScarKind
    at: Square
    side: str = ""
    figure: Figure = "auto"  # of the fallen
    unseen: bool = False  # the players did not see it happen, and never learn of it
    count: Annotated[int, Meta(ge=1, le=MOST_IN_ONE)] = 1
