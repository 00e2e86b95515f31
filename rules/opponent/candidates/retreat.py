"""Leaving the battle: a hurt individual, or a whole side whose field is lost."""

from collections.abc import Sequence
from functools import cache

from rules.mechanics.positions import OUTWARD
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.model.units import Ids, Index, selection
from rules.opponent.objective import Objective
from rules.opponent.situation import SHORT, Situation

RETREAT = 90
REMNANT = 3  # more units than this are still an army


@cache
def _standing(side: str) -> Index[Ids]:
    return selection(lambda unit: unit.side == side and unit.standing, "side", "state")


def homeward(situation: Situation, score: float, why: str) -> Objective:
    field, (x, y) = situation.battle.field, situation.at
    dx, dy = OUTWARD[situation.battle.side(situation.unit.side).edge]
    home = min(max(x + 24 * dx, 0), field.width - 1), min(max(y + 24 * dy, 0), field.height - 1)
    return Objective(score, why, (((home,), 3),), 0.05, 3, fights=False, wary=True, urgent=True, withdraws=True)


def withdraw(situation: Situation) -> Objective | None:
    leaves = situation.unit.stance == "withdraw" or (situation.is_free and _is_spent(situation))
    return homeward(situation, RETREAT, "withdraws") if leaves else None


def _is_spent(situation: Situation) -> bool:
    """A hurt individual, with friends to fight on or its army lost."""
    unit = situation.unit
    meter = None if unit.group else situation.system.badge(situation.battle, unit).meter
    if meter is None or meter.left == meter.full:
        return False
    if situation.system.heroes_quit:
        army = [each for each in situation.battle.units.values() if each.group and each.side == unit.side]
        if army and not any(each.standing for each in army):
            return True
    return bool(situation.neighbours) and 3 * meter.left <= meter.full


def quit_lost_field(situation: Situation) -> Objective | None:
    """The remnant of a beaten army, with nothing else to play for, leaves if it has room to."""
    battle, unit, system = situation.battle, situation.unit, situation.system
    if len(battle.look_up(_standing(unit.side))) > REMNANT or not situation.is_free or not situation.foes:
        return None
    if situation.foes[0][0] <= SHORT or any(goal.side == unit.side and goal.kind != "rout" for goal in battle.goals):
        return None
    ours = [unit, *situation.neighbours]
    army = [each for each in battle.units.values() if each.side == unit.side]
    if 2 * sum(map(system.survivors, ours)) > sum(each.first_troops or 1 for each in army):
        return None
    if any(each.player or system.is_fearless(each) for each in ours) or unit.side in battle.sides_awaited():
        return None
    theirs = [foe for _, foe in situation.foes[:6]]
    if _headway(battle, ours, theirs) >= situation.habits.lost_at * _headway(battle, theirs, ours):
        return None
    return homeward(situation, RETREAT, "gives up a lost field") if system.retreat(battle, unit) else None


def _headway(battle: Battle, army: Sequence[Unit], enemy: Sequence[Unit]) -> float:
    """The share of the whole enemy that the army would destroy in a round."""
    system, rounds = battle.system, 0.0
    for foe in enemy:
        harm = sum(system.worth(battle, unit, foe, min(system.reach(battle, unit), SHORT)) for unit in army)
        rounds += 1 / max(harm, 0.001)
    return 1 / rounds
