"""A battle's steps, as a tree. Undo goes back one; playing on from an earlier step makes a branch.

Each record holds only what its step changed, both before and after, so a long battle stays small and
no step is ever worked out twice.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import compress, count
from operator import is_not
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from rules.engine.step import Step
from rules.field.field import Field
from rules.field.squares import Square
from rules.model.battle import Battle, with_terrain
from rules.model.log import Cue, LogLine
from rules.model.unit import Unit


@cache
def attributes_of(shape: type[Struct]) -> dict[str, str]:
    """Each field's name in the code, by the name that it is stored under."""
    return dict(zip(shape.__struct_encode_fields__, shape.__struct_fields__, strict=True))


SAVED = {stored: name for stored, name in attributes_of(Battle).items() if name not in ("system", "base", "field")}
Pairs = dict[str, tuple[Any, Any]]  # before and after, by the field's stored name


class Change(Struct, frozen=True):
    """What one step changed, with each value before and after."""

    values: Pairs  # of the battle itself
    units: dict[str, Pairs]
    came: dict[str, Unit]
    went: dict[str, Unit]
    order: tuple[tuple[str, ...], tuple[str, ...]] | None = None  # of the units, if any came or went

    @staticmethod
    def between(old: Battle, new: Battle) -> "Change":
        values = _differences(replace(old, units=None), replace(new, units=None))
        order = tuple(old.units), tuple(new.units)
        return Change(
            values={name: pair for name, pair in values.items() if name in SAVED},
            units={
                id: pairs
                for id, was in old.units.items()
                if (now := new.units.get(id, was)) is not was and (pairs := _differences(was, now))
            },
            came={id: unit for id, unit in new.units.items() if id not in old.units},
            went={id: unit for id, unit in old.units.items() if id not in new.units},
            order=None if order[0] == order[1] else order,
        )

    def applied(self, battle: Battle) -> Battle:
        return _after(battle, [(self, True)])


def _after(battle: Battle, changes: Iterable[tuple[Change, bool]]) -> Battle:
    """The battle with each change applied (True) or undone (False). It is copied only once."""
    units = battle.units.copy()
    values: dict[str, Any] = {}
    for change, forward in changes:
        units |= change.came if forward else change.went
        for id, pairs in change.units.items():
            shape: type[Struct] = type(units[id])
            names = attributes_of(shape)
            units[id] = replace(units[id], **{names[name]: pair[forward] for name, pair in pairs.items()})
        if change.order:
            units = {id: units[id] for id in change.order[forward]}
        values |= {SAVED[name]: pair[forward] for name, pair in change.values.items()}
    if "terrain" in values:
        values["field"] = with_terrain(battle.base, values["terrain"])
    return replace(battle, units=units, **values).with_memo()


def _differences(old: Struct, new: Struct) -> Pairs:
    names, was, now = old.__struct_encode_fields__, astuple(old), astuple(new)
    return {names[n]: (was[n], now[n]) for n in compress(count(), map(is_not, was, now)) if was[n] != now[n]}


class Record(Struct, frozen=True):
    """One step as it is saved: its action, its log lines, what it changed and its cues."""

    number: int  # from 1; 0 stands for the battle before any step
    parent: int
    action: dict[str, Any]  # as a line of an action file
    lines: tuple[LogLine, ...]
    change: Change
    cues: tuple[Cue, ...] = ()


