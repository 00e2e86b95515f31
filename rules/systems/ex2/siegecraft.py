"""Exalted 2e's numbers for sieges. They are all Wartable's rulings."""

from msgspec.structs import replace

from rules.base.errors import Refusal
from rules.base.tally import Tally, tally
from rules.field.squares import CONTACT
from rules.field.terrain import Work
from rules.model.siegecraft import Assault, Siegecraft, Toughness
from rules.systems.ex2 import attacks, strikes, traits, turns
from rules.systems.ex2.unit import Ex2Battle, Ex2Resolution, Ex2Unit
from rules.systems.ex2_common import range_rules

TOUGHNESS: dict[Work, Toughness] = {
    "gate": Toughness(13, 22),
    "palisade": Toughness(8, 10),
    "bridge": Toughness(10, 18),
    "building": Toughness(10, 18),
    "wall": Toughness(6, 30, stone=True),
    "battlement": Toughness(6, 34, stone=True),
}


class Ex2Siegecraft(Siegecraft):
    toughness = TOUGHNESS
    fall = 3

    def assault(self, battle: Ex2Battle, unit: Ex2Unit, distance: float, weapon: str | None) -> Assault:
        """A unit's War-based Attack, or a character's with a weapon. A work has no Magnitude."""
        if unit.group and not weapon:
            strike = strikes.war_based(unit, unit, unit, distance)
        elif unit.attacks:
            best = max(unit.attacks, key=lambda each: (range_rules.reach(each.range) >= distance, each.damage))
            used = attacks.weapon_named(unit, weapon) if weapon else best
            strike = strikes.heroic_assault(unit, unit if unit.group else None, unit, distance, used)
        else:
            raise Refusal(f"{unit.name} has no weapon.")
        if distance > (range_rules.reach(strike.increment) if strike.ranged else CONTACT):
            raise Refusal(f"It is out of the reach of {unit.name}.")
        numbers, name = (
            strikes.attack_numbers(battle, strike),
            strike.weapon.name if strike.weapon else "War-based Attack",
        )
        edge = min(strikes.MOST_MAGNITUDE_BONUS, traits.magnitude(unit)) if unit.group else 0
        added = edge + sum(amount for amount, reason in numbers.bonus.parts if reason != "Magnitude")
        pool = strikes.pool(battle, replace(strike, ranged=False))  # the light on the work is counted by the attack
        return Assault(name, pool, numbers.damage, numbers.minimum, added)

    def spend(self, resolution: Ex2Resolution, unit: Ex2Unit, action: str) -> None:
        """Each takes as long as a War-based Attack."""
        unit, settings = turns.free_actor(resolution, unit.id), resolution.battle.settings
        if unit.state != "fighting" or (unit.group and not attacks.is_ready(resolution.battle, unit)):
            raise Refusal(f"{unit.name} is not ready for that.")
        speed = settings.speeds.war_attack
        turns.spend_action(
            resolution, unit, speed, settings.dv_penalties.war_attack, troops_ready=settings.tick + speed
        )

    def shove(self, battle: Ex2Battle, unit: Ex2Unit) -> Tally:
        return tally((unit.wits, "Wits"), *traits.war_dice(unit), *unit.boosts("dice"))
