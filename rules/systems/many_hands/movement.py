"""A Company's Move, and withdrawing."""

from rules.base.tally import Tally, tally
from rules.model.unit import Unit
from rules.systems.ex2_common import movement
from rules.systems.many_hands.unit import ManyHandsBattle, ManyHandsUnit


class Withdraw(movement.Withdraw, frozen=True, kw_only=True, tag="withdraw"):
    def may_leave(self, unit: Unit) -> bool:
        """It cannot outrun damage that is about to land."""
        return not (isinstance(unit, ManyHandsUnit) and unit.incoming)


def move(battle: ManyHandsBattle, unit: ManyHandsUnit) -> Tally:
    own, mounts = unit.rating("move"), battle.settings.mounted_move * unit.mounted
    hauling = 0 if unit.engine == "none" else own // 2
    return tally((own, "slowest Squad"), (mounts, "mounts"), (-hauling, "its engine"), least=1)
