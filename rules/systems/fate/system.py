"""The `System` of Fate Battlegroups."""

from collections.abc import Iterable
from typing import Any, Literal

from rules.base.names import fold
from rules.field.squares import Square
from rules.model.action import actions_in
from rules.model.system import March, System
from rules.systems.fate import attacks, basic_actions, damage, duels, morale, movement, obedience, tactics, turns
from rules.systems.fate.battlegroups import as_known, duel_of, leader_duels, why_mob
from rules.systems.fate.offers import offers
from rules.systems.fate.settings import SEVERITIES, FateSettings
from rules.systems.fate.sheet import badge_of, sheet_of, status_of
from rules.systems.fate.unit import FateBattle, FateResolution, FateUnit, complete_unit


class FateSystem(System[FateUnit, FateSettings, FateBattle, FateResolution]):
    name = "fate"
    title = "Fate Battlegroups"
    ordered_by = "Notice"
    unit_type = FateUnit
    settings_type = FateSettings
    yards = None
    size_keys = ("magnitude", "troops")
    main_traits = ("magnitude", "drill", "might", "athletics", "physique", "will", "war", "consequences")
    transient_keys = ("stress", "passing", "ungoverned")
    map_settings = ("aspects",)
    growing_keys = ("fate_points", "aspects")
    nonempty_keys = ("magnitudes", "footprints", "stress_boxes")
    stand_in = "Solar Champion"
    tracked_status = ("zone", "scale", "magnitude", "mob", "stress", "consequences")
    heroes_quit = True
    actions = actions_in(attacks, basic_actions, duels)
    attack_type = attacks.Attack
    retreat_type = basic_actions.Concede
    round_name = "Exchange"
    spacings = ()

    as_known = staticmethod(as_known)
    complete_unit = staticmethod(complete_unit)
    take_turn = staticmethod(turns.take_turn)
    sheet = staticmethod(sheet_of)
    badge = staticmethod(badge_of)
    status = staticmethod(status_of)
    strike_all = staticmethod(attacks.strike_all)
    begin = staticmethod(turns.begin)
    join = staticmethod(turns.join)
    end_turn = staticmethod(turns.end_turn)
    order = staticmethod(turns.order)
    offers = staticmethod(offers)
    reach = staticmethod(tactics.reach)
    worth = staticmethod(tactics.worth)
    options = staticmethod(tactics.options)
    band_between = staticmethod(movement.band_between)

    def damage(self, resolution: FateResolution, unit: FateUnit, amount: int, supernatural: bool = False) -> None:
        damage.deal_damage(resolution, unit, amount)
        if amount:
            morale.check(resolution, unit)

    def survivors(self, unit: FateUnit) -> int:
        return 0 if unit.state == "out" and unit.fate not in ("withdrew", "routed") else unit.troops or 1

    def numbers_behind(self, unit: FateUnit) -> dict[str, dict[str, int]]:
        return {"attack": {"fight": unit.fight} | ({"shoot": unit.shoot} if unit.shoot else {})}

    def is_exalted(self, unit: FateUnit) -> bool:
        return unit.might > 0

    def lasting_harm(self, unit: FateUnit, days: int, healed: int) -> dict[str, Any]:
        """Stress clears with the scene. A mild consequence heals like one health level, and a severe like three."""
        lasting = (each for each in unit.passing if each.kind in SEVERITIES[healed:])
        return {"passing": [{"name": each.name, "kind": each.kind} for each in lasting]}

    def footprint(self, unit: FateUnit) -> int:
        return unit.square_count

    def speed(self, battle: FateBattle, unit: FateUnit) -> float:
        return movement.zones(battle).span(*movement.move_limits(battle, unit))

    def footing(self, battle: FateBattle, unit: FateUnit) -> Literal["easy"]:
        return "easy"

    def zone_notes(self, battle: FateBattle) -> dict[str, tuple[str, ...]]:
        notes: dict[str, tuple[str, ...]] = {}
        for aspect in battle.settings.aspects:
            if zone := fold(aspect.zone):
                notes[zone] = *notes.get(zone, ()), aspect.name
        return notes

    def confines(self, battle: FateBattle, unit: FateUnit) -> frozenset[Square]:
        return movement.zones(battle).ground(*movement.move_limits(battle, unit))

    def held(self, battle: FateBattle, unit: FateUnit) -> str:
        if duel_of(battle, unit):
            return f"{unit.name} cannot leave the duel."
        if leader_duels(battle, unit):
            return f"{unit.name} can only attack and defend while its leader duels."
        return obedience.disobedience_refusal(unit) if unit.obeys is False and why_mob(battle, unit) else ""

    def before_move(self, resolution: FateResolution, unit: FateUnit, march: March) -> bool:
        if not obedience.obeys(resolution, unit):
            return False
        resolution.update(unit, origin=unit.origin or unit.at)
        return True

    def move_notes(self, battle: FateBattle, unit: FateUnit, march: March) -> Iterable[str]:
        ground = movement.zones(battle)
        yield f"To {ground.name(ground.at(march.path[-1]))}"
        if obedience.must_obey(battle, unit):
            yield f"A Mob: it obeys {obedience.chance_to_obey(battle, unit):.0%} of the time"

    def commands(self, battle: FateBattle, unit: FateUnit) -> bool:
        return unit.attached is not None

    zones = staticmethod(movement.zones)  # last, for it hides the module from the rest of the class body
