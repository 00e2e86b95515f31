"""Writes a `.battle`: whole the first time, and then only each new step, in one transaction."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec

from game.files.battlemap import BattleMap
from game.files.saves import SUFFIX
from game.files.saves.codec import encode_battle
from game.files.saves.database import (
    FORMAT,
    FileLocked,
    Manifest,
    NewerFormat,
    connect,
    is_busy,
    journal_of,
    manifest_of,
    new_database,
    put,
    reading,
)
from game.files.source import portable_name, write_atomically
from rules.base.errors import BadInput
from rules.engine.history import History
from rules.model.battle import Battle

SNAPSHOT_EVERY = 500  # steps
LOCK_TIMEOUT = 0.05  # seconds to wait for a lock in mid-play; the next save catches up


class BattleFile:
    """A file on the disk, and how it stood when this copy of Wartable last read or wrote it."""

    def __init__(self, path: Path, manifest: Manifest, battle_map: BattleMap) -> None:
        self.path = path.absolute()
        self._manifest, self._map = manifest, battle_map

    def save_changes(self, battle_map: BattleMap, history: History, timeout: float = LOCK_TIMEOUT) -> None:
        """Writes the steps and map that the file lacks. On BadInput the file is unchanged."""
        old, new = self._manifest, _manifest(battle_map, history)
        if battle_map is self._map and (old.steps, old.head, old.onward) == (new.steps, new.head, new.onward):
            return
        try:
            with closing(connect(self.path, "rw", timeout)) as database:
                database.execute("BEGIN IMMEDIATE")
                if manifest_of(database).writing != old.writing:
                    raise BadInput("another copy of Wartable has changed it")
                if battle_map is not self._map:
                    _put_map(database, battle_map.files(), self._map.files())
                if battle_map is not self._map or new.steps > old.steps:  # mere undo leaves it to its own release
                    database.execute(f"PRAGMA user_version = {FORMAT}")
                _put_steps(database, history, old.steps, new)
                database.execute("COMMIT")
        except (sqlite3.Error, msgspec.DecodeError) as error:
            raise _explained(error, self.path) from None
        self._manifest, self._map = new, battle_map


def write_battle(path: Path, battle_map: BattleMap, history: History) -> BattleFile:
    """Writes the whole battle. If that fails, the file is unchanged."""
    if path.suffix.lower() != SUFFIX:
        raise BadInput(f"{path}: the name of a saved battle must end in {SUFFIX}.")
    manifest = _manifest(battle_map, history)
    with closing(new_database()) as database:
        _put_map(database, battle_map.files(), {})
        put(database, "snapshots", 0, encode_battle(history.at(0)))
        _put_steps(database, history, 0, manifest)
        try:
            if _holds_a_battle(path):
                with closing(connect(path, "rw", 5)) as target:  # under its lock, for it may be in play
                    database.backup(target, progress=_give_up_if_busy)
            else:
                write_atomically(path, database.serialize(), journal_of(path))  # which would wreck the new one
        except sqlite3.Error as error:
            raise _explained(error, path).within(path, "it cannot be written") from None
        except OSError as error:
            raise BadInput(f"{path}: it cannot be written: {error.strerror}") from None
    return BattleFile(path, manifest, battle_map)


def _holds_a_battle(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with reading(path):
            return True
    except NewerFormat as error:
        raise BadInput(f"{path}: it is left as it is, for {error}") from None
    except BadInput as error:
        return isinstance(error, FileLocked)


def _give_up_if_busy(status: int, left: int, pages: int) -> None:
    if status == sqlite3.SQLITE_BUSY:
        raise sqlite3.OperationalError("another program has it locked")


def _explained(error: Exception, path: Path) -> BadInput:
    if is_busy(error):
        return FileLocked()
    if not os.path.lexists(path):
        return BadInput("it has been moved or deleted")
    causes = {
        sqlite3.SQLITE_FULL: "the disk is full",
        sqlite3.SQLITE_READONLY: "it or its folder is read-only",
        sqlite3.SQLITE_CANTOPEN: "it or its folder cannot be written",
    }
    return BadInput(causes.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, str(error)))


def _put_map(database: sqlite3.Connection, files: dict[str, bytes], stored: dict[str, bytes]) -> None:
    database.executemany("DELETE FROM files WHERE name = ?", ((name,) for name in stored.keys() - files.keys()))
    for name, data in files.items():
        if stored.get(name) != data:
            put(database, "files", name, data)


def _put_steps(database: sqlite3.Connection, history: History, saved: int, manifest: Manifest) -> None:
    for number in range(saved + 1, manifest.steps + 1):
        put(database, "steps", number, msgspec.msgpack.encode(history.records[number]))
    if saved // SNAPSHOT_EVERY != manifest.steps // SNAPSHOT_EVERY:
        put(database, "snapshots", history.head, encode_battle(history.battle))
    put(database, "cover", 0, msgspec.msgpack.encode(manifest))


def _manifest(battle_map: BattleMap, history: History) -> Manifest:
    battle = history.battle
    return Manifest(
        writing=os.urandom(8).hex(),
        system=battle.system.name,
        map=portable_name(battle_map.name),
        files=tuple(battle_map.files()),
        steps=len(history.records),
        head=history.head,
        onward={fork: history.onward[fork] for fork in history.forks},
        sieges=battle_map.tiled.sieges,
        name=battle.name,
        system_title=battle.system.title,
        summary=_summary(battle),
    )


def _summary(battle: Battle) -> str:
    stage = battle.outcome.headline if battle.outcome else battle.clock
    return " · ".join(filter(None, (stage, " against ".join(side.name for side in battle.sides[:4]))))
