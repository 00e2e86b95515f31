"""Printing a map from the window."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from game.files.battlemap import BattleMap
from game.render import theme
from game.session.opening import open_battle
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.jobs import Job
from game.ui.kit.layout import labelled
from game.ui.kit.screen import Host, opens
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import segments, toggle
from rules.base.errors import BadInput
from rules.base.words import counted
from rules.model.battle import Battle

PAPERS = ("A5", "A4", "A3", "A2", "A1", "A0"), ("Letter", "Legal", "Tabloid")
KINDS = {"Pages at true scale": False, "One-page handout": True}
SCALES = {"½ inch": 0.5, "2 cm": 2 / 2.54, "1 inch": 1.0, "1½ inches": 1.5}


def print_file(app: Host, path: Path) -> None:
    def work(job: Job) -> PrintDialog:
        session = open_battle(path)
        return PrintDialog(app, session.map, session.battle, path.stem)

    app.start_job(f"Opening {path.name}", work, app.push)


class PrintDialog(Dialog):
    width = 520

    def __init__(self, app: Host, battle_map: BattleMap, battle: Battle, name: str) -> None:
        from game.mapmaking.printing import PrintOptions

        super().__init__(app)
        self.map, self.battle, self.name = battle_map, battle if battle.units else None, name
        self.heading = f"Print {name}"
        self.options = PrintOptions()
        self._set()

    def body(self, ui: Ui, page: Box) -> None:
        options = self.options
        segments(ui, labelled(ui, page, "Print", 340), KINDS, options.fit, lambda fit: self._set(fit=fit))
        for label, names in zip(("Paper", ""), PAPERS, strict=True):
            papers = {name: name.lower() for name in names}
            segments(ui, labelled(ui, page, label, 340), papers, options.paper, lambda paper: self._set(paper=paper))
        if not options.fit:
            box = labelled(ui, page, "One square", 340)
            segments(ui, box, SCALES, options.inches, lambda inches: self._set(inches=inches))
        toggle(ui, page.cut_top(28), "Grid", options.grid, lambda on: self._set(grid=on))
        toggle(
            ui,
            page.cut_top(28, 8),
            "Show the Storyteller's secrets",
            options.storyteller,
            lambda on: self._set(storyteller=on),
        )
        if options.fit:
            ui.paragraph(page, "The whole map on one page, with its key.", colour=theme.MUTED)
        elif self.pages:
            extras = "a key, cut-out units and a roster" if self.battle else "a key"
            ui.paragraph(page, f"{counted(self.pages, 'page')} of map, with {extras}.", colour=theme.MUTED)

    def buttons(self) -> Sequence[Command]:
        ask = opens(FileDialog, self.app, "Save the pages", [".pdf"], self._write, f"{self.name}.pdf")
        return self.confirm("Save as PDF…", ask if self.pages else None)

    def _set(self, **changes: object) -> None:
        from game.mapmaking.printing import page_count

        self.options = replace(self.options, **changes)
        try:
            self.pages, self.problem = page_count(self.map, self.options), ""
        except BadInput as error:
            self.pages, self.problem = 0, str(error)

    def _write(self, path: Path) -> None:
        from game.mapmaking.printing import print_map

        advice = "" if self.options.fit else " Print them at 100%."

        self.app.start_job(
            "Printing",
            lambda job: print_map(self.map, self.battle, path, self.options, job.progress),
            lambda pages: self.app.toast(f"Saved {counted(pages, 'page')} as {path}.{advice}"),
        )
