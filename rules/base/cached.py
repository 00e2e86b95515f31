"""A cached property for code that runs at every turn.

That of `functools` takes a lock in Python 3.11, and slows every other attribute of an object by opening its `__dict__`.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr

T = TypeVar("T")


class cached_property(Generic[T]):
    def __init__(self, work: Callable[[Any], T]) -> None:
        self.work, self.__doc__ = work, work.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.store: Callable[[Any, str, T], None] = force_setattr if issubclass(owner, Struct) else setattr

    def __get__(self, instance: Any, owner: object = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        work, store = self.work, self.store
        store(instance, self.name, value := work(instance))
        return value
