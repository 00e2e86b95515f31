"""The panel that asks a player for a roll, a number or a choice."""

from functools import partial

from game.phones.page import Handlers, Pad, Panel
from game.phones.snapshot import Snapshot
from game.session.permissions import answer_refusal, most_for
from game.session.proposals import Proposals, Reply, may_cancel
from game.session.requests import Answer, PendingRequest
from game.session.seats import Seat
from rules.base.dice import throw
from rules.base.errors import Refusal
from rules.base.words import capitalised, counted_dice, counted_successes
from rules.model.questions import NeedsChoice, NeedsRoll

MOST_DICE = 40


class Asking:
    def __init__(self, proposals: Proposals, seat: Seat, waiting: PendingRequest, snapshot: Snapshot) -> None:
        self.proposals, self.seat, self.waiting = proposals, seat, waiting
        self.snapshot, view = snapshot, snapshot.view
        actor = view.pieces.get(getattr(waiting.request.action, "unit", ""))
        self.foe = actor if actor and actor.side not in view.ours else None  # whose action is asking
        self.counting_dice = False  # Wartable does not know the pool, so the player is saying how many to roll

    @property
    def banner(self) -> str:
        question = self.waiting.question
        if isinstance(question, NeedsChoice):
            return "Your call"
        return "Your roll" if question.thrown else f"Your {question.title.split(' (')[0].rpartition(': ')[2]}"

    def panel(self, handlers: Handlers) -> Panel:
        question = self.waiting.question
        if isinstance(question, NeedsChoice):
            options = [handlers.button(capitalised(each), partial(self._give, each)) for each in question.options]
            return Panel(question.prompt, lines=list(options))
        title, footer = question.title.split(" (")[0], []  # its arithmetic, in brackets, may hold an enemy's numbers
        notes = " ".join(question.notes)
        title += f" against {self.foe.name}" if self.foe and self.foe.name not in title else ""
        if self.counting_dice:
            pad = Pad("Roll", handlers.number(partial(self._roll, question), 1, MOST_DICE), None, 1, MOST_DICE)
            back = handlers.button("Back", partial(setattr, self, "counting_dice", False))
            return Panel(title, ["How many dice?", notes], pad=pad, footer=[back])
        if may_cancel(self.seat, self.waiting):
            footer.append(handlers.button("Cancel", partial(self._reply, cancel=True), "quiet"))
        if question.dice is not None:
            label = f"Roll {counted_dice(question.dice)}"
            footer.append(handlers.button(label, partial(self._give, None), "primary"))
        elif question.thrown and question.lowest == 0:
            footer.append(handlers.button("Roll for me", partial(setattr, self, "counting_dice", True)))
        most, suggested = most_for(question), question.advice.suggested
        shown = suggested if suggested is not None and suggested <= most else None
        return Panel(
            title, [notes], pad=Pad("Give", handlers.add(self._give), shown, question.lowest, most), footer=footer
        )

    def _give(self, answer: Answer) -> None:
        if why_not := answer_refusal(self.snapshot.battle, self.seat, self.waiting.question, answer):
            raise Refusal(why_not)
        self._reply(answer)

    def _reply(self, answer: Answer = None, cancel: bool = False) -> None:
        self.proposals.reply = Reply(self.seat.token, self.waiting, answer, cancel=cancel)

    def _roll(self, question: NeedsRoll, dice: int) -> None:
        """The dice are fixed for this step of the history, so undo cannot be used to roll again."""
        stream = f"{question.unit} at step {self.snapshot.head}"
        faces = throw(self.snapshot.battle.seed, stream, question.index, dice, question.die)
        result = sum(question.die.worth[face - 1] for face in faces)
        shown = " ".join(map(str, sorted(faces, reverse=True)))
        self.proposals.tell(self.seat.token, f"{counted_successes(result)}: {shown}")
        self._give(min(result, most_for(question)))
