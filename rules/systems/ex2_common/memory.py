"""The computer weighs the same pairs of units turn after turn, while little but their places changes."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct

from rules.model.unit import Unit

T = TypeVar("T")


def traits_of(shape: type[Struct], *besides: str) -> Callable[[Struct], tuple[object, ...]]:
    """Reads all that a system adds to its units or its table, but for fields that do not bear on a fight."""
    common = set(Unit.__struct_fields__) - {"troops", "spacing", "modifiers"}
    return attrgetter(*(name for name in shape.__struct_fields__ if name not in common and name not in besides))


@lru_cache(20_000)
def _slot(key: Hashable) -> list[Any]:
    return []


def remembered(key: Hashable, work: Callable[[], T]) -> T:
    """For work whose own arguments say too much to be its key. The key must hold all that it reads."""
    if not (slot := _slot(key)):
        slot.append(work())
    answer: T = slot[0]
    return answer
