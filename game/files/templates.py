"""The library of troops and heroes: Wartable's own for each rule set, and the Storyteller's."""

from collections.abc import Callable, Container, Mapping
from functools import cached_property
from typing import Any

from game.files.catalogue import Keys, Template, unit_catalogue
from game.files.charms import CharmLibrary
from rules.base.errors import BadInput, suggestion
from rules.base.names import fold_key, numbered
from rules.base.schema import keys_of, naming_keys
from rules.model.stat_block import keys_without_side
from rules.model.system import System
from rules.model.unit import Unit


def templates(system: System) -> list[Template]:
    """Every template of a rule set. The Storyteller's come first, and replace Wartable's of the same name."""
    return Library(system).catalogue.all()


class Library:
    """Fills in units' keys from the template, Charms and spells that they name. Files are read only if needed."""

    def __init__(self, system: System) -> None:
        self.system = system
        self.charms = CharmLibrary(system)
        self.catalogue = unit_catalogue(system, self._parse)

    @cached_property
    def _find(self) -> Callable[[str], Template | None]:
        return self.catalogue.finder()

    def _parse(self, table: Keys) -> tuple[str, Keys]:
        typed = {fold_key(word): value for word, value in table.items() if fold_key(word) != "side"}
        description = str(typed.pop("description", ""))
        return description, keys_without_side(self.system.unit_type, self.charms.filled(typed))

    def filled(self, typed: Mapping[str, Any]) -> dict[str, Any]:
        keys = self.charms.filled({word: value for word, value in typed.items() if fold_key(word) != "template"})
        names = [str(value) for word, value in typed.items() if word not in keys]
        if not names:
            return keys
        if len(names) > 1:
            raise BadInput('"template" is given twice.')
        template = self._find(names[0])
        if not template:
            known = (each.name for each in self.catalogue.all())
            raise BadInput(f'template: there is no template "{names[0][:80]}".{suggestion(names[0], known)}')
        given = set(map(fold_key, keys))
        if not given.isdisjoint(self.system.size_keys):
            given.update(self.system.size_keys)
        return _without(template.keys, given) | keys


def save_template(system: System, unit: Unit, description: str = "", force: bool = False) -> None:
    """Saves a unit as a template, without its side, place, wounds and other state from this battle."""
    passing = {"side", "at", "hidden", "state", "conditions", "modifiers", "computer"}

    keys = _without(keys_of(unit, defaults=False), passing.union(naming_keys(type(unit))))
    if unit.group and unit.first_troops > (unit.troops or 0):
        keys = _without(keys, system.size_keys) | {"troops": unit.first_troops}
    save_keys(system, [{"name": unit.name, "description": description} | keys], force)


def save_keys(system: System, saved: list[dict[str, Any]], force: bool = False) -> None:
    """Saves templates, whose names must differ. Replacing one of the Storyteller's own needs `force`."""
    Library(system).catalogue.save([_without(keys, system.transient_keys) for keys in saved], force)


def number_duplicates(names: list[str]) -> list[str]:
    """The second of a name and any after it are numbered, as "Guard 2"."""
    taken, seen, distinct = set(map(fold_key, names)), set(), []
    for name in names:
        if fold_key(name) in seen:
            name = next(new for new in numbered(name) if fold_key(new) not in taken)
        taken.add(fold_key(name))
        seen.add(fold_key(name))
        distinct.append(name)
    return distinct


def delete_template(system: System, name: str) -> None:
    Library(system).catalogue.delete(name)


def _without(keys: dict[str, Any], dropped: Container[str]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if key not in dropped}
