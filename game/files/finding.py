"""Finds the map, scenario or saved battle that a typed name means."""

import os
from pathlib import Path

from game.files.folders import user_folder
from game.files.kinds import BATTLE, MAP, SCENARIO, expecting
from game.files.saves import SUFFIX
from game.files.shipped import shipped, shipped_named
from game.files.source import file_stamp, locate, read_file
from game.files.tiled.model import MAP_SUFFIXES
from rules.base.errors import BadInput, suggestion

SUFFIXES = (SUFFIX, ".toml", *MAP_SUFFIXES)
PLAYED = (MAP, SCENARIO, BATTLE)


def find_file(file: str | Path) -> Path:
    """The path that a typed name means. An existing file wins over a shipped scenario of the same name."""
    path = locate(Path(os.path.expanduser(file)))  # noqa: PTH111 (Path.expanduser raises on an unknown user)
    there = bool(file_stamp(path))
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


def own_maps() -> list[Path]:
    """The Storyteller's, latest first."""
    found = filter(Path.is_file, user_folder("maps").rglob("*.tmx"))
    return sorted(found, key=lambda path: file_stamp(path) or (), reverse=True)
