"""Battles and steps as MessagePack, and back.

Everything is stored under its field's name. On reading, a field that the file lacks takes its default and
one that this release does not know is passed over, so fields may be added. A field that is renamed keeps
its stored name, with `field(name="old")`.
"""

from collections.abc import Mapping
from functools import cache
from inspect import get_annotations
from typing import Any, TypedDict

import msgspec
from msgspec import Struct, defstruct
from msgspec.msgpack import Decoder, encode

from rules.engine.history import SAVED, Change, Record
from rules.field.field import Field
from rules.model.battle import Battle, with_terrain
from rules.model.system import System


def encode_battle(battle: Battle) -> bytes:
    return encode({stored: getattr(battle, name) for stored, name in SAVED.items()})


class SaveDecoder:
    """Decodes the battles and steps of one rule set, whose units and settings have their own fields."""

    def __init__(self, system: System) -> None:
        self.system = system
        unit_type: Any = system.unit_type
        units = dict[str, unit_type]
        annotations = get_annotations(Battle) | {
            "settings": system.settings_type,
            "units": units,
            "reinforcements": tuple[unit_type, ...],
        }
        saved = {stored: annotations[name] for stored, name in SAVED.items()}
        unit_pairs: Any = _pairs({field.encode_name: field.type for field in msgspec.structs.fields(unit_type)})
        change = {
            "values": _pairs({name: hint for name, hint in saved.items() if name != "units"}),
            "units": dict[str, unit_pairs],
            "came": units,
            "went": units,
            "order": get_annotations(Change)["order"],
        }
        record = get_annotations(Record) | {"change": _struct(change)}
        self._battle = Decoder(_some_of(saved))
        self._record: Decoder[Any] = Decoder(_struct(record, cues=()))

    def battle(self, data: bytes, base: Field) -> Battle:
        values = {SAVED[stored]: value for stored, value in self._battle.decode(data).items()}
        field = with_terrain(base, values.get("terrain", ()))
        return Battle(system=self.system, base=base, field=field, **values)

    def step(self, data: bytes) -> Record:
        stored = self._record.decode(data)
        change = Change(*msgspec.structs.astuple(stored.change))
        return Record(stored.number, stored.parent, stored.action, stored.lines, change, stored.cues)


decoder_for = cache(SaveDecoder)


def _struct(hints: Mapping[str, Any], **defaults: object) -> type[Struct]:
    fields = [(name, hint, defaults[name]) if name in defaults else (name, hint) for name, hint in hints.items()]
    return defstruct("Stored", fields)


def _some_of(hints: Mapping[str, Any]) -> Any:
    """A dictionary that may have any of those keys, each with a type of its own."""
    make: Any = TypedDict
    return make("Values", dict(hints), total=False)


def _pairs(hints: Mapping[str, Any]) -> Any:
    pair: Any = tuple
    return _some_of({name: pair[hint, hint] for name, hint in hints.items()})
