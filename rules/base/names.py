"""Matching names whatever their letter case, spacing or typography."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import count
from typing import Protocol, TypeVar

from rules.base.errors import BadInput, suggestion

# What word processors and web pages put in a name, and nobody could type.
_TYPESET = str.maketrans("‘’“”‐–—", "''\"\"---", "\xad\u200b\u200e\u200f\u2060\ufeff")


_STOPS = ".,;:"  # which are easily left on the end of a word


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def fold(name: str) -> str:
    """A unit's or side's name without its letter case, extra spaces or way of composing accents."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name).translate(_TYPESET)
    return " ".join(name.casefold().split())


def possessive(name: str) -> str:
    """Korrag's, but Heron Lancers'."""
    return f"{name}'" if name.endswith("s") else f"{name}'s"


@lru_cache(maxsize=1024)
def fold_key(word: str) -> str:
    """A key or keyword, in which spaces, hyphens and underscores are also all the same, without a final stop."""
    return fold(word.replace("_", " ").replace("-", " ")).rstrip(f"{_STOPS} ").replace(" ", "_")


def find(name: str, among: Collection[N]) -> N | None:
    """The item with exactly that name, or else the first whose folded name matches, if need be without a final stop."""
    for each in among:
        if each.name == name:
            return each
    wanted = fold(name)
    near = [each for each in among if fold(each.name).rstrip(_STOPS) == wanted.rstrip(_STOPS)]
    return min(near, key=lambda each: fold(each.name) != wanted, default=None)


def require(name: str, among: Collection[N], missing: str) -> N:
    """As `find`, or raises BadInput. `missing` is its words up to the name, such as "There is no side"."""
    if (found := find(name, among)) is None:
        raise BadInput(f'{missing} "{name[:200]}".{suggestion(name, (each.name for each in among))}')
    return found


def numbered(name: str, form: str = "{} {}") -> Iterator[str]:
    """Names to try in turn: "Guard", "Guard 2", "Guard 3" and so on."""
    return (form.format(name, number) if number > 1 else name for number in count(1))


def unused_name(taken: Iterable[str], name: str) -> str:
    """The name, with a number after it if it is taken."""
    folded = set(map(fold, taken))
    return next(each for each in numbered(name) if fold(each) not in folded)
