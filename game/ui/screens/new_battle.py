"""A new battle: an empty map, and the rules to fight by."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.files.folders import user_folder
from game.files.shipped import ScenarioSummary
from game.files.source import file_stamp
from game.files.tiled.model import MAP_SUFFIXES
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog, dropdown
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.layout import grid
from game.ui.kit.screen import Host, opens
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import heading
from game.ui.screens.thumbnails import Thumbnails
from rules import systems

OWN_MAPS = 12  # the latest


def system_title(name: str) -> str:
    return systems.system_named(name).title


def systems_by_title() -> dict[str, str]:
    return {system_title(name): name for name in systems.NAMES}


def own_maps() -> list[Path]:
    """The Storyteller's, latest first."""
    found = filter(Path.is_file, user_folder("maps").rglob("*.tmx"))
    return sorted(found, key=lambda path: file_stamp(path) or (), reverse=True)


class NewBattle(Dialog):
    heading = "New battle"
    width = 860

    def __init__(self, app: Host, shipped: Sequence[ScenarioSummary], thumbnails: Thumbnails) -> None:
        super().__init__(app)
        self.thumbnails = thumbnails
        self.maps = list(dict.fromkeys([*own_maps()[:OWN_MAPS], *(scenario.map for scenario in shipped)]))
        self.map = self.maps[0]
        self.system = systems.DEFAULT

    def body(self, ui: Ui, page: Box) -> None:
        heading(ui, page, "Rules")
        box = page.cut_top(34, 14).cut_left(360)
        dropdown(self.app, box, "Rules", systems_by_title(), self.system, partial(setattr, self, "system"))
        heading(ui, page, "Map")
        for path, box in zip(self.maps, grid(page, len(self.maps), 4, 140, 10), strict=True):
            name = path.stem.replace("-", " ").replace("_", " ").capitalize()
            self.thumbnails.card(ui, box, name, path, partial(setattr, self, "map", path), path == self.map)

    def buttons(self) -> Sequence[Command]:
        browse = opens(FileDialog, self.app, "Choose a map", MAP_SUFFIXES, self.dropped)
        return [Command("Another map…", browse, icon="folder"), *self.confirm("Deploy", self._begin)]

    def dropped(self, path: Path) -> None:
        self.maps, self.map = list(dict.fromkeys([path, *self.maps])), path

    def _begin(self) -> None:
        self.app.routes.open(self.map, self.system)
