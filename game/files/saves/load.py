"""Opens a `.battle`. The rules are not run: the stored outcomes are laid over the nearest snapshot."""

import sqlite3
from pathlib import Path

from game.files.battlemap import BattleMap, open_map
from game.files.saves.checks import check_history
from game.files.saves.codec import decoder_for
from game.files.saves.database import DamagedSave, Manifest, checked, manifest_of, reading
from game.files.saves.store import BattleFile
from game.files.source import StoredSource
from rules.base.errors import error_context
from rules.engine.history import History
from rules.field.field import Field
from rules.systems import system_named


def load_battle(path: Path) -> tuple[BattleMap, History, BattleFile]:
    with error_context(path), reading(path) as database:
        manifest = manifest_of(database)
        files = {name: checked(name, data) for name, data in database.execute("SELECT * FROM files")}
        if files.keys() != set(manifest.files):
            raise DamagedSave("a part of its map is missing")
        battle_map = open_map(manifest.map, StoredSource(files), manifest.sieges)
        try:
            history = _history(database, manifest, battle_map.field)
        except (KeyError, TypeError):
            raise DamagedSave("its steps do not fit together") from None
    return battle_map, history, BattleFile(path, manifest, battle_map)


def _history(database: sqlite3.Connection, manifest: Manifest, base: Field) -> History:
    decoder = decoder_for(system_named(manifest.system))
    rows = database.execute("SELECT * FROM steps ORDER BY number")
    records = [decoder.step(checked(number, data)) for number, data in rows]
    in_order = all(0 <= each.parent < each.number == number for number, each in enumerate(records, 1))
    if not in_order or not 0 <= manifest.head <= manifest.steps == len(records):
        raise DamagedSave("some of its steps are missing")

    taken = {number for (number,) in database.execute("SELECT number FROM snapshots")}
    nearest = manifest.head
    while nearest and nearest not in taken:
        nearest = records[nearest - 1].parent
    (data,) = database.execute("SELECT data FROM snapshots WHERE number = ?", (nearest,)).fetchone()
    history = History(decoder.battle(checked(nearest, data), base), records, nearest)
    check_history(history)
    history.go_to(manifest.head)
    history.onward |= {fork: way for fork, way in manifest.onward.items() if way in history.forks[fork]}
    return history
