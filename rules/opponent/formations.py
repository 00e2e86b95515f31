"""When a change of formation does more than a move would."""

from msgspec.structs import replace

from rules.base.errors import Refusal
from rules.field.squares import CONTACT, distance
from rules.mechanics import moving, ranges
from rules.model.unit import Unit
from rules.opponent.situation import Situation


def wider_front(situation: Situation) -> tuple[int, list[Unit]] | None:
    """A width to take up this turn that reaches more enemies and loses none, and whom it then touches."""
    battle, unit, formation = situation.battle, situation.unit, situation.mover.formation
    near = [foe for away, foe in situation.foes if away <= CONTACT + unit.move_left]
    touched = [foe for foe in near if ranges.gap(unit, foe) <= CONTACT]
    if formation.count == 1 or not touched or touched == near or not situation.system.hits_all_in_contact(unit):
        return None
    if unit.last_step:
        return None
    for width in dict.fromkeys((formation.height, formation.width + 1, formation.width - 1)):
        if width == formation.width or not 0 < width <= formation.count:
            continue
        try:
            squares, complete = moving.reformed(battle, replace(unit, width=width))
        except Refusal:
            continue
        reached = [foe for foe in near if distance(squares, foe.squares) <= CONTACT]
        if complete and len(reached) > len(touched) and all(foe in reached for foe in touched):
            return width, reached
    return None
