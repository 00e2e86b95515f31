"""A battle in play: its map and its history, saved to a `.battle` as each step happens.

Trouble with the disk never stops play. If the file cannot be written, or another copy of Wartable has
played on in it, the battle goes on in a new file among the Storyteller's own. If that fails too, `problem`
says why, and every later save tries to catch up.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from game.files.battlemap import BattleMap
from game.files.folders import user_folder
from game.files.recent import remember
from game.files.saves.store import SUFFIX, BattleFile, Busy, write_battle
from rules.battle import Battle
from rules.errors import BadInput
from rules.field.squares import Square
from rules.history import History, Record
from rules.play import Step


class OpenBattle:
    def __init__(
        self,
        battle_map: BattleMap,
        history: History,
        origin: Path | None = None,
        file: BattleFile | None = None,
        set_up: Callable[[BattleMap], History] | None = None,
    ) -> None:
        self.map, self.history, self.origin = battle_map, history, origin
        self.problem = ""
        self._file = file
        self._set_up = set_up  # the same scenario, on another map
        self._played = False
        self._notice = ""
        self._listed: Path | None = None

    @property
    def battle(self) -> Battle:
        return self.history.battle

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    def commit(self, step: Step) -> Record:
        record = self.history.commit(step)
        self._played = True
        self.save()
        return record

    def undo(self) -> None:
        self.history.undo()
        self.save()

    def redo(self) -> None:
        self.history.redo()
        self.save()

    def go_to(self, number: int) -> None:
        self.history.go_to(number)
        self.save()

    def take_notice(self) -> str:
        notice, self._notice = self._notice, ""
        return notice

    def save(self) -> None:
        """A battle that has only been looked at gets no file."""
        if not self._file and not self._played:
            return
        try:
            self._keep()
        except BadInput as error:
            problem = f"The battle is not being saved. {error}. Play can go on: Wartable will keep trying."
            if not self.problem:
                self._notice = problem
            self.problem = problem
        else:
            if self.problem and self._notice in ("", self.problem):
                self._notice = "The battle is being saved again. Nothing was lost."
            self.problem = ""

    def save_as(self, path: Path) -> None:
        self._file = write_battle(path, self.map, self.history)
        self.problem = ""
        self._list(self._file.path)

    def write(self, path: Path) -> None:
        """For a script. Over its own file it only adds steps, so that it cannot erase another's."""
        if not (self._file and path.exists() and path.samefile(self._file.path)):
            write_battle(path, self.map, self.history)
            return
        try:
            self._file.catch_up(self.map, self.history, patience=5)
        except BadInput as error:
            raise BadInput(f"{path}: it cannot be written: {error}.") from None

    def _keep(self) -> None:
        if not self._file:
            self._file = self._new_file()
        try:
            self._file.catch_up(self.map, self.history)
        except BadInput as error:
            failure = error.within(self._file.path.name)
            if isinstance(error, Busy):
                raise failure from None
            try:
                self._file = self._new_file()
            except BadInput:
                raise failure from None
            self._notice = f"{failure}. The battle is now being saved as {self._file.path}"
        self._list(self._file.path)

    def _list(self, path: Path) -> None:
        if path != self._listed:
            remember(path)
            self._listed = path

    def _new_file(self) -> BattleFile:
        path = _reserve(user_folder("battles"), self.battle.name)
        try:
            return write_battle(path, self.map, self.history)
        except BadInput:
            with suppress(OSError):
                path.unlink()
            raise

    def replace_map(self, battle_map: BattleMap) -> None:
        if self._set_up and not self._played and not self._file:
            self.history = self._set_up(battle_map)
        else:
            for x, y in _squares_used(self.history):
                if not battle_map.field.holds((x, y)):
                    raise BadInput(
                        f"{battle_map.name} no longer has square [{x}, {y}], where this battle has been "
                        "fought. The battle keeps the map that it had."
                    )
            self.history.rebase(battle_map.field)
        self.map = battle_map
        self.save()


def _squares_used(history: History) -> Iterator[Square]:
    """At any step, since undo can bring each of them back."""
    for unit in history.at(0).units.values():
        yield from unit.squares
    for record in history.records.values():
        for unit in record.change.came.values():
            yield from unit.squares
        for pairs in record.change.units.values():
            yield from pairs["squares"][1] if "squares" in pairs else ()


def _reserve(folder: Path, name: str) -> Path:
    """An empty file whose name no other copy of Wartable can now take, and that every system allows."""
    stem = " ".join(re.sub(r"[^\w'-]", " ", name).split())[:50].strip(" -") or "Battle"
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem, re.IGNORECASE):
        stem += " battle"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        numbers = count(2)
        path = folder / f"{stem}{SUFFIX}"
        while True:
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                return path
            path = folder / f"{stem} {next(numbers)}{SUFFIX}"
    except OSError as error:
        raise BadInput(f"{folder} cannot be written: {error.strerror}") from None
