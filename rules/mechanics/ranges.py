"""Range, contact, sight and cover between units. All are measured from edge to edge."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from msgspec.structs import replace

from rules.engine.resolution import Resolution
from rules.field import sight
from rules.field.areas import battlements
from rules.field.squares import CONTACT, NEIGHBOURS, Footprint, Square, apart
from rules.field.terrain import Cover
from rules.field.travel import movement_on
from rules.field.works import courtyards, enclosure_at
from rules.mechanics import sky
from rules.mechanics.positions import centre, docked_towers, flies
from rules.model.battle import Battle
from rules.model.system import S, U
from rules.model.unit import Unit
from rules.model.units import Ids, Index, selection

Contact = Literal["none", "level", "scaling"]  # scaling is from below, by ladder or by climbing

OUT_OF_TOUCH = CONTACT + 0.5  # the range between units that adjoin, but cannot come to blows


def gap(a: Unit, b: Unit) -> float:
    """In squares. A unit that is off the field is infinitely far from everything."""
    return apart(a.squares, b.squares)


def is_battlement(battle: Battle, square: Square) -> bool:
    return battle.field.holds(square) and battle.field.terrain(square).work == "battlement"


def is_inside(battle: Battle, unit: Unit) -> bool:
    """On the battlements, or in the courtyard behind them."""
    at = centre(unit)
    return is_battlement(battle, at) or enclosure_at(battle.base, at) in courtyards(battle.base)


def contact(battle: Battle, unit: Unit, target: Unit) -> Contact:
    """How its close attack would reach a target that adjoins it."""
    if battle.system.siegecraft is None or flies(battle, unit):
        return "level"
    if flies(battle, target):
        return "level" if (battle.host(target) or target).swooped else "none"
    return _across_levels(battle, unit, target) if battle.field.has_battlements else "level"


def _across_levels(battle: Battle, unit: Unit, target: Unit) -> Contact:
    if battlements(battle.field).isdisjoint(unit.squares + target.squares):
        return "level" if gap(unit, target) <= CONTACT else "none"
    theirs = set(target.squares)
    pairs = [
        ((x, y), (x + dx, y + dy))
        for x, y in unit.squares
        for dx, dy in ((0, 0), *NEIGHBOURS)
        if (x + dx, y + dy) in theirs
    ]
    towers = {square for tower in docked_towers(battle) for square in tower.squares}
    ladders = {ladder.foot for ladder in battle.works.ladders}
    found: Contact = "none"
    for ours, other in pairs:
        above = is_battlement(battle, ours)
        low, below = (other, target) if above else (ours, unit)
        if above == is_battlement(battle, other) or low in towers or battle.field.terrain(low).work == "stairs":
            return "level"
        if low in ladders or below.travel == "climb":
            if above:
                return "level"
            found = "scaling"
    return found


def attack_range(battle: Battle, unit: Unit, target: Unit) -> float:
    """Their `gap`, but short range rather than close where a battlement or flight keeps the target from it."""
    away = apart(unit.squares, target.squares)
    return OUT_OF_TOUCH if away <= CONTACT and contact(battle, unit, target) == "none" else away


def is_scaling(battle: Battle, unit: Unit, target: Unit) -> bool:
    """It fights with no bonus for its numbers, against heavy cover."""
    return battle.field.has_battlements and gap(unit, target) <= CONTACT and contact(battle, unit, target) == "scaling"


@cache
def _known_enemies(side: str) -> Index[Ids]:
    return selection(
        lambda unit: unit.side != side and not unit.hidden and unit.state != "out", "side", "hidden", "state"
    )


def enemies_near(battle: Battle[U, S], unit: Unit, limit: float) -> list[U]:
    """Those of its `enemies` who are no farther than this."""
    ours = unit.squares
    near = battle.near_among(_known_enemies(unit.side), ours, limit, unit.side)
    return [other for other in near if apart(ours, other.squares) <= limit]


def in_contact(battle: Battle[U, S], unit: Unit, squares: Footprint | None = None) -> list[U]:
    """The enemies that it knows of and can touch, in file order: where it stands, or from other squares."""
    unit = unit if squares is None else replace(unit, squares=squares)
    return [enemy for enemy in enemies_near(battle, unit, CONTACT) if contact(battle, unit, enemy) != "none"]


def engaged_with(battle: Battle[U, S], unit: Unit) -> list[U]:
    """Those in contact who can touch it too."""
    return [enemy for enemy in in_contact(battle, unit) if contact(battle, enemy, unit) != "none"]


def swoop(resolution: Resolution, unit: Unit) -> None:
    """After a close attack, a flyer is within reach of those on the ground until its next turn."""
    if flies(resolution.battle, unit):
        resolution.update(resolution.battle.host(unit) or unit, swooped=True)


def nearest_first(unit: Unit, others: Iterable[Unit]) -> tuple[str, ...]:
    """Their ids, as an offer's targets. If all are refused, the reason given is then about the likeliest."""
    return tuple(other.id for other in sorted(others, key=lambda other: gap(unit, other)))


def sees(battle: Battle, a: Unit, b: Unit) -> bool:
    """Whether `a` sees `b`. In the dark, that may not go both ways."""
    if not battle.sky.is_clear_day and battle.sky.sight() < gap(a, b) > sky.visible_within(battle, b):
        return False
    return flies(battle, a) or flies(battle, b) or sight.in_sight(battle.field, a.squares, b.squares)


def sees_ground(battle: Battle, unit: Unit, squares: Footprint) -> bool:
    if not battle.sky.is_clear_day and apart(unit.squares, squares) > battle.sky.sight(sky.lights_on(battle, squares)):
        return False
    return flies(battle, unit) or sight.in_sight(battle.field, unit.squares, squares)


def cover(battle: Battle, shooter: Unit, target: Unit) -> Cover:
    """A flyer has none, and shoots over all but what its target stands in."""
    if flies(battle, target):
        return "none"
    if flies(battle, shooter):
        return sight.cover(battle.field, target.squares, target.squares, inside=True)
    inside = battle.field.has_battlements and is_inside(battle, shooter)
    return sight.cover(battle.field, shooter.squares, target.squares, inside)


def band(battle: Battle, unit: Unit, other: Unit) -> str:
    """What the rule set calls the range from the one to the other: a band, or so many zones."""
    away = attack_range(battle, unit, other)
    bands = (band.name for band in battle.system.bands(battle, unit) if away <= band.squares)
    return battle.system.band_between(battle, centre(unit), centre(other)) or next(bands, "extreme")


def on_difficult(battle: Battle, unit: Unit) -> bool:
    """Whether any of its squares is difficult terrain for its side."""
    footing = battle.system.footing(battle, unit)
    if footing != "terrain":
        return footing == "hard" and unit.travel != "fly"
    return any(movement_on(battle.field.terrain(square), unit.travel) == "difficult" for square in unit.squares)
