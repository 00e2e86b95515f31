"""When a change of formation does more than a move would."""

from msgspec.structs import replace

from rules import moves, ranges
from rules.errors import Refusal
from rules.field.squares import CONTACT, distance
from rules.playtest.outlook import Outlook
from rules.unit import Unit


def wider_front(outlook: Outlook) -> tuple[int, list[Unit]] | None:
    """A width to take up this turn that reaches more enemies and loses none, and whom it then touches."""
    battle, unit, formation = outlook.battle, outlook.unit, outlook.mover.formation
    near = [foe for apart, foe in outlook.foes if apart <= CONTACT + unit.move_left]
    touched = [foe for foe in near if ranges.gap(unit, foe) <= CONTACT]
    if formation.count == 1 or not touched or touched == near or not outlook.system.sweeps(unit):
        return None
    if unit.last_step:
        return None
    for width in dict.fromkeys((formation.height, formation.width + 1, formation.width - 1)):
        if width == formation.width or not 0 < width <= formation.count:
            continue
        try:
            squares, complete = moves.reformed(battle, replace(unit, width=width))
        except Refusal:
            continue
        reached = [foe for foe in near if distance(squares, foe.squares) <= CONTACT]
        if complete and len(reached) > len(touched) and all(foe in reached for foe in touched):
            return width, reached
    return None
