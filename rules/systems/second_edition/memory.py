"""The computer weighs the same pairs of units turn after turn, while little but their places changes."""

from collections.abc import Callable
from operator import attrgetter
from typing import TypeVar

from msgspec import Struct

from rules.unit import Unit

T = TypeVar("T")
MOST = 20_000


def traits_of(shape: type[Struct], *besides: str) -> Callable[[Struct], tuple[object, ...]]:
    """Reads all that a system adds to its units or its table, but for fields that do not bear on a fight."""
    common = set(Unit.__struct_fields__) - {"troops", "spacing", "modifiers"}
    return attrgetter(
        *(name for name in shape.__struct_fields__ if name not in common and name not in besides)
    )


class Memory(dict[tuple[object, ...], T]):
    """Forgets everything when it is full, which costs less than keeping track of what was used."""

    def keep(self, key: tuple[object, ...], value: T) -> T:
        if len(self) >= MOST:
            self.clear()
        self[key] = value
        return value
