"""An action on its way through the rules, which may stop it several times to ask for a roll or a choice."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from game.session.control import computer_may_answer
from rules import play
from rules.engine.step import Step
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.questions import NeedsChoice, NeedsRoll

Answer = int | str | None  # a roll's result, a choice's option, or None for Wartable to roll
Callback = Callable[[], object]


class Request(Struct, frozen=True):
    action: Action  # with the answers so far
    typed: bool = False  # ask for every roll
    then: Callback | None = None  # called once the step is committed
    planned: Step | None = None  # if the action is the computer's, the step that it expected
    person_answered: bool = False

    def resolve(self, battle: Battle) -> "Step | PendingRequest":
        """Changes nothing, so it may run on any thread. Raises Refusal or BadInput."""
        as_planned = None if self.person_answered else self.planned
        try:
            step = play.resolve(
                battle, self.action, ask_rolls=self.typed, ask_choices=True, quiet=as_planned is not None
            )
        except (NeedsRoll, NeedsChoice) as question:
            if self.planned and computer_may_answer(battle, question):
                usual = question.options[0] if isinstance(question, NeedsChoice) else None
                return replace(self, action=self.action.answered(question, usual)).resolve(battle)
            return PendingRequest(self, question)
        return as_planned or (_with_reason(step, self.planned, battle) if self.planned else step)


class PendingRequest(Struct, frozen=True):
    """A request that has stopped at a question."""

    request: Request
    question: NeedsRoll | NeedsChoice

    def answered(self, answer: Answer, roll_the_rest: bool) -> Request:
        action, typed = self.request.action.answered(self.question, answer), self.request.typed
        return replace(self.request, action=action, typed=typed and not roll_the_rest, person_answered=True)


def _with_reason(step: Step, planned: Step, battle: Battle) -> Step:
    """Keeps the log lines that the computer put before its action's own."""
    own = len(play.resolve(battle, planned.action).lines)
    return replace(step, lines=planned.lines[: len(planned.lines) - own] + step.lines)
