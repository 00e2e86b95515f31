"""Checks that the values in a `.battle` are possible. Its checksums show only that they are as written."""

import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import Annotated, Any, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields, replace

from game.files.saves.database import DamagedSave
from rules.base import limits
from rules.base.errors import BadInput
from rules.base.schema import LARGEST, Key
from rules.engine.history import SAVED, Change, History
from rules.field.squares import CONTACT, between
from rules.field.terrain import TERRAINS
from rules.model.battle import Battle
from rules.model.events import Event
from rules.model.fog import Fog
from rules.model.sides import Side
from rules.model.sky import Sky
from rules.model.system import System
from rules.model.unit import Unit
from rules.model.works import Works
from rules.play import read_action

Test = Callable[[Any], object]
LEEWAY = 1000  # times its bounds, for a key that play adds to
PLACING = frozenset(("id", "side", "at", "squares", "state", "group"))


class ImpossibleValue(Exception):
    """A value that no play could produce. `check_history` adds the step at which it was found."""


class CheckedState(Struct):
    """The part of a battle that the next step's check needs. Its units are changed in place, for speed."""

    units: dict[str, Unit]
    sides: tuple[Side, ...]
    turn: str | None

    def changed(self, change: Change, forward: bool) -> "CheckedState":
        return replace(self, **{n: change.values[n][forward] for n in ("sides", "turn") if n in change.values})


def check_history(history: History) -> None:
    """Checks every step of every branch, since undo and redo may lead to any of them."""
    start, number = history.at(0), 0
    checker = HistoryChecker(start)
    try:
        ends = {0: checker.whole(start)}  # of each step that has one still to follow it
        for number, record in history.records.items():
            if record.parent in history.forks:
                before = replace(ends[record.parent], units=ends[record.parent].units.copy())
            else:
                before = ends.pop(record.parent)
            after = checker.step(before, record.change)
            if number in history.onward:
                ends[number] = after
        if number := history.head:  # a later snapshot, which no step leads to
            checker.whole(history.battle)
    except ImpossibleValue as error:
        raise DamagedSave(f"{f'at step {number:,}' if number else 'at its start'}, {error}") from None


class HistoryChecker:
    def __init__(self, start: Battle) -> None:
        self.field, system = start.base, start.system
        self.headcount, self.placing = system.headcount_keys, PLACING.union(system.headcount_keys)
        growing, needed = ("modifiers", *system.growing_keys, *system.transient_keys), system.nonempty_keys
        unit_type: type[Struct] = system.unit_type
        settings_type: type[Struct] = system.settings_type
        self.unit_tests = _tests(unit_type, growing, needed)
        self.battle_tests: dict[str, Test] = {
            "table": _all_of(_tests(settings_type, growing, needed)),
            "round": lambda round: 0 <= round <= LARGEST,
            "terrain": lambda terrain: all(name in TERRAINS for _, name in terrain),
            "goals": lambda goals: all(1 <= goal.rounds <= LARGEST for goal in goals),
            "marks": lambda marks: all(mark.points for mark in marks),
            "sky": _all_of(_tests(Sky)),
            "reinforcements": lambda units: all(map(self._could_arrive, units)),
            "events": lambda events: all(_event_is_sound(system, event) for event in events),
            "fog": _fog_is_sound,
            "works": _works_are_sound,
        }

    def whole(self, battle: Battle) -> CheckedState:
        now = CheckedState(battle.units.copy(), battle.sides, battle.turn)
        _check_values("the battle", self.battle_tests, {n: [getattr(battle, SAVED[n])] for n in self.battle_tests})
        for id, unit in battle.units.items():
            self._unit(now, id, unit)
        _check_units_and_turn(now)
        return now

    def step(self, now: CheckedState, change: Change) -> CheckedState:
        """Checks a change's values both before and after, since undo restores those from before."""
        units, before, after = now.units, now.changed(change, False), now.changed(change, True)
        _check_values("the battle", self.battle_tests, change.values)
        _check_units_and_turn(before)
        for id, unit in change.went.items():
            self._unit(before, id, unit)
        for id, unit in change.came.items():
            self._unit(after, id, unit)
        for id, pairs in change.units.items():
            was = units[id]
            _check_values(was.name, self.unit_tests, pairs)
            if placing := self.placing.intersection(pairs):
                if any(getattr(was, name) != pairs[name][0] for name in placing):
                    self._placed(before, id, replace(was, **{name: pairs[name][0] for name in placing}))
                units[id] = replace(was, **{name: pairs[name][1] for name in placing})
                self._placed(after, id, units[id])
        if change.order:
            if set(change.order[0]) != units.keys() or not units.keys() - set(change.order[1]) <= change.went.keys():
                raise ImpossibleValue("a unit is missing")
            after.units = {id: change.came.get(id) or units[id] for id in change.order[1]}
        _check_units_and_turn(after)
        return after

    def _unit(self, now: CheckedState, id: str, unit: Unit) -> None:
        _check_values(unit.name, self.unit_tests, {name: [getattr(unit, name)] for name in self.unit_tests})
        self._placed(now, id, unit)

    def _lacks_troops(self, unit: Unit) -> bool:
        return unit.group and unit.state != "out" and not any(getattr(unit, key) for key in self.headcount)

    def _could_arrive(self, unit: Unit) -> bool:
        return not unit.squares and not self._lacks_troops(unit) and bool(_all_of(self.unit_tests)(unit))

    def _placed(self, now: CheckedState, id: str, unit: Unit) -> None:
        on_a_side = unit.id == id and any(side.name == unit.side for side in now.sides)
        if not on_a_side or (unit.squares and not (unit.at and all(map(self.field.holds, unit.squares)))):
            raise ImpossibleValue(f"{unit.name} does not fit its map and sides")
        if self._lacks_troops(unit):
            raise ImpossibleValue(f"{unit.name} is a group with no troops")


