"""The tables of a `.battle`, and safe ways into them.

It uses SQLite's rollback journal, so between steps the one file is the whole battle and may be copied.
No connection or lock outlives a read or a write. Every stored value carries a checksum, which SQLite lacks.
"""

import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

import msgspec
from msgspec import Struct

from game.files.folders import user_folder
from rules.base.errors import BadInput

FORMAT = 2  # raised when more is stored, which an earlier release would pass over and so lose
APPLICATION = int.from_bytes(b"Wtbl")
JOURNAL_MARK = bytes.fromhex("d9d505f920a163d7")
TABLES = (
    "CREATE TABLE cover (number INTEGER PRIMARY KEY, data BLOB)",
    "CREATE TABLE files (name TEXT PRIMARY KEY, data BLOB)",
    "CREATE TABLE snapshots (number INTEGER PRIMARY KEY, data BLOB)",
    "CREATE TABLE steps (number INTEGER PRIMARY KEY, data BLOB)",
)


class Manifest(Struct, frozen=True, kw_only=True):
    """What the file holds, and which step is the present one. Every write replaces this one row."""

    writing: str  # new each time, by which a copy of Wartable knows that another has written since
    system: str
    map: str
    files: tuple[str, ...]
    steps: int
    head: int
    onward: dict[int, int]  # where redo leads from each fork
    sieges: bool = False  # whether its map is read with the terrains of sieges
    name: str  # this and the rest are for the start screen
    system_title: str
    summary: str


class DamagedSave(BadInput):
    def __init__(self, how: object) -> None:
        super().__init__(f"this saved battle is damaged ({str(how)[:200]}). It has been left as it is.")


class NewerFormat(BadInput):
    """The file was saved by a later release."""


class FileLocked(BadInput):
    def __init__(self) -> None:
        super().__init__("another program has it locked")


def put(database: sqlite3.Connection, table: str, key: int | str, data: bytes) -> None:
    database.execute(f"REPLACE INTO {table} VALUES (?, ?)", (key, _checksum(key, data) + data))


def checked(key: int | str, stored: object) -> bytes:
    if not isinstance(stored, bytes) or stored[:4] != _checksum(key, data := stored[4:]):
        raise DamagedSave("a part of it fails its checksum")
    return data


def _checksum(key: int | str, data: bytes) -> bytes:
    return crc32(data, crc32(str(key).encode())).to_bytes(4)


def manifest_of(database: sqlite3.Connection) -> Manifest:
    row = database.execute("SELECT data FROM cover WHERE number = 0").fetchone()
    return msgspec.msgpack.decode(checked(0, row and row[0]), type=Manifest)


def new_database() -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", isolation_level=None)
    database.executescript(
        f"PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {FORMAT}; {'; '.join(TABLES)}"
    )
    return database


def connect(path: Path, mode: str, timeout: float) -> sqlite3.Connection:
    """It never makes the file. `timeout` is how many seconds to wait for another program's lock."""
    # SQLite takes no host in an address, so a Windows network path goes whole after an empty one.
    address = re.sub("^file://(?!/)", "file:////", path.absolute().as_uri())
    database = sqlite3.connect(f"{address}?mode={mode}", timeout=timeout, isolation_level=None, uri=True)
    database.execute("PRAGMA fullfsync = ON")  # on macOS, a plain sync stops at the drive's cache
    return database


def journal_of(path: Path) -> Path:
    real = Path(os.path.realpath(path))  # Path.resolve raises on a loop of links
    return real.with_name(f"{real.name}-journal")


def check_header(path: Path) -> None:
    """Checks that the file is a saved battle before SQLite opens it, since SQLite might change another file."""
    with path.open("rb") as file:
        header = file.read(100)
    if not header.startswith(b"SQLite format 3\0") or header[68:72] != APPLICATION.to_bytes(4):
        raise BadInput("this is not a saved battle, or it is damaged. It has been left as it is.")
    version = int.from_bytes(header[60:64])
    if version > FORMAT:
        raise NewerFormat(
            f"it was saved by a newer Wartable (format {version}; this one reads up to {FORMAT}). "
            "Update Wartable to open it."
        )
    if header[18:20] != b"\1\1":  # with a write-ahead log, even reading would make files beside it
        raise DamagedSave("another program has changed its journal mode")
    if _names_another_file(journal_of(path)):
        raise DamagedSave("the journal beside it is not Wartable's")


def _names_another_file(journal: Path) -> bool:
    """Wartable's journals never do, and SQLite would delete that file on rolling back."""
    if not journal.is_file():
        return False
    try:
        with journal.open("rb") as file:
            file.seek(-len(JOURNAL_MARK), os.SEEK_END)
            return file.read() == JOURNAL_MARK
    except OSError:  # it is empty, or its write has just finished
        return False


@contextmanager
def reading(path: Path, timeout: float = 5) -> Iterator[sqlite3.Connection]:
    """A read transaction on the file, which is left exactly as it is."""
    try:
        check_header(path)
        with ExitStack() as stack:
            try:
                database = _in_transaction(stack, connect(path, "ro", timeout))
            except sqlite3.OperationalError as error:
                if is_busy(error) or not journal_of(path).exists():
                    raise
                database = _in_transaction(stack, connect(_temporary_copy(stack, path), "rw", timeout))
            yield database
    except OSError as error:
        raise BadInput(f"it cannot be read: {error.strerror}.") from None
    except (sqlite3.Error, ValueError, msgspec.DecodeError, RecursionError) as error:
        raise FileLocked() if is_busy(error) else DamagedSave(error) from None


def _in_transaction(stack: ExitStack, database: sqlite3.Connection) -> sqlite3.Connection:
    stack.enter_context(closing(database))
    database.executescript("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; BEGIN")
    # A trigger or a view would be a stranger's program.
    found = database.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL ORDER BY name").fetchall()
    if found != [(table,) for table in TABLES]:
        raise DamagedSave("its tables are not Wartable's")
    return database


def _temporary_copy(stack: ExitStack, path: Path) -> Path:
    """A copy of the file and its journal, so that an interrupted write is not rolled back in the original."""
    user_folder().mkdir(parents=True, exist_ok=True)
    copy = Path(stack.enter_context(TemporaryDirectory(dir=user_folder()))) / "interrupted.battle"
    shutil.copyfile(journal_of(path), journal_of(copy))
    shutil.copyfile(path, copy)
    return copy


def is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
