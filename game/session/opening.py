"""`open_battle(file)` opens every kind of file that Wartable plays, and writes nothing."""

from collections.abc import Callable
from pathlib import Path

from game.files.battlemap import BattleMap, open_map
from game.files.finding import PLAYED, find_file
from game.files.kinds import expecting
from game.files.saves import SUFFIX
from game.files.scenario import open_scenario
from game.files.shipped import FIRST
from game.files.tiled.model import MAP_SUFFIXES
from game.session.computer import begin
from game.session.session import Session
from rules.base.errors import error_context
from rules.engine.history import History


def open_battle(
    file: str | Path | None = None, system: str | None = None, map_read: Callable[[BattleMap], object] = id
) -> Session:
    """With no file, the first shipped scenario. `system` chooses the rules for a map by itself.

    `map_read` is given the map as soon as there is one.
    """
    path = find_file(FIRST if file is None else file)
    with expecting(path, *PLAYED):
        if path.suffix.lower() == SUFFIX:
            from game.files.saves.load import load_battle

            battle_map, history, saved = load_battle(path)
            map_read(battle_map)
            return Session(battle_map, history, path, saved)
        scenario, battle_map = open_scenario(path, system)
    map_read(battle_map)

    def set_up(on: BattleMap) -> History:
        history = History(scenario.deploy(on))
        if history.battle.units and scenario.keys.begin:
            with error_context(path, refusals=True):
                begin(history)
        return history

    return Session(battle_map, set_up(battle_map), path, set_up=set_up)


def open_map_of(file: str | Path | None = None) -> BattleMap:
    """The map of any playable file. A map opens even if the units on it make no valid battle."""
    path = find_file(FIRST if file is None else file)
    with expecting(path, *PLAYED):
        return open_map(path) if path.suffix.lower() in MAP_SUFFIXES else open_battle(path).map