def _check_units_and_turn(now: CheckedState) -> None:
    if len(now.units) > limits.UNITS:
        raise ImpossibleValue(f"there are more than {limits.UNITS:,} units")
    if now.turn is not None and now.turn not in now.units:
        raise ImpossibleValue("it is the turn of a unit that is not there")


def _event_is_sound(system: System, event: Event) -> bool:
    try:
        for typed in event.actions:
            read_action(system, typed)
        return all("name" in keys and isinstance(keys["side"], str) for keys in event.recruits)
    except (BadInput, LookupError, TypeError):
        return False


def _works_are_sound(works: Works) -> bool:
    damaged = all(each.squares and 0 < each.amount <= LARGEST for each in works.damage)
    return damaged and all(between(each.foot, each.top) in (1, CONTACT) for each in works.ladders)


def _fog_is_sound(fog: Fog) -> bool:
    try:
        for area in (fog.lifted, fog.explored):
            _, _, width, height = area.box
            size = -(-width * height // 8)
            if area.bits and len(zlib.decompressobj().decompress(area.bits, size + 1)) != size:
                return False
    except zlib.error:
        return False
    return 0 <= fog.sight <= LARGEST


def _check_values(owner: str, tests: Mapping[str, Test], values: Mapping[str, Iterable[Any]]) -> None:
    for name, held in values.items():
        if test := tests.get(name):
            for value in held:
                if not test(value):
                    shown = f": {value:,}" if isinstance(value, int | float) else ""
                    raise ImpossibleValue(f"{owner} has an impossible value for {name}{shown}")


@cache
def _tests(
    shape: type[Struct], growing: tuple[str, ...] = (), needed: tuple[str, ...] = (), leeway: int = 1
) -> dict[str, Test]:
    """A test for each field of the struct that holds numbers, however deeply."""
    tests: dict[str, Test] = {}
    for field in fields(shape):
        if test := _test(field.type, None, LEEWAY if field.name in growing else leeway):
            tests[field.name] = partial(_filled, test) if field.name in needed else test
    return tests


def _filled(test: Test, value: object) -> object:
    return value and test(value)


def _all_of(tests: Mapping[str, Test]) -> Test:
    return lambda value: all(test(getattr(value, name)) for name, test in tests.items())


def _test(hint: Any, key: Key | None, leeway: int) -> Test | None:
    """A key's numbers have its bounds. The rules' own bookkeeping need only be of a countable size."""
    parts = get_args(hint)
    if get_origin(hint) is Annotated:
        return _test(parts[0], parts[1] if isinstance(parts[1], Key) else key, leeway)
    if hint is int or hint is float:
        low, high = (key.minimum, key.maximum) if key else (-(2**64), 2**64)
        low, high = min(low, low * leeway), high * leeway
        return lambda number: low <= number <= high
    if isinstance(hint, type) and issubclass(hint, Struct):
        return _all_of(_tests(hint, leeway=leeway))
    if (type(None) in parts or ... in parts) and (inner := _test(parts[0], key, leeway)):
        if ... in parts:
            return lambda values: all(map(inner, values))
        return lambda value: value is None or inner(value)
    return None
