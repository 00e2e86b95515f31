"""`open_battle(file)` opens every kind of file that Wartable plays, and writes nothing."""

import os
from pathlib import Path

from game.files.battlemap import MAP_SUFFIXES, BattleMap, open_map
from game.files.kinds import BATTLE, MAP, SCENARIO, expecting
from game.files.open_battle import OpenBattle
from game.files.saves.load import load_battle
from game.files.saves.store import SUFFIX
from game.files.scenario import open_scenario
from game.files.shipped import FIRST, shipped, shipped_named
from game.files.source import locate, read_file, stamp
from rules.errors import BadInput, blaming, suggestion
from rules.history import History
from rules.play import resolve
from rules.turns import Begin

SUFFIXES = (SUFFIX, ".toml", *MAP_SUFFIXES)
PLAYED = (MAP, SCENARIO, BATTLE)


def open_battle(file: str | Path | None = None, system: str | None = None) -> OpenBattle:
    """With no file, the first shipped scenario. `system` chooses the rules for a map by itself."""
    path = find_file(FIRST if file is None else file)
    with expecting(path, *PLAYED):
        if path.suffix.lower() == SUFFIX:
            battle_map, history, saved = load_battle(path)
            return OpenBattle(battle_map, history, path, saved)
        scenario, battle_map = open_scenario(path, system)

    def set_up(on: BattleMap) -> History:
        history = History(scenario.deploy(on))
        if history.battle.units:
            with blaming(path, refusals=True):
                history.commit(resolve(history.battle, Begin()))
        return history

    return OpenBattle(battle_map, set_up(battle_map), path, set_up=set_up)


def open_its_map(file: str | Path | None = None) -> BattleMap:
    """A map opens even when the units on it make no battle."""
    path = find_file(FIRST if file is None else file)
    with expecting(path, *PLAYED):
        return open_map(path) if path.suffix.lower() in MAP_SUFFIXES else open_battle(path).map


def find_file(file: str | Path) -> Path:
    """A file that is there comes before a shipped scenario of the same name."""
    path = locate(Path(os.path.expanduser(file)))  # noqa: PTH111 (Path.expanduser raises on an unknown user)
    there = bool(stamp(path))
    if there and path.suffix.lower() in SUFFIXES and path.is_file():
        return path
    if named := shipped_named(str(file)):
        return named
    if not there:
        raise BadInput(f"{file}: there is no such file or shipped scenario.{_nearest(path)}")
    if not path.is_file():
        read_file(path)  # which says what it is instead
    with expecting(path, *PLAYED):
        raise BadInput(
            f"{file}: Wartable opens a map (.tmx, .tmj, .json), a scenario (.toml) or a saved battle "
            '(.battle). To make a map of a picture, use "wartable map import".'
        )


def _nearest(path: Path) -> str:
    try:
        names = sorted(each.name for each in path.parent.iterdir() if each.suffix.lower() in SUFFIXES)
    except (OSError, ValueError):
        names = []
    if path.parent == Path():
        names = [each.path.stem for each in shipped()] + names
    return suggestion(path.name, names)
