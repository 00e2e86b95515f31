"""The panel beside the field: a sheet and its orders above, and the log in whatever room is left."""

from dataclasses import replace
from typing import TYPE_CHECKING

from game.render import theme
from game.table.battle.briefing import draw_briefing
from game.table.battle.log_panel import LogPanel
from game.table.battle.orders_panel import OrdersPanel
from game.table.battle.sheet_panel import SheetPanel
from game.table.battle.summary import Summary
from game.table.kit.box import Box
from game.table.kit.ui import Ui
from game.table.kit.widgets import Scroll, button, heading, scrolling

if TYPE_CHECKING:
    from game.table.battle.screen import BattleScreen

LEAST_LOG = 96
ROOM_FOR_BRIEFING = 300


class SidePanel:
    def __init__(self, table: "BattleScreen") -> None:
        self.table = table
        self.sheet, self.orders, self.log = SheetPanel(table), OrdersPanel(table), LogPanel()
        self.scroll = Scroll()
        self.log_only = False

    def draw(self, ui: Ui, box: Box) -> None:
        table = self.table
        ui.panel(box)
        page = box.padded(14, 4)
        if outcome := table.battle.outcome:
            label = f"{outcome.headline}: see the losses"
            button(
                ui, page.cut_top(32, 8), label, lambda: table.app.push(Summary(table)), "chosen", icon="flag"
            )
        if not self.log_only:
            self._unit(ui, page)
        if table.history.head <= 1 and not table.battle.deploying and not self.log_only:
            if page.h > ROOM_FOR_BRIEFING:
                draw_briefing(ui, page, table.battle)
            for command in self.orders.preparations():
                replace(command, icon="flag").draw(ui, page.cut_top(30, 4), 13)
        top = page.cut_top(26)
        label, icon = ("Show the sheet", "down") if self.log_only else ("Enlarge the log", "up")
        button(ui, top.cut_right(26), label, self._toggle_log, "quiet", key="L", icon=icon)
        heading(ui, top.move(0, 3), "Log")
        self.log.draw(ui, page, table.history)

    def _unit(self, ui: Ui, page: Box) -> None:
        """The roll buttons stay in sight, however many odds cards stand above them."""
        table, plan = self.table, self.table.plan
        room = page.h - LEAST_LOG - (44 if plan and plan.offer else 0)
        with scrolling(ui, page.cut_top(max(1, min(self.scroll.height, room)), 2), self.scroll) as upper:
            taken = table.mode.panel(ui, upper)
            if (unit := table.battle.units.get(table.selected or "")) and not taken:
                self.sheet.draw(ui, upper, unit)
            if table.battle.deploying and not taken:
                upper.cut_top(6)
                self.orders.draw_deployment(ui, upper)
            elif plan and not taken:
                self.orders.draw(ui, upper, plan)
        if plan and plan.offer and not taken:
            self.orders.draw_roll(ui, page.cut_top(36, 8), plan)
        ui.fill(page.cut_top(1, 2), theme.CARD)

    def _toggle_log(self) -> None:
        self.log_only = not self.log_only
