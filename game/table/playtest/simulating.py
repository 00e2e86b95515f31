"""The ways to the playtest screen, from a battle and from the start screen, and the way back to it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.render import theme
from game.table.battle.hooks import Feature
from game.table.kit.box import Box
from game.table.kit.dialogs import Command
from game.table.kit.ui import Ui
from game.table.kit.widgets import button

if TYPE_CHECKING:
    from game.session.session import Session
    from game.table.app import App
    from game.table.battle.screen import BattleScreen
    from game.table.playtest.screen import PlaytestScreen

TIP = "Is it a fair fight? The computer plays it many times."


class Simulating(Feature):
    def __init__(self, table: "BattleScreen") -> None:
        super().__init__(table)
        self.simulated = ""  # what this battle is, if it was opened from a playtest's results
        self._screen: PlaytestScreen | None = None  # kept, with its results

    def tools(self) -> Sequence[Command]:
        return [Command("Simulate", self.open, "F9", "is it a fair fight?", "chart")]

    def menus(self) -> dict[str, Sequence[Command | None]]:
        return {"Playtest": [Command("Simulate…", self.open, "F9", TIP, "chart")]}

    def open(self) -> None:
        from game.table.playtest.screen import PlaytestScreen

        self._screen = self._screen or PlaytestScreen(self.table)
        self._screen.open()

    def dock(self, ui: Ui, field: Box) -> None:
        if self.simulated:
            ui.panel(bar := field.cut_top(40), theme.mix(theme.PANEL, theme.GOLD, 0.12))
            bar = bar.padded(8, 5)
            back = partial(self.table.leave, self.table.close)
            button(ui, bar.cut_left(170, 12), "Back to the results", back, icon="left", size=13)
            ui.text(bar, f"{self.simulated} Act at any step to play on from there.", 13)


def playtest_command(app: "App") -> Command:
    """For the start screen."""

    def choose() -> None:
        from game.table.playtest.chooser import BattleChooser

        app.push(BattleChooser(app, partial(playtest_file, app)))

    return Command("Playtest a battle", choose, "F9", TIP, "chart")


def playtest_file(app: "App", path: Path) -> None:
    from game.session.opening import open_battle
    from game.table.battle.screen import BattleScreen

    def show(opened: "Session") -> None:
        app.push(table := BattleScreen(app, opened))
        table.feature(Simulating).open()

    app.start(f"Opening {path.name}", lambda job: open_battle(path), show)
