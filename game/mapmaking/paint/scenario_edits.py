"""Changes to a scenario's text that leave the rest of it, comments and all, as it was."""

from collections.abc import Mapping, MutableMapping
from itertools import product
from typing import Any

import tomlkit
from tomlkit.items import AoT, Table

from game.files.toml_edit import edited_text, parse_for_editing
from rules.base.names import fold, fold_key
from rules.base.schema import parse_inline

Keys = MutableMapping[str, Any]

LINKS = ("attached", "leads", "guards")  # keys that name another unit


def with_keys(text: str, keys: Mapping[str, Any]) -> str:
    document = parse_for_editing(text)
    for key, value in keys.items():
        _set(document, key, value)
    return edited_text(document)


def with_unit(text: str, keys: Mapping[str, Any]) -> str:
    return _with_table(text, "unit", keys)


def _with_table(text: str, name: str, keys: Mapping[str, Any]) -> str:
    document = parse_for_editing(text)
    others = value_of(document, name)
    table = tomlkit.table() if others is None or isinstance(others, AoT) else tomlkit.inline_table()
    for key, value in keys.items():
        _set(table, key, value)
    if others is None or isinstance(others, AoT):
        return f"{text.rstrip()}\n\n[[{_spelt(document, name)}]]\n{table.as_string()}"
    others.append(table)
    return edited_text(document)


def with_event(text: str, number: int | None, keys: Mapping[str, Any] | None) -> str:
    """With no `number` it adds an event, and with no `keys` it removes one."""
    if number is None:
        return _with_table(text, "event", keys or {})
    document = parse_for_editing(text)
    events = value_of(document, "event")
    for key, value in (keys or {}).items():
        _set(_listed(events)[number - 1], key, value)
    if keys is None and len(_listed(events)) == 1:
        _set(document, "event", None)
    elif keys is None:
        del events[number - 1]
    return edited_text(document)


def with_names(value: Any, names: Mapping[str, str]) -> Any:
    """A form gives units by their ids, and a scenario by their names."""
    if isinstance(value, Mapping):
        return {key: with_names(each, names) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [with_names(each, names) for each in value]
    return names.get(value, value) if isinstance(value, str) else value


def with_changes(text: str, index: int, changes: Mapping[str, Any]) -> str:
    """The text with some keys of one unit changed. A value of None removes its key."""
    document = parse_for_editing(text)
    unit = value_of(document, "unit")[index]
    if "name" in changes:
        _relink(document, str(value_of(unit, "name")), changes["name"])
    for key, value in changes.items():
        _set(unit, key, value)
    return edited_text(document)


def without_unit(text: str, index: int) -> str:
    document = parse_for_editing(text)
    units = value_of(document, "unit")
    _relink(document, str(value_of(units[index], "name")), None)
    del units[index]
    return edited_text(document)


def with_unit_relinked(text: str, old: str, new: str | None) -> str:
    """For a unit that is on the map, and has been renamed or, with None, removed."""
    document = parse_for_editing(text)
    _relink(document, old, new)
    return edited_text(document)


def with_zone_renamed(text: str, old: str, new: str) -> str:
    document = parse_for_editing(text)
    for table in (*_listed(value_of(document, "victory")), *_in_events(document)):
        _rename(table, "zone", old, new)
    return edited_text(document)


def relinked(unit: Mapping[str, Any], old: str, new: str | None) -> dict[str, Any]:
    """Those keys of a unit on the map that name the `old` unit, with their new values."""
    before = {key: parse_inline(value_of(unit, key)) for key in LINKS}
    after = dict(before)
    for key in LINKS:
        _rename(after, key, old, new)
    return {key: after.get(key) for key in LINKS if after.get(key) != before[key]}


def with_side_renamed(text: str, old: str, new: str) -> str:
    document = parse_for_editing(text)
    tables = [*(value_of(document, "unit") or ()), *_listed(value_of(document, "victory"))]
    for table in (*tables, *_listed(value_of(document, "stratagem")), *_in_events(document)):
        _rename(table, "side", old, new)
    for table in _listed(value_of(document, "side")):
        _rename(table, "name", old, new)
    _rename(document, "players", old, new)
    return edited_text(document)


def as_property(value: object) -> object:
    """A Tiled property holds one plain value, so a list or a table goes in it as a scenario has it."""
    if isinstance(value, Mapping | list | tuple):
        return _inline(value).as_string()
    return "" if value is None else value


def value_of(keys: Mapping[str, Any], key: str) -> Any:
    return keys.get(_spelt(keys, key))


def _relink(document: tomlkit.TOMLDocument, old: str, name: str | None) -> None:
    """Renames every reference to a unit or, with None, removes them."""
    for other, key in product(_listed(value_of(document, "unit")), LINKS):
        _rename(other, key, old, name)
    if not name:
        _drop_events_about(document, old)
    for table, key in product(_in_events(document), ("unit", "units", "target", "ally", "enemy", "spare", *LINKS)):
        _rename(table, key, old, name)
    goals = _listed(value_of(document, "victory"))
    if name:
        for goal in goals:
            _rename(goal, "unit", old, name)
    elif (kept := [goal for goal in goals if fold(str(value_of(goal, "unit"))) != fold(old)]) != goals:
        _set(document, "victory", [goal.unwrap() for goal in kept] or None)


def _drop_events_about(document: tomlkit.TOMLDocument, unit: str) -> None:
    """The actions that need the unit go, and so does an event that waits for it or has nothing left to do."""

    def needs_it(table: object) -> bool:
        named = (value_of(table, key) for key in ("unit", "units", "target")) if isinstance(table, Mapping) else ()
        return any({fold(str(each)) for each in _listed(names)} == {fold(unit)} for names in named)

    events = value_of(document, "event")
    for index, event in reversed(list(enumerate(_listed(events)))):
        actions = _listed(value_of(event, "actions"))
        kept = [action for action in actions if not needs_it(action)]
        if needs_it(value_of(event, "when")) or (actions and not kept and not value_of(event, "say")):
            if len(_listed(events)) == 1:
                _set(document, "event", None)
            else:
                del events[index]
        elif kept != actions:
            _set(event, "actions", [action.unwrap() for action in kept] or None)


def _in_events(document: tomlkit.TOMLDocument) -> list[Keys]:
    """Each trigger and action, and the units' keys in those actions."""
    events = _listed(value_of(document, "event"))
    tables = [each for event in events for key in ("when", "actions") for each in _listed(value_of(event, key))]
    tables = [each for each in tables if isinstance(each, MutableMapping)]
    return tables + [values for each in tables if isinstance(values := value_of(each, "values"), MutableMapping)]


def _rename(table: Keys, key: str, old: str, new: str | None) -> None:
    named = value_of(table, key)
    if fold(old) in (fold(str(each)) for each in _listed(named)):
        kept = [name for each in _listed(named) if (name := new if fold(str(each)) == fold(old) else each)]
        _set(table, key, kept if isinstance(named, list) else new)


def _listed(value: object) -> list[Any]:
    return list(value) if isinstance(value, list) else [value] if value else []


def _spelt(table: Mapping[str, Any], key: str) -> str:
    return next((word for word in table if fold_key(word) == key), key)


def _set(table: Keys, key: str, value: object) -> None:
    if value is None or isinstance(value_of(table, key), AoT | Table):
        table.pop(_spelt(table, key), None)
    if value is not None:
        table[_spelt(table, key)] = _inline(value)


def _inline(value: object) -> Any:
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items() if each is not None})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(len(value) > 1 and isinstance(value[0], Mapping))
    return value
