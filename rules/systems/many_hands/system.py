"""The `System` of Many Hands."""

from typing import Any

from rules.mechanics import essence, sky
from rules.model.action import Action, actions_in
from rules.model.system import RangeBand, System
from rules.systems.ex2_common import charms, range_rules
from rules.systems.many_hands import attacks, basic_actions, damage, movement, tactics, turns
from rules.systems.many_hands.attacks import Attack
from rules.systems.many_hands.movement import Withdraw, move
from rules.systems.many_hands.offers import offers
from rules.systems.many_hands.settings import ManyHandsSettings
from rules.systems.many_hands.sheet import badge_of, sheet_of, status_of
from rules.systems.many_hands.siegecraft import ManyHandsSiegecraft
from rules.systems.many_hands.unit import ManyHandsBattle, ManyHandsResolution, ManyHandsUnit, complete_unit


class ManyHandsSystem(System[ManyHandsUnit, ManyHandsSettings, ManyHandsBattle, ManyHandsResolution]):
    name = "many-hands"
    title = "Many Hands"
    unit_type = ManyHandsUnit
    settings_type = ManyHandsSettings
    actions = actions_in(attacks, movement, basic_actions, charms)
    retreat_type = Withdraw
    round_name = "Long tick"
    siegecraft = ManyHandsSiegecraft()
    size_keys = ("troops",)
    main_traits = ("troops", "essence")
    transient_keys = ("wounds", *essence.TRANSIENT_KEYS)
    nonempty_keys = ("squads", "strength", "health")
    stand_in = "Solar Warrior"
    tracked_status = ("size", "squads", "reserves", "move", "health", "health_max", "incoming")
    overlap = True

    offers = staticmethod(offers)
    worth = staticmethod(tactics.worth)
    options = staticmethod(tactics.options)
    complete_unit = staticmethod(complete_unit)
    begin = staticmethod(turns.begin)
    take_turn = staticmethod(turns.take_turn)
    order = staticmethod(turns.order)
    badge = staticmethod(badge_of)
    sheet = staticmethod(sheet_of)
    status = staticmethod(status_of)
    strike_all = staticmethod(attacks.strike_all)
    join = staticmethod(turns.roll_order)
    end_turn = staticmethod(turns.end_turn)

    def damage(
        self, resolution: ManyHandsResolution, unit: ManyHandsUnit, amount: int, supernatural: bool = False
    ) -> None:
        damage.deal_damage(resolution, unit, amount)

    def numbers_behind(self, unit: ManyHandsUnit) -> dict[str, dict[str, int]]:
        close_and_ranged = {
            "attack": ("melee", "archery"),
            "damage": ("damage", "ranged_damage"),
            "essence": ("essence",),
        }
        return {
            trait: {
                f"squads.{place}.members.{index}.{key}": getattr(member, key)
                for place, squad in enumerate(unit.squads)
                for index, member in sorted(enumerate(squad.members), key=lambda each: -each[1].count)
                for key in keys[: 2 if member.range else 1]
            }
            for trait, keys in close_and_ranged.items()
        }

    def is_exalted(self, unit: ManyHandsUnit) -> bool:
        return any(unit.pools)

    def lasting_harm(self, unit: ManyHandsUnit, days: int, healed: int) -> dict[str, Any]:
        """A Company's lost Health is its lost troops."""
        return {} if unit.group else {"wounds": max(0, min(unit.wounds - healed, unit.health - 1)), "troops": None}

    def speed(self, battle: ManyHandsBattle, unit: ManyHandsUnit) -> float:
        return sky.slowed(battle, unit, move(battle, unit).total)

    def bands(self, battle: ManyHandsBattle, unit: ManyHandsUnit) -> tuple[RangeBand, ...]:
        return range_rules.bands(unit.rating("range"))

    def attack(self, battle: ManyHandsBattle, unit: ManyHandsUnit, target: ManyHandsUnit | None) -> Action:
        return Attack(unit=unit.id, target=range_rules.usual_target(battle, unit, target))

    def reach(self, battle: ManyHandsBattle, unit: ManyHandsUnit) -> float:
        return range_rules.reach(unit.rating("range"))
