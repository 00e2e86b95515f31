"""Numbers that stand for units' fighting traits, so that the mean damage of an attack is worked out only once."""

from itertools import count
from operator import attrgetter

from rules.systems.ex3.unit import Ex3Unit

# Where and who it is, how far its turn has got, and its losses. Any other field, such as a new one, is taken to matter.
IRRELEVANT = {
    *("name", "id", "at", "squares", "facing", "portrait", "notes", "troops", "first_troops", "amid", "attached"),
    *("move_left", "last_step", "moved", "rolled", "acted", "done", "tiebreak", "aiming_at", "standing_order"),
    *("started", "initiative", "acted_early", "waiting", "crossed", "disengaged", "withdrawn", "magnitude", "excess"),
    *("size_lost", "rout_difficulty", "rallied_for_numbers", "crashed_by", "crashed_turns", "recovered"),
}
MOST = 20_000

_traits = attrgetter(*(name for name in Ex3Unit.__struct_fields__ if name not in IRRELEVANT))
_numbers: dict[tuple[object, ...], int] = {}
_recent: dict[str, tuple[Ex3Unit, tuple[object, ...], int]] = {}  # each unit as it was last asked about
_next = count(1)


def profile(unit: Ex3Unit) -> int:
    """The same for two units that fight alike. 0 for one whose numbers depend on more than its own traits."""
    known = _recent.get(unit.id)
    if known and known[0] is unit:
        return known[2]
    if unit.charms or unit.active or unit.holding or unit.held_by or unit.forming or unit.hidden or unit.flurry:
        return 0
    if len(_recent) > MOST // 10:
        _recent.clear()
    if len(_numbers) > MOST:
        _numbers.clear()
    traits = _traits(unit), not unit.group and unit.crashed
    # Most changes are only of place or turn, and comparing is quicker than hashing.
    number = known[2] if known and known[1] == traits else _numbers.setdefault(traits, next(_next))
    _recent[unit.id] = unit, traits, number
    return number
