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
    "gate": Toughness(12, 22),
    "palisade": Toughness(8, 10),
    "bridge": Toughness(10, 18),
    "building": Toughness(10, 18),
    "wall": Toughness(6, 22, stone=True),
    "battlement": Toughness(6, 25, stone=True),
}


class ManyHandsSiegecraft(Siegecraft):
    toughness = TOUGHNESS
    fall = 3

    def assault(self, battle: ManyHandsBattle, unit: ManyHandsUnit, distance: float, weapon: str | None) -> Assault:
        """Its melee attack in contact, and its ranged attack beyond. The damage lands at once."""
        if weapon:
            raise BadInput("weapon: a Company has no choice of weapons. Leave it out.")
        if distance > range_rules.reach(unit.rating("range")):
            raise Refusal(f"It is out of the reach of {unit.name}.")
        ranged = distance > CONTACT
        blow = strikes.blow(battle.settings, unit, unit, distance, ranged)
        name = "Ranged attack" if ranged else "Melee attack"
        return Assault(name, strikes.pool(unit, ranged), blow.damage, blow.minimum, blow.bonus.total)

    def spend(self, resolution: ManyHandsResolution, unit: ManyHandsUnit, action: str) -> None:
        resolution.update(require_unused_attack(unit), attacked=True)

    def shove(self, battle: ManyHandsBattle, unit: ManyHandsUnit) -> Tally:
        return tally((unit.rating("coordination"), "Coordination"), *unit.boosts("dice"))
