"""The maps that a dialog offers for a battle, and the one that is chosen."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from game.files.finding import own_maps
from game.files.shipped import ScenarioSummary
from game.files.tiled.model import MAP_SUFFIXES
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.layout import grid
from game.ui.kit.screen import opens
from game.ui.kit.ui import Ui
from game.ui.screens.thumbnails import Thumbnails
from rules.base.words import capitalised


class MapChoice:
    def __init__(self, thumbnails: Thumbnails, shipped: Iterable[ScenarioSummary], most_own: int) -> None:
        self.thumbnails = thumbnails
        self.titles = {scenario.map: scenario.title for scenario in shipped}
        self.paths = list(dict.fromkeys([*own_maps()[:most_own], *self.titles]))
        self.chosen: Path | None = None

    def choose(self, path: Path | None) -> None:
        self.chosen = path

    def add(self, path: Path) -> None:
        self.paths, self.chosen = list(dict.fromkeys([path, *self.paths])), path

    def draw(self, ui: Ui, page: Box, columns: int, height: int, gap: int) -> None:
        for path, box in zip(self.paths, grid(page, len(self.paths), columns, height, gap), strict=True):
            name = self.titles.get(path) or capitalised(path.stem.replace("-", " ").replace("_", " "))
            self.thumbnails.card(ui, box, name, path, partial(self.choose, path), path == self.chosen)

    def browse_button(self) -> Command:
        browse = opens(FileDialog, self.thumbnails.app, "Choose a map", MAP_SUFFIXES, self.add)
        return Command("Another map…", browse, icon="folder")
