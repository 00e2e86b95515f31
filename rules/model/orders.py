"""What a unit has been told to do. The computer obeys it, in every rule set."""

from typing import Literal

from msgspec import Struct

from rules.field.squares import Square

Task = Literal["attack", "go", "hold", "withdraw"]


class StandingOrder(Struct, frozen=True, omit_defaults=True):
    """It lasts until another replaces it. An order to attack also lapses when its target stops fighting."""

    task: Task | None = None  # none if it has only to wait
    target: str | None = None  # the id of the unit to attack
    square: Square | None = None  # where to go
    zone: str = ""  # with "hold": the name of the zone to take and hold
    from_round: int = 0  # until then the unit waits
