"""Making a battle out of a scenario's values, and bringing units into one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from rules import deployment, limits
from rules.battle import Battle, Goal, S, Side, Stratagem, U
from rules.errors import BadInput, Refusal, blaming, suggestion
from rules.field.field import Field
from rules.names import find, fold
from rules.resolution import Resolution
from rules.schema import build, form_of
from rules.system import System
from rules.unit import Unit
from rules.victory import zone_named


def new_battle(
    system: System,
    field: Field,
    units: Sequence[Mapping[str, Any] | Unit],
    *,
    name: str = "",
    description: str = "",
    seed: int = 0,
    players: Sequence[str] | None = None,
    settings: Mapping[str, Any] | None = None,
    stratagem: Stratagem | None = None,
    goals: Iterable[Goal] = (),
) -> Battle:
    """A battle whose sides are deployed, waiting for `Begin`."""
    if len(units) > limits.UNITS:
        raise BadInput(f"there are {len(units):,} units. The limit is {limits.UNITS:,}.")
    with blaming("settings"):
        table = build(system.table_type, settings or {})
    empty = Battle(system=system, base=field, field=field, table=table, units={}, seed=seed)
    r = Resolution(replace(empty, name=name, description=description), quiet=True)
    enlisted = enlist(r, units)
    deployment.borrow_zones(r)
    deployment.choose_edges(r)
    if players is not None:
        with blaming("players"):
            name_players(r, players)
    r.set(goals=tuple(checked_goal(r.battle, goal) for goal in goals))
    try:
        deployment.deploy(r, enlisted)
        if stratagem:
            stay = frozenset(unit.id for unit in enlisted if unit.at)
            system.lay_stratagem(r, stratagem, stay)
    except Refusal as refusal:
        raise BadInput(str(refusal)) from None
    return r.battle


def enlist(r: Resolution, recruits: Sequence[Mapping[str, Any] | Unit]) -> list[Unit]:
    """Adds units, and any new sides, without putting them on the field."""
    names = {fold(unit.name) for unit in r.units.values()}
    added = []
    for number, recruit in enumerate(recruits, 1):
        with blaming(_called(recruit, number)):
            unit = recruit if isinstance(recruit, Unit) else build(r.system.unit_type, recruit)
            unit = r.system.muster(unit, r.battle.table)
            if fold(unit.name) in names:
                raise BadInput("another unit has this name.")
        names.add(fold(unit.name))
        id = f"#{fold(unit.name)}"
        while id in r.units:
            id += "'"
        first_troops = r.system.survivors(unit)
        r.units[id] = replace(
            unit, id=id, side=side_called(r, unit.side), squares=(), first_troops=first_troops
        )
        added.append(r.units[id])
        infer_players(r, r.units[id])
    return [link(r, unit) for unit in added]


def side_called(r: Resolution, name: str) -> str:
    """The side's name as it was first spelt. A new name makes a new side."""
    if side := find(name, r.battle.sides):
        return side.name
    r.set(sides=(*r.battle.sides, Side(name, deployment.free_edge(r.battle))))
    return name


def link(r: Resolution[U, S], unit: Unit) -> U:
    """Turns the names of other units, in its keys, into their ids."""
    for entry in form_of(type(unit)):
        if (entry.item or entry).kind == "unit" and (named := getattr(unit, entry.key)):
            with blaming(f'unit "{unit.name}"', entry.key):
                if entry.item:
                    r.update(unit, **{entry.key: tuple(r.battle.unit(each).id for each in named)})
                else:
                    r.update(unit, **{entry.key: r.battle.unit(named).id})
    unit = r.now(unit)
    host = r.battle.host(unit)
    if host and (unit.group or not host.group or host.side != unit.side):
        raise BadInput(f'unit "{unit.name}": attached: only an individual can join a group, of its own side.')
    return unit


def checked_goal(battle: Battle, goal: Goal) -> Goal:
    with blaming("victory"):
        if goal.kind == "hold" and not zone_named(battle, goal.zone):
            names = [zone.name for zone in battle.field.zones if zone.name]
            raise BadInput(f'the map has no zone "{goal.zone}".{suggestion(goal.zone, names)}')
        if goal.kind == "protect" and not goal.unit:
            raise BadInput('"unit" is missing: whom must it protect?')
        return replace(goal, side=battle.side(goal.side).name, unit=goal.unit and battle.unit(goal.unit).id)


def name_players(r: Resolution, sides: Iterable[str]) -> None:
    r.set(players=tuple(r.battle.side(name).name for name in sides), players_named=True)


def infer_players(r: Resolution, unit: Unit) -> None:
    """Until the players' sides are named, a side that gains a player's character becomes theirs."""
    battle = r.battle
    if unit.is_player_character and not battle.players_named and unit.side not in battle.players:
        r.set(players=(*battle.players, unit.side))


def _called(recruit: Mapping[str, Any] | Unit, number: int) -> str:
    keys = {"name": recruit.name} if isinstance(recruit, Unit) else {fold(k): v for k, v in recruit.items()}
    return f'unit "{str(keys["name"])[:200]}"' if keys.get("name") else f"unit {number}"
