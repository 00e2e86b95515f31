"""The numbers of Many Hands for sieges. They are all Wartable's rulings."""

from rules.base.errors import BadInput, Refusal
from rules.base.tally import Tally, tally
from rules.field.squares import CONTACT
from rules.field.terrain import Work
from rules.model.siegecraft import Assault, Siegecraft, Toughness
from rules.systems.ex2_common import range_rules
from rules.systems.many_hands import strikes
from rules.systems.many_hands.turns import require_unused_attack
from rules.systems.many_hands.unit import ManyHandsBattle, ManyHandsResolution, ManyHandsUnit

TOUGHNESS: dict[Work, Toughness] = {
    "gate": Toughness(20, 42),
    "palisade": Toughness(14, 16),
    "bridge": Toughness(17, 32),
    "building": Toughness(17, 32),
    "wall": Toughness(6, 40, stone=True),
    "battlement": Toughness(6, 45, stone=True),
}
FRONT = 20  # the most damage dice of a Company with no engine: few of its members can get at one square


class ManyHandsSiegecraft(Siegecraft):
    toughness = TOUGHNESS
    fall = 10

    def assault(self, battle: ManyHandsBattle, unit: ManyHandsUnit, distance: float, weapon: str | None) -> Assault:
        """Its melee attack in contact, and its ranged attack beyond. The damage lands at once."""
        if weapon:
            raise BadInput("weapon: a Company has no choice of weapons. Leave it out.")
        if distance > range_rules.reach(unit.rating("range")):
            raise Refusal(f"It is out of the reach of {unit.name}.")
        ranged = distance > CONTACT
        numbers = strikes.attack_numbers(battle.settings, unit, unit, distance, ranged)
        name = "Ranged attack" if ranged else "Melee attack"
        damage = numbers.damage
        if unit.engine not in ("ram", "artillery") and not unit.as_character and damage.total > FRONT:
            damage = damage.plus((FRONT - damage.total, "those who cannot get at it"))
        return Assault(name, strikes.pool(unit, ranged), damage, numbers.minimum, numbers.bonus.total)

    def spend(self, resolution: ManyHandsResolution, unit: ManyHandsUnit, action: str) -> None:
        resolution.update(require_unused_attack(unit), attacked=True)

    def shove(self, battle: ManyHandsBattle, unit: ManyHandsUnit) -> Tally:
        return tally((unit.rating("coordination"), "Coordination"), *unit.boosts("dice"))
