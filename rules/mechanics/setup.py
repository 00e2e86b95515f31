"""Making a battle out of a scenario's values, and bringing units into one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from rules.base import limits
from rules.base.errors import BadInput, error_context, suggestion
from rules.base.names import find, fold
from rules.base.schema import build, map_names, naming_keys
from rules.engine.resolution import Resolution
from rules.field.field import Field
from rules.mechanics import deployment, reinforcements
from rules.mechanics.positions import can_carry
from rules.mechanics.victory import zone_named, zone_names
from rules.model.battle import Battle
from rules.model.sides import Goal, Side, Stratagem
from rules.model.system import S, System, U
from rules.model.unit import Unit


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
    check_unit_count(len(units))
    with error_context("settings"):
        chosen = build(system.settings_type, settings or {})
    empty = Battle(system=system, base=field, field=field, settings=chosen, units={}, seed=seed)
    resolution = Resolution(replace(empty, name=name, description=description), quiet=True)
    enlisted = enlist(resolution, units)
    deployment.borrow_zones(resolution)
    deployment.choose_edges(resolution)
    if players is not None:
        with error_context("players"):
            name_players(resolution, players)
    resolution.set(goals=tuple(checked_goal(resolution.battle, goal) for goal in goals))
    with error_context(refusals=True):
        deployment.deploy(resolution, enlisted)
        if stratagem:
            stay = frozenset(unit.id for unit in enlisted if unit.at)
            system.lay_stratagem(resolution, stratagem, stay)
    return resolution.battle


def check_unit_count(units: int) -> None:
    if units > limits.UNITS:
        raise BadInput(f"there are {units:,} units. The limit is {limits.UNITS:,}.")


def enlist(resolution: Resolution, recruits: Sequence[Mapping[str, Any] | Unit]) -> list[Unit]:
    """Adds units, and any new sides, without putting them on the field. Returns those that need not wait."""
    names = {fold(unit.name) for unit in resolution.battle.roster}
    added = []
    for number, recruit in enumerate(recruits, 1):
        with error_context(_called(recruit, number)):
            unit = recruit if isinstance(recruit, Unit) else build(resolution.system.unit_type, recruit)
            unit = resolution.system.complete_unit(unit, resolution.battle.settings)
            if fold(unit.name) in names:
                raise BadInput("another unit has this name.")
        names.add(fold(unit.name))
        id = f"#{fold(unit.name)}"
        while id in resolution.units or resolution.battle.awaited(id):
            id += "'"
        side, first_troops = side_called(resolution, unit.side), resolution.system.survivors(unit)
        resolution.units[id] = replace(
            unit, id=id, side=side, squares=(), auto_placed=not unit.at, first_troops=first_troops
        )
        added.append(resolution.units[id])
        infer_players(resolution, resolution.units[id])
    added = [link(resolution, unit) for unit in added]
    reinforcements.hold_back(resolution, [unit for unit in added if reinforcements.is_early(resolution.battle, unit)])
    # A round that has passed is forgotten, since a stratagem sets the clock back.
    return [resolution.update(unit, arrives=0) for unit in added if unit.id in resolution.units]


def side_called(resolution: Resolution, name: str) -> str:
    """The side's name as it was first spelt. A new name makes a new side."""
    if side := find(name, resolution.battle.sides):
        return side.name
    resolution.set(sides=(*resolution.battle.sides, Side(name, deployment.free_edge(resolution.battle))))
    return name


def link(resolution: Resolution[U, S], unit: Unit) -> U:
    """Turns the names of other units, in its keys, into their ids."""
    for key in naming_keys(type(unit)):
        if named := getattr(unit, key):
            with error_context(f'unit "{unit.name}"', key):
                resolution.update(unit, **{key: map_names(named, lambda name: resolution.battle.enlisted(name).id)})
    unit = resolution.now(unit)
    host = unit.attached and resolution.battle.enlisted(unit.attached)
    if host and not can_carry(host, unit):
        raise BadInput(
            f'unit "{unit.name}": attached: only an individual can join a group, or troops a ship, of its side.'
        )
    return unit


def checked_goal(battle: Battle, goal: Goal) -> Goal:
    with error_context("victory"):
        if goal.kind in ("hold", "escape"):
            check_zone(battle, goal.zone)
        questions = {"protect": "whom must it protect?", "slay": "whom must it slay?", "escape": "who must escape?"}
        if goal.kind in questions and not goal.unit:
            raise BadInput(f'"unit" is missing: {questions[goal.kind]}')
        side, unit = battle.side(goal.side).name, battle.enlisted(goal.unit) if goal.unit else None
        if unit and goal.kind == "slay" and unit.side == side:
            raise BadInput(f'{unit.name} is of {side} itself. "side" is the side that wins by slaying it.')
        return replace(goal, side=side, unit=unit and unit.id)


def check_zone(battle: Battle, name: str) -> None:
    names = zone_names(battle)
    if not name:
        raise BadInput(f'"zone" is missing.{suggestion("", names)}')
    if not zone_named(battle, name):
        raise BadInput(f'the map has no zone "{name}".{suggestion(name, names)}')


def name_players(resolution: Resolution, sides: Iterable[str]) -> None:
    resolution.set(players=tuple(resolution.battle.side(name).name for name in sides), players_named=True)


def infer_players(resolution: Resolution, unit: Unit) -> None:
    """Until the players' sides are named, a side that gains a player's character becomes theirs."""
    battle = resolution.battle
    if unit.player and not battle.players_named and unit.side not in battle.players:
        resolution.set(players=(*battle.players, unit.side))


def _called(recruit: Mapping[str, Any] | Unit, number: int) -> str:
    keys = {"name": recruit.name} if isinstance(recruit, Unit) else {fold(k): v for k, v in recruit.items()}
    return f'unit "{str(keys["name"])[:200]}"' if keys.get("name") else f"unit {number}"
