"""Choosing what to playtest: a recent battle, a scenario, or any file."""

from collections.abc import Callable
from pathlib import Path

from game.files.finding import SUFFIXES
from game.files.recent import recent_battles
from game.files.shipped import shipped
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.screen import Host
from game.ui.screens.maps.chooser import MapChooser


class BattleChooser(MapChooser):
    def __init__(self, app: Host, done: Callable[[Path], object]) -> None:
        super().__init__(app, "Playtest a battle", done)
        self.shelves = {
            "Your battles": [(each.name, each.path) for each in recent_battles(4)],
            "Your maps": self.shelves["Your maps"],
            "Shipped scenarios": [(each.title, each.path) for each in shipped()],
        }

    def _browse(self) -> None:
        self.app.push(FileDialog(self.app, self.heading, SUFFIXES, self.dropped))
