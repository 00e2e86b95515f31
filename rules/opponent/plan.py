"""A side's plan: each unit's part in it is the candidate that scores highest.

    objective = objective_of(Situation(battle, unit))

The plan is drawn afresh from the position, so it needs no saving, and answers at once to any change.
"""

from collections.abc import Callable

from rules.opponent.candidates import assault, attack, defence, duties, garrison, goals, retreat, ships
from rules.opponent.objective import Objective
from rules.opponent.situation import Situation

Candidate = Callable[[Situation], Objective | None]

# Each with the most that it can score, highest first, so that those who cannot win are not asked.
CANDIDATES: tuple[tuple[float, Candidate], ...] = (
    (duties.ORDERED, duties.obey),
    (goals.ESCAPE, goals.escape),
    (retreat.RETREAT, retreat.withdraw),
    (retreat.RETREAT, retreat.quit_lost_field),
    (goals.SHELTER, goals.shelter),
    (duties.STANCE, duties.keep_stance),
    (ships.CARRY, ships.carry),
    (assault.ENGINE, assault.work_engine),
    (goals.ZONE, goals.take_zone),
    (goals.HUNT, goals.hunt),
    (goals.ESCORT, goals.escort),
    (duties.COMMAND, duties.command),
    (garrison.REPEL, garrison.repel),
    (garrison.PLUG, garrison.plug),
    (garrison.MAN, garrison.man_walls),
    (defence.LURK, defence.lurk),
    (defence.DEFEND, defence.stand),
    (attack.CIRCLE, attack.circle),
    (attack.SCREEN, attack.screen),
    (attack.FLANK, attack.flank),
    (attack.LINE, attack.keep_line),
    (attack.ATTACK, attack.attack),
)


def objective_of(situation: Situation) -> Objective:
    """The best candidate or, where walls or water cut the unit off from it, the way across."""
    best = None
    for most, candidate in CANDIDATES:
        if best and best.score >= most:
            break
        if (objective := candidate(situation)) and not (best and best.score >= objective.score):
            best = objective
    best = best or attack.search(situation)
    if best.goals and not best.withdraws:
        best = ships.cross_water(situation, best) or assault.find_way_in(situation, best) or best
    return garrison.with_wall_duties(situation, best)
