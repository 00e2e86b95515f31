"""Exalted 3e's numbers for sieges. They are all Wartable's rulings."""

from rules.base.errors import Refusal
from rules.base.names import possessive
from rules.base.tally import Tally, tally
from rules.field.bands import BANDS
from rules.field.terrain import Work
from rules.model.siegecraft import Assault, Siegecraft, Toughness
from rules.systems.ex3 import basic_actions, rolls, strikes, traits
from rules.systems.ex3.equipment import ORDINARY_SKILL, Weapon
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit

TOUGHNESS: dict[Work, Toughness] = {
    "gate": Toughness(18, 30),
    "palisade": Toughness(12, 12),
    "bridge": Toughness(15, 24),
    "building": Toughness(15, 24),
    "wall": Toughness(12, 34, stone=True),
    "battlement": Toughness(12, 38, stone=True),
}


def weapon_against_works(unit: Ex3Unit, name: str | None, band: int) -> Weapon:
    if name:
        return strikes.weapon_for(unit, name, band)
    return max(unit.attacks, key=lambda each: (each.farthest >= band, each.style == "siege", not each.ranged, each.raw))


class Ex3Siegecraft(Siegecraft):
    toughness = TOUGHNESS
    fall = 4

    def assault(self, battle: Ex3Battle, unit: Ex3Unit, distance: float, weapon: str | None) -> Assault:
        """A withering attack. A wall stands still, so it needs no aiming."""
        band = traits.band_index(battle, distance)
        used = weapon_against_works(unit, weapon, band)
        if band > used.farthest and not unit.player:
            reach = f"reaches only {BANDS[used.farthest]} range"
            raise Refusal(f"It is at {BANDS[band]} range, and {possessive(unit.name)} {used.name} {reach}.")
        far = used.range_dice(band) if used.farthest else 0
        pool = traits.attack_pool(battle, unit, used, False, (far, f"{BANDS[band]} range"))
        strike = strikes.Strike(unit, used, (), pool, False, band)
        return Assault(
            used.name,
            pool,
            tally(*traits.raw_damage(unit, used).parts, *strike.after_soak),
            strike.least,
            added=rolls.added_successes(unit, pool),
            siege=used.style == "siege",
            damage_die=strike.damage_die,
            die=rolls.die_of(pool),
            soak_ignored=strike.total("ignore_soak"),
            added_damage=max(0, strike.damage_successes),
        )

    def roll(self, resolution: Ex3Resolution, unit: Ex3Unit, label: str, assault: Assault) -> int:
        return rolls.roll(resolution, unit, label, assault.pool)

    def spend(self, resolution: Ex3Resolution, unit: Ex3Unit, action: str) -> None:
        basic_actions.spend(resolution, unit, action)

    def shove(self, battle: Ex3Battle, unit: Ex3Unit) -> Tally:
        return tally((ORDINARY_SKILL, "Strength + Athletics"), (unit.current_might, "Might"), *unit.boosts("dice"))
