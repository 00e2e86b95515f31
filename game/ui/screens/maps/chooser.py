"""Choosing a map: the Storyteller's own, the shipped ones, or any file."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.files.finding import own_maps
from game.files.shipped import shipped
from game.files.tiled.model import MAP_SUFFIXES
from game.mapmaking.generate import BLANK
from game.mapmaking.paint.saving import unsaved_maps
from game.mapmaking.paint.scenario_file import find_files
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog, closing
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.layout import grid
from game.ui.kit.screen import Host, opens
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import heading
from game.ui.screens.maps.generate_screen import GenerateScreen
from game.ui.screens.thumbnails import Thumbnails

LATEST = 8


class MapChooser(Dialog):
    """`done` gets the map's scenario if it has one, and otherwise the map."""

    width = 860
    suffixes: Sequence[str] = (*MAP_SUFFIXES, ".toml")

    def __init__(self, app: Host, heading: str, done: Callable[[Path], object]) -> None:
        super().__init__(app)
        self.heading, self.done = heading, done
        self.thumbnails = Thumbnails(app)
        self.sections = {
            "Your maps": [(path.stem, path) for path in own_maps()[:LATEST]],
            "Shipped maps": [(scenario.title, scenario.map) for scenario in shipped()],
        }

    def body(self, ui: Ui, page: Box) -> None:
        for title, maps in self.sections.items():
            if maps:
                heading(ui, page, title)
            for (name, path), box in zip(maps, grid(page, len(maps), 4, 150, 10), strict=True):
                self.thumbnails.card(ui, box, name, path, partial(self.dropped, path), tip=str(path))

    def buttons(self) -> Sequence[Command]:
        browse = opens(FileDialog, self.app, self.heading, self.suffixes, self.dropped)
        return [Command("Another file…", browse, icon="folder"), Command("Cancel", self.cancel)]

    def dropped(self, path: Path) -> None:
        self.close()
        self.done((path.suffix.lower() in MAP_SUFFIXES and find_files(path)[1]) or path)


class PaintChooser(MapChooser):
    def __init__(self, app: Host, heading: str, done: Callable[[Path], object]) -> None:
        super().__init__(app, heading, done)
        self.sections = {
            "Painting that was never saved": [(path.stem, path) for path in unsaved_maps()]
        } | self.sections

    def buttons(self) -> Sequence[Command]:
        blank = Command("A blank map…", opens(GenerateScreen, self.app, BLANK), icon="plus")
        return [closing(self, blank), *super().buttons()]
