"""What the start screen offers: the battles in the Storyteller's own folder, and any played elsewhere."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from msgspec import Struct

from game.files.folders import user_folder
from game.files.saves.database import manifest_of, reading
from game.files.source import file_stamp, read_file, write_atomically
from rules.base.errors import BadInput

REMEMBERED = 50


class RecentBattle(Struct, frozen=True):
    path: Path
    name: str
    system: str
    summary: str
    when: float


def recent_battles(limit: int = 12) -> list[RecentBattle]:
    """Saved battles, the most recently played first."""
    return list(islice(_recent(), limit))


def _recent() -> Iterator[RecentBattle]:
    paths = (*user_folder("battles").glob("*.battle"), *_elsewhere())
    stamps = {(*found, path.resolve()) for path in paths if (found := file_stamp(path))}
    for changed, size, path in sorted(stamps, reverse=True):
        if not size or not path.is_file():
            continue
        try:
            with reading(path, timeout=0.1) as database:
                manifest = manifest_of(database)
            yield RecentBattle(path, manifest.name or path.stem, manifest.system_title, manifest.summary, changed / 1e9)
        except BadInput:  # opening it says why
            yield RecentBattle(path, path.stem, "", "Cannot be read", changed / 1e9)


def remember(path: Path) -> None:
    path = path.resolve()
    if path.parent != user_folder("battles").resolve():
        paths = list(dict.fromkeys(map(str, (path, *_elsewhere()))))[:REMEMBERED]
        with suppress(BadInput):  # only a convenience
            write_atomically(user_folder("recent.json"), json.dumps(paths, indent=1).encode())


def _elsewhere() -> list[Path]:
    try:
        return [Path(name) for name in json.loads(read_file(user_folder("recent.json")))]
    except (BadInput, ValueError, TypeError):
        return []
