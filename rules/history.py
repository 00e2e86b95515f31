"""A battle's steps, as a tree. Undo goes back one; playing on from an earlier step makes a branch.

Each record holds only what its step changed, both before and after, so a long battle stays small and
no step is ever worked out twice.
"""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.battle import Battle, laid_over
from rules.field.field import Field
from rules.log import Line
from rules.play import Step
from rules.unit import Unit

SAVED = tuple(name for name in Battle.__struct_fields__ if name not in ("system", "base", "field"))


class Change(Struct, frozen=True):
    """Pairs of before and after."""

    values: dict[str, tuple[Any, Any]]
    units: dict[str, tuple[Unit | None, Unit | None]]
    order: tuple[tuple[str, ...], tuple[str, ...]] | None = None  # of the units, if any came or went

    @staticmethod
    def between(old: Battle, new: Battle) -> "Change":
        pairs = {name: (getattr(old, name), getattr(new, name)) for name in SAVED if name != "units"}
        values = {name: (was, now) for name, (was, now) in pairs.items() if was is not now and was != now}
        units = {
            id: (old.units.get(id), new.units.get(id))
            for id in old.units | new.units
            if old.units.get(id) is not new.units.get(id)
        }
        same_units = old.units.keys() == new.units.keys()
        return Change(values, units, None if same_units else (tuple(old.units), tuple(new.units)))

    def applied(self, battle: Battle, forward: bool = True) -> Battle:
        units = battle.units | {id: pair[forward] for id, pair in self.units.items()}
        if self.order:
            units = {id: units[id] for id in self.order[forward]}
        values = {name: pair[forward] for name, pair in self.values.items()}
        if "terrain" in values:
            values["field"] = laid_over(battle.base, values["terrain"])
        return replace(battle, units=units, **values)


class Record(Struct, frozen=True):
    number: int  # from 1; 0 stands for the battle before any step
    parent: int
    action: dict[str, Any]  # as a line of an action file
    lines: tuple[Line, ...]
    change: Change


class History:
    def __init__(self, start: Battle) -> None:
        self.battle = start
        self.head = 0  # the number of the step that `battle` follows
        self.records: dict[int, Record] = {}
        self.onward: dict[int, int] = {}  # from each step, the one that redo leads to

    def commit(self, step: Step) -> Record:
        change = Change.between(self.battle, step.battle)
        record = Record(
            len(self.records) + 1, self.head, msgspec.to_builtins(step.action), step.lines, change
        )
        self.records[record.number] = record
        self.onward[self.head] = record.number
        self.battle, self.head = step.battle, record.number
        return record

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
            self.battle, self.head = record.change.applied(self.battle, forward=False), record.parent

    def redo(self) -> None:
        if self.can_redo:
            self.head = self.onward[self.head]
            self.battle = self.records[self.head].change.applied(self.battle)

    def go_to(self, number: int) -> None:
        """To any step of any branch."""
        wanted = {record.parent: record.number for record in self.back_from(number)}
        while self.head != number and self.head not in wanted:
            self.undo()
        self.onward |= wanted
        while self.head != number:
            self.redo()

    def back_from(self, number: int) -> Iterator[Record]:
        """That step and those that led to it, latest first."""
        while number:
            yield self.records[number]
            number = self.records[number].parent

    def lines(self) -> Iterator[Line]:
        """The log, latest first."""
        for record in self.back_from(self.head):
            yield from reversed(record.lines)

    def rebase(self, base: Field) -> None:
        """The same battle on a map that has been saved anew."""
        self.battle = replace(self.battle, base=base, field=laid_over(base, self.battle.terrain))
