"""The phones' place in the battle screen. They are loaded only when the players are invited."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from game.ui.battle.context import BattleContext
from game.ui.battle.feature import Feature
from game.ui.features.projector.projector import Projector
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.ui import Ui

if TYPE_CHECKING:
    from game.session.seats import Seats
    from game.ui.features.phones.hosting import Hosting

INVITE = "Invite the players"


class PhoneControls(Feature):
    def __init__(self, context: BattleContext, projector: Projector) -> None:
        super().__init__(context)
        self.projector = projector
        projector.background.append(self.tick)
        self.hosting: Hosting | None = None
        self._seats: Seats | None = None  # they outlast a stop

    def tools(self) -> Sequence[Command]:
        return [Command(INVITE, self.invite, tip="to play from their phones", icon="phone", on=bool(self.hosting))]

    def menus(self) -> dict[str, Sequence[Command | None]]:
        stop = [Command("Stop the phones", self.stop)] if self.hosting else []
        return {"Projector": [Command(f"{INVITE}…", self.invite, icon="phone"), *stop]}

    def unit_menu(self, unit: str) -> Sequence[Command]:
        return self.hosting.unit_menu(unit) if self.hosting else ()

    def draw_overlay(self, ui: Ui, field: Box) -> None:
        if self.hosting:
            self.hosting.draw_requests(ui, field)

    def tick(self) -> bool:
        if self.hosting:
            self.hosting.tick()
        return False

    def invite(self) -> None:
        if self.hosting:
            self.hosting.show()
        else:
            self.projector.ask_sides(lambda: self.app.compute("Getting ready", _load, self._start))

    def stop(self) -> None:
        if self.hosting:
            hosting, self.hosting = self.hosting, None
            hosting.close()
            self.app.redraw()

    closed = stop

    def take_seats(self, last: "PhoneControls") -> None:
        """From the battle before, so that the survivors' phones return when the players are invited."""
        if last._seats:
            ids = {unit.name: unit.id for unit in self.session.battle.roster}
            last._seats.carry_on({unit.id: ids[unit.name] for unit in last.session.battle.roster if unit.name in ids})
            self._seats = last._seats

    def _start(self, hosting: "type[Hosting]") -> None:
        self.hosting = hosting(self.context, self.projector, self._seats, self.stop)
        self._seats = self.hosting.seats
        self.hosting.show()


def _load() -> "type[Hosting]":
    from game.ui.features.phones.hosting import Hosting

    return Hosting
