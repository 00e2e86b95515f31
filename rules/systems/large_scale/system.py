"""Large Scale War behind the protocol that every rule set follows."""

from typing import Literal

from rules.field.formation import Spacing
from rules.field.squares import CONTACT
from rules.model.system import RangeBand, System
from rules.systems.large_scale import attacks, casualties, orders, pools, tactics, traits, turns
from rules.systems.large_scale.settings import LargeScaleSettings
from rules.systems.large_scale.sheet import badge_of, sheet_of, status_of
from rules.systems.large_scale.unit import LargeScaleBattle, LargeScaleResolution, LargeScaleUnit


class LargeScaleSystem(System[LargeScaleUnit, LargeScaleSettings, LargeScaleBattle, LargeScaleResolution]):
    name = "large-scale"
    title = "Large Scale War"
    ordered_by = "Mobility"
    unit_type = LargeScaleUnit
    settings_type = LargeScaleSettings
    yards = None
    size_keys = ("troops",)
    transient_keys = ("casualties", "injured", "cut_off")
    actions = (orders.Engage, orders.FightDay, orders.Retreat, orders.TravelHard, orders.Prisoners)

    sheet = staticmethod(sheet_of)
    badge = staticmethod(badge_of)
    status = staticmethod(status_of)
    strike_all = staticmethod(attacks.strike_all)
    begin = staticmethod(turns.dawn)
    join = staticmethod(turns.join)
    end_turn = staticmethod(turns.end_turn)
    take_turn = staticmethod(turns.take_turn)
    order = staticmethod(turns.order)
    verdict = staticmethod(casualties.verdict)
    offers = staticmethod(tactics.offers)
    worth = staticmethod(tactics.worth)
    options = staticmethod(tactics.options)

    def complete_unit(
        self, unit: LargeScaleUnit, settings: LargeScaleSettings, old: LargeScaleUnit | None = None
    ) -> LargeScaleUnit:
        return traits.complete_unit(unit, settings, old)

    def damage(
        self, resolution: LargeScaleResolution, unit: LargeScaleUnit, amount: int, supernatural: bool = False
    ) -> None:
        casualties.suffer(resolution, unit, amount)
        casualties.settle(resolution)

    def survivors(self, unit: LargeScaleUnit) -> int:
        if not unit.group:
            return int(unit.state != "out" or unit.fate == "withdrew")
        return (unit.troops or 0) - (traits.defeated(unit, unit.strength) if unit.strength else 0)

    def footprint(self, unit: LargeScaleUnit) -> int:
        return unit.covers

    def spacings(self, unit: LargeScaleUnit) -> tuple[Spacing, ...]:
        return (unit.spacing,)

    def speed(self, battle: LargeScaleBattle, unit: LargeScaleUnit) -> float:
        return traits.mobility(battle, unit).total

    def footing(self, battle: LargeScaleBattle, unit: LargeScaleUnit) -> Literal["terrain", "easy"]:
        return "terrain" if unit.flight == "none" else "easy"

    def bands(self, battle: LargeScaleBattle, unit: LargeScaleUnit) -> tuple[RangeBand, ...]:
        return (RangeBand("contact", CONTACT),)

    def held(self, battle: LargeScaleBattle, unit: LargeScaleUnit) -> str:
        """One that has just marched into contact may still think better of it."""
        if not unit.last_step and not unit.hidden and (foes := pools.foes(battle, unit)):
            return f"{unit.name} is locked in war with {foes[0].name}. It can only fight or retreat."
        return ""

    def clock(self, battle: LargeScaleBattle) -> str:
        return f"Day {battle.round}"

    def attack(self, battle: LargeScaleBattle, unit: LargeScaleUnit, target: LargeScaleUnit | None) -> orders.Engage:
        return orders.Engage(unit=unit.id, target=target.id if target else None)

    def reach(self, battle: LargeScaleBattle, unit: LargeScaleUnit) -> float:
        return CONTACT

    def retreat(self, battle: LargeScaleBattle, unit: LargeScaleUnit) -> orders.Retreat | None:
        return orders.Retreat(unit=unit.id) if orders.may_retreat(battle, unit) else None
