"""The invitation, and everyone who has answered it. The projector shows the code for as long as this is open."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from game.phones.phones import Phones
from game.render import theme
from game.render.invitation import qr_code
from game.session.permissions import players_units
from game.session.seats import Seat
from game.ui.features.projector.picture import PlayersPicture
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog, Menu, ask_first, closing, dropdown
from game.ui.kit.screen import Host, opens
from game.ui.kit.ui import Handler, Ui
from game.ui.kit.widgets import button, heading, name_and_note, toggle
from rules.model.battle import Battle

CODE = 232
TRUST = "Use this only on a network that you trust. Nothing is encrypted, and whoever has a link can use it."


def name_of(battle: Battle, seat: Seat) -> str:
    return next((battle.units[id].name for id in seat.units if id in battle.units), "A unit that has gone")


class SeatsDialog(Dialog):
    heading = "Invite the players"
    width = 760

    def __init__(
        self,
        app: Host,
        phones: Phones,
        picture: PlayersPicture,
        give: Callable[[str, Seat | None], None],
        admit: Callable[[Seat], None],
        stop: Handler,
    ) -> None:
        super().__init__(app)
        self.phones, self.seats, self.session, self.picture = phones, phones.seats, phones.session, picture
        self.give, self.admit, self.stop = give, admit, stop

    def closed(self) -> None:
        self.picture.invitation = ""

    def body(self, ui: Ui, page: Box) -> None:
        phones, right = self.phones, page.copy()
        left, url = right.cut_left(CODE, 24), phones.url(self.seats.links.invite)
        self.picture.invitation = url
        ui.picture(left.cut_top(CODE, 8), qr_code(url, ui.px(CODE)))
        if len(phones.addresses) > 1:
            options = {each: each for each in phones.addresses}
            dropdown(
                self.app, left.cut_top(30, 6), "Address", options, phones.address, partial(setattr, phones, "address")
            )
        button(ui, left.cut_top(30, 6), "Copy the invitation", partial(self._copy, url), icon="copy", size=13)
        watch = partial(self._copy, phones.url(self.seats.links.watch))
        tip = "The picture alone, for a TV's browser or a stream."
        button(ui, left.cut_top(30), "Copy the watching link", watch, icon="screen", size=13, tip=tip)

        ui.paragraph(
            right, "Each player scans the code with a phone on the same network, and picks a character.", gap=12
        )
        heading(ui, right, "Seats")
        for seat in self.seats.links.seats:
            self._seat(ui, right.cut_top(48, 6), seat)
        if not self.seats.links.seats:
            ui.paragraph(right, "Nobody has asked yet.", colour=theme.MUTED, gap=12)
        change = partial(setattr, phones.proposals, "require_approval")
        right.cut_top(6)
        toggle(ui, right.cut_top(28, 10), "I approve each act first", phones.proposals.require_approval, change)
        ui.paragraph(right, TRUST, 13, theme.MUTED)
        page.cut_past(left, right)

    def buttons(self) -> Sequence[Command]:
        words = "Every link stops working, and the players must scan the new code."
        renew = partial(ask_first, self.app, "Make new links?", words, "New links", self.seats.renew)
        stop = Command("Stop the phones", self.stop, tip="Nothing listens until you invite them again.")
        return [
            Command("New links…", renew),
            closing(self, stop),
            Command("Done", self.close, "Enter", style="primary"),
        ]

    def _seat(self, ui: Ui, box: Box, seat: Seat) -> None:
        battle, remove = self.session.battle, partial(self.seats.remove, seat)
        ui.fill(box, theme.CARD, 8)
        line, there = box.padded(10, 8), seat.token in self.phones.server.connected
        ui.fill(line.cut_left(10, 10).centred(10, 10), theme.GOOD if there else theme.FAINT, 5)
        if seat.admitted:
            groups = line.cut_right(92, 6)  # where Admit was, so that a double click does no harm
            button(ui, groups, "Leads", opens(Menu, self.app, self._units(seat), groups), icon="down", size=13)
            button(ui, line.cut_right(96, 6), "Take back", remove, size=13, tip="Its link stops working.")
            led = ", ".join(battle.units[id].name for id in seat.units[1:] if id in battle.units)
            state = " · ".join(filter(None, ("" if there else "Away", led))) or "Connected"
        else:
            button(ui, line.cut_right(92, 6), "Admit", partial(self.admit, seat), "primary", size=13)
            button(ui, line.cut_right(96, 6), "Refuse", remove, size=13)
            state = "Would replace another phone" if self.seats.holder(seat.units[0]) else "Asks to join"
        name_and_note(ui, line, name_of(battle, seat), state)

    def _units(self, seat: Seat) -> list[Command]:
        taken = {each.units[0] for each in self.seats.admitted}
        return [
            Command(unit.name, partial(self.give, unit.id, None if led else seat), on=led)
            for unit in players_units(self.session.battle)
            for led in [unit.id in seat.units]
            if unit.id not in taken and unit.state != "out"
        ] or [Command("There is no other unit", None)]

    def _copy(self, url: str) -> None:
        pygame.scrap.put_text(url)
        self.app.toast(f"Copied {url}")
