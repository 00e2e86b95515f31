"""The library of Charms and spells, which a unit's keys can name in place of spelling them out.

library = CharmLibrary(system)
search(library.all("charms"), "soak")
library.save(charm)                     # raises WouldReplace rather than lose one of the Storyteller's
library.delete("spells", "Glass Storm")
"""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any, get_args

from msgspec import Struct

from game.files.catalogue import Catalogue, Keys, Template, unit_catalogue
from rules.base.errors import BadInput, Refusal, error_context, suggestion
from rules.base.names import fold_key
from rules.base.schema import as_list, build, fields_of, form_of, keys_of
from rules.model.system import System

NOUNS = {"charms": "Charm", "spells": "spell"}  # by the unit's key


class CharmLibrary:
    """A method's `key` is "charms" or "spells". A rule set whose units lack that key has none."""

    def __init__(self, system: System) -> None:
        self.system = system
        unit_type: type[Struct] = system.unit_type
        self.shapes = _shapes(unit_type)
        self._finder = cache(lambda key: self.catalogue(key).finder())

    def catalogue(self, key: str) -> Catalogue:
        return Catalogue(f"{self.system.name}-{key}.toml", NOUNS[key].lower(), NOUNS[key], partial(self._parse, key))

    def all(self, key: str) -> list[Template]:
        """The Storyteller's come first. Each one's description is its effect in words."""
        return self.catalogue(key).all() if key in self.shapes else []

    def save(self, charm: Struct, force: bool = False) -> None:
        key = next(key for key, shape in self.shapes.items() if type(charm) is shape)
        self.catalogue(key).save([keys_of(charm, defaults=False)], force)
        self._finder.cache_clear()

    def delete(self, key: str, name: str) -> None:
        """It is refused if a template of the Storyteller's names it, and so could no longer be read."""
        catalogue = self.catalogue(key)
        if all(fold_key(each.name) != fold_key(name) for each in catalogue.shipped()):
            for template in unit_catalogue(self.system, partial(_names_under, key)).own():
                if fold_key(name) in template.keys[key]:
                    raise Refusal(f'Your template "{template.name}" uses {name}. Change or delete the template first.')
        catalogue.delete(name)
        self._finder.cache_clear()

    def filled(self, typed: Mapping[str, Any]) -> Keys:
        """A unit's keys, with each name spelt out. A file is read once, and only if it is needed."""
        keys = dict(typed)
        for word, value in typed.items():
            if (key := fold_key(word)) in self.shapes:
                items = enumerate(_listed(key, value), 1)
                keys[word] = [self._find(key, number, each) if _is_name(each) else each for number, each in items]
        return keys

    def _find(self, key: str, number: int, name: str) -> Keys:
        if found := self._finder(key)(name):
            return found.keys
        known = suggestion(name, (each.name for each in self.all(key)))
        raise BadInput(f'{key}: number {number}: the library has no {NOUNS[key]} "{name[:80]}".{known}')

    def _parse(self, key: str, table: Keys) -> tuple[str, Keys]:
        charm = build(self.shapes[key], table)
        return self.system.describe_charm(charm), keys_of(charm, defaults=False)


@cache
def _shapes(unit_type: type[Struct]) -> dict[str, type[Struct]]:
    keys = [each.key for each in form_of(unit_type) if each.key in NOUNS and each.item and each.item.entries]
    return {field.name: get_args(get_args(field.type)[0])[0] for field in fields_of(unit_type) if field.name in keys}


def _listed(key: str, value: Any) -> list[Any]:
    with error_context(key):
        return as_list(value)


def _is_name(item: Any) -> bool:
    return isinstance(item, str) and not item.lstrip().startswith("{")


def _names_under(key: str, table: Keys) -> tuple[str, Keys]:
    typed = {fold_key(word): value for word, value in table.items()}
    named = [fold_key(each) for each in _listed(key, typed.get(key, "")) if _is_name(each)]
    return "", {"name": typed.get("name", ""), key: named}
