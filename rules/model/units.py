"""A battle's units by id, with indexes that spare each action a pass over all of them.

    LEADERS = selection(lambda unit: unit.leads, "leads")
    battle.look_up(LEADERS)

An index is built when it is first looked up, and passes from battle to battle until one of its fields changes.
So it holds ids and numbers, never the units themselves.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from itertools import compress
from operator import attrgetter
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from rules.model.system import U
from rules.model.unit import Unit

T = TypeVar("T")

Ids = dict[str, None]  # a set that keeps the order of the file

_indexes_on: dict[str, list["Index[Any]"]] = defaultdict(list)  # by field
_put = dict.__setitem__


class Index(Generic[T]):
    """`build` reads only those `fields` of the units. Make each index once, at the top of a module.

    `amend` takes what was built, the units, and one of them before and after a change. It returns a corrected copy,
    or None to have it built again.
    """

    def __init__(
        self,
        build: Callable[[Mapping[str, Any]], T],
        *fields: str,
        amend: Callable[[T, Any, Any, Any], T | None] | None = None,
    ) -> None:
        self.build, self.amend = build, amend
        for field in fields:
            _indexes_on[field].append(self)


def property_reads(name: str, field: str) -> None:
    """Tells the indexes that the units' property of that name reads this field."""
    _indexes_on[field] = _indexes_on[name]


class Units(dict[str, U]):
    """Only the resolution that made it changes it: by `change`, `reset`, `[]` and `del`, which mind the indexes."""

    __slots__ = ("built", "changed")

    def __init__(self, units: Mapping[str, U]) -> None:
        dict.__init__(self, units)
        self.built: dict[Index[Any], Any] = units.built if isinstance(units, Units) else {}  # shared until a change
        self.changed: dict[str, None] = {}  # the ids of those changed, added or removed since it was copied

    def __reduce__(self) -> tuple[type["Units[U]"], tuple[dict[str, U]]]:
        return Units, (dict(self),)

    def change(self, unit: Unit, /, **changes: object) -> U:
        """Those fields of the unit as it is now. Returns it changed."""
        id = unit.id
        old = self[id]
        new = replace(old, **changes)
        _put(self, id, new)
        before = self.built
        built = self.built = before.copy()
        self.changed[id] = None
        for field in changes:
            if field in _indexes_on and getattr(old, field) != changes[field]:
                for index in _indexes_on[field]:
                    if index in built and built[index] is before[index]:
                        if index.amend and (amended := index.amend(before[index], self, old, new)) is not None:
                            built[index] = amended
                        else:
                            del built[index]
        return new

    def __setitem__(self, id: str, unit: U) -> None:
        self._forget(id)
        _put(self, id, unit)

    def __delitem__(self, id: str) -> None:
        self._forget(id)
        super().__delitem__(id)

    def reset(self, units: Mapping[str, U]) -> None:
        """Makes these its units."""
        self._forget(*self, *units)
        self.clear()
        self.update(units)

    def _forget(self, *ids: str) -> None:
        self.built = {}
        self.changed |= dict.fromkeys(ids)


def selection(test: Callable[[Any], object], *fields: str) -> Index[Ids]:
    """The units that pass the test."""

    def build(units: Mapping[str, Unit]) -> Ids:
        return dict.fromkeys(compress(units, map(test, units.values())))

    def amend(ids: Ids, units: Mapping[str, Unit], _: Unit, new: Unit) -> Ids:
        if (new.id in ids) == bool(test(new)):
            return ids
        return dict.fromkeys(filter((ids.keys() ^ {new.id}).__contains__, units))

    return Index(build, *fields, amend=amend)


@cache
def index_of_having(*fields: str) -> Index[Ids]:
    values = attrgetter(*fields)
    return selection(values if len(fields) == 1 else lambda unit: any(values(unit)), *fields)


def _fights(unit: Unit) -> bool:
    return unit.standing and not unit.bystander


def _sides_fighting(units: Mapping[str, Unit]) -> frozenset[str]:
    return frozenset([unit.side for unit in units.values() if _fights(unit)])


def _still_fighting(sides: frozenset[str], units: Mapping[str, Unit], old: Unit, new: Unit) -> frozenset[str] | None:
    same = old.side == new.side in sides and any(unit.side == old.side and _fights(unit) for unit in units.values())
    return sides if same else None


SIDES_FIGHTING = Index(_sides_fighting, "state", "side", "bystander", amend=_still_fighting)
