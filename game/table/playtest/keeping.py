"""What can be taken away from a playtest: its report, its rows, and the battle itself for game night."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.files.folders import user_folder
from game.playtest.rows import csv_rows
from game.session.session import Session
from game.table.kit.dialogs import Command
from game.table.kit.file_dialog import FileDialog
from game.table.playtest.origins import for_game_night
from rules.errors import BadInput

if TYPE_CHECKING:
    from game.table.playtest.screen import PlaytestScreen

Write = Callable[[], object]


class Keeping:
    """Each file's contents are settled on the window's thread, and written on another."""

    def __init__(self, screen: "PlaytestScreen") -> None:
        self.screen, self.app = screen, screen.app

    def commands(self) -> list[Command]:
        ready = self.screen.totals is not None and self.screen.running is None

        def command(label: str, suffix: str, prepare: Callable[[Path], Write], tip: str) -> Command:
            ask = partial(self._ask, f"Save the {label}", suffix, prepare, "playtest") if ready else None
            return Command(
                f"Save the {label}…", ask, tip=tip if ready else "Once the battles have been played."
            )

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
            self.app.start(
                f"Writing {path.name}", lambda job: work(), lambda _: self.app.toast(f"Saved {path}")
            )

        name = f"{self.screen.origin.battle.name[:60]} {what}".strip()
        folder = user_folder("battles") if suffix == ".battle" else None
        self.app.push(FileDialog(self.app, heading, [suffix], write, name, folder))

    def _report(self, path: Path) -> Write:
        runs, battle_map = self.screen.runs.values(), self.screen.table.map
        trials = [trial for run in runs if not run.balance for trial in run.trials]
        trials.sort(key=lambda trial: bool(trial.what_if.actions))
        balance = next((run.balance for run in runs if run.balance), None)

        def write() -> None:
            from game.playtest.report import write_report

            write_report(path, battle_map, trials, balance)

        return write

    def _rows(self, path: Path) -> Write:
        start = self.screen.origin.battle
        rows = [row for run in self.screen.runs.values() for row in run.rows]

        def write() -> None:
            with csv_rows(path, start) as write_row:
                for row in rows:
                    write_row(row)

        return write

    def _battle(self, path: Path) -> Write:
        table = self.screen.table
        if table.opened.path and table.opened.path.resolve() == path.resolve():
            raise BadInput(f"{path.name} is the battle that is open. Choose another name.")
        return partial(Session(table.map, for_game_night(table.history, self.screen.origin)).save_as, path)
