"""A cache of pictures that is bounded by their bytes, for a square may be 2 pixels across or 1,000."""

from collections.abc import Callable
from functools import cache, wraps
from typing import TypeVar, TypeVarTuple, cast

from pygame import Surface

Keys = TypeVarTuple("Keys")
Picture = TypeVar("Picture", bound=Surface | tuple[Surface, tuple[int, int]])  # perhaps with an offset

_OVERHEAD = 400  # bytes for each surface, beyond its pixels


def bytes_for(size: tuple[int, int]) -> int:
    return 4 * size[0] * size[1] + _OVERHEAD


def picture_cache(megabytes: int) -> Callable[[Callable[[*Keys], Picture]], Callable[[*Keys], Picture]]:
    """`functools.cache`, emptied when its pictures pass that size."""

    def decorate(draw: Callable[[*Keys], Picture]) -> Callable[[*Keys], Picture]:
        held = 0

        @cache
        @wraps(draw)
        def cached(*args: *Keys) -> Picture:
            nonlocal held
            if held > megabytes * 2**20:
                cached.cache_clear()
                held = 0
            picture = draw(*args)
            held += bytes_for(picture[0].size if isinstance(picture, tuple) else picture.size)
            return picture

        return cast(Callable[[*Keys], Picture], cached)

    return decorate
