"""The battle's files: saving elsewhere, the log as Markdown, and what to do when saving fails."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from time import monotonic

from game.render import theme
from game.ui.battle.context import BattleContext
from game.ui.battle.dialogs import summary_dialog
from game.ui.battle.feature import Feature
from game.ui.battle.log_export import export_log, export_recap, suggested_name
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Message
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.screen import opens
from game.ui.kit.ui import Handler, Hotspot, Ui
from game.ui.kit.widgets import button
from rules.engine.step import Step

RETRY_SECONDS = 10


class BattleFiles(Feature):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.retry = 0.0

    def menus(self) -> dict[str, Sequence[Command | None]]:
        path, export = self.session.path, partial(export_log, self.app, self.session)
        where = f"Every step is already saved in {path}" if path else "Every step is saved as it happens."
        return {
            "Battle": [
                Command("Losses…", opens(summary_dialog, self.app, self.session), icon="flag"),
                Command("Recap…", partial(export_recap, self.app, self.session), tip="A page for the players."),
                Command("Carry on…", partial(self.app.routes.carry_on, self.session), tip="To the next battle."),
                Command("Export the log…", export, "Ctrl+E", "With every secret."),
                Command("Export the players' log…", partial(export, players=True), tip="Only what they saw."),
                Command("Save as…", self.save_as, "Ctrl+S", where),
                Command("Open…", self.app.routes.choose_file, "Ctrl+O", icon="folder"),
                Command("Start screen", self.app.go_home, "Ctrl+W"),
            ]
        }

    def save_as(self) -> None:
        def save(path: Path) -> None:
            self.session.save_as(path)
            self.app.toast(f"Saved. From now on every step goes to {path.name}.")

        self.app.push(
            FileDialog(self.app, "Save the battle as", [".battle"], save, suggested_name(self.session.battle))
        )

    def draw_bar(self, ui: Ui, field: Box) -> None:
        if problem := self.session.autosave.problem:
            ui.panel(bar := field.cut_top(40), theme.mix(theme.PANEL, theme.DANGER, 0.35))
            bar = bar.padded(12, 5)
            button(ui, bar.cut_right(110, 10), "Save as…", self.save_as, "primary")
            ui.text_block(bar, problem, 13)
            ui.hotspot(Hotspot(bar, tip=problem))

    def changed(self, step: Step | None) -> None:
        self.retry = monotonic() + RETRY_SECONDS
        notice = self.session.autosave.take_notice()
        if notice and notice != self.session.autosave.problem:  # that one has its bar
            self.app.toast(notice, theme.WARNING)

    def tick(self) -> bool:
        if self.session.autosave.problem and monotonic() > self.retry:
            self.session.autosave.save()
            self.changed(None)
            self.app.redraw()
        return False

    def leave(self, then: Handler) -> None:
        autosave = self.session.autosave
        autosave.save()
        if not autosave.problem:
            then()
            return
        choices = [
            Command("Leave anyway", then, style="danger"),
            Command("Save as…", self.save_as, "Enter", style="primary"),
        ]
        self.app.push(Message(self.app, "This battle is not saved", autosave.problem, choices))
