"""Where a group seems to stand, when it is really squeezed round one that the players cannot see."""

from msgspec.structs import replace

from rules.field.footprints import shrink
from rules.field.squares import Footprint, Square, nearest_to
from rules.mechanics.positions import attached_to, centre, formation_of, holds_ground, mover_for
from rules.model.battle import Battle
from rules.model.unit import Unit

Ranks = dict[str, tuple[Square, Footprint]]  # a centre and its squares, by the group's id


def without(battle: Battle, unseen: frozenset[str]) -> Battle:
    gone = {id: replace(battle.units[id], state="out", squares=()) for id in unseen}
    return replace(battle.without_plans(), units=battle.units | gone)


def apparent(battle: Battle, unseen: frozenset[str]) -> Battle:
    """The unseen are off the field, and nobody is squeezed round where they stand or stood."""
    known = without(battle, unseen)
    for id, (at, squares) in ranks_of(battle, unseen).items():
        if (group := known.units.get(id)) and group.squares:
            known.units[id] = replace(group, at=at, squares=squares)
            for rider in attached_to(known, group):
                place = nearest_to(centre(rider), squares)
                known.units[rider.id] = replace(rider, at=place, squares=(place,))
    return known


def ranks_of(battle: Battle, unseen: frozenset[str]) -> Ranks:
    if battle.fog.ranks is not None:
        return {id: (at, squares) for id, at, squares in battle.fog.ranks}
    obstacles = _held_by(battle, unseen)
    known = without(battle, unseen)
    groups = filter(holds_ground, known.on_field()) if obstacles else ()
    return {unit.id: place for unit in groups if (place := _unbent(known, unit, obstacles))}


def ranks_after(before: Battle, was_unseen: frozenset[str], battle: Battle, unseen: frozenset[str]) -> Ranks:
    """A group keeps the shape that it was shown in until it moves, even if the unseen one leaves."""
    old, known = ranks_of(before, was_unseen), without(battle, unseen)
    vanished = unseen.intersection(before.units) - was_unseen  # one that has just arrived has bent nobody
    obstacles, newly = _held_by(battle, unseen), _held_by(battle, vanished)
    groups, ranks = [unit for unit in known.on_field() if holds_ground(unit)], Ranks()
    for unit in groups:
        was = before.units[unit.id].squares if unit.id in before.units and unit.id not in was_unseen else ()
        stayed = unit.squares is was or set(unit.squares).issubset(was)
        if stayed and unit.id not in old and battle.system.survivors(unit) < unit.first_troops:
            continue  # its losses explain any gaps in its ranks
        if not (stayed and unit.id in old):
            place = _unbent(known, unit, newly if stayed else obstacles)
        elif len(unit.squares) < len(was):
            enemies = [enemy.squares for enemy in known.enemies(unit) if enemy.standing]
            place = shrink(old[unit.id][1], len(unit.squares), enemies)
        else:
            place = old[unit.id]
        if place and all(other is unit or set(place[1]).isdisjoint(other.squares) for other in groups):
            ranks[unit.id] = place
    return ranks


def _held_by(battle: Battle, ids: frozenset[str]) -> set[Square]:
    groups = () if battle.system.overlap else (battle.units[id] for id in ids)
    return {square for unit in groups if holds_ground(unit) for square in unit.squares}


def _unbent(known: Battle, unit: Unit, obstacles: set[Square]) -> tuple[Square, Footprint] | None:
    """Its place but for the obstacles, if they are in its way."""
    at = centre(unit)
    if not obstacles or unit.forming or set(formation_of(known, unit).at(at)) == set(unit.squares):
        return None
    squares = mover_for(known, unit).footprint(at)
    return None if obstacles.isdisjoint(squares) else (at, squares)
