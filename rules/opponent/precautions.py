"""What a unit does about the blows that are coming, when that is worth more than an attack."""

from collections.abc import Iterable

from rules.field.squares import CONTACT
from rules.mechanics import ranges
from rules.model.battle import Battle
from rules.model.system import Blow, Option
from rules.opponent.situation import SHORT, Situation

# How likely each blow is to come, and to be worth guarding against:
IN_MELEE = 0.7
CHARGE = 0.005  # only with an action that it has no other use for
LAST_ROUNDS = 5
FAR = 10  # squares


def precautions(battle: Battle, situation: Situation, busy: bool) -> Iterable[Option]:
    """One that is `busy`, with something else to do, only guards itself while time is on its side."""
    if not situation.foes or situation.foes[0][0] > FAR or (busy and not battle.goals):
        return ()
    if not situation.habits.disciplined or not situation.far_from_stalemate:
        return ()
    unit, system, blows = battle.units[situation.unit.id], situation.system, []
    for _, foe in situation.foes[:4] if unit.group else ():
        away = ranges.attack_range(battle, foe, unit)
        if away <= CONTACT:
            if _plays_for_time(battle, situation):
                blows.append(Blow(foe, CONTACT, IN_MELEE))
        elif (
            away <= situation.charge(foe)
            and system.reach(battle, foe) <= SHORT
            and not situation.engaged(foe)
            and unit.travel != "fly"
        ):
            blows.append(Blow(foe, CONTACT, CHARGE))
    return system.precautions(battle, unit, blows, situation.foes[0][1])


def _plays_for_time(battle: Battle, situation: Situation) -> bool:
    side = situation.unit.side
    return any(
        goal.side == side and (goal.held > 0 or (goal.kind == "last" and goal.rounds - battle.round < LAST_ROUNDS))
        for goal in battle.goals
    )
