"""The panel beside the field: a sheet and its orders above, and the log in whatever room is left."""

from functools import partial

from msgspec.structs import replace

from game.render import theme
from game.session.prompts import correctable
from game.ui.battle.briefing import draw_briefing
from game.ui.battle.context import BattleContext, BattlePart
from game.ui.battle.dialogs import summary_dialog
from game.ui.battle.log_panel import LogPanel
from game.ui.battle.menus import Menus
from game.ui.battle.orders_panel import OrdersPanel, preparations
from game.ui.battle.sheet_panel import SheetPanel
from game.ui.kit.box import Box
from game.ui.kit.screen import opens
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import Scroll, button, card, heading, icon_button, scrolling

LEAST_LOG = 96
LOG_BESIDE_CHARMS = 62
ROOM_FOR_BRIEFING = 300
MOST_MENDED = 4


class SidePanel(BattlePart):
    def __init__(self, context: BattleContext, menus: Menus) -> None:
        super().__init__(context)
        self.sheet, self.log = SheetPanel(menus), LogPanel()
        self.orders = OrdersPanel(context)
        self.scroll = Scroll()
        self.log_only = False
        self.selection.listeners.append(self._scroll_to_top)

    def draw(self, ui: Ui, box: Box) -> None:
        ui.panel(box)
        page = box.padded(14, 4)
        if outcome := self.session.battle.outcome:
            label = f"{outcome.headline}: see the losses"
            button(ui, page.cut_top(32, 8), label, opens(summary_dialog, self.app, self.session), "chosen", icon="flag")
        if not self.log_only:
            self._unit(ui, page)
        history = self.session.history
        just_begun = history.head <= 1 or history.records[history.head].action["do"] == "begin"
        if just_begun and not self.session.battle.deploying and not self.log_only:
            if page.h > ROOM_FOR_BRIEFING:
                draw_briefing(ui, page, self.session.battle)
            for command in preparations(self.app, self.session):
                replace(command, icon="flag").draw(ui, page.cut_top(30, 4), 13)
        top = page.cut_top(26)
        label, icon = ("Show the sheet", "down") if self.log_only else ("Enlarge the log", "up")
        icon_button(ui, top, label, self._toggle_log, icon, 26, "L")
        self._typed_numbers(ui, top)
        heading(ui, top.move(0, 3), "Log")
        self.log.draw(ui, page, self.session.history)

    def _typed_numbers(self, ui: Ui, line: Box) -> None:
        record = correctable(self.session.history)
        typed = [each for each in enumerate(record.action["rolls"]) if each[1] is not None] if record else []
        for index, number in reversed(typed[:MOST_MENDED]):
            from game.ui.battle.question_dialogs import mend

            box, click = line.cut_right(32, 3).padded(0, 2), partial(mend, self.app, self.session, index)
            card(ui, box, f"Mend number {index + 1}", click, tip="Mistyped? Click to mend it.")
            ui.text(box, str(number), 13, weight="bold", align="centre")
        if typed:
            ui.text_at_right(line.padded(4, 0), "Mend", theme.SMALL, theme.MUTED)

    def _unit(self, ui: Ui, page: Box) -> None:
        """The roll buttons stay in sight, however many odds cards stand above them."""
        plan = self.selection.plan
        room = page.h - (LOG_BESIDE_CHARMS if plan and plan.charms else LEAST_LOG) - (44 if plan and plan.offer else 0)
        with scrolling(ui, page.cut_top(max(1, min(self.scroll.height, room)), 2), self.scroll) as upper:
            replaced = self.modes.current.panel(ui, upper)
            if (unit := self.selection.unit) and not replaced:
                self.sheet.draw(ui, upper, unit)
            if self.session.battle.deploying and not replaced:
                upper.cut_top(6)
                self.orders.draw_deployment(ui, upper)
            elif plan and not replaced:
                self.orders.draw(ui, upper, plan)
        if plan and plan.offer and not replaced and not self.session.question:  # its prompt has the buttons
            self.orders.draw_roll(ui, page.cut_top(36, 8), plan)
        ui.fill(page.cut_top(1, 2), theme.CARD)

    def _scroll_to_top(self) -> None:
        self.scroll.offset = 0

    def _toggle_log(self) -> None:
        self.log_only = not self.log_only
