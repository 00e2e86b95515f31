"""The players' pages with no window: a seat for each character, and the computer for everything else."""

from threading import Event
from time import monotonic

from game.phones.phones import Phones
from game.session.computer import ComputerPlayer
from game.session.permissions import characters, may_be_asked
from game.session.session import Session
from rules.base.errors import BadInput
from rules.model.questions import NeedsChoice
from rules.views.public_log import public_lines

PAUSE = 0.8  # seconds after a step of the computer's that the players saw
IDLE = 0.5


class Serving:
    def __init__(self, session: Session, host: str | None = None, port: int | None = None) -> None:
        if not (units := characters(session.battle)):
            raise BadInput("No unit is the players'. Name their side in `players`, or give a unit `player = true`.")
        self.session, self.pause = session, PAUSE
        self._woken, self._computer, self._due = Event(), ComputerPlayer(), 0.0
        self.phones = Phones(session, self._woken.set, host=host, port=port, storyteller=False)
        self.seats = self.phones.seats
        for seat in self.seats.waiting:
            self.seats.remove(seat)
        for unit in units:
            if not self.seats.holder(unit.id):
                self.seats.admit(self.seats.ask_for(unit.id))
        self.phones.publish()

    @property
    def seat_urls(self) -> dict[str, str]:
        holders = {unit.name: self.seats.holder(unit.id) for unit in characters(self.session.battle)}
        return {name: self.phones.url(seat.token) for name, seat in holders.items() if seat}

    def step(self) -> None:
        """Does whatever is due, and then waits a little for something more to do."""
        self._woken.clear()
        session, proposals, battle = self.session, self.phones.proposals, self.session.battle
        proposals.play_reply()
        proposals.play_next()
        self._answer_for_the_rest()
        self.phones.publish()
        if session.waiting or session.battle.outcome or not self._is_computers_turn():
            for proposal in proposals.for_storyteller:
                proposals.drop(proposal, "That cannot be done just now.")
            wait = IDLE
        elif (wait := self._due - monotonic()) <= 0:
            step = self._computer.next_step(session.battle)
            session.submit_planned(step)
            self._answer_for_the_rest()
            self._due = monotonic() + self.pause * any(public_lines(step.battle, step.lines))
        if not self.phones.publish() and battle is session.battle:
            self._woken.wait(min(IDLE, max(0, wait)))

    def _is_computers_turn(self) -> bool:
        battle = self.session.battle
        return battle.deploying or (battle.acting is not None and not self.seats.holder(battle.turn))

    def _answer_for_the_rest(self) -> None:
        while question := self.session.question:
            seat = self.seats.holder(question.unit)
            if seat and may_be_asked(self.session.battle, seat, question):
                return
            self.session.answer(question.options[0] if isinstance(question, NeedsChoice) else None)
