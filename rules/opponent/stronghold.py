"""Who is inside the walls, and where they can be got through."""

from rules.field.field import Field, per_field
from rules.field.squares import Footprint, Square
from rules.field.works import courtyards, enclosure_at, faces
from rules.model.battle import Battle
from rules.model.works import Gatehouse


def is_fortified(battle: Battle) -> bool:
    return battle.base.has_battlements or battle.base.has_gates


@per_field(8)
def _yards(base: Field, gatehouses: tuple[Gatehouse, ...]) -> frozenset[int]:
    """The enclosures that have stairs to the battlements, or lie behind a gate that somebody keeps."""
    kept = (each for each in gatehouses if each.side and each.inner_face)
    dividing = (each for each in kept if len({enclosure_at(base, face[0]) for face in faces(base, each.squares)}) > 1)
    return courtyards(base) | {enclosure_at(base, each.inner_face[0]) for each in dividing}


def in_yard(battle: Battle, square: Square) -> bool:
    return enclosure_at(battle.base, square) in _yards(battle.base, battle.works.gatehouses)


def is_within(battle: Battle, square: Square) -> bool:
    """In a yard, on the walls, or in a gateway or a breach."""
    return battle.base.terrain(square).work in ("battlement", "gate", "wall") or in_yard(battle, square)


def breaches(battle: Battle) -> list[Footprint]:
    return [each.squares for each in battle.works.damage if each.broken and each.work in ("gate", "wall", "battlement")]
