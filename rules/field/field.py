"""The battlefield as the rules see it: a terrain and a height for every square, and named zones."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import ref

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rules.base.cached import cached_property
from rules.field.squares import Square
from rules.field.terrain import Terrain, Work

P = ParamSpec("P")
T = TypeVar("T")


class Zone(Struct, frozen=True):
    """A map object of class `deploy` (with its side) or `zone`."""

    kind: str
    name: str
    side: str
    squares: frozenset[Square]
    secret: bool = False  # for the Storyteller's eyes alone


class Field:
    """Never changed once made, so that every step of a battle can share it. Arrays are indexed `[y, x]`."""

    def __init__(
        self,
        palette: tuple[Terrain, ...],
        kinds: NDArray[np.uint8],
        heights: NDArray[np.int8] | None = None,
        zones: tuple[Zone, ...] = (),
    ) -> None:
        self.palette = palette
        self.kinds = kinds  # indexes into the palette
        self.heights = np.zeros(kinds.shape, np.int8) if heights is None else heights
        self.zones = zones
        self.height: int = kinds.shape[0]
        self.width: int = kinds.shape[1]
        self.caches: dict[object, Any] = {}

    def __reduce__(self) -> tuple[type["Field"], tuple[object, ...]]:
        """Another process gets the ground without what has been worked out about it."""
        return Field, (self.palette, self.kinds, self.heights, self.zones)

    @cached_property
    def flat_kinds(self) -> bytes:
        """`kinds` row after row, much quicker to read one square at a time."""
        return self.kinds.tobytes()

    @cached_property
    def has_battlements(self) -> bool:
        return self._has("battlement")

    @cached_property
    def has_gates(self) -> bool:
        return self._has("gate")

    def _has(self, work: Work) -> bool:
        return any(each.work == work and kind in self.flat_kinds for kind, each in enumerate(self.palette))

    def mask_of(self, work: Work) -> NDArray[np.bool_]:
        """`[y, x]` is true where that work stands."""
        return np.array([terrain.work == work for terrain in self.palette]).take(self.kinds)

    @cached_property
    def elevations(self) -> NDArray[np.int16]:
        raised = np.array([terrain.elevation for terrain in self.palette], np.int16)
        elevations: NDArray[np.int16] = raised[self.kinds] + self.heights
        return elevations

    @cached_property
    def tops(self) -> NDArray[np.int16]:
        """The level from which each square can be seen over."""
        blocking = np.array([terrain.blocks_sight for terrain in self.palette])
        tops: NDArray[np.int16] = self.elevations + blocking[self.kinds]
        return tops

    @cached_property
    def flat_tops(self) -> memoryview:
        """`tops` row after row, much quicker to read one square at a time."""
        return self.tops.ravel().data

    def holds(self, square: Square) -> bool:
        """Whether the square is on the map."""
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def terrain(self, square: Square) -> Terrain:
        return self.palette[self.flat_kinds[square[1] * self.width + square[0]]]

    def elevation(self, square: Square) -> int:
        return self.elevations.item(square[1], square[0])

    def changed(self, changes: Mapping[Square, Terrain]) -> "Field":
        """A copy with other terrain on those squares."""
        palette = tuple(dict.fromkeys((*self.palette, *changes.values())))
        kinds = self.kinds.copy()
        for (x, y), terrain in changes.items():
            kinds[y, x] = palette.index(terrain)
        return Field(palette, kinds, self.heights, self.zones)


def per_field(
    size: int,
) -> Callable[[Callable[Concatenate[Field, P], T]], Callable[Concatenate[Field, P], T]]:
    """Remember a function's last answers on the field itself, so that they are freed with it."""

    def decorate(work: Callable[Concatenate[Field, P], T]) -> Callable[Concatenate[Field, P], T]:
        def weakly(field: Callable[[], Any], /, *args: P.args, **kwargs: P.kwargs) -> T:
            return work(field(), *args, **kwargs)

        @wraps(work)
        def remembered(field: Field, /, *args: P.args, **kwargs: P.kwargs) -> T:
            if work not in field.caches:
                field.caches[work] = lru_cache(size)(partial(weakly, ref(field)))
            answer: T = field.caches[work](*args, **kwargs)
            return answer

        return remembered

    return decorate
