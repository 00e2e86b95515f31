"""Plays what the phones send whenever that will not be in the Storyteller's way, and shows what needs a ruling."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from time import monotonic

import pygame

from game.phones.phones import Phones
from game.render import theme
from game.render.overlays.fog import on_known_ground
from game.session.permissions import may_be_asked, players_units
from game.session.prompts import Correction
from game.session.proposals import Proposal
from game.session.seats import Seat, Seats
from game.ui.battle.context import BattleContext, BattlePart
from game.ui.battle.question_dialogs import QuestionDialog, RollDialog
from game.ui.features.phones.seats_dialog import SeatsDialog, name_of
from game.ui.features.projector.projector import Projector
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.ui import Handler, Hotspot, Ui
from rules.actions.overrides import Edit
from rules.base.names import possessive
from rules.views.view import view_of

WAKE = pygame.event.custom_type()
MOST_SHOWN = 4
RequestCard = tuple[str, str, list[Command]]  # words, a secret beneath them, and what may be done


def _wake() -> None:
    with suppress(pygame.error):  # the window is closing
        pygame.event.post(pygame.Event(WAKE))


class Hosting(BattlePart):
    def __init__(self, context: BattleContext, projector: Projector, seats: Seats | None, stop: Handler) -> None:
        super().__init__(context)
        self.projector, self.stop = projector, stop
        self.phones = Phones(self.session, _wake, seats)
        self.seats, self.proposals = self.phones.seats, self.phones.proposals
        self._pinged = monotonic()

    def show(self) -> None:
        self.app.push(SeatsDialog(self.app, self.phones, self.projector.picture, self.give, self.admit, self.stop))
        self.tick()

    def close(self) -> None:
        self.phones.close()

    def tick(self) -> None:
        picture, screen = self.projector.picture, self.app.screen
        looking_back = self.projector.timeline.present != self.session.history.head
        held = picture.frozen or picture.blacked_out or looking_back
        in_front = self.context.in_front() or isinstance(screen, SeatsDialog)
        self._share_pings(held)
        try:
            if isinstance(screen, RollDialog):
                self._pass_to_phone(screen)
            if isinstance(screen := self.app.screen, QuestionDialog):
                self.proposals.play_reply(screen.close)
            elif in_front and not (held or self.unit_in_hand):
                self.proposals.play_next()
        finally:
            if self.phones.publish(held, picture.blacked_out):
                self.app.redraw()
                _wake()  # another act may be next in the queue

    def admit(self, seat: Seat) -> None:
        self.seats.admit(seat)
        self._take_from_computer(seat.units[0])

    def give(self, unit: str, seat: Seat | None) -> None:
        self.seats.give(unit, seat)
        if seat:
            self._take_from_computer(unit)

    def unit_menu(self, unit: str) -> list[Command]:
        battle = self.session.battle
        if self.seats.holder(unit):
            return [Command("Take it back from the phone", partial(self.give, unit, None), icon="phone")]
        ours = any(each.id == unit for each in players_units(battle))
        return [
            Command(f"Give it to {name_of(battle, seat)}", partial(self.give, unit, seat), icon="phone")
            for seat in (self.seats.admitted if ours else ())
        ]

    def draw_requests(self, ui: Ui, field: Box) -> None:
        room = field.padded(12, 48)
        room.w = min(room.w, 560)
        for words, secret, commands in list(self._requests())[:MOST_SHOWN]:
            width = room.w - 62 - sum(command.width(ui, 13) + 6 for command in commands)
            height = sum(ui.paragraph_height(each, width) for each in (words, secret) if each)
            card = room.cut_top(max(46, height + 20), 6)
            ui.bordered(card, theme.PANEL, theme.GOLD if commands else theme.LINE, 10)
            ui.hotspot(Hotspot(card))
            line = card.padded(12, 0)
            ui.icon(line.cut_left(20, 10), "phone", theme.GOLD)
            for command in reversed(commands):
                command.draw(ui, line.cut_right(command.width(ui, 13), 6).centred(command.width(ui, 13), 30), 13)
            page = Box(line.x, card.centery - height // 2, width, height)
            ui.paragraph(page, words, gap=0)
            ui.paragraph(page, secret, colour=theme.SECRET)

    def _requests(self) -> Iterator[RequestCard]:
        battle, question = self.session.battle, self.session.question
        if question and (seat := self.seats.holder(question.unit)) and may_be_asked(battle, seat, question):
            state = "is asking them" if seat.token in self.phones.server.connected else "is away"
            yield f"{possessive(name_of(battle, seat))} phone {state}. You may answer instead.", "", []
        for proposal in self.proposals.for_storyteller:
            yield proposal.label, proposal.obstacle, self._rulings(proposal)
        for seat in self.seats.waiting:
            admit = Command("Admit", partial(self.admit, seat), style="primary")
            yield (
                f"A phone asks for {name_of(battle, seat)}.",
                "",
                [Command("Refuse", partial(self.seats.remove, seat)), admit],
            )

    def _rulings(self, proposal: Proposal) -> list[Command]:
        refuse = Command("Refuse", partial(self.proposals.drop, proposal, "The Storyteller says no."))
        allow = Command("Allow", partial(self.proposals.allow, proposal), style="primary")
        return [refuse] if proposal.obstacle else [refuse, allow]

    def _pass_to_phone(self, dialog: RollDialog) -> None:
        """When the Storyteller has typed their own rows and comes to a player's, that row is asked anew, of both."""
        row, battle = dialog.current, self.session.battle
        if row is dialog.prompt.rows[0] or row.key in dialog.prompt.given or isinstance(dialog.prompt, Correction):
            return
        seat = self.seats.holder(row.question.unit)
        if seat and seat.token in self.phones.server.connected and may_be_asked(battle, seat, row.question):
            dialog.close()
            self.session.resume(row.asked_by.request)

    def _share_pings(self, held: bool) -> None:
        tools, from_players = self.projector.tools, self.phones.pages.players_pings
        for place, when in tools.pointer_overlay.pings:
            if when > self._pinged and not held and on_known_ground(view_of(self.session.battle, players=True), place):
                self.phones.ping(place)
        while from_players:
            tools.ping(from_players.popleft())
            self.app.redraw()
        self._pinged = monotonic()

    def _take_from_computer(self, unit: str) -> None:
        if unit in self.session.battle.units and self.session.battle.units[unit].computer:
            self.session.submit(Edit(unit=unit, values={"computer": False}))
