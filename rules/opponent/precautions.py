"""What a unit with nothing else to do does about the blows that are coming."""

from collections.abc import Iterable

from rules.field.squares import CONTACT
from rules.mechanics import ranges
from rules.model.battle import Battle
from rules.model.system import Option
from rules.opponent.situation import SHORT, Situation

FAR = 10  # squares


def precautions(battle: Battle, situation: Situation) -> Iterable[Option]:
    if not situation.foes or situation.foes[0][0] > FAR:
        return ()
    if not situation.habits.disciplined or not situation.has_time:
        return ()
    unit, system = battle.units[situation.unit.id], situation.system
    chargers = [
        foe
        for _, foe, charge in (situation.chargers if unit.group and unit.travel != "fly" else ())
        if CONTACT < ranges.attack_range(battle, foe, unit) <= charge
        if system.reach(battle, foe) <= SHORT and not situation.engaged(foe)
    ]
    return system.precautions(battle, unit, chargers, situation.foes[0][1])
