"""The `System` of Exalted 2e with house rules."""

from typing import Any

from msgspec.structs import replace

from rules.base.errors import BadInput
from rules.base.names import fold
from rules.mechanics import essence
from rules.model.action import Action, actions_in
from rules.model.system import RangeBand, System
from rules.systems.ex2 import attacks, basic_actions, morale, movement, tactics, traits, turns
from rules.systems.ex2.offers import offers
from rules.systems.ex2.settings import Ex2Settings
from rules.systems.ex2.sheet import badge_of, sheet_of, status_of
from rules.systems.ex2.siegecraft import Ex2Siegecraft
from rules.systems.ex2.unit import MOST_POINTS, Ex2Battle, Ex2Resolution, Ex2Unit, with_formation, with_size
from rules.systems.ex2_common import charms, range_rules
from rules.systems.ex2_common.movement import Withdraw


class Ex2System(System[Ex2Unit, Ex2Settings, Ex2Battle, Ex2Resolution]):
    name = "ex2"
    title = "Exalted 2e"
    ordered_by = "Tick"
    unit_type = Ex2Unit
    settings_type = Ex2Settings
    actions = (*actions_in(attacks, basic_actions, movement, charms), Withdraw)
    retreat_type = Withdraw
    announces_clock = False  # ticks are too many
    spacings = ()
    siegecraft = Ex2Siegecraft()
    size_keys = ("magnitude", "troops")
    main_traits = ("magnitude", "drill", "might", "armor", "war", "valor", "close_ability", "close_damage")
    transient_keys = (
        "spacing",
        "wounds",
        "tired",
        "magnitude_lost",
        "hesitating",
        "next_tick",
        *essence.TRANSIENT_KEYS,
    )
    growing_keys = ("relays",)
    stand_in = "Solar Warrior"
    commander_keys = (
        *("nature", "dexterity", "stamina", "charisma", "wits", "war", "specialty", "performance", "valor"),
        *("dodge_dv", "parry_dv", "attacks", "personal", "peripheral", "willpower"),
    )
    tracked_status = ("magnitude", "tick", "health", "health_max", "formation", "drill", "might")
    heroes_quit = True

    begin = staticmethod(turns.begin)
    join = staticmethod(turns.join)
    take_turn = staticmethod(turns.take_turn)
    order = staticmethod(turns.order)
    sheet = staticmethod(sheet_of)
    badge = staticmethod(badge_of)
    status = staticmethod(status_of)
    strike_all = staticmethod(attacks.strike_all)
    speed = staticmethod(traits.pace)
    end_turn = staticmethod(turns.end_turn)
    worth = staticmethod(tactics.worth)
    options = staticmethod(tactics.options)
    offers = staticmethod(offers)

    def complete_unit(self, unit: Ex2Unit, settings: Ex2Settings, old: Ex2Unit | None = None) -> Ex2Unit:
        if unit.morale_points + unit.drill_points > MOST_POINTS:
            raise BadInput(f"morale_points and drill_points come to {MOST_POINTS} at most.")
        if len({fold(weapon.name) for weapon in unit.attacks}) < len(unit.attacks):
            raise BadInput("attacks: two weapons have the same name.")
        unit = with_formation(with_size(unit, old), old)
        if unit.state == "out":
            return unit
        return replace(unit, wounds=min(unit.wounds, traits.health_levels(settings, unit).total - 1))

    def damage(self, resolution: Ex2Resolution, unit: Ex2Unit, amount: int, supernatural: bool = False) -> None:
        morale.deal_damage(resolution, unit, amount)
        if supernatural and unit.group and resolution.now(unit).magnitude == unit.magnitude and unit.standing:
            morale.check_rout(resolution, resolution.now(unit), resolution.battle.settings.rout_difficulty)

    def is_exalted(self, unit: Ex2Unit) -> bool:
        return unit.nature not in ("extra", "heroic-mortal")

    def lasting_harm(self, unit: Ex2Unit, days: int, healed: int) -> dict[str, Any]:
        if unit.group:
            return {} if days else {"wounds": unit.wounds, "tired": unit.tired}
        return {"wounds": max(0, min(unit.wounds - healed, unit.health - 1))}

    def bands(self, battle: Ex2Battle, unit: Ex2Unit) -> tuple[RangeBand, ...]:
        return range_rules.bands(tactics.increment(unit, unit if unit.group else None))

    def held(self, battle: Ex2Battle, unit: Ex2Unit) -> str:
        return f"{unit.name} is hesitating, and cannot move until it has acted." if unit.hesitating else ""

    def clock(self, battle: Ex2Battle) -> str:
        return f"Tick {battle.settings.tick}"

    def attack(self, battle: Ex2Battle, unit: Ex2Unit, target: Ex2Unit | None) -> Action:
        aim = range_rules.usual_target(battle, unit, target)
        if attacks.troops_led(battle, unit, "officer"):
            return attacks.WarAttack(unit=unit.id, target=aim)
        return attacks.HeroicAssault(unit=unit.id, target=aim)

    def reach(self, battle: Ex2Battle, unit: Ex2Unit) -> float:
        return range_rules.reach(tactics.increment(unit, unit if unit.group else None))

    def commands(self, battle: Ex2Battle, unit: Ex2Unit) -> bool:
        leads = unit.attached or tactics.is_general(unit)
        return bool(leads) and any(friend.group and friend.standing for friend in battle.friends(unit))
