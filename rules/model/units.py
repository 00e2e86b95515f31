"""A battle's units by id, with indexes that spare each action a pass over all of them.

    LEADERS = Index(lambda units: [id for id, unit in units.items() if unit.leads], "leads")
    battle.look_up(LEADERS)

An index is built when it is first looked up, and passes from battle to battle until one of its fields changes.
So it holds ids and numbers, never the units themselves.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache, reduce
from operator import or_
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from rules.field.squares import Footprint, extent
from rules.model.system import U
from rules.model.unit import Unit

T = TypeVar("T")

STRIP = 2  # the squares across one row or column of a `UnitGrid`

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
        self.depend_on(*fields)

    def depend_on(self, *fields: str) -> None:
        for field in fields:
            _indexes_on[field].append(self)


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


@cache
def index_of_having(*fields: str) -> Index[list[str]]:
    def build(units: Mapping[str, Unit]) -> list[str]:
        found = {id for field in fields for id, unit in units.items() if getattr(unit, field)}
        return [id for id in units if id in found] if found else []

    def amend(ids: list[str], _: object, old: Unit, new: Unit) -> list[str] | None:
        return ids if (old.id in ids) == any(getattr(new, field) for field in fields) else None

    return Index(build, *fields, amend=amend)


class UnitGrid(NamedTuple):
    """Who stands in each strip of the map. A set of units is an integer, with a bit for each of `ids`."""

    ids: list[str]
    bits: dict[str, int]  # by id
    sides: dict[str, int]
    columns: list[int]
    rows: list[int]

    @staticmethod
    def of(units: Mapping[str, Unit]) -> "UnitGrid":
        grid = UnitGrid(list(units), {id: 1 << place for place, id in enumerate(units)}, {}, [], [])
        for id, unit in units.items():
            grid.sides[unit.side] = grid.sides.get(unit.side, 0) | grid.bits[id]
            grid._mark(unit.squares, grid.bits[id], True)
        return grid

    def moved(self, _: object, old: Unit, new: Unit) -> "UnitGrid | None":
        if old.side != new.side:
            return None
        grid = UnitGrid(self.ids, self.bits, self.sides, self.columns.copy(), self.rows.copy())
        grid._mark(old.squares, self.bits[old.id], False)
        grid._mark(new.squares, self.bits[old.id], True)
        return grid

    def _mark(self, squares: Footprint, bit: int, present: bool) -> None:
        if squares:
            left, top, right, bottom = extent(squares)
            for strips, first, last in (self.columns, left, right), (self.rows, top, bottom):
                if last // STRIP >= len(strips):
                    strips += [0] * (last // STRIP + 1 - len(strips))
                for strip in range(first // STRIP, last // STRIP + 1):
                    strips[strip] = strips[strip] | bit if present else strips[strip] & ~bit

    def near(self, squares: Footprint, limit: float, besides: str | None, only: str | None) -> list[str]:
        left, top, right, bottom = extent(squares)
        margin = int(limit) if limit < 1e6 else 1_000_000
        found = -1 if only is None else self.sides.get(only, 0)
        if besides is not None:
            found &= ~self.sides.get(besides, 0)
        for strips, first, last in (self.columns, left, right), (self.rows, top, bottom):
            if found:
                start = (first - margin) // STRIP if first > margin else 0
                found &= reduce(or_, strips[start : (last + margin) // STRIP + 1], 0)
        ids, every, bits = [], self.ids, self.bits
        while found:
            ids.append(id := every[found.bit_length() - 1])
            found ^= bits[id]
        return ids[::-1]


def _standing(units: Mapping[str, Unit]) -> dict[str, list[str]]:
    sides: dict[str, list[str]] = {}
    for id, unit in units.items():
        if unit.standing:
            sides.setdefault(unit.side, []).append(id)
    return sides


def _sides_fighting(units: Mapping[str, Unit]) -> frozenset[str]:
    return frozenset([unit.side for unit in units.values() if unit.standing and not unit.bystander])


SIDES_FIGHTING = Index(_sides_fighting, "state", "side")  # a rule set adds the fields behind its `bystander`
GRID = Index(UnitGrid.of, "squares", "side", amend=UnitGrid.moved)
STANDING = Index(_standing, "state", "side")  # the ids of those still in the fight, by side
