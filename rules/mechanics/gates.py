"""Whose each gate is, for whom it opens, and opening and shutting it."""

from collections.abc import Iterable
from itertools import chain

from msgspec.structs import replace

from rules.base.names import fold
from rules.engine.resolution import Resolution
from rules.field.squares import CONTACT, Footprint, Square, apart, distance
from rules.field.terrain import TERRAINS
from rules.field.works import Gate, courtyards, enclosure_at, faces, gates, is_enclosed
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.model.works import Gatehouse


def gatehouse(battle: Battle, gate: Gate) -> Gatehouse:
    """Its side and its inner face. Until the battle begins, they follow the deployment."""
    kept = (each for each in battle.works.gatehouses if not set(each.squares).isdisjoint(gate.squares))
    return next(kept, None) or _by_deployment(battle, gate)


def _by_deployment(battle: Battle, gate: Gate) -> Gatehouse:
    """The map may name its side. Otherwise it is that of the nearest unit behind it."""
    field, sides = battle.field, faces(battle.field, gate.squares)
    names = {fold(battle.base.terrain(square).side) for square in gate.squares} - {""}
    named = next((side.name for side in battle.sides if {fold(side.name), side.borrows} & names), "")
    if not sides:
        return Gatehouse(gate.squares, named, ())
    first = enclosure_at(field, sides[0][0])
    divides = first != enclosure_at(field, sides[-1][0])
    certain = divides and (first in courtyards(field) or is_enclosed(field, first))
    units = (unit for unit in battle.on_field() if unit.side == (named or unit.side) and unit.travel != "fly")
    for unit in sorted(units, key=lambda unit: (unit.hidden, distance(unit.squares, gate.squares))):
        if field.terrain(unit.squares[0]).work == "battlement":
            return Gatehouse(gate.squares, unit.side, sides[0])
        here = [face for face in sides if enclosure_at(field, face[0]) == enclosure_at(field, unit.squares[0])]
        face = min(here, key=lambda face: distance(unit.squares, face), default=None)
        if face and (face == sides[0] or not certain):
            return Gatehouse(gate.squares, unit.side, face)
    return Gatehouse(gate.squares, named, sides[0])


def update_works(resolution: Resolution, **changes: object) -> None:
    resolution.set(works=replace(resolution.battle.works, **changes))


def settle_owners(resolution: Resolution) -> None:
    """From now on, each gate that stands is its present side's until it is taken."""
    battle = resolution.battle
    if not battle.deploying:
        kept = tuple(replace(gatehouse(battle, gate), squares=gate.squares) for gate in gates(battle.field))
        update_works(resolution, gatehouses=kept)


def update_gatehouse(resolution: Resolution, gate: Gate, **changes: object) -> None:
    changed = replace(gatehouse(resolution.battle, gate), squares=gate.squares, **changes)
    others = (each for each in resolution.battle.works.gatehouses if set(each.squares).isdisjoint(gate.squares))
    update_works(resolution, gatehouses=(*others, changed))


def at_gate(battle: Battle, gate: Gate, reach: float = CONTACT) -> list[Unit]:
    """Those on the ground who are in contact with it or, with a `reach` of 0, in the gateway."""
    return [
        unit
        for unit in battle.near(gate.squares, reach)
        if unit.travel != "fly" and not unit.attached and apart(unit.squares, gate.squares) <= reach
    ]


def besiegers(battle: Battle, gate: Gate, side: str) -> list[Unit]:
    """The known enemies of that side who are in contact with it."""
    return [unit for unit in at_gate(battle, gate) if unit.side != side and unit.standing and not unit.hidden]


def opening_for(battle: Battle, unit: Unit) -> frozenset[Square]:
    """The squares of the shut gates that would let it through."""
    own = (gate for gate in gates(battle.field) if not gate.open and gatehouse(battle, gate).side == unit.side)
    return frozenset(chain.from_iterable(gate.squares for gate in own if not besiegers(battle, gate, unit.side)))


def set_squares(resolution: Resolution, squares: Iterable[Square], terrain: str) -> None:
    """Changes the terrain. A square that is back as the map has it is no longer a change."""
    base, changes = resolution.battle.base, dict(resolution.battle.terrain)
    for square in squares:
        changes[square] = terrain
        if replace(base.terrain(square), side="", strength=None) == TERRAINS[terrain]:
            del changes[square]
    resolution.set_terrain(tuple(changes.items()))


def set_open(resolution: Resolution, squares: Footprint, open: bool) -> None:
    set_squares(resolution, squares, "open gate" if open else "gate")


def open_for_passers(resolution: Resolution) -> None:
    """A gate stands open while its side is in the gateway, and shuts behind them unless an enemy is at it."""
    for gate in gates(resolution.battle.field):
        battle = resolution.battle
        if not gate.open:
            if at_gate(battle, gate, 0):
                update_gatehouse(resolution, gate, passing=True)
                set_open(resolution, gate.squares, True)
        elif (house := gatehouse(battle, gate)).passing and not (
            at_gate(battle, gate, 0) or besiegers(battle, gate, house.side)
        ):
            update_gatehouse(resolution, gate, passing=False)
            set_open(resolution, gate.squares, False)
