"""Keeps a battle's map and history saved in a `.battle`, as each step happens.

Trouble with the disk never stops play. If the file cannot be written, or another copy of Wartable has
played on in it, the battle goes on in a new file among the Storyteller's own. If that fails too, `problem`
says why, and every later save tries to catch up.
"""

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from game.files.battlemap import BattleMap
from game.files.folders import user_folder
from game.files.saves import SUFFIX
from rules.base.errors import BadInput
from rules.base.names import numbered
from rules.engine.history import History

if TYPE_CHECKING:
    from concurrent.futures import Future

    from game.files.saves.store import BattleFile

HEAVY_ART = 12 * 2**20  # bytes: writing more would stall the window
MANY_UNITS = 500  # and so would writing more of those


class Autosave:
    def __init__(self, battle_map: BattleMap, history: History, file: "BattleFile | None" = None) -> None:
        self.map, self.history = battle_map, history
        self.problem = ""
        self.played = False  # a step has been taken since it was opened
        self._file = file
        self._first_write: Future[BattleFile] | None = None
        self._notice = ""
        self._listed: Path | None = None

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    def take_notice(self) -> str:
        notice, self._notice = self._notice, ""
        return notice

    def save(self) -> None:
        """Saves what has changed. No file is made until a step has been played."""
        if not self._file and not self.played:
            return
        try:
            self._write_steps()
        except BadInput as error:
            problem = f"The battle is not being saved. {error}. Play can go on: Wartable will keep trying."
            if not self.problem:
                self._notice = problem
            self.problem = problem
        else:
            if self._first_write:
                return
            if self.problem and self._notice in ("", self.problem):
                self._notice = "The battle is being saved again. Nothing was lost."
            self.problem = ""

    def save_as(self, path: Path) -> None:
        self._file = _write_whole(path, self.map, self.history)
        self._first_write, self.problem = None, ""
        self._list_as_recent(self._file.path)

    def write(self, path: Path) -> None:
        """Saves to a path, for the command line. Its own file is only added to, so another copy's steps are kept."""
        if not (self._file and path.exists() and path.samefile(self._file.path)):
            _write_whole(path, self.map, self.history)
            return
        try:
            self._file.save_changes(self.map, self.history, timeout=5)
        except BadInput as error:
            raise BadInput(f"{path}: it cannot be written: {error}.") from None

    def _write_steps(self) -> None:
        from game.files.saves.database import FileLocked

        if self._first_write:
            written, self._first_write = self._first_write, None
            self._file = written.result()
        elif not self._file and self._is_heavy():
            self._first_write = _in_background(self.map, self.history)
            return
        elif not self._file:
            self._file = _new_file(self.map, self.history)
        try:
            self._file.save_changes(self.map, self.history)
        except BadInput as error:
            failure = error.within(self._file.path.name)
            if isinstance(error, FileLocked):
                raise failure from None
            try:
                self._file = _new_file(self.map, self.history)
            except BadInput:
                raise failure from None
            self._notice = f"{failure}. The battle is now being saved as {self._file.path}"
        self._list_as_recent(self._file.path)

    def _is_heavy(self) -> bool:
        return len(self.history.battle.units) > MANY_UNITS or sum(map(len, self.map.files().values())) > HEAVY_ART

    def _list_as_recent(self, path: Path) -> None:
        from game.files.recent import remember

        if path != self._listed:
            remember(path)
            self._listed = path


def _write_whole(path: Path, battle_map: BattleMap, history: History) -> "BattleFile":
    from game.files.saves.store import write_battle  # SQLite is not loaded until there is something to save

    return write_battle(path, battle_map, history)


def _in_background(battle_map: BattleMap, history: History) -> "Future[BattleFile]":
    """Writes a new file on a thread, from a copy of the history. The next save waits for it."""
    from concurrent.futures import ThreadPoolExecutor

    writer = ThreadPoolExecutor(1)
    written = writer.submit(_new_file, battle_map, History(history.battle, history.records.values(), history.head))
    writer.shutdown(wait=False)
    return written


def _new_file(battle_map: BattleMap, history: History) -> "BattleFile":
    path = _reserve(user_folder("battles"), history.battle.name)
    try:
        return _write_whole(path, battle_map, history)
    except BadInput:
        with suppress(OSError):
            path.unlink()
        raise


def _reserve(folder: Path, name: str) -> Path:
    """Creates an empty file with an unused name that every operating system allows."""
    from game.files.saves.database import journal_of

    stem = " ".join(re.sub(r"[^\w'-]", " ", name).split())[:50].strip(" -") or "Battle"
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem, re.IGNORECASE):
        stem += " battle"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for each in numbered(stem):
            path = folder / (each + SUFFIX)
            if journal_of(path).exists():  # its battle may have been moved, and still need it
                continue
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
    except OSError as error:
        raise BadInput(f"{folder} cannot be written: {error.strerror}") from None
    return path
