"""A cache of pictures that is bounded by their bytes, for a square may be 2 pixels across or 1,000."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVarTuple

from pygame import Surface

Keys = TypeVarTuple("Keys")

_OVERHEAD = 400  # bytes for each surface, beyond its pixels


def bytes_for(size: tuple[int, int]) -> int:
    return 4 * size[0] * size[1] + _OVERHEAD


def kept(megabytes: int) -> Callable[[Callable[[*Keys], Surface]], Callable[[*Keys], Surface]]:
    """When half of it is full, that half becomes the old one. Whatever is used again moves to the new."""

    def decorate(draw: Callable[[*Keys], Surface]) -> Callable[[*Keys], Surface]:
        new: dict[Hashable, Surface] = {}
        old: dict[Hashable, Surface] = {}
        held = 0

        @wraps(draw)
        def remembered(*args: *Keys) -> Surface:
            nonlocal new, old, held
            if (picture := new.get(args)) is None:
                if held > megabytes * 2**19:
                    new, old, held = {}, new, 0
                picture = new[args] = old.pop(args) if args in old else draw(*args)
                held += bytes_for(picture.size)
            return picture

        return remembered

    return decorate
