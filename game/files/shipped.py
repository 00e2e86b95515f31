"""The scenarios that come with Wartable, and those that the Storyteller has prepared in it."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from game.files.folders import MAPS, user_folder
from game.files.source import LARGEST_TEXT, file_stamp, read_file
from game.files.toml_text import TomlText
from rules.base.errors import BadInput
from rules.base.names import fold_key
from rules.systems import DEFAULT, NAMES

FIRST = "ford"


class ScenarioSummary(Struct, frozen=True):
    path: Path
    title: str
    description: str
    system: str
    map: Path


def shipped() -> list[ScenarioSummary]:
    """The shipped scenarios, by rule set, with the one for a newcomer first."""
    found = [_read(path) for path in sorted(MAPS.glob("*.toml"))]
    return sorted(found, key=lambda each: (each.path.stem != FIRST, NAMES.index(each.system)))


def own_scenarios(limit: int) -> list[ScenarioSummary]:
    """The Storyteller's scenarios, the latest first, without any that cannot be read."""
    found = []
    for path in sorted(user_folder("maps").glob("*.toml"), key=lambda each: file_stamp(each) or (), reverse=True):
        with suppress(BadInput, KeyError):
            found.append(_read(path))
        if len(found) == limit:
            break
    return found


def shipped_named(name: str) -> Path | None:
    """The shipped scenario with that file name or title."""
    wanted = fold_key(name)
    for path in MAPS.glob("*.toml"):
        if wanted in (fold_key(path.stem), fold_key(path.name)):
            return path
    return next((each.path for each in shipped() if fold_key(each.title) == wanted), None)


def _read(path: Path) -> ScenarioSummary:
    head = read_file(path, LARGEST_TEXT).partition(b"\n[[")[0]  # its units are not needed here
    keys = {fold_key(key): str(value).strip() for key, value in TomlText(head).values().items()}
    system = {fold_key(name): name for name in NAMES}[fold_key(keys.get("system", DEFAULT))]
    return ScenarioSummary(
        path, keys.get("name") or path.stem, keys.get("description", ""), system, path.parent / keys["map"]
    )
