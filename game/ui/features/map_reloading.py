"""Keeps the battle's map up to date while it is open in Tiled."""

from time import monotonic

from game.mapmaking.watch import MapWatcher
from game.render import theme
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import Feature
from rules.base.errors import BadInput

POLL_SECONDS = 0.2


class MapReloading(Feature):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.watcher, self.poll = MapWatcher(self.session.map), monotonic()

    def tick(self) -> bool:
        if monotonic() > self.poll and not self.app.jobs:  # beside one, each file would take milliseconds
            self.poll = monotonic() + POLL_SECONDS
            saved = self.watcher.poll()
            if isinstance(saved, BadInput):
                self.app.toast(f"{saved}\nThe last good map is still showing.", theme.WARNING)
            elif saved:
                self.session.replace_map(saved)
                self.app.toast("The map has been reloaded.")
        return False
