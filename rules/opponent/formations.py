"""When a change of formation does more than a move would."""

from msgspec.structs import replace

from rules.actions.moves import Reform
from rules.base.errors import Refusal
from rules.field.formation import Formation
from rules.field.squares import CONTACT, Square, apart, distance
from rules.mechanics import moving, ranges
from rules.mechanics.positions import centre
from rules.model.system import Option
from rules.model.unit import Unit
from rules.opponent.chokepoints import chokepoint
from rules.opponent.objective import Objective
from rules.opponent.situation import SHORT, Situation

BULKY = 6  # squares


def new_formation(situation: Situation, objective: Objective, to: Square) -> Option | None:
    """A change of width or spacing that is worth more than the move that it has in mind."""
    unit = situation.unit
    if len(unit.squares) == 1 or unit.last_step or not situation.foes:
        return None
    if situation.in_melee and to == unit.at and (front := _wider_front(situation)):
        why = f"changes its front to reach {' and '.join(foe.name for foe in front[1])}"
        return Option(1, Reform(unit=unit.id, width=front[0]), why)
    if objective.goals and _should_close_ranks(situation):
        return Option(1, Reform(unit=unit.id, spacing="tight"), "closes ranks to pass the narrow place")
    return None


def _should_close_ranks(situation: Situation) -> bool:
    """Before a bridge or a gap that it would block for several turns, if tight ranks cost it nothing."""
    battle, unit, (away, foe) = situation.battle, situation.unit, situation.foes[0]
    if len(unit.squares) < BULKY or away <= 2 * SHORT or "tight" not in battle.system.spacings:
        return False
    if not situation.habits.disciplined or not situation.line or not situation.is_line_troops(unit):
        return False
    if unit.spacing == "tight" or not chokepoint(battle.field, centre(foe), situation.at):
        return False
    tight = replace(unit, spacing="tight")
    return battle.system.worth(battle, tight, foe, CONTACT) >= battle.system.worth(battle, unit, foe, CONTACT)


def _wider_front(situation: Situation) -> tuple[int, list[Unit]] | None:
    """A width to take up this turn that reaches more enemies and loses none, and whom it then touches."""
    battle, unit, formation = situation.battle, situation.unit, situation.mover.formation
    near = [foe for away, foe in situation.foes if away <= CONTACT + unit.move_left]
    touched = [foe for foe in near if ranges.gap(unit, foe) <= CONTACT]
    if not touched or touched == near or not situation.system.hits_all_in_contact(unit):
        return None
    for width in dict.fromkeys((formation.height, formation.width + 1, formation.width - 1)):
        if width == formation.width or not 0 < width <= formation.count:
            continue
        ranks = Formation(formation.count, width).at(situation.at)
        if sum(apart(ranks, foe.squares) <= CONTACT for foe in near) <= len(touched):
            continue
        try:
            squares, complete = moving.reformed(battle, replace(unit, width=width))
        except Refusal:
            continue
        reached = [foe for foe in near if distance(squares, foe.squares) <= CONTACT]
        if complete and len(reached) > len(touched) and all(foe in reached for foe in touched):
            return width, reached
    return None
