"""The way from a battle to the playtest screen, and back to it from one of its battles."""

from collections.abc import Sequence

from game.render import theme
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import Feature
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.ui import Handler, Ui
from game.ui.kit.widgets import button

PLAYTEST_TIP = "Is it a fair fight? The computer plays it many times."


class PlaytestButton(Feature):
    def __init__(self, context: BattleContext, open_playtest: Handler) -> None:
        super().__init__(context)
        self.open = open_playtest
        self.simulated: tuple[str, Handler] | None = None  # for a playtest's battle: its caption, and the way back

    def tools(self) -> Sequence[Command]:
        return [Command("Simulate", self.open, "F9", "is it a fair fight?", "chart")]

    def menus(self) -> dict[str, Sequence[Command | None]]:
        return {"Playtest": [Command("Simulate…", self.open, "F9", PLAYTEST_TIP, "chart")]}

    def draw_bar(self, ui: Ui, field: Box) -> None:
        if self.simulated:
            ui.panel(bar := field.cut_top(40), theme.mix(theme.PANEL, theme.GOLD, 0.12))
            bar = bar.padded(8, 5)
            caption, back = self.simulated
            button(ui, bar.cut_left(170, 12), "Back to the results", back, icon="left", size=13)
            ui.text(bar, f"{caption} Act at any step to play on from there.", 13)
