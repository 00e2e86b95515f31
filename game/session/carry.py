"""Carrying a battle's survivors on: into a scenario of their own, or into another battle."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.files.battlemap import BattleMap, open_map
from game.files.finding import find_file
from game.files.folders import MAPS, user_folder
from game.files.saves import SUFFIX
from game.files.scenario import Scenario, ScenarioKeys, open_scenario
from game.files.source import portable_name, read_file, write_atomically
from game.files.toml_text import without_none
from game.session.opening import open_map_of
from game.session.session import Session
from rules.actions.several import AddSeveral
from rules.base.errors import BadInput, Refusal, error_context
from rules.base.names import find, fold, unused_name
from rules.base.schema import build, keys_of, map_names, naming_keys
from rules.base.words import counted
from rules.engine.history import History
from rules.engine.resolution import Resolution
from rules.field.squares import Square
from rules.mechanics import deployment
from rules.model.battle import Battle
from rules.model.system import System
from rules.views.guessed_side import without_guess
from rules.views.heraldry import heraldry_of
from rules.views.survivors import Survivors, survivors

Keys = dict[str, Any]


def write_next(
    session: Session,
    out: Path,
    days: int,
    sides: Collection[str] = (),
    map_file: Path | None = None,
    into: Path | None = None,
    **more: object,
) -> Survivors:
    """A scenario of the survivors, on `map_file` or the same map, or added to the scenario `into`.

    `more` are other keys of the scenario. Nothing is written unless it deploys.
    """
    battle = session.battle
    going = _some_survivors(battle, days, sides)
    names = list(dict.fromkeys(unit["side"] for unit in going.units))
    if into:
        map_path, battle_map, keys = _keys_of_scenario(find_file(into), battle.system)
    else:
        map_path, battle_map = _next_map(session, map_file)
        keys = _fresh_keys(battle, days)
    taken = {fold(unit["name"]) for unit in going.units}
    if not into and battle_map.units:  # those of the same map have just fought
        drawn = {fold(str(unit.keys.get("name", ""))) for unit in battle_map.units}
        keys["map_units"] = map_file is not None and drawn.isdisjoint(fold(u.name) for u in battle.units.values())
    keys["unit"] = [*going.units, *(unit for unit in keys.get("unit", ()) if fold(unit["name"]) not in taken)]
    chosen, heraldry = {fold(side["name"]): side for side in keys.get("side", ())}, heraldry_of(battle)
    theirs = {
        fold(name): {"name": name, "colour": heraldry[name].colour, "emblem": heraldry[name].emblem} for name in names
    }
    keys["side"] = list((chosen | theirs).values())
    if (players := [name for name in without_guess(battle).players if name in names]) or battle.players_named:
        keys["players"] = list({fold(name): name for name in (*keys.get("players", ()), *players)}.values())
    keys = without_none({"name": keys["name"], "map": _reference(map_path, out)} | keys | more)
    deployed = Scenario(out, build(ScenarioKeys, keys)).deploy(battle_map)
    if not into and (map_file is None or map_path == session.map.path):
        with suppress(BadInput, Refusal):  # with no room where they began, they draw up as on any other map
            starts = _starting_squares(deployed, _as_it_began(session.history))
            placed = keys | {"unit": [without_none(unit | {"at": starts.get(unit["name"])}) for unit in keys["unit"]]}
            Scenario(out, build(ScenarioKeys, placed)).deploy(battle_map)
            keys = placed
    import tomlkit

    write_atomically(out, tomlkit.dumps(keys).encode())
    return going


def _as_it_began(history: History) -> Battle:
    """Once the sides had deployed."""
    number = history.head
    while number and history.records[number].action.get("do") != "begin":
        number = history.records[number].parent
    return history.at(number) if number else history.battle


def _starting_squares(battle: Battle, earlier: Battle) -> dict[str, Square]:
    """By name, as near as each fits to where it stood. One that came late joins its side, unless that has a zone."""
    stood = {unit.name: unit.at for unit in earlier.on_field()}
    zoned = {side.name for side in battle.sides if not side.borrows and deployment.marked_zone(battle, side.name)}
    sides = {unit.side: unit.at for unit in earlier.on_field() if unit.side not in zoned}
    resolution = Resolution(battle, quiet=True)
    units = [
        resolution.update(unit, at=stood.get(unit.name) or sides.get(unit.side))
        for unit in sorted(battle.on_field(), key=lambda unit: unit.name not in stood)
    ]
    deployment.deploy(resolution, units, nearby=True)
    return {unit.name: at for unit in units if unit.at and not unit.attached and (at := resolution.now(unit).at)}


def next_name(battle: Battle) -> str:
    """Such as "After the Ford", and after that "After the Ford 2"."""
    if carried := re.fullmatch(r"(After .+?)(?: (\d{1,3}))?", battle.name):
        return f"{carried[1]} {int(carried[2] or 1) + 1}"
    return "After " + re.sub(r"^The |^(?=Battle of )", "the ", battle.name or "the battle")


def unused_scenario_path(folder: Path, name: str) -> Path:
    stem = re.sub(r"\W+", " ", name).strip()[:60] or "Next battle"
    return folder / f"{unused_name((path.stem for path in folder.glob('*')), stem)}.toml"


def bring_in(battle: Battle, earlier: Battle, side: str, days: int) -> AddSeveral:
    """The action that adds a side of an earlier battle. A unit whose name is taken gets a number."""
    check_same_rules(earlier.system, battle.system)
    units = _some_survivors(earlier, days, [side]).units
    taken, renamed = [unit.name for unit in battle.units.values()], {}
    for unit in units:
        if find(unit["name"], battle.units.values()):
            renamed[unit["name"]] = unused_name([*taken, *(each["name"] for each in units)], unit["name"])
            taken.append(renamed[unit["name"]])
    ties = ("name", *naming_keys(battle.system.unit_type))
    for unit in units:
        for key in filter(unit.__contains__, ties):
            unit[key] = map_names(unit[key], lambda name: renamed.get(name, name))
    heraldry, others = heraldry_of(earlier)[earlier.side(side).name], heraldry_of(battle).values()
    colour = None if any(other.colour == heraldry.colour for other in others) else heraldry.colour
    return AddSeveral(units=tuple(units), colour=colour, emblem=heraldry.emblem)


def _some_survivors(battle: Battle, days: int, sides: Collection[str]) -> Survivors:
    going = survivors(battle, days, sides)
    if not going.units:
        raise BadInput(f"Nobody is left to carry on from {battle.name or 'this battle'}.")
    return going


def check_same_rules(earlier: System, later: System) -> None:
    if earlier.name != later.name:
        raise BadInput(f"Units of {earlier.title} cannot join a battle in {later.title}.")


def _fresh_keys(battle: Battle, days: int) -> Keys:
    settings = keys_of(battle.settings, defaults=False)
    keys = {
        "name": next_name(battle),
        "description": f"The survivors, {counted(days, 'day')} later." if days else "The survivors, on the same day.",
        "system": battle.system.name,
        "seed": battle.seed % 10**14 + 1,  # or everyone would roll the same dice again
        "fog": battle.fog.mode != "off" and battle.fog.mode,
        "settings": {key: value for key, value in settings.items() if key not in battle.system.map_settings},
        "aftermath": keys_of(battle.aftermath, defaults=False),
    }
    return {key: value for key, value in keys.items() if value}


def _keys_of_scenario(path: Path, system: System) -> tuple[Path, BattleMap, Keys]:
    """With its templates and portraits filled in, so that they can be written to any folder."""
    if path.suffix.lower() == SUFFIX:
        raise BadInput(f"{path}: this is a saved battle, not a scenario.")
    scenario, battle_map = open_scenario(path, system.name)
    its_system, units = scenario.units(battle_map)
    with error_context(path):
        check_same_rules(system, its_system)
    keys = {key: value for key, value in keys_of(scenario.keys, defaults=False).items() if key != "map"}
    keys |= {"map_units": False} if battle_map.units else {}
    keys |= {"name": scenario.keys.name or path.stem, "unit": [keys_of(unit, defaults=False) for unit in units]}
    return scenario.map_path, battle_map, keys


def _next_map(session: Session, file: Path | None) -> tuple[Path, BattleMap]:
    """A saved battle holds a copy of its map. It stands in for the map's file, unless that is found unchanged."""
    if file:
        path = find_file(file)
        battle_map = open_map_of(path)
        return battle_map.path or path, battle_map
    battle_map = session.map
    if battle_map.path:
        return battle_map.path, battle_map
    saved = session.path or session.origin
    assert saved
    for path in (folder / battle_map.name for folder in (saved.parent, user_folder("maps"), MAPS)):
        if path.is_file() and read_file(path) == battle_map.files()[portable_name(battle_map.name)]:
            return path, open_map(path)
    return (saved if saved.suffix.lower() == SUFFIX else open_scenario(saved)[0].map_path), battle_map


def _reference(map_path: Path, out: Path) -> str:
    """Relative if the map is near the scenario, so that their folder can be moved."""
    path, folder = map_path.resolve(), out.resolve().parent
    near = path.is_relative_to(folder.parent) and not path.is_relative_to(MAPS) and folder.parent != Path(folder.anchor)
    return Path(os.path.relpath(path, folder) if near else path).as_posix()
