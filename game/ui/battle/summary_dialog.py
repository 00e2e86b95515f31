"""Who won, and what has become of everyone."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from game.render import theme
from game.render.text import Weight
from game.session.session import Session
from game.ui.battle.log_export import export_log, export_recap
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog, Menu, divided, one_of
from game.ui.kit.forms import FormDialog
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import row
from rules.actions.aftermath import ChangeAftermath, SetFate
from rules.base import schema
from rules.model.aftermath import Aftermath, Fate
from rules.views.losses import FATES, SideLosses, UnitLosses, losses

COLOURS = dict(zip(FATES, (theme.GOOD, theme.WARNING, theme.MUTED, theme.SECRET, theme.DANGER), strict=True))
COLUMN = 92


class SummaryDialog(Dialog):
    width = 960

    def __init__(self, app: Host, session: Session) -> None:
        super().__init__(app)
        self.session, self.battle = session, session.battle
        self.heading = self.battle.outcome.headline if self.battle.outcome else "The losses so far"
        self.sides = losses(self.battle)

    def body(self, ui: Ui, page: Box) -> None:
        if self.battle is not self.session.battle:
            self.battle, self.sides = self.session.battle, losses(self.session.battle)
        battle = self.battle
        reason = f" {battle.outcome.reason}" if battle.outcome else ""
        ui.paragraph(page, f"{battle.clock}.{reason} Click a unit to change its fate.", 15, theme.MUTED, gap=10)
        for side in self.sides:
            self._side(ui, page, side)

    def _side(self, ui: Ui, page: Box, side: SideLosses) -> None:
        top = page.cut_top(26, 2).padded(8, 0)
        for fate in reversed(FATES):
            ui.text(top.cut_right(COLUMN), fate.capitalize(), 13, COLOURS[fate], "bold", "right")
        ui.text(top, side.side, 18, weight="title")
        bar = page.cut_top(6, 3).padded(8, 0)
        whole = bar.w
        for fate, count in side.fates.items():
            if count:
                ui.fill(bar.cut_left(max(2, whole * count // side.began)), COLOURS[fate])
        for unit in side.units:
            if ui.visible(box := page.cut_top(23)):
                line = row(ui, box, f"Fate of {unit.name}", partial(self._choose_fate, unit))
                _counts(ui, line, unit.fates)
                ui.text(line.cut_right(110, 6), unit.fate, 13, theme.MUTED)
                ui.text(line, unit.name)
        total = page.cut_top(23, 10).padded(8, 0)
        _counts(ui, total, side.fates, "bold")
        ui.text(total, f"In all, of {side.began:,}", weight="bold")

    def _choose_fate(self, unit: UnitLosses) -> None:
        def change(fate: Fate | None) -> None:
            self.session.submit(SetFate(unit=unit.id, fate=fate))

        chosen = dict(self.battle.aftermath.fates).get(unit.id)
        usual = Command("As the rulings say", partial(change, None), on=chosen is None)
        fates = one_of({fate.capitalize(): fate for fate in FATES}, chosen, change)
        self.app.push(Menu(self.app, divided([[usual], fates])))

    def buttons(self) -> Sequence[Command]:
        app, session = self.app, self.session
        export = partial(export_log, app, session)
        return [
            Command("Rulings…", partial(edit_rulings, app, session), tip="How many die, and how soon the rest return."),
            Command("Export the log", export, tip="With every secret."),
            Command("Players' log", partial(export, players=True), tip="Export only what they saw."),
            Command("Recap…", partial(export_recap, app, session), tip="A page for the players, with no secret."),
            Command("Carry on…", partial(app.routes.carry_on, session), tip="Take the survivors to the next battle."),
            Command("Start screen", app.go_home),
            Command("Back to the field", self.close, "Enter", style="primary"),
        ]


def edit_rulings(app: Host, session: Session) -> None:
    def change(values: dict[str, Any]) -> None:
        session.submit(ChangeAftermath(values=values))

    values = schema.keys_of(session.battle.aftermath)
    app.push(FormDialog(app, "Rulings on losses", schema.form_of(Aftermath), values, change))


def _counts(ui: Ui, line: Box, fates: dict[Fate, int], weight: Weight = "regular") -> None:
    for fate in reversed(FATES):
        shown, colour = (f"{fates[fate]:,}", theme.INK) if fates[fate] else ("·", theme.FAINT)
        ui.text(line.cut_right(COLUMN), shown, colour=colour, weight=weight, align="right")
