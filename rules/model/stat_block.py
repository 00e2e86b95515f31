"""The keys of a unit that is on no side yet: a template, or a stat block from another tool."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from rules.base.schema import form_of, read_keys


class StatBlock(Struct, frozen=True):
    source: str
    keys: dict[str, Any]  # a unit's, with its name and no side
    unused: tuple[str, ...]  # only what would change play


def keys_without_side(unit_type: type[Struct], typed: Mapping[str, Any]) -> dict[str, Any]:
    """Reads and checks a unit's keys, of which `side` is not one."""
    return read_keys(tuple(entry for entry in form_of(unit_type) if entry.key != "side"), typed)
