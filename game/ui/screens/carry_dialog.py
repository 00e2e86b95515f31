"""Carrying the survivors on to the next battle."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.files.folders import user_folder
from game.files.shipped import shipped
from game.files.tiled.model import MAP_SUFFIXES
from game.session.carry import unused_scenario_path, write_next
from game.session.session import Session
from game.ui.battle.survivors_list import SurvivorsList
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog
from game.ui.kit.entry import Entry
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.layout import grid
from game.ui.kit.screen import Host, opens
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import button, entry, heading, toggle
from game.ui.screens.new_battle import own_maps
from game.ui.screens.thumbnails import Thumbnails
from rules.base.errors import BadInput

OWN_MAPS = 6  # the latest


class CarryDialog(Dialog):
    heading = "Carry on"
    width = 980

    def __init__(self, app: Host, session: Session) -> None:
        super().__init__(app)
        battle = session.battle
        self.session, self.survivors, self.thumbnails = session, SurvivorsList(battle), Thumbnails(app)
        self.name = Entry(f"After {battle.name or 'the battle'}")
        self.sides = {side.name: side.name in battle.players or not battle.players for side in battle.sides}
        self.maps = list(dict.fromkeys([*own_maps()[:OWN_MAPS], *(scenario.map for scenario in shipped())]))
        self.map: Path | None = None  # the same one

    @property
    def chosen_sides(self) -> tuple[str, ...]:
        return tuple(side for side, comes in self.sides.items() if comes)

    def body(self, ui: Ui, page: Box) -> None:
        maps = page.copy()
        left = maps.cut_left(370, 28)
        heading(ui, left, "The next battle's name")
        entry(ui, left.cut_top(32, 10), "Name", self.name)
        self.survivors.draw_days(ui, left)
        heading(ui, left, "Sides")
        for (side, comes), box in zip(self.sides.items(), grid(left, len(self.sides), 2, 22, 6), strict=True):
            toggle(ui, box, side, comes, partial(self.sides.__setitem__, side))
        left.cut_top(4)
        self.survivors.draw(ui, left, self.chosen_sides)
        heading(ui, maps, "Map")
        same = partial(setattr, self, "map", None)
        button(ui, maps.cut_top(32, 10), "The same map", same, "plain" if self.map else "chosen")
        for path, box in zip(self.maps, grid(maps, len(self.maps), 3, 124, 8), strict=True):
            name = path.stem.replace("-", " ").replace("_", " ").capitalize()
            self.thumbnails.card(ui, box, name, path, partial(setattr, self, "map", path), path == self.map)
        page.cut_past(left, maps)

    def buttons(self) -> Sequence[Command]:
        browse = opens(FileDialog, self.app, "Choose a map", MAP_SUFFIXES, self.dropped)
        deploy = self._deploy if self.chosen_sides else None
        return [Command("Another map…", browse, icon="folder"), *self.confirm("Deploy", deploy)]

    def dropped(self, path: Path) -> None:
        self.maps, self.map = list(dict.fromkeys([path, *self.maps])), path

    def _deploy(self) -> None:
        if not (name := self.name.value.strip()):
            raise BadInput("The next battle needs a name.")
        path = unused_scenario_path(user_folder("maps"), name)
        write_next(self.session, path, self.survivors.days, self.chosen_sides, self.map, name=name, begin=False)
        self.app.routes.open(path)
