"""The cost of a Charm or a spell, as the books write it: `parse_cost("5m, 1wp")`."""

import re
from functools import lru_cache
from operator import add

from msgspec import Struct
from msgspec.structs import astuple

from rules.base.errors import BadInput
from rules.base.names import fold

MOST = 1000
_FREE = ("", "-", "--", "0", "none", "free", "n/a")
# For each field of Cost, its abbreviation and then its other spellings, without spaces or a plural s.
_SPELLINGS = {
    "sorcerous": ("sm", "sorcerousmote"),
    "motes": ("m", "mote", "essence"),
    "willpower": ("wp", "w", "willpower"),
    "initiative": ("i", "init", "initiative"),
    "anima": ("a", "anima", "animalevel"),
    "health": ("hl", "lhl", "bhl", "ahl", "health", "healthlevel"),
}
_FIELDS = {word: field for field, words in _SPELLINGS.items() for word in words}
_TERM = re.compile(r"([0-9]{1,4}) ?([a-z][a-z ]*?)\.?(?:[ ,;+&]+(?:and )?|(?=[0-9]))(?=[0-9]|$)")


class Cost(Struct, frozen=True):
    motes: int = 0
    willpower: int = 0
    initiative: int = 0
    anima: int = 0
    health: int = 0
    sorcerous: int = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(*map(add, astuple(self), astuple(other)))

    def __bool__(self) -> bool:
        return any(astuple(self))

    def __str__(self) -> str:
        terms = (f"{getattr(self, field)}{words[0]}" for field, words in _SPELLINGS.items() if getattr(self, field))
        return ", ".join(terms) or "free"


@lru_cache(maxsize=1024)
def parse_cost(text: str) -> Cost:
    """Letter case, spaces and separators do not matter, and a unit may be written out: "5 Motes + 1 WP"."""
    rest, cost = fold(text), Cost()
    if rest in _FREE:
        return cost
    rest += ","
    while rest:
        term = _TERM.match(rest)
        field = term and _FIELDS.get(term[2].replace(" ", "").removesuffix("s"))
        if not term or not field:
            raise BadInput(
                f'"{text[:60]}" is not a cost. Write it as 5m, 1wp, 3i, 1a, 1hl or 15sm, for motes, Willpower, '
                "Initiative, anima, health levels and sorcerous motes."
            )
        cost, rest = cost + Cost(**{field: int(term[1])}), rest[term.end() :]
    if max(astuple(cost)) > MOST:
        raise BadInput(f'"{text[:60]}" is more than {MOST:,}.')
    return cost
