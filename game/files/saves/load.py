"""Opens a `.battle`. The rules are not run: the stored outcomes are laid over the nearest snapshot."""

import sqlite3
from pathlib import Path

from game.files.battlemap import BattleMap, open_map
from game.files.saves.checks import check_history
from game.files.saves.codec import reader_for
from game.files.saves.database import Cover, Damaged, checked, cover_of, reading
from game.files.saves.store import BattleFile
from game.files.source import StoredSource
from rules.base.errors import error_context
from rules.engine.history import History
from rules.field.field import Field
from rules.systems import system_named


def load_battle(path: Path) -> tuple[BattleMap, History, BattleFile]:
    with error_context(path), reading(path) as database:
        cover = cover_of(database)
        files = {name: checked(name, data) for name, data in database.execute("SELECT * FROM files")}
        if files.keys() != set(cover.files):
            raise Damaged("a part of its map is missing")
        battle_map = open_map(cover.map, StoredSource(files))
        try:
            history = _history(database, cover, battle_map.field)
        except (KeyError, TypeError):
            raise Damaged("its steps do not fit together") from None
    return battle_map, history, BattleFile(path, cover, battle_map)


def _history(database: sqlite3.Connection, cover: Cover, base: Field) -> History:
    reader = reader_for(system_named(cover.system))
    rows = database.execute("SELECT * FROM steps ORDER BY number")
    records = [reader.step(checked(number, data)) for number, data in rows]
    in_order = all(0 <= each.parent < each.number == number for number, each in enumerate(records, 1))
    if not in_order or not 0 <= cover.head <= cover.steps == len(records):
        raise Damaged("some of its steps are missing")

    taken = {number for (number,) in database.execute("SELECT number FROM snapshots")}
    nearest = cover.head
    while nearest and nearest not in taken:
        nearest = records[nearest - 1].parent
    (data,) = database.execute("SELECT data FROM snapshots WHERE number = ?", (nearest,)).fetchone()
    history = History(reader.battle(checked(nearest, data), base), records, nearest)
    check_history(history)
    history.go_to(cover.head)
    history.onward |= {fork: way for fork, way in cover.onward.items() if way in history.forks[fork]}
    return history
