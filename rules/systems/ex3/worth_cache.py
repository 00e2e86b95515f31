"""Numbers that stand for units' fighting traits, so that the worth of an attack is worked out only once."""

from itertools import count
from operator import attrgetter

from rules.systems.ex3.unit import Ex3Unit

# Where it is, who it is, and how far its turn has got. Any other field, such as a new one, is taken to matter.
IRRELEVANT = {
    *("name", "id", "at", "squares", "facing", "portrait", "notes", "troops", "first_troops", "amid", "attached"),
    *("move_left", "last_step", "moved", "rolled", "acted", "done", "tiebreak", "aiming_at", "standing_order"),
    *("started", "initiative"),
}
MOST = 20_000

# A group's Initiative says only when it acts, but an individual's is part of its strength.
_traits = attrgetter(*(name for name in Ex3Unit.__struct_fields__ if name not in IRRELEVANT))
_numbers: dict[tuple[object, ...], int] = {}
_recent: dict[int, tuple[Ex3Unit, int]] = {}  # by identity. Holding the unit keeps its id from being used again
_next = count(1)


def profile(unit: Ex3Unit) -> int:
    """The same for two units that fight alike. 0 for one whose numbers depend on more than its own traits."""
    if known := _recent.get(id(unit)):
        return known[1]
    if len(_recent) > MOST // 10:
        _recent.clear()
    if len(_numbers) > MOST:
        _numbers.clear()
    number = 0
    if not (unit.charms or unit.active or unit.holding or unit.held_by or unit.forming or unit.hidden or unit.flurry):
        number = _numbers.setdefault((_traits(unit), None if unit.group else unit.initiative), next(_next))
    _recent[id(unit)] = unit, number
    return number
