"""What each temper means to the computer."""

from msgspec import Struct

from rules.model.sides import Temper


class Habits(Struct, frozen=True):
    caution: float  # multiplies its fear of a charge
    patience: int  # it waits out an enemy who stands off, but for one round in so many
    disciplined: bool  # it keeps a line and a reserve, and screens its shooters
    lost_at: float  # it retreats when its strength is this share of the enemy's


HABITS: dict[Temper, Habits] = {
    "cautious": Habits(1.5, 6, True, 0.3),
    "steady": Habits(1, 1, True, 0.06),
    "reckless": Habits(0, 1, False, 0),
}
