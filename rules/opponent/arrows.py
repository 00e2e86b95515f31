"""A unit's part in the plan, as a way across the map for the Storyteller to see."""

from msgspec import Struct

from rules.field.bitboards import board_of
from rules.field.formation import ALONE
from rules.field.mover import Mover
from rules.field.routes import FLOODED, route_to_any
from rules.field.squares import Square, bounds, nearest_to
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.opponent.approach import DETOUR, avoiding
from rules.opponent.plan import objective_of
from rules.opponent.situation import Situation


class Arrow(Struct, frozen=True):
    why: str
    path: tuple[Square, ...]  # from the unit's centre, which is all of it if the unit stays


def arrow_of(battle: Battle, unit: Unit) -> Arrow:
    situation = Situation(battle, unit)
    objective, start = objective_of(situation), situation.at
    if not objective.goals:
        return Arrow(objective.why, (start,))
    squares, near = objective.goals[0]
    end = nearest_to(start, squares)
    mover = Mover(battle.field, ALONE, footing=situation.mover.footing, access=situation.access)
    step_costs = mover.step_costs(bounds((start, end)), DETOUR)
    if step_costs.frame.area > FLOODED:
        return Arrow(objective.why, (start, end))
    step_costs = avoiding(step_costs, objective.skirts, ALONE)
    way = route_to_any(step_costs, start, board_of(step_costs.frame, squares, min(near, 1.5)))
    return Arrow(objective.why, way.path if way else (start, end))
