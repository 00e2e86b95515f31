"""Carrying the survivors on to the next battle."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.files.folders import user_folder
from game.files.shipped import shipped
from game.session.carry import next_name, unused_scenario_path, write_next
from game.session.session import Session
from game.ui.battle.survivors_list import SurvivorsList
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog
from game.ui.kit.entry import Entry
from game.ui.kit.layout import grid
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import button, entry, heading, toggle
from game.ui.screens.map_choice import MapChoice
from game.ui.screens.thumbnails import Thumbnails
from rules.base.errors import BadInput

OWN_MAPS = 6  # the latest


class CarryDialog(Dialog):
    """`done` gets the next battle's scenario."""

    heading = "Carry on"
    width = 980

    def __init__(self, app: Host, session: Session, done: Callable[[Path], object]) -> None:
        super().__init__(app)
        battle, self.done = session.battle, done
        self.session, self.survivors = session, SurvivorsList(app, battle)
        self.name = Entry(next_name(battle))
        self.sides = {side.name: side.name in battle.players or not battle.players for side in battle.sides}
        self.maps = MapChoice(Thumbnails(app), shipped(), OWN_MAPS)  # with none chosen, it is the same map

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
        same = partial(self.maps.choose, None)
        button(ui, maps.cut_top(32, 10), "The same map", same, "plain" if self.maps.chosen else "chosen")
        self.maps.draw(ui, maps, 3, 124, 8)
        page.cut_past(left, maps)

    def buttons(self) -> Sequence[Command]:
        deploy = self._deploy if self.chosen_sides else None
        return [self.maps.browse_button(), *self.confirm("Deploy", deploy)]

    def dropped(self, path: Path) -> None:
        self.maps.add(path)

    def _deploy(self) -> None:
        if not (name := self.name.value.strip()):
            raise BadInput("The next battle needs a name.")
        path = unused_scenario_path(user_folder("maps"), name)
        write_next(self.session, path, self.survivors.days, self.chosen_sides, self.maps.chosen, name=name, begin=False)
        self.done(path)
