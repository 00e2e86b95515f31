"""A cache of the computer's attack scores, which mostly repeat from turn to turn."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct

from rules.mechanics.essence import EssenceUnit

T = TypeVar("T")


def key_reader(shape: type[Struct], *besides: str) -> Callable[[Struct], tuple[object, ...]]:
    """A function that makes a cache key from a rule set's own fields, except those named."""
    common = set(EssenceUnit.__struct_fields__) - {"troops", "spacing", "modifiers"}
    return attrgetter(*(name for name in shape.__struct_fields__ if name not in common and name not in besides))


@lru_cache(20_000)
def _slot(key: Hashable) -> list[Any]:
    return []


def cached(key: Hashable, work: Callable[[], T]) -> T:
    """The result of `work`, computed once for each key. The key must hold all that it reads."""
    if not (slot := _slot(key)):
        slot.append(work())
    answer: T = slot[0]
    return answer
