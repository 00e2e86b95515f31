"""The View menu, and fitting the view to the armies."""

from collections.abc import Sequence

from game.render import theme
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import Feature
from game.ui.kit.dialogs import Command, switch
from game.ui.kit.distance_switch import metres_switch
from rules.engine.step import Step


class ViewOptions(Feature):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.staged = self.session.battle.deploying, self.session.battle.stratagem
        for warning in self.session.warnings:
            self.app.toast(warning, theme.WARNING)

    def tools(self) -> Sequence[Command]:
        return [Command("Fit the map", self.map_view.viewport.fit, "F", icon="fit")]

    def menus(self) -> dict[str, Sequence[Command | None]]:
        viewport = self.map_view.viewport
        return {
            "View": [
                Command("Fit the map", viewport.fit, "F", icon="fit"),
                Command("Fit the armies", self.map_view.fit_armies, "Home"),
                Command("Zoom in", viewport.zoom_in, icon="plus"),
                Command("Zoom out", viewport.zoom_out, icon="minus"),
                None,
                switch("Grid", "G", self.map_view, "grid"),
                switch("Ranges", "Tab", self.map_view, "ranges"),
                switch("Terrain by the rules", "Shift+T", self.map_view.scene, "terrain"),
                switch("Troops from above", "", self.map_view.scene, "overhead"),
                metres_switch(),
            ]
        }

    def changed(self, step: Step | None) -> None:
        """A stratagem scatters the armies and their zones over the whole map."""
        battle = self.session.battle
        before, self.staged = self.staged, (battle.deploying, battle.stratagem)
        if step and battle.deploying and self.staged != before:
            self.map_view.viewport.fit()
