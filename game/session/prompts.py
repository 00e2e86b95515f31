"""All the numbers that one action asks for, gathered before any of it happens.

    prompt = Prompt(session, session.waiting)
    prompt.give(0, 6)       # the attack roll: a row for the damage now follows it
    prompt.give(1, 3)
    prompt.submit()

Which rows follow tells whether an attack hit, so a player who may take a number back must not see them.
"""

from collections import Counter
from functools import partial
from itertools import islice
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.session.requests import Callback, PendingRequest, Request
from game.session.session import Session
from rules import play
from rules.actions.turns import EndTurn
from rules.base.errors import Refusal
from rules.engine.history import History, Record
from rules.model.battle import Battle
from rules.model.questions import NeedsRoll

Value = int | Literal["roll"] | None  # a number, "roll" to leave it to Wartable, or None while it is blank
RowKey = tuple[str, int]  # a question's title, and how many before it have the same


class RollRow(Struct, frozen=True):
    key: RowKey
    question: NeedsRoll
    value: Value
    asked_by: PendingRequest


class Prompt:
    """Each row follows from the values before it, so only the last can be blank. A suggestion counts as given."""

    def __init__(self, session: Session, first: PendingRequest, battle: Battle | None = None) -> None:
        self.session, self.battle = session, battle or session.battle
        self.rows: list[RollRow] = []
        self.given: dict[RowKey, Value] = {}
        self.request = first.request  # with the rows' values so far
        self._extend(first)

    @property
    def complete(self) -> bool:
        return self.rows[-1].value is not None

    @property
    def can_end_turn(self) -> bool:
        """Whether the action is that of the unit whose turn it is, made by hand."""
        actor = getattr(self.request.action, "unit", None)
        return actor is not None and actor == self.battle.turn and not self.request.planned

    def give(self, index: int, value: Value) -> None:
        row = self.rows[index]
        self.given[row.key] = value
        del self.rows[index:]
        self._extend(row.asked_by)

    def submit(self, roll_the_rest: bool = False, end_turn: bool = False) -> None:
        """The session asks again if anything is left to ask."""
        request = replace(self.request, typed=False) if roll_the_rest else self.request
        self.session.resume(replace(request, then=partial(self._end_turn, request.then)) if end_turn else request)

    def _end_turn(self, then: Callback | None) -> None:
        if then:
            then()
        now = self.session.battle
        if (now.turn, now.round, now.outcome) == (self.battle.turn, self.battle.round, self.battle.outcome):
            self.session.submit(EndTurn())

    def _extend(self, pending: PendingRequest | None) -> None:
        counts = Counter(row.question.title for row in self.rows)
        while pending and isinstance(question := pending.question, NeedsRoll):
            key = question.title, counts[question.title]
            counts[question.title] += 1
            value = self.given[key] if key in self.given else self._first_value(key, question)
            self.rows.append(RollRow(key, question, value, pending))
            if value is None:
                self.request = pending.request
                return
            pending = self._next(pending.answered(None if value == "roll" else value, False))

    def _first_value(self, key: RowKey, question: NeedsRoll) -> Value:
        return question.advice.suggested

    def _next(self, request: Request) -> PendingRequest | None:
        self.request, result = request, request.resolve(self.battle)
        return result if isinstance(result, PendingRequest) else None


class Correction(Prompt):
    """The last action that had typed numbers, asked again with them filled in. Submitting replays it."""

    def __init__(self, session: Session, record: Record) -> None:
        self.record, self.battle = record, session.history.at(record.parent)
        action = play.read_action(self.battle.system, record.action)
        self._old_rolls, self._old_choices = action.rolls, action.choices
        self._reading = True  # the old numbers, which go by position only until one is changed
        self._own_dice = False  # the Storyteller typed a roll that Wartable could have made
        first = self._next(Request(replace(action, rolls=(), choices=()), typed=True))
        if first is None or not isinstance(first.question, NeedsRoll):
            raise Refusal("That action cannot be asked again. Undo it instead.")
        super().__init__(session, first, self.battle)
        self._reading = False

    @property
    def can_end_turn(self) -> bool:
        return False

    def submit(self, roll_the_rest: bool = False, end_turn: bool = False) -> None:
        """A turn that was ended after the action is ended again."""
        ended = self.session.history.head != self.record.number
        self.session.go_to_now(self.record.parent)
        super().submit(roll_the_rest, ended)

    def _first_value(self, key: RowKey, question: NeedsRoll) -> Value:
        if not self._reading:
            return "roll" if question.pool and not self._own_dice else question.advice.suggested
        old = self._old_rolls[question.index] if question.index < len(self._old_rolls) else None
        self._own_dice |= old is not None and question.pool is not None
        self.given[key] = "roll" if old is None else old
        return self.given[key]

    def _next(self, request: Request) -> PendingRequest | None:
        """Choices stand as they were made, for as long as they fit."""
        while (pending := super()._next(request)) and not isinstance(pending.question, NeedsRoll):
            old = self._old_choices[len(request.action.choices) :][:1]
            if not old or old[0] not in pending.question.options:
                break
            request = pending.answered(old[0], False)
        return pending


def correctable(history: History) -> Record | None:
    """The last step if it had typed numbers, or the one before if only the end of that turn has followed."""
    for record in islice(history.back_from(history.head), 2):
        if any(number is not None for number in record.action.get("rolls", ())):
            return record
        if record.action["do"] != "end_turn":
            break
    return None
