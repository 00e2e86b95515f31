"""Changes to a scenario's text that leave the rest of it, comments and all, as it was."""

from collections.abc import Mapping
from itertools import product
from typing import Any

import tomlkit
from tomlkit.items import AoT

from rules.names import fold, fold_key

_LINKS = ("attached", "leads", "guards")  # keys that name another unit


def with_keys(text: str, keys: Mapping[str, Any]) -> str:
    document = tomlkit.parse(text)
    for key, value in keys.items():
        _set(document, key, value)
    return tomlkit.dumps(document)


def with_unit(text: str, keys: Mapping[str, Any]) -> str:
    document = tomlkit.parse(text)
    units = document.get(_spelt(document, "unit"))
    table = tomlkit.table() if units is None or isinstance(units, AoT) else tomlkit.inline_table()
    for key, value in keys.items():
        _set(table, key, value)
    if units is None or isinstance(units, AoT):
        return f"{text.rstrip()}\n\n[[{_spelt(document, 'unit')}]]\n{table.as_string()}"
    units.append(table)
    return tomlkit.dumps(document)


def with_changes(text: str, index: int, changes: Mapping[str, Any]) -> str:
    """A value of None takes its key out."""
    document = tomlkit.parse(text)
    units = document[_spelt(document, "unit")]
    assert isinstance(units, list)
    if "name" in changes:
        _relink(units, index, changes["name"])
    for key, value in changes.items():
        _set(units[index], key, value)
    return tomlkit.dumps(document)


def without_unit(text: str, index: int) -> str:
    document = tomlkit.parse(text)
    units = document[_spelt(document, "unit")]
    assert isinstance(units, list)
    _relink(units, index, None)
    del units[index]
    return tomlkit.dumps(document)


def value_of(keys: Mapping[str, Any], key: str) -> Any:
    return keys.get(_spelt(keys, key))


def _relink(units: list[Any], index: int, name: str | None) -> None:
    old = fold(str(value_of(units[index], "name")))
    for unit, key in product(units, _LINKS):
        named = value_of(unit, key)
        listed = list(named) if isinstance(named, list) else [named]
        if old in (fold(str(each)) for each in listed if each):
            kept = [new for each in listed if (new := name if fold(str(each)) == old else each)]
            _set(unit, key, kept if isinstance(named, list) else name)


def _spelt(table: Mapping[str, Any], key: str) -> str:
    return next((word for word in table if fold_key(word) == key), key)


def _set(table: Any, key: str, value: Any) -> None:
    if value is None:
        table.pop(_spelt(table, key), None)
    else:
        table[_spelt(table, key)] = _inline(value)


def _inline(value: Any) -> Any:
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items() if each is not None})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(len(value) > 1 and isinstance(value[0], Mapping))
    return value
