"""Checking a map from the window."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.files.tiled.survey import Problem
from game.render import theme
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog, closing
from game.ui.kit.jobs import Job
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from rules.base.words import counted

SHOWN = 100


def check(app: Host, path: Path, found: Callable[[list[Problem]], object] | None = None) -> None:
    def work(job: Job) -> list[Problem]:
        from game.mapmaking.check import check_file

        return check_file(path)

    def show(problems: list[Problem]) -> None:
        if found:
            found(problems)
        app.push(ProblemsDialog(app, path, problems, painting=found is not None))

    app.start_job(f"Checking {path.name}", work, show)


class ProblemsDialog(Dialog):
    width = 680

    def __init__(self, app: Host, path: Path, problems: list[Problem], painting: bool) -> None:
        super().__init__(app)
        self.path, self.problems = path, problems
        self.paintable = not painting and path.suffix.lower() != ".battle"
        count = counted(len(problems), "problem") if problems else "Nothing wrong"
        self.heading = f"{count} in {path.stem}"

    def body(self, ui: Ui, page: Box) -> None:
        if not self.problems:
            words = "Its terrain is marked and its art is there. Any armies on it fit, and can reach each other."
            ui.paragraph(page, words, 15, theme.GOOD)
        for problem in self.problems[:SHOWN]:
            ui.paragraph(page, str(replace(problem, fix="")), 15, theme.WARNING, gap=2)
            ui.paragraph(page, problem.fix, colour=theme.MUTED, gap=12)

    def buttons(self) -> Sequence[Command]:
        paint = closing(self, Command("Paint it", partial(self.app.routes.paint, self.path), icon="brush"))
        return [*([paint] if self.problems and self.paintable else []), *super().buttons()]
