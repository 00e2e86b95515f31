"""Many Hands, behind the protocol."""

from collections.abc import Sequence

from rules.action import Action
from rules.sheet import Badge, Slot
from rules.system import Band, System
from rules.systems.many_hands import choices, combat, long_ticks, sheets
from rules.systems.many_hands.combat import Attack, MoraleRoll, Search, TraitRoll, Withdraw
from rules.systems.many_hands.unit import CompanyUnit, Draft, Table, War, muster
from rules.systems.second_edition import ground
from rules.turns import give_turn


class ManyHands(System[CompanyUnit, Table]):
    name = "many-hands"
    title = "Many Hands"
    unit_type = CompanyUnit
    table_type = Table
    actions = (Attack, Search, MoraleRoll, TraitRoll, Withdraw)
    size_keys = ("troops",)
    passing_keys = ("wounds",)
    overlap = True

    offers = staticmethod(choices.offers)
    worth = staticmethod(choices.worth)
    options = staticmethod(choices.options)
    sheet = staticmethod(sheets.sheet)
    status = staticmethod(sheets.status)
    strike_all = staticmethod(combat.strike_all)
    join = staticmethod(long_ticks.roll_order)
    end_turn = staticmethod(long_ticks.end_turn)

    def muster(self, unit: CompanyUnit, table: Table, old: CompanyUnit | None = None) -> CompanyUnit:
        return muster(unit, table, old)

    def badge(self, battle: War, unit: CompanyUnit) -> Badge:
        return sheets.badge(unit)

    def damage(self, r: Draft, unit: CompanyUnit, amount: int, supernatural: bool = False) -> None:
        long_ticks.harm(r, unit, amount)

    def speed(self, battle: War, unit: CompanyUnit) -> float:
        return sheets.move(battle, unit).total

    def bands(self, battle: War, unit: CompanyUnit) -> tuple[Band, ...]:
        return ground.bands(unit.rating("range"))

    def begin(self, r: Draft) -> None:
        for unit in r.battle.on_field():
            long_ticks.roll_order(r, r.update(unit, acted=False, attacked=False))
        r.set(turn=None)
        long_ticks.end_turn(r)

    def take_turn(self, r: Draft, unit: CompanyUnit) -> None:
        give_turn(r, r.update(unit, acted=False, attacked=False))

    def order(self, battle: War) -> Sequence[Slot]:
        return [Slot(unit.id, int(unit.initiative), unit.acted) for unit in long_ticks.queue(battle)]

    def clock(self, battle: War) -> str:
        return f"Long tick {battle.round}"

    def attack(self, battle: War, unit: CompanyUnit, target: CompanyUnit | None) -> Action:
        return Attack(unit=unit.id, target=ground.usual_target(battle, unit, target))

    def reach(self, battle: War, unit: CompanyUnit) -> float:
        return ground.reach(unit.rating("range"))

    def retreat(self, battle: War, unit: CompanyUnit) -> Action:
        return Withdraw(unit=unit.id)
