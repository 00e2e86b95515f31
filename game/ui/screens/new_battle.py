"""A new battle: an empty map, and the rules to fight by."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.files.shipped import ScenarioSummary
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog, dropdown
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import heading
from game.ui.screens.map_choice import MapChoice
from game.ui.screens.thumbnails import Thumbnails
from rules import systems

OWN_MAPS = 12  # the latest


def system_title(name: str) -> str:
    return systems.system_named(name).title


def systems_by_title() -> dict[str, str]:
    return {system_title(name): name for name in systems.NAMES}


class NewBattle(Dialog):
    heading = "New battle"
    width = 860

    def __init__(self, app: Host, shipped: Sequence[ScenarioSummary], thumbnails: Thumbnails) -> None:
        super().__init__(app)
        self.maps = MapChoice(thumbnails, shipped, OWN_MAPS)
        self.maps.choose(self.maps.paths[0])
        self.system = systems.DEFAULT

    def body(self, ui: Ui, page: Box) -> None:
        heading(ui, page, "Rules")
        box = page.cut_top(34, 14).cut_left(360)
        dropdown(self.app, box, "Rules", systems_by_title(), self.system, partial(setattr, self, "system"))
        heading(ui, page, "Map")
        self.maps.draw(ui, page, 4, 140, 10)

    def buttons(self) -> Sequence[Command]:
        return [self.maps.browse_button(), *self.confirm("Deploy", self._begin)]

    def dropped(self, path: Path) -> None:
        self.maps.add(path)

    def _begin(self) -> None:
        assert self.maps.chosen
        self.app.routes.open(self.maps.chosen, self.system)
