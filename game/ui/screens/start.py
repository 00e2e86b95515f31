"""The start screen: battles to resume, battles to begin, and the ways to make a map."""

from datetime import date, datetime
from functools import cached_property, partial
from typing import TYPE_CHECKING

from game.files.shipped import ScenarioSummary, own_scenarios, shipped
from game.render import theme
from game.ui.features.playtest_button import PLAYTEST_TIP
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.layout import grid
from game.ui.kit.screen import Host, Screen
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import Scroll, button, card, heading, scrolling
from game.ui.screens.thumbnails import Thumbnails

if TYPE_CHECKING:
    from game.files.recent import RecentBattle


class StartScreen(Screen):
    def __init__(self, app: Host) -> None:
        super().__init__(app)
        self.scroll, self.left = Scroll(), Scroll()
        self.thumbnails = Thumbnails(app)
        self.recent: list[RecentBattle] | None = None
        self.prepared: list[ScenarioSummary] | None = None

    @cached_property
    def shipped(self) -> list[ScenarioSummary]:
        return shipped()

    def uncovered(self) -> None:
        self.recent = None
        for scenario in self.prepared or ():  # it may have been painted since
            self.thumbnails.forget(scenario.path)
        self.prepared = None

    def draw(self, ui: Ui) -> None:
        page = ui.window
        ui.panel(side := page.cut_left(300))
        ui.panel(page, theme.BACKDROP)
        with scrolling(ui, side.padded(28, 20), self.left) as column:
            self._commands(ui, column)
        with scrolling(ui, page.padded(32, 0), self.scroll) as body:
            body.cut_top(28)
            self._recent(ui, body)
            across = max(2, min(4, body.w // 300))
            if self.prepared is None:
                self.prepared = own_scenarios(4)
            self._section(ui, body, "Prepared by you", self.prepared[:across], across)
            self._section(ui, body, "Begin a battle", self.shipped, across)

    def _section(self, ui: Ui, page: Box, title: str, scenarios: list[ScenarioSummary], across: int) -> None:
        if scenarios:
            ui.text(page.cut_top(30, 8), title, theme.HEADING, weight="title")
        height = (page.w - 16 * (across - 1)) // across * 9 // 16
        words = 112 if any(scenario.description for scenario in scenarios) else 68
        for scenario, box in zip(scenarios, grid(page, len(scenarios), across, height + words, 16), strict=True):
            self._scenario(ui, box, scenario, height)

    def _commands(self, ui: Ui, page: Box) -> None:
        from game.ui.screens.maps.commands import map_commands
        from game.ui.screens.new_battle import NewBattle

        app = self.app
        ui.text(page.cut_top(58), "Wartable", 44, theme.GOLD, "title")
        ui.paragraph(page, "A battle map for Exalted mass combat", colour=theme.MUTED, gap=26)
        new = Command("New battle", lambda: app.push(NewBattle(app, self.shipped, self.thumbnails)), "N", icon="plus")
        open_file = Command("Open a file", app.routes.choose_file, "Ctrl+O", icon="folder")
        for command in new, open_file, _playtest_command(app):
            command.draw(ui, page.cut_top(40, 8))
        page.cut_top(20)
        heading(ui, page, "Maps")
        for command in map_commands(app):
            command.draw(ui, page.cut_top(36, 8))
        page.cut_top(16)
        ui.paragraph(page, "Or drop a map, a picture or a saved battle on this window.", 13, theme.FAINT)

    def _recent(self, ui: Ui, page: Box) -> None:
        from game.files.recent import recent_battles

        if self.recent is None:
            self.recent = recent_battles(6)
        if not self.recent:
            return
        ui.text(page.cut_top(30, 8), "Resume a battle", theme.HEADING, weight="title")
        boxes = grid(page, len(self.recent), 3 if page.w > 800 else 2, 84, 10, between=16)
        for battle, box in zip(self.recent, boxes, strict=True):
            self._saved(ui, box, battle, latest=battle is self.recent[0])
        page.cut_top(12)

    def _saved(self, ui: Ui, box: Box, battle: "RecentBattle", latest: bool) -> None:
        resume = partial(self.app.routes.open, battle.path)
        inner = card(ui, box, f"Resume {battle.name}", resume, chosen=latest, tip=str(battle.path))
        inner = inner.padded(4, 0)
        ui.text(inner.cut_top(24), battle.name, theme.LARGE, weight="bold")
        ui.text(inner.cut_top(18), battle.summary, 13, theme.MUTED)
        if latest:
            button(ui, inner.cut_right(116, 6), "Resume", resume, "primary", key="Enter", size=13)
        ui.text(inner, f"{_when(battle.when)} · {battle.system}", theme.SMALL, theme.MUTED)

    def _scenario(self, ui: Ui, box: Box, scenario: ScenarioSummary, height: int) -> None:
        from game.ui.screens.new_battle import system_title

        card(ui, box, scenario.title, partial(self.app.routes.open, scenario.path))
        inner = box.padded(6)
        self.thumbnails.draw(ui, inner.cut_top(height, 6), scenario.path)
        inner = inner.padded(8, 0)
        ui.text(inner.cut_top(26), scenario.title, 19, weight="title")
        ui.text(inner.cut_top(16, 2), system_title(scenario.system), theme.SMALL, theme.GOLD)
        ui.paragraph(inner, scenario.description, theme.SMALL, theme.MUTED, most=3)


def _when(epoch: float) -> str:
    when = datetime.fromtimestamp(epoch)
    day = {0: "Today", 1: "Yesterday"}.get((date.today() - when.date()).days, f"{when.day} {when:%B %Y}")
    return f"{day}, {when:%H:%M}"


def _playtest_command(app: Host) -> Command:

    def choose() -> None:
        from game.ui.screens.playtest.chooser import BattleChooser

        app.push(BattleChooser(app, app.routes.playtest))

    return Command("Playtest a battle", choose, "F9", PLAYTEST_TIP, "chart")
