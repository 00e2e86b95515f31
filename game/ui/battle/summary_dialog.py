"""Who won, and what it cost."""

from collections.abc import Sequence
from functools import partial

from game.render import theme
from game.session.session import Session
from game.ui.battle.log_export import export_log
from game.ui.battle.top_bar import colour_of
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import meter
from rules.views.losses import SideLosses, losses


class SummaryDialog(Dialog):
    width = 760

    def __init__(self, app: Host, session: Session) -> None:
        super().__init__(app)
        self.session, self.battle = session, session.battle
        self.heading = self.battle.outcome.headline if self.battle.outcome else "The losses so far"
        self.sides = losses(self.battle)

    def body(self, ui: Ui, page: Box) -> None:
        battle = self.battle
        reason = battle.outcome.reason if battle.outcome else ""
        ui.paragraph(page, f"{battle.system.clock(battle)}. {reason}", 15, theme.MUTED, gap=14)
        for start in range(0, len(self.sides), 2):
            columns = page.columns(2, 28)
            for side, column in zip(self.sides[start:], columns, strict=False):
                self._side(ui, column, side)
            page.cut_past(*columns, gap=12)

    def _side(self, ui: Ui, page: Box, side: SideLosses) -> None:
        top = page.cut_top(26, 2)
        ui.text_at_right(top, f"lost {side.lost:,} of {side.began:,}", gap=0)
        ui.text(top, side.side, 18, weight="title")
        meter(ui, page.cut_top(8, 8), side.left / (side.began or 1), colour_of(self.battle, side.side))
        for unit in side.units:
            line = page.cut_top(24)
            lost = f"lost {unit.lost:,} of {unit.began:,}" if unit.group else ""
            description = ", ".join(filter(None, [lost, unit.fate]))
            ui.text(line.cut_right(min(220, ui.width(description, 13)), 6), description, 13, theme.MUTED)
            ui.text(line, unit.name)

    def buttons(self) -> Sequence[Command]:
        export = partial(export_log, self.app, self.session)
        return [
            Command("Export the log", export, tip="With every secret."),
            Command("Players' log", partial(export, players=True), tip="Export only what they saw."),
            Command("Start screen", self.app.go_home),
            Command("Back to the field", self.close, "Enter", style="primary"),
        ]
