"""The scenarios that come with Wartable."""

import tomllib
from pathlib import Path

from msgspec import Struct

from game.files.folders import MAPS
from rules.names import fold_key
from rules.systems import DEFAULT, NAMES

FIRST = "ford"


class Shipped(Struct, frozen=True):
    path: Path
    title: str
    description: str
    system: str
    map: Path


def shipped() -> list[Shipped]:
    """By rule set, with the one for a newcomer first."""
    found = [_read(path) for path in sorted(MAPS.glob("*.toml"))]
    return sorted(found, key=lambda each: (each.path.stem != FIRST, NAMES.index(each.system)))


def shipped_named(name: str) -> Path | None:
    """By the name of its file, or by its title."""
    wanted = fold_key(name)
    for path in MAPS.glob("*.toml"):
        if wanted in (fold_key(path.stem), fold_key(path.name)):
            return path
    return next((each.path for each in shipped() if fold_key(each.title) == wanted), None)


def _read(path: Path) -> Shipped:
    keys = tomllib.loads(path.read_text("utf-8").partition("\n[[")[0])  # its units are not needed here
    title, description = keys.get("name", path.stem), keys.get("description", "").strip()
    return Shipped(path, title, description, keys.get("system", DEFAULT), MAPS / keys["map"])
