"""The library of troops and heroes: Wartable's own for each rule set, and the Storyteller's."""

from collections.abc import Container, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct

from game.files.folders import ASSETS, user_folder
from game.files.kinds import WouldReplace
from game.files.source import read_file, write_atomically
from game.files.toml_text import TomlText
from rules.base.errors import BadInput, error_context, suggestion
from rules.base.names import fold, fold_key, numbered
from rules.base.schema import form_of, keys_of
from rules.model.stat_block import keys_without_side
from rules.model.system import System
from rules.model.unit import Unit


class Template(Struct, frozen=True):
    name: str
    description: str
    keys: dict[str, Any]  # a unit's, with its name and no side
    own: bool = False  # saved by the Storyteller


def templates(system: System) -> list[Template]:
    """Every template of a rule set. The Storyteller's come first, and replace Wartable's of the same name."""
    found: dict[str, Template] = {}
    for path, own in ((_own_file(system), True), (ASSETS / "templates" / f"{system.name}.toml", False)):
        for template in _read(system, path, own) if path.exists() else ():
            found.setdefault(fold_key(template.name), template)
    return list(found.values())


def search(among: Iterable[Template], words: str) -> list[Template]:
    """The templates that mention every word. Those with all the words in their names come first."""
    wanted = fold(words).split()
    found = [each for each in among if all(word in fold(f"{each.name} {each.description}") for word in wanted)]
    return sorted(found, key=lambda each: not all(word in fold(each.name) for word in wanted))


class Library:
    """Fills in units' keys from their `template`. The files are read once, and only if one is named."""

    def __init__(self, system: System) -> None:
        self.system = system

    @cached_property
    def _templates(self) -> dict[str, Template]:
        return {fold_key(template.name): template for template in templates(self.system)}

    def filled(self, typed: Mapping[str, Any]) -> dict[str, Any]:
        keys = {word: value for word, value in typed.items() if fold_key(word) != "template"}
        names = [str(value) for word, value in typed.items() if word not in keys]
        if not names:
            return keys
        if len(names) > 1:
            raise BadInput('"template" is given twice.')
        template = self._templates.get(fold_key(names[0]))
        if not template:
            known = (each.name for each in self._templates.values())
            raise BadInput(f'template: there is no template "{names[0][:80]}".{suggestion(names[0], known)}')
        given = set(map(fold_key, keys))
        if not given.isdisjoint(self.system.size_keys):
            given.update(self.system.size_keys)
        return _without(template.keys, given) | keys


def save_template(system: System, unit: Unit, description: str = "", force: bool = False) -> None:
    """Saves a unit as a template, without its side, place, wounds and other state from this battle."""
    passing = {"side", "at", "hidden", "state", "conditions", "modifiers", "computer"}
    ties = {entry.key for entry in form_of(type(unit)) if (entry.item or entry).kind == "unit"}
    keys = _without(keys_of(unit, defaults=False), passing | ties)
    if unit.group and unit.first_troops > (unit.troops or 0):
        keys = _without(keys, system.size_keys) | {"troops": unit.first_troops}
    save_keys(system, [{"name": unit.name, "description": description} | keys], force)


def save_keys(system: System, saved: list[dict[str, Any]], force: bool = False) -> None:
    """Saves templates, whose names must differ. Replacing one of the Storyteller's own needs `force`."""
    fresh = _without_blanks([_without(keys, system.transient_keys) for keys in saved])
    by_name = {fold_key(keys["name"]): keys for keys in fresh}
    path = _own_file(system)
    for old in _read(system, path, own=True) if path.exists() and not force else ():
        if (keys := by_name.get(fold_key(old.name))) and _template(system, keys, own=True) != old:
            raise WouldReplace(f'You have a template called "{old.name}" already, and it would be lost.')
    _rewrite(system, set(by_name), fresh)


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
    _rewrite(system, {fold_key(name)}, [])


def _without(keys: dict[str, Any], dropped: Container[str]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if key not in dropped}


def _without_blanks(value: Any) -> Any:
    """TOML has no way to write None, but an optional key reads empty text as that."""
    if isinstance(value, dict):
        return {key: _without_blanks(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_without_blanks(each) for each in value]
    return "" if value is None else value


def _rewrite(system: System, dropped: set[str], added: list[dict[str, Any]]) -> None:
    """Drops and adds templates in the Storyteller's file. The rest of it, comments included, is kept."""
    import tomlkit

    from game.files.toml_edit import edited_text, parse_for_editing

    path = _own_file(system)
    existing = _read(system, path, own=True) if path.exists() else []
    document = parse_for_editing(TomlText(read_file(path)).text if path.exists() else "")
    units = document.setdefault("unit", tomlkit.aot())
    for index in reversed(range(len(existing))):
        if fold_key(existing[index].name) in dropped:
            del units[index]
    for keys in added:
        units.append(keys)
    write_atomically(path, edited_text(document).encode())


def _own_file(system: System) -> Path:
    return user_folder("templates") / f"{system.name}.toml"


def _read(system: System, path: Path, own: bool) -> list[Template]:
    data = read_file(path)
    with error_context(path):
        text = TomlText(data)
        values = text.values()
        tables = values.pop("unit", [])
        if values or not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            raise BadInput("each template begins with [[unit]], and nothing else belongs here.")
        found = []
        for index, table in enumerate(tables):
            try:
                found.append(_template(system, table, own))
            except BadInput as error:
                raise error.within(text.line_of(error, "unit", index)) from None
    return found


def _template(system: System, table: dict[str, Any], own: bool) -> Template:
    typed = {fold_key(word): value for word, value in table.items() if fold_key(word) != "side"}
    description = str(typed.pop("description", ""))
    keys = keys_without_side(system.unit_type, typed)
    return Template(keys["name"], description, keys, own)
