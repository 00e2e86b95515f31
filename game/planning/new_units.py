"""A unit that is about to be added: its sheet, its name, and the sides that it may join."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.actions.overrides import Add
from rules.base import schema
from rules.base.names import fold, unused_name
from rules.field.field import Field
from rules.field.squares import Square
from rules.model.battle import Battle
from rules.model.unit import Unit


def build_unit(battle: Battle, keys: Mapping[str, Any], old: Unit | None = None) -> Unit:
    unit = schema.rebuild(old, keys) if old else schema.build(battle.system.unit_type, keys)
    ready: Unit = battle.system.complete_unit(unit, battle.settings, old)
    return ready


def add_action(battle: Battle, keys: dict[str, Any], at: Square | None, taken: Iterable[str] = ()) -> Add:
    """Its name gets a number if the battle has it already, or it is one of those `taken`."""
    name = unused_name([*(each.name for each in battle.roster), *taken], keys["name"])
    return Add(values=keys | {"name": name, "at": at})


def sides_of(battle: Battle, field: Field, *others: str) -> list[str]:
    """Those that have units or somewhere to deploy, each as it was first spelt."""
    zones = [zone.side for zone in field.zones if zone.kind == "deploy"]
    spelt: dict[str, str] = {}
    for name in filter(None, [*(side.name for side in battle.sides), *zones, *others]):
        spelt.setdefault(fold(name), name)
    return list(spelt.values())
