"""What a unit is trying to do this turn."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from rules.field.squares import Footprint, Square
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.system import Option
from rules.model.unit import Unit

Squares = Footprint | frozenset[Square]
Surroundings = tuple[Squares, float]  # some squares, and all within a distance of them
Deeds = Callable[[Battle, Unit], Iterable[Option]]

FIRM = 10.0  # a pull that outweighs any attack


class Objective(Struct, frozen=True):
    """Of a unit's objectives, the one with the highest `score` is its part. Pulls are on the scale of `worth`."""

    score: float
    why: str  # follows the unit's name: "closes on Ashen Horde"
    goals: tuple[Surroundings, ...] = ()  # with none, it would stay where it is
    pull: float = 0.01  # for getting as near as it can this turn
    caution: float = 1
    prize: float = 0  # for ending its move at a goal
    fights: bool = True  # it will go out of its way to attack
    wary: bool = False  # it keeps clear even of an enemy that is standing still
    shuns: tuple[Surroundings, ...] = ()  # where it does not stop, however strong the pull
    skirts: tuple[Surroundings, ...] = ()  # what its route goes round
    quarry: str = ""  # the id of the only enemy that tempts it
    urgent: bool = False  # it will leave a melee for this
    withdraws: bool = False  # it leaves the battle when the rules allow
    first: Action | None = None  # to do before it moves
    deeds: Deeds | None = None  # to weigh with its attacks, once it has moved
