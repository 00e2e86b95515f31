"""A side's plan: each unit's part in it is the candidate that scores highest.

    objective = objective_of(Situation(battle, unit))

The plan is drawn afresh from the position, so it needs no saving, and answers at once to any change.
"""

from collections.abc import Callable
from functools import cache

from rules.opponent.candidates import assault, attack, defence, duties, garrison, goals, retreat, ships
from rules.opponent.objective import Objective
from rules.opponent.situation import Situation
from rules.opponent.stronghold import is_fortified

Candidate = Callable[[Situation], Objective | None]

# Each with the most that it can score, highest first, so that those who cannot win are not asked.
# The last word says to whom it applies: see `_candidates`.
CANDIDATES: tuple[tuple[float, Candidate, str], ...] = (
    (duties.ORDERED, duties.obey, "order"),
    (goals.ESCAPE, goals.escape, "goal"),
    (retreat.RETREAT, retreat.withdraw, ""),
    (retreat.RETREAT, retreat.quit_lost_field, ""),
    (goals.SHELTER, goals.shelter, "goal"),
    (duties.STANCE, duties.keep_stance, ""),
    (ships.CARRY, ships.carry, "ship"),
    (assault.ENGINE, assault.work_engine, ""),
    (goals.ZONE, goals.take_zone, "goal"),
    (goals.HUNT, goals.hunt, "goal"),
    (goals.ESCORT, goals.escort, "goal"),
    (duties.COMMAND, duties.command, "individual"),
    (garrison.REPEL, garrison.repel, "walls"),
    (garrison.PLUG, garrison.plug, "walls"),
    (garrison.MAN, garrison.man_walls, "walls"),
    (defence.LURK, defence.lurk, ""),
    (defence.DEFEND, defence.stand, ""),
    (attack.CIRCLE, attack.circle, ""),
    (attack.SCREEN, attack.screen, "line"),
    (attack.FLANK, attack.flank, "line"),
    (attack.LINE, attack.keep_line, "line"),
    (attack.ATTACK, attack.attack, ""),
)


@cache
def _candidates(
    order: bool, goal: bool, walls: bool, ship: bool, individual: bool, line: bool
) -> list[tuple[float, Candidate]]:
    """For a unit with an order, in a battle with goals or walls, that is a ship or an individual, or is in the line."""
    applies = {"order": order, "goal": goal, "walls": walls, "ship": ship, "individual": individual, "line": line}
    return [(most, candidate) for most, candidate, to in CANDIDATES if not to or applies[to]]


def objective_of(situation: Situation) -> Objective:
    """The best candidate or, where walls or water cut the unit off from it, the way across."""
    battle, unit, best = situation.battle, situation.unit, None
    walls, ship, line = is_fortified(battle), unit.travel == "sail", attack.manoeuvres(situation)
    for most, candidate in _candidates(bool(situation.order), bool(battle.goals), walls, ship, not unit.group, line):
        if best and best.score >= most:
            break
        if (objective := candidate(situation)) and not (best and best.score >= objective.score):
            best = objective
    best = best or attack.search(situation)
    if best.goals and not best.withdraws and (walls or not _can_walk_to(situation, best)):
        best = ships.cross_water(situation, best) or assault.find_way_in(situation, best) or best
    return garrison.with_wall_duties(situation, best) if walls else best


def _can_walk_to(situation: Situation, objective: Objective) -> bool:
    """Passengers cannot, and an individual goes by ship if its troops may."""
    unit = situation.unit
    if unit.attached or (not unit.group and any(each.travel == "sail" for each in situation.neighbours)):
        return False
    square, areas = next(iter(objective.goals[0][0]), situation.at), situation.areas
    return situation.battle.field.holds(square) and areas.at(square) == areas.at(situation.at)
