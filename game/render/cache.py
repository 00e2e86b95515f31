"""A cache of pictures that is bounded by their bytes, for a square may be 2 pixels across or 1,000."""

from collections.abc import Callable
from functools import cache, wraps
from typing import TypeVarTuple, cast

from pygame import Surface

Keys = TypeVarTuple("Keys")

_OVERHEAD = 400  # bytes for each surface, beyond its pixels


def bytes_for(size: tuple[int, int]) -> int:
    return 4 * size[0] * size[1] + _OVERHEAD


def kept(megabytes: int) -> Callable[[Callable[[*Keys], Surface]], Callable[[*Keys], Surface]]:
    """`functools.cache`, emptied when its pictures pass that size."""

    def decorate(draw: Callable[[*Keys], Surface]) -> Callable[[*Keys], Surface]:
        held = 0

        @cache
        @wraps(draw)
        def cached(*args: *Keys) -> Surface:
            nonlocal held
            if held > megabytes * 2**20:
                cached.cache_clear()
                held = 0
            picture = draw(*args)
            held += bytes_for(picture.size)
            return picture

        return cast(Callable[[*Keys], Surface], cached)

    return decorate
