"""The shape of a stronghold: which squares make one gate, and which side of a gate or a wall is the inside."""

from math import inf

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rules.field.field import Field, per_field
from rules.field.placement import connected_parts
from rules.field.regions import label_regions, squares_of
from rules.field.squares import CONTACT, STRAIGHT, Footprint, Square, distance, in_reading_order, within
from rules.field.travel import access_to


class Gate(Struct, frozen=True):
    squares: Footprint
    open: bool


@per_field(1)
def gates(field: Field) -> tuple[Gate, ...]:
    """Adjoining squares are one gate, which is open if they all are."""
    parts = connected_parts(squares_of(field.mask_of("gate"))) if field.has_gates else ()
    passable = access_to(field).passable
    return tuple(Gate(squares, all(map(passable, squares))) for squares in sorted(map(in_reading_order, parts)))


def gate_at(field: Field, square: Square) -> Gate | None:
    return next((gate for gate in gates(field) if square in gate.squares), None)


@per_field(1)
def enclosures(field: Field) -> NDArray[np.int32]:
    """One number for all the ground that connects without passing a gate or a battlement. 0 is no such ground."""
    return label_regions(access_to(field).mask() & ~field.mask_of("gate") & ~field.mask_of("battlement"))


def enclosure_at(field: Field, square: Square) -> int:
    return enclosures(field).item(square[1], square[0]) if field.holds(square) else 0


@per_field(64)
def _edge_squares(field: Field, enclosure: int) -> int:
    numbers = enclosures(field)
    return sum(int((edge == enclosure).sum()) for edge in (numbers[0], numbers[-1], numbers[:, 0], numbers[:, -1]))


def is_enclosed(field: Field, enclosure: int) -> bool:
    """It does not reach the edge of the map."""
    return not _edge_squares(field, enclosure)


@per_field(1)
def _stairs(field: Field) -> Footprint:
    return tuple(squares_of(field.mask_of("stairs")))


@per_field(1)
def courtyards(field: Field) -> frozenset[int]:
    """The enclosures that have stairs, unless the battlements divide nothing."""
    stairs = frozenset(enclosure_at(field, square) for square in _stairs(field))
    beside = within(squares_of(field.mask_of("battlement")), CONTACT)
    return stairs if {enclosure_at(field, square) for square in beside} - {0} - stairs else frozenset()


@per_field(64)
def faces(field: Field, gate: Footprint) -> tuple[Footprint, ...]:
    """The ground before each side of a gate, inner face first.

    That is the one in a courtyard, or else with less of the map's edge, or less ground, or nearer to stairs.
    """
    beside = {(x + dx, y + dy) for x, y in gate for dx, dy in STRAIGHT}
    ground = {square for square in beside if enclosure_at(field, square)}

    def outwardness(face: Footprint) -> tuple[bool, int, int, float, Footprint]:
        number, stairs = enclosure_at(field, face[0]), _stairs(field)
        sizes = _edge_squares(field, number), int((enclosures(field) == number).sum())
        return number not in courtyards(field), *sizes, distance(face, stairs) if stairs else inf, face

    return tuple(sorted(map(in_reading_order, connected_parts(ground) if ground else ()), key=outwardness))
