"""The battle's files: saving elsewhere, the log as Markdown, and what to do when saving fails."""

from collections.abc import Sequence
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from game.files.source import write_whole
from game.render import theme
from game.table.battle.hooks import Feature
from game.table.battle.summary import Summary
from game.table.kit.box import Box
from game.table.kit.dialogs import Command, Message
from game.table.kit.file_dialog import FileDialog
from game.table.kit.ui import Handler, Hotspot, Ui
from game.table.kit.widgets import button
from rules.play import Step

if TYPE_CHECKING:
    from game.table.battle.screen import BattleScreen

RETRY_SECONDS = 10


class Filing(Feature):
    def __init__(self, table: "BattleScreen") -> None:
        super().__init__(table)
        self.retry = 0.0

    def menus(self) -> dict[str, Sequence[Command | None]]:
        from game.table.opening import choose_file

        path = self.table.opened.path
        where = f"Every step is already saved in {path}" if path else "Every step is saved as it happens."
        return {
            "Battle": [
                Command("Losses…", lambda: self.app.push(Summary(self.table)), icon="flag"),
                Command("Export the log…", self.export_log, "Ctrl+E", "With every secret."),
                Command("Export the players' log…", self.export_players_log, tip="Only what they saw."),
                Command("Save as…", self.save_as, "Ctrl+S", where),
                Command("Open…", lambda: choose_file(self.app), "Ctrl+O", icon="folder"),
                Command("Start screen", self.app.go_home, "Ctrl+W"),
            ]
        }

    def save_as(self) -> None:
        def save(path: Path) -> None:
            self.table.opened.save_as(path)
            self.app.toast(f"Saved. From now on every step goes to {path.name}.")

        self.app.push(FileDialog(self.app, "Save the battle as", [".battle"], save, self.name))

    def export_log(self) -> None:
        self._export("Export the log", self.name, players=False)

    def export_players_log(self) -> None:
        self._export("Export the players' log", f"{self.name} for the players", players=True)

    def _export(self, heading: str, name: str, players: bool) -> None:
        from game.files.log_export import log_markdown

        def write(path: Path) -> None:
            write_whole(path, log_markdown(self.table.history, players).encode())
            self.app.toast(f"The log is in {path}")

        self.app.push(FileDialog(self.app, heading, [".md"], write, name))

    def dock(self, ui: Ui, field: Box) -> None:
        if problem := self.table.opened.autosave.problem:
            ui.panel(bar := field.cut_top(40), theme.mix(theme.PANEL, theme.DANGER, 0.35))
            bar = bar.padded(12, 5)
            button(ui, bar.cut_right(110, 10), "Save as…", self.save_as, "primary")
            lines, words = bar.copy(), ui.wrap(problem, bar.w, 13, most=2)
            for line in words:
                ui.text(lines.cut_top(bar.h // len(words)), line, 13)
            ui.hotspot(Hotspot(bar, tip=problem))

    def changed(self, step: Step | None) -> None:
        self.retry = monotonic() + RETRY_SECONDS
        notice = self.table.opened.autosave.take_notice()
        if notice and notice != self.table.opened.autosave.problem:  # that one has its bar
            self.app.toast(notice, theme.WARNING)

    def tick(self) -> bool:
        if self.table.opened.autosave.problem and monotonic() > self.retry:
            self.table.opened.autosave.save()
            self.changed(None)
            self.app.redraw()
        return False

    def leave(self, then: Handler) -> None:
        opened = self.table.opened
        opened.autosave.save()
        if not opened.autosave.problem:
            then()
            return
        choices = [
            Command("Leave anyway", then, style="danger"),
            Command("Save as…", self.save_as, "Enter", style="primary"),
        ]
        self.app.push(Message(self.app, "This battle is not saved", opened.autosave.problem, choices))

    @property
    def name(self) -> str:
        """To suggest for a file."""
        return self.table.battle.name[:80] or "battle"
