"""What the players have asked to do. Any thread may add to it; the session's own checks and plays each in turn.

proposals.propose(Proposal(seat.token, "Ilsabet: Withering", action, moment_of(battle)))
proposals.play_next()
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from threading import Lock

from msgspec.structs import replace

from game.session.permissions import act_refusal, answer_refusal
from game.session.requests import Answer, PendingRequest, Request
from game.session.seats import Seat, Seats
from game.session.session import Listener, Session
from rules import play
from rules.actions.meters import Adjust
from rules.actions.overrides import Edit
from rules.actions.turns import EndTurn
from rules.base.errors import Refusal, WartableError
from rules.engine.step import Step
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.questions import NeedsRoll, Question
from rules.players_actions import NeedsStoryteller, resolve_for_players
from rules.views.knowledge import as_expected

MOST_QUEUED = 6  # for one seat
TurnKey = tuple[int, str | None]


def moment_of(battle: Battle) -> TurnKey:
    """The round and the turn, as the players know them."""
    known = as_expected(battle)
    return known.round, known.turn


class SeatRequest(Request, frozen=True):
    """A player types only their own dice. Wartable rolls for everyone else."""

    units: tuple[str, ...] = ()

    def resolve(self, battle: Battle) -> Step | PendingRequest:
        result = Request.resolve(self, battle)
        while isinstance(result, PendingRequest) and isinstance(question := result.question, NeedsRoll):
            if question.unit in self.units or not question.pool:
                break
            result = Request.resolve(result.answered(None, False), battle)
        return result


@dataclass(eq=False)
class Proposal:
    token: str
    label: str
    action: Action
    moment: TurnKey
    typed: bool = False
    needs_approval: bool = False
    obstacle: str = ""  # the secret that stops it, for the Storyteller alone
    tried_on: Battle | None = None

    @property
    def any_time(self) -> bool:
        """It only changes the seat's own sheet."""
        return isinstance(self.action, Adjust | Edit)


@dataclass(frozen=True)
class Reply:
    token: str
    to: PendingRequest
    answer: Answer = None
    roll_the_rest: bool = False
    cancel: bool = False


class Proposals(Listener):
    def __init__(self, session: Session, seats: Seats) -> None:
        self.session, self.seats = session, seats
        self.require_approval = False
        self.queue: tuple[Proposal, ...] = ()
        self.reply: Reply | None = None  # to the session's question
        self.notes: dict[str, tuple[int, str]] = {}  # the latest for each token, and how many it has had
        self._lock = Lock()

    def propose(self, proposal: Proposal) -> None:
        """A seat has one act waiting at a time, besides changes to its meters."""
        with self._lock:
            own = [each for each in self.queue if each.token == proposal.token]
            if len(own) >= MOST_QUEUED or not (proposal.any_time or all(each.any_time for each in own)):
                raise Refusal("Wait for the Storyteller.")
            proposal.needs_approval |= self.require_approval and not isinstance(proposal.action, EndTurn)
            self.queue += (proposal,)

    def drop(self, proposal: Proposal, why: str = "") -> None:
        with self._lock:
            self.queue = tuple(each for each in self.queue if each is not proposal)
        if why:
            self.tell(proposal.token, why)

    def tell(self, token: str, words: str) -> None:
        with self._lock:
            self.notes = self.notes | {token: (self.notes.get(token, (0, ""))[0] + 1, words)}

    # On the session's thread

    @property
    def for_storyteller(self) -> list[Proposal]:
        """Those that will not be played until the Storyteller does something."""
        return [each for each in self.queue if each.needs_approval or each.tried_on is self.session.battle]

    def allow(self, proposal: Proposal) -> None:
        proposal.needs_approval, proposal.tried_on = False, None

    def changed(self, before: Battle, step: Step | None) -> None:
        if step is None:
            for proposal in self.queue:
                self.drop(proposal, "The Storyteller has gone back. Choose again.")

    def _drop_stale(self) -> None:
        for proposal in self.queue:
            if not self._seat(proposal.token):
                self.drop(proposal)
            elif not proposal.any_time and proposal.moment != moment_of(self.session.battle):
                self.drop(proposal, "The turn has moved on.")
        if self.reply and self.reply.to is not self.session.waiting:
            self.reply = None

    def play_next(self) -> None:
        """Nothing is played while a question is open, since that would drop the action that asked."""
        self._drop_stale()
        battle, held = self.session.battle, self.for_storyteller
        proposal = next((each for each in self.queue if each not in held), None)
        if proposal and not self.session.waiting and (seat := self._seat(proposal.token)):
            proposal.tried_on = battle
            work = partial(self._resolve, battle, seat, proposal)
            self.session.worker(work, partial(self._resolved, battle, seat, proposal))

    def play_reply(self, answering: Callable[[], object] = lambda: None) -> None:
        """`answering` is called first, if the reply is good."""
        reply, self.reply, session = self.reply, None, self.session
        if not (reply and reply.to is session.waiting and (seat := self._seat(reply.token))):
            return
        if reply.cancel:
            why_not = "" if may_cancel(seat, reply.to) else "It is too late to take that back."
        else:
            why_not = answer_refusal(session.battle, seat, reply.to.question, reply.answer)
        if why_not:
            self.tell(seat.token, why_not)
            return
        answering()
        if reply.cancel:
            session.cancel()
        else:
            session.answer(reply.answer, reply.roll_the_rest and _is_theirs(seat, reply.to))

    def _seat(self, token: str) -> Seat | None:
        return next((seat for seat in self.seats.admitted if seat.token == token), None)

    def _resolve(self, battle: Battle, seat: Seat, proposal: Proposal) -> Step | Question | WartableError:
        action = proposal.action
        try:
            if why_not := act_refusal(battle, seat, action):
                return Refusal(why_not)
            if proposal.any_time:
                step = _by_the_player(play.resolve(battle, action))
            else:
                step = resolve_for_players(battle, action, ask_rolls=proposal.typed, ask_choices=True)
        except (Question, WartableError) as stop:
            return stop
        self.session.prefetch(step.battle)
        return step

    def _resolved(
        self, battle: Battle, seat: Seat, proposal: Proposal, result: Step | Question | WartableError
    ) -> None:
        if battle is not self.session.battle or proposal not in self.queue:
            return
        if isinstance(result, NeedsStoryteller):
            proposal.obstacle = result.reason
        elif isinstance(result, WartableError):
            self.drop(proposal, str(result))
        else:
            try:
                if isinstance(result, Step):
                    self.session.commit(result)
                else:
                    self.session.resume(SeatRequest(proposal.action, proposal.typed, units=seat.units))
            finally:
                self.drop(proposal)


def may_cancel(seat: Seat, waiting: PendingRequest) -> bool:
    """Only the seat's own action, and only before any die has shown how it will go."""
    question = waiting.question
    first = isinstance(question, NeedsRoll) and question.index == 0 and not waiting.request.action.choices
    return first and _is_theirs(seat, waiting)


def _is_theirs(seat: Seat, waiting: PendingRequest) -> bool:
    return isinstance(waiting.request, SeatRequest) and waiting.request.units == seat.units


def _by_the_player(step: Step) -> Step:
    lines = (replace(line, text=line.text.replace("Storyteller: ", "Player: ", 1)) for line in step.lines)
    return replace(step, lines=tuple(lines))