class History:
    """The present battle, and every step that has been played, including those that were undone."""

    def __init__(self, battle: Battle, records: Iterable[Record] = (), head: int = 0) -> None:
        self.battle = battle
        self.head = head  # the number of the step that `battle` follows
        self.records: dict[int, Record] = {}
        self.onward: dict[int, int] = {}  # from each step, the one that redo leads to
        self.forks: dict[int, list[int]] = {}  # the steps with several ways on, and those ways
        self._prefetched: tuple[Battle, tuple[int, int], Battle] | None = None
        for record in records:
            self._add(record)

    def commit(self, step: Step) -> Record:
        change = Change.between(self.battle, step.battle)
        action = msgspec.to_builtins(step.action)
        record = Record(len(self.records) + 1, self.head, action, step.lines, change, step.cues)
        self._add(record)
        self.battle, self.head = step.battle, record.number
        return record

    def extend(self, later: "History") -> None:
        """Appends the steps of a history that began at the present step."""
        for record in reversed(list(later.back_from(later.head))):
            self._add(replace(record, number=len(self.records) + 1, parent=self.head))
            self.head = len(self.records)
        self.battle = later.battle

    def _add(self, record: Record) -> None:
        if record.parent in self.onward:
            self.forks.setdefault(record.parent, [self.onward[record.parent]]).append(record.number)
        self.records[record.number] = record
        self.onward[record.parent] = record.number

    @property
    def can_undo(self) -> bool:
        return self.head != 0

    @property
    def can_redo(self) -> bool:
        return self.head in self.onward

    def undo(self) -> None:
        if self.can_undo:
            record = self.records[self.head]
            self.onward[record.parent] = record.number
            self.battle, self.head = self.at(record.parent), record.parent

    def redo(self) -> None:
        if self.can_redo:
            self.battle, self.head = self.at(self.onward[self.head]), self.onward[self.head]

    def go_to(self, number: int) -> None:
        """Moves to any step of any branch. Redo then leads back along the branch that was left."""
        back, forward = self._way_to(number)
        self.battle, self.head = self.at(number), number
        self.onward |= {record.parent: record.number for record in (*back, *forward)}

    def at(self, number: int) -> Battle:
        """The battle after that step. The result is cached, so that a following `go_to` gives the same object."""
        start = self.battle
        if (seen := self._prefetched) and seen[0] is start and seen[1] == (self.head, number):
            return seen[2]
        back, forward = self._way_to(number)
        changes = [(record.change, False) for record in back] + [(record.change, True) for record in forward]
        battle = _after(start, changes) if changes else start
        self._prefetched = start, (self.head, number), battle
        return battle

    def _way_to(self, number: int) -> tuple[list[Record], list[Record]]:
        """The steps to undo and then redo. A step's number is always above its parent's."""
        here, back, forward = self.head, [], []
        while here != number:
            if here > number:
                back.append(self.records[here])
                here = back[-1].parent
            else:
                forward.append(self.records[number])
                number = forward[-1].parent
        return back, forward[::-1]

    def branches(self, number: int) -> list[int]:
        """Every step that has been played from that one, oldest first."""
        return self.forks.get(number) or ([self.onward[number]] if number in self.onward else [])

    def back_from(self, number: int) -> Iterator[Record]:
        """That step and those that led to it, latest first."""
        while number:
            yield self.records[number]
            number = self.records[number].parent

    def played(self) -> list[Record]:
        """The steps from the first to the present one, without any that were undone."""
        return list(self.back_from(self.head))[::-1]

    def timeline(self) -> list[Record]:
        """The steps from the first, through the present one, to the last that redo reaches."""
        last = self.head
        while last in self.onward:
            last = self.onward[last]
        return list(self.back_from(last))[::-1]

    def lines(self, number: int | None = None) -> Iterator[LogLine]:
        """The log up to the present or to that step, latest first."""
        for record in self.back_from(self.head if number is None else number):
            yield from reversed(record.lines)

    def rebase(self, base: Field) -> None:
        """Puts the battle on a new version of its map."""
        self.battle = replace(self.battle, base=base, field=with_terrain(base, self.battle.terrain))


def squares_used(start: Battle, records: Iterable[Record]) -> Iterator[Square]:
    """Every square on which a unit has stood."""
    for unit in start.units.values():
        yield from unit.squares
    for record in records:
        for unit in record.change.came.values():
            yield from unit.squares
        for pairs in record.change.units.values():
            yield from pairs["squares"][1] if "squares" in pairs else ()
