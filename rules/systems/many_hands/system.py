"""Many Hands, behind the protocol."""

from collections.abc import Sequence

from rules.mechanics.turns import give_turn
from rules.model.action import Action
from rules.model.sheet import Badge, Slot
from rules.model.system import RangeBand, System
from rules.systems.ex2_common import range_rules
from rules.systems.many_hands import attacks, tactics, turns
from rules.systems.many_hands.attacks import Attack, MoraleRoll, Search, TraitRoll, Withdraw
from rules.systems.many_hands.settings import ManyHandsSettings
from rules.systems.many_hands.sheet import badge_of, move, sheet_of, status_of
from rules.systems.many_hands.unit import ManyHandsBattle, ManyHandsResolution, ManyHandsUnit, complete_unit


class ManyHandsSystem(System[ManyHandsUnit, ManyHandsSettings, ManyHandsBattle, ManyHandsResolution]):
    name = "many-hands"
    title = "Many Hands"
    unit_type = ManyHandsUnit
    settings_type = ManyHandsSettings
    actions = (Attack, Search, MoraleRoll, TraitRoll, Withdraw)
    size_keys = ("troops",)
    transient_keys = ("wounds",)
    overlap = True

    offers = staticmethod(tactics.offers)
    worth = staticmethod(tactics.worth)
    options = staticmethod(tactics.options)
    sheet = staticmethod(sheet_of)
    status = staticmethod(status_of)
    strike_all = staticmethod(attacks.strike_all)
    join = staticmethod(turns.roll_order)
    end_turn = staticmethod(turns.end_turn)

    def complete_unit(
        self, unit: ManyHandsUnit, settings: ManyHandsSettings, old: ManyHandsUnit | None = None
    ) -> ManyHandsUnit:
        return complete_unit(unit, settings, old)

    def badge(self, battle: ManyHandsBattle, unit: ManyHandsUnit) -> Badge:
        return badge_of(unit)

    def damage(
        self, resolution: ManyHandsResolution, unit: ManyHandsUnit, amount: int, supernatural: bool = False
    ) -> None:
        turns.harm(resolution, unit, amount)

    def speed(self, battle: ManyHandsBattle, unit: ManyHandsUnit) -> float:
        return move(battle, unit).total

    def bands(self, battle: ManyHandsBattle, unit: ManyHandsUnit) -> tuple[RangeBand, ...]:
        return range_rules.bands(unit.rating("range"))

    def begin(self, resolution: ManyHandsResolution) -> None:
        for unit in resolution.battle.on_field():
            turns.roll_order(resolution, resolution.update(unit, acted=False, attacked=False))
        resolution.set(turn=None)
        turns.end_turn(resolution)

    def take_turn(self, resolution: ManyHandsResolution, unit: ManyHandsUnit) -> None:
        give_turn(resolution, resolution.update(unit, acted=False, attacked=False))

    def order(self, battle: ManyHandsBattle) -> Sequence[Slot]:
        return [Slot(unit.id, int(unit.initiative), unit.acted) for unit in turns.queue(battle)]

    def clock(self, battle: ManyHandsBattle) -> str:
        return f"Long tick {battle.round}"

    def attack(self, battle: ManyHandsBattle, unit: ManyHandsUnit, target: ManyHandsUnit | None) -> Action:
        return Attack(unit=unit.id, target=range_rules.usual_target(battle, unit, target))

    def reach(self, battle: ManyHandsBattle, unit: ManyHandsUnit) -> float:
        return range_rules.reach(unit.rating("range"))

    def retreat(self, battle: ManyHandsBattle, unit: ManyHandsUnit) -> Action:
        return Withdraw(unit=unit.id)
