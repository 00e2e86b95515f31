"""The `System` of Large Scale War."""

from typing import Any, Literal

from rules.field.squares import CONTACT
from rules.mechanics import sky
from rules.model.action import actions_in
from rules.model.system import System
from rules.systems.large_scale import attacks, basic_actions, casualties, movement, tactics, traits, turns
from rules.systems.large_scale.offers import offers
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
    main_traits = (
        "troops",
        "experience",
        "weapons",
        "armor",
        "healing",
        "speed",
        "presence",
        "charms",
        "ranged",
        "disciplined",
        "rested",
        "homeland",
        "exalted",
    )
    transient_keys = ("casualties", "injured", "cut_off")
    stand_in = "Exalted Champion"
    tracked_status = ("troops", "casualties", "defeated")
    actions = actions_in(basic_actions, movement)
    attack_type = basic_actions.Engage
    round_name = "Day"
    spacings = ()
    headcount_keys = ("troops", "defeated")  # the aftermath can take every soldier of an army

    complete_unit = staticmethod(traits.complete_unit)
    held = staticmethod(movement.held)
    sheet = staticmethod(sheet_of)
    badge = staticmethod(badge_of)
    status = staticmethod(status_of)
    strike_all = staticmethod(attacks.strike_all)
    begin = staticmethod(turns.begin)
    join = staticmethod(turns.join)
    end_turn = staticmethod(turns.end_turn)
    take_turn = staticmethod(turns.take_turn)
    order = staticmethod(turns.order)
    verdict = staticmethod(casualties.verdict)
    offers = staticmethod(offers)
    worth = staticmethod(tactics.worth)
    options = staticmethod(tactics.options)

    def damage(
        self, resolution: LargeScaleResolution, unit: LargeScaleUnit, amount: int, supernatural: bool = False
    ) -> None:
        casualties.deal_damage(resolution, unit, amount)
        casualties.end_war_if_over(resolution)

    def survivors(self, unit: LargeScaleUnit) -> int:
        if not unit.group:
            return int(unit.state != "out" or unit.fate == "withdrew")
        return (unit.troops or 0) - (traits.defeated(unit, unit.strength) if unit.strength else 0)

    def dead_among(self, battle: LargeScaleBattle, unit: LargeScaleUnit, lost: int, percent: int) -> int:
        return lost * battle.settings.dead // 100

    def is_cornered(self, battle: LargeScaleBattle, unit: LargeScaleUnit) -> bool:
        return unit.captives > 0 and not (battle.outcome and battle.outcome.winner == unit.side)

    def is_exalted(self, unit: LargeScaleUnit) -> bool:
        return unit.exalted

    def lasting_harm(self, unit: LargeScaleUnit, days: int, healed: int) -> dict[str, Any]:
        return {} if unit.group else {"casualties": max(0, min(unit.casualties - healed, len(unit.health)))}

    def footprint(self, unit: LargeScaleUnit) -> int:
        return unit.square_count

    def speed(self, battle: LargeScaleBattle, unit: LargeScaleUnit) -> float:
        squares = traits.mobility(battle, unit).total
        return sky.slowed(battle, unit, squares) if unit.flight == "none" else squares

    def footing(self, battle: LargeScaleBattle, unit: LargeScaleUnit) -> Literal["terrain", "easy"]:
        return "terrain" if unit.flight == "none" else "easy"

    def reach(self, battle: LargeScaleBattle, unit: LargeScaleUnit) -> float:
        return CONTACT

    def retreat(self, battle: LargeScaleBattle, unit: LargeScaleUnit) -> movement.Retreat | None:
        return movement.Retreat(unit=unit.id) if movement.may_retreat(battle, unit) else None
