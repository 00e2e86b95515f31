"""Named entries of one kind, kept in two TOML files: Wartable's own, and the Storyteller's."""

import tomllib
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct

from game.files.folders import ASSETS, user_folder
from game.files.kinds import WouldReplace
from game.files.source import read_file, write_atomically
from game.files.toml_text import TomlText, without_none
from rules.base.errors import BadInput, error_context
from rules.base.names import fold, fold_key
from rules.model.system import System

Keys = dict[str, Any]


class Template(Struct, frozen=True):
    """A unit, a Charm or a spell, as the library keeps it."""

    name: str
    description: str
    keys: Keys  # with its name; a unit's have no side
    own: bool = False  # saved by the Storyteller

    @property
    def words(self) -> str:
        """What it is found by. A hero who has any is found by "Charms" or "spells"."""
        return " ".join([self.name, self.description, *(key for key in ("charms", "spells") if self.keys.get(key))])


def search(among: Iterable[Template], words: str) -> list[Template]:
    """The templates that mention every word. Those with all the words in their names come first."""
    wanted = fold(words).split()
    found = [each for each in among if all(word in fold(each.words) for word in wanted)]
    return sorted(found, key=lambda each: not all(word in fold(each.name) for word in wanted))


class Catalogue(Struct, frozen=True):
    file_name: str
    header: str  # each entry begins with [[header]]
    noun: str
    parse: Callable[[Keys], tuple[str, Keys]]  # an entry's description and its checked keys

    @property
    def own_file(self) -> Path:
        return user_folder("templates") / self.file_name

    def shipped(self) -> list[Template]:
        return [self._template(table, own=False) for table in _shipped_tables(self.file_name, self.header).values()]

    def own(self) -> list[Template]:
        if not (path := self.own_file).exists():
            return []
        data = read_file(path)
        with error_context(path):
            text = TomlText(data)
            values = text.values()
            tables = values.pop(self.header, [])
            if values or not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
                raise BadInput(f"each {self.noun} begins with [[{self.header}]], and nothing else belongs here.")
            found = []
            for index, table in enumerate(tables):
                try:
                    found.append(self._template(table, own=True))
                except BadInput as error:
                    raise error.within(text.line_of(error, self.header, index)) from None
        return found

    def all(self) -> list[Template]:
        """The Storyteller's come first, and replace Wartable's of the same name."""
        found: dict[str, Template] = {}
        for template in (*self.own(), *self.shipped()):
            found.setdefault(fold_key(template.name), template)
        return list(found.values())

    def finder(self) -> Callable[[str], Template | None]:
        """Looks names up as among `all`. Of Wartable's own entries, it parses only those that are asked for."""
        own = {fold_key(each.name): each for each in reversed(self.own())}

        @cache
        def find(name: str) -> Template | None:
            table = _shipped_tables(self.file_name, self.header).get(fold_key(name))
            return own.get(fold_key(name)) or (self._template(table, own=False) if table else None)

        return find

    def save(self, saved: list[Keys], force: bool = False) -> None:
        """Their names must differ. Replacing one of the Storyteller's own needs `force`."""
        tables = without_none(saved)
        fresh = {fold_key(each.name): each for each in (self._template(keys, own=True) for keys in tables)}
        for old in () if force else self.own():
            if fresh.get(fold_key(old.name), old) != old:
                raise WouldReplace(f'You have a {self.noun} called "{old.name}" already, and it would be lost.')
        self._rewrite(set(fresh), tables)

    def delete(self, name: str) -> None:
        self._rewrite({fold_key(name)}, [])

    def _template(self, table: Keys, own: bool) -> Template:
        description, keys = self.parse(table)
        return Template(keys["name"], description, keys, own)

    def _rewrite(self, dropped: set[str], added: list[Keys]) -> None:
        """Drops and adds entries in the Storyteller's file. The rest of it, comments included, is kept."""
        import tomlkit

        from game.files.toml_edit import edited_text, parse_for_editing

        path, existing = self.own_file, self.own()
        document = parse_for_editing(TomlText(read_file(path)).text if path.exists() else "")
        tables = document.setdefault(self.header, tomlkit.aot())
        for index in reversed(range(len(existing))):
            if fold_key(existing[index].name) in dropped:
                del tables[index]
        for keys in added:
            tables.append(keys)
        write_atomically(path, edited_text(document).encode())


@cache
def _shipped_tables(file_name: str, header: str) -> dict[str, Keys]:
    path = ASSETS / "templates" / file_name
    tables = tomllib.loads(read_file(path).decode())[header] if path.exists() else []
    return {fold_key(table["name"]): table for table in tables}


def unit_catalogue(system: System, parse: Callable[[Keys], tuple[str, Keys]]) -> Catalogue:
    return Catalogue(f"{system.name}.toml", "unit", "template", parse)
