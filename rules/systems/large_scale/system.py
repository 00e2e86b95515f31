"""Large Scale War behind the protocol that every rule set follows."""

from typing import Literal

from rules.field.formation import Spacing
from rules.field.squares import CONTACT
from rules.system import Band, System
from rules.systems.large_scale import aftermath, choices, days, orders, phases, pools, sheets, traits
from rules.systems.large_scale.army import Army, Draft, War
from rules.systems.large_scale.charts import Table


class LargeScale(System[Army, Table]):
    name = "large-scale"
    title = "Large Scale War"
    ordered_by = "Mobility"
    unit_type = Army
    table_type = Table
    yards = None
    size_keys = ("troops",)
    passing_keys = ("casualties", "injured", "cut_off")
    actions = (orders.Engage, orders.FightDay, orders.Retreat, orders.TravelHard, orders.Prisoners)

    sheet = staticmethod(sheets.sheet)
    badge = staticmethod(sheets.badge)
    status = staticmethod(sheets.status)
    strike_all = staticmethod(phases.strike_all)
    begin = staticmethod(days.dawn)
    join = staticmethod(days.join)
    end_turn = staticmethod(days.end_turn)
    take_turn = staticmethod(days.take_turn)
    order = staticmethod(days.order)
    verdict = staticmethod(aftermath.verdict)
    offers = staticmethod(choices.offers)
    worth = staticmethod(choices.worth)
    options = staticmethod(choices.options)

    def muster(self, unit: Army, table: Table, old: Army | None = None) -> Army:
        return traits.muster(unit, table, old)

    def damage(self, r: Draft, unit: Army, amount: int, supernatural: bool = False) -> None:
        aftermath.suffer(r, unit, amount)
        aftermath.settle(r)

    def survivors(self, unit: Army) -> int:
        if not unit.group:
            return int(unit.state != "out" or unit.fate == "withdrew")
        return (unit.troops or 0) - (traits.defeated(unit, unit.strength) if unit.strength else 0)

    def footprint(self, unit: Army) -> int:
        return unit.covers

    def spacings(self, unit: Army) -> tuple[Spacing, ...]:
        return (unit.spacing,)

    def speed(self, battle: War, unit: Army) -> float:
        return traits.mobility(battle, unit).total

    def going(self, battle: War, unit: Army) -> Literal["terrain", "easy"]:
        return "terrain" if unit.flight == "none" else "easy"

    def bands(self, battle: War, unit: Army) -> tuple[Band, ...]:
        return (Band("contact", CONTACT),)

    def held(self, battle: War, unit: Army) -> str:
        """One that has just marched into contact may still think better of it."""
        if not unit.last_step and not unit.hidden and (foes := pools.foes(battle, unit)):
            return f"{unit.name} is locked in war with {foes[0].name}. It can only fight or retreat."
        return ""

    def clock(self, battle: War) -> str:
        return f"Day {battle.round}"

    def attack(self, battle: War, unit: Army, target: Army | None) -> orders.Engage:
        return orders.Engage(unit=unit.id, target=target.id if target else None)

    def reach(self, battle: War, unit: Army) -> float:
        return CONTACT

    def retreat(self, battle: War, unit: Army) -> orders.Retreat | None:
        return orders.Retreat(unit=unit.id) if orders.may_retreat(battle, unit) else None
