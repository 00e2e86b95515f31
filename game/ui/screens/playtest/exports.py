"""What can be taken away from a playtest: its report, its rows, and the battle itself for game night."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.files.folders import user_folder
from game.playtest.csv_export import csv_rows
from game.playtest.origins import for_game_night
from game.session.session import Session
from game.ui.kit.dialogs import Command
from game.ui.kit.file_dialog import FileDialog
from game.ui.screens.playtest.playtest import Playtest
from rules.base.errors import BadInput

Write = Callable[[], object]


class Exports:
    """Each file's contents are settled on the window's thread, and written on another."""

    def __init__(self, playtest: Playtest) -> None:
        self.playtest, self.app = playtest, playtest.app

    def commands(self) -> list[Command]:
        ready = self.playtest.totals is not None and self.playtest.running is None

        def command(label: str, suffix: str, prepare: Callable[[Path], Write], tip: str) -> Command:
            ask = partial(self._ask, f"Save the {label}", suffix, prepare, "playtest") if ready else None
            return Command(f"Save the {label}…", ask, tip=tip if ready else "Once the battles have been played.")

        keep = partial(self._ask, "Keep for game night", ".battle", self._battle, "game night")
        return [
            command("report", ".html", self._report, "All these results, as one page for a browser."),
            command("CSV", ".csv", self._rows, "A row for each battle, for a spreadsheet."),
            Command(
                "Keep for game night…",
                keep,
                "Ctrl+S",
                "A fresh battle from here, with every change that you have applied.",
                "flag",
            ),
        ]

    def _ask(self, heading: str, suffix: str, prepare: Callable[[Path], Write], what: str) -> None:
        def write(path: Path) -> None:
            work = prepare(path)
            self.app.start_job(f"Writing {path.name}", lambda job: work(), lambda _: self.app.toast(f"Saved {path}"))

        name = f"{self.playtest.origin.battle.name[:60]} {what}".strip()
        folder = user_folder("battles") if suffix == ".battle" else None
        if folder:
            with suppress(OSError):  # the dialog then offers another
                folder.mkdir(parents=True, exist_ok=True)
        self.app.push(FileDialog(self.app, heading, [suffix], write, name, folder))

    def _report(self, path: Path) -> Write:
        findings, battle_map = self.playtest.findings, self.playtest.session.map

        def write() -> None:
            from game.playtest.report import write_report

            write_report(path, battle_map, findings)

        return write

    def _rows(self, path: Path) -> Write:
        start = self.playtest.origin.battle
        rows = [row for run in self.playtest.runs.values() for row in run.rows]

        def write() -> None:
            with csv_rows(path, start) as write_row:
                for row in rows:
                    write_row(row)

        return write

    def _battle(self, path: Path) -> Write:
        session = self.playtest.session
        if session.path and session.path.resolve() == path.resolve():
            raise BadInput(f"{path.name} is the battle that is open. Choose another name.")
        return partial(Session(session.map, for_game_night(session.history, self.playtest.origin.battle)).save_as, path)
