"""Indexes of where the units stand, for finding those nearby in a great battle."""

from collections.abc import Iterator, Mapping
from functools import cache, reduce
from math import inf
from operator import or_

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rules.field.squares import Footprint, Square, extent
from rules.model.unit import Unit
from rules.model.units import Index

STRIP = 2  # the squares across one row or column of a `UnitGrid`


class UnitGrid(Struct, frozen=True):
    """Who stands in each strip of the map. A set of units is an integer, with a bit for each of `ids`."""

    ids: list[str]
    bits: dict[str, int]  # by id
    sides: dict[str, int]
    columns: list[int]
    rows: list[int]

    @staticmethod
    def of(units: Mapping[str, Unit]) -> "UnitGrid":
        grid = UnitGrid(list(units), {id: 1 << place for place, id in enumerate(units)}, {}, [], [])
        for id, unit in units.items():
            grid.sides[unit.side] = grid.sides.get(unit.side, 0) | grid.bits[id]
            grid._flip(unit)
        return grid

    def moved(self, _: object, old: Unit, new: Unit) -> "UnitGrid | None":
        if old.side != new.side:
            return None
        grid = UnitGrid(self.ids, self.bits, self.sides, self.columns.copy(), self.rows.copy())
        grid._flip(old)
        grid._flip(new)
        return grid

    def _flip(self, unit: Unit) -> None:
        """Puts it into its strips, or takes it out."""
        if unit.squares:
            (left, top, right, bottom), bit = extent(unit.squares), self.bits[unit.id]
            for strips, first, last in (self.columns, left, right), (self.rows, top, bottom):
                strips += [0] * (last // STRIP + 1 - len(strips))
                for strip in range(first // STRIP, last // STRIP + 1):
                    strips[strip] ^= bit

    def near(self, squares: Footprint, limit: float, besides: str | None, only: str | None) -> list[str]:
        left, top, right, bottom = extent(squares)
        margin = int(limit) if limit < 1e6 else 1_000_000
        found = -1 if only is None else self.sides.get(only, 0)
        if besides is not None:
            found &= ~self.sides.get(besides, 0)
        for strips, first, last in (self.columns, left, right), (self.rows, top, bottom):
            if found:
                start = (first - margin) // STRIP if first > margin else 0
                found &= reduce(or_, strips[start : (last + margin) // STRIP + 1], 0)
        ids, every, bits = [], self.ids, self.bits
        while found:
            ids.append(id := every[found.bit_length() - 1])
            found ^= bits[id]
        return ids[::-1]


class Discs(Struct, frozen=True):
    """Some units, each as the disc that spans its footprint, so that all are measured from a square at once."""

    ids: list[str]
    places: dict[str, int]  # by id
    centres: NDArray[np.complex128]
    radii: NDArray[np.float64]
    fighting: int  # how many: the others are infinitely far

    def moved(self, _: object, old: Unit, new: Unit) -> "Discs | None":
        if old.side != new.side:
            return None
        if (place := self.places.get(new.id)) is None:
            return self
        centres, radii = self.centres.copy(), self.radii.copy()
        centres[place], radii[place] = _disc(new)
        return Discs(self.ids, self.places, centres, radii, self.fighting + _is_there(new) - _is_there(old))

    def nearest_first(self, at: Square) -> Iterator[str]:
        """Of those that are fighting."""
        gaps = abs(self.centres - complex(*at)) - self.radii
        return map(self.ids.__getitem__, gaps.argsort(kind="stable").data[: self.fighting])


def _is_there(unit: Unit) -> bool:
    return unit.state == "fighting" and bool(unit.squares)


def _disc(unit: Unit) -> tuple[complex, float]:
    if not _is_there(unit):
        return complex(inf), 0.0
    left, top, right, bottom = extent(unit.squares)
    return complex(left + right, top + bottom) / 2, max(right - left, bottom - top) / 2


@cache
def discs(side: str, own: bool) -> Index[Discs]:
    """Of that side's `own` units, or of its enemies."""

    def build(units: Mapping[str, Unit]) -> Discs:
        ids = [id for id, unit in units.items() if (unit.side == side) == own]
        spans = np.array([_disc(units[id]) for id in ids], complex).reshape(-1, 2)
        places, fighting = {id: place for place, id in enumerate(ids)}, sum(_is_there(units[id]) for id in ids)
        return Discs(ids, places, spans[:, 0], spans[:, 1].real, fighting)

    return Index(build, "squares", "state", "side", amend=Discs.moved)


GRID = Index(UnitGrid.of, "squares", "side", amend=UnitGrid.moved)
