"""Choosing what to playtest: a recent battle, a scenario, or any file."""

from collections.abc import Callable
from pathlib import Path

from game.files.finding import SUFFIXES
from game.files.recent import recent_battles
from game.files.shipped import own_scenarios, shipped
from game.ui.kit.screen import Host
from game.ui.screens.maps.chooser import LATEST, MapChooser


class BattleChooser(MapChooser):
    suffixes = SUFFIXES

    def __init__(self, app: Host, done: Callable[[Path], object]) -> None:
        super().__init__(app, "Playtest a battle", done)
        self.sections = {
            "Your battles": [(each.name, each.path) for each in recent_battles(4)],
            "Prepared by you": [(each.title, each.path) for each in own_scenarios(LATEST)],
            "Shipped scenarios": [(each.title, each.path) for each in shipped()],
        }
