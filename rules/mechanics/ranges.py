"""Range, contact, sight and cover between units. All are measured from edge to edge."""

from collections.abc import Iterable

from rules.field import sight
from rules.field.squares import CONTACT, Footprint, boxes
from rules.field.squares import gap as between_boxes
from rules.field.terrain import Cover
from rules.mechanics.positions import centre
from rules.model.battle import Battle
from rules.model.system import S, U
from rules.model.unit import Unit


def gap(a: Unit, b: Unit) -> float:
    """In squares. A unit that is off the field is infinitely far from everything."""
    return between_boxes(boxes(a.squares), boxes(b.squares))


def in_contact(battle: Battle[U, S], unit: Unit, squares: Footprint | None = None) -> list[U]:
    """The enemies that it knows of and touches, in file order: where it stands, or from other squares."""
    ours = boxes(unit.squares if squares is None else squares)
    return [enemy for enemy in battle.enemies(unit) if between_boxes(ours, boxes(enemy.squares)) <= CONTACT]


def nearest_first(unit: Unit, others: Iterable[Unit]) -> tuple[str, ...]:
    """Their ids, as an offer's targets. If all are refused, the reason given is then about the likeliest."""
    return tuple(other.id for other in sorted(others, key=lambda other: gap(unit, other)))


def sees(battle: Battle, a: Unit, b: Unit) -> bool:
    return sight.in_sight(battle.field, a.squares, b.squares)


def cover(battle: Battle, shooter: Unit, target: Unit) -> Cover:
    return sight.cover(battle.field, shooter.squares, target.squares)


def band(battle: Battle, unit: Unit, other: Unit) -> str:
    """What the rule set calls the range from the one to the other: a band, or so many zones."""
    bands = (band.name for band in battle.system.bands(battle, unit) if gap(unit, other) <= band.squares)
    return battle.system.band_between(battle, centre(unit), centre(other)) or next(bands, "extreme")


def on_difficult(battle: Battle, unit: Unit) -> bool:
    """Whether any of its squares is difficult terrain for its side."""
    footing = battle.system.footing(battle, unit)
    if footing != "terrain":
        return footing == "hard"
    return any(battle.field.terrain(square).movement == "difficult" for square in unit.squares)
