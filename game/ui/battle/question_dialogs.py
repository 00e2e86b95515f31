"""The rules have stopped to ask: for a roll made at the table, or for a choice."""

from collections.abc import Sequence
from functools import partial

from game.render import theme
from game.session.session import Session
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog, closing
from game.ui.kit.entry import Entry
from game.ui.kit.layout import flow
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import button, entry
from rules.base import schema
from rules.base.dice import D10_SINGLE
from rules.base.errors import BadInput
from rules.base.words import capitalised
from rules.model.questions import NeedsChoice, NeedsRoll

QUICK_ANSWERS = 20


class QuestionDialog(Dialog):
    """Dismissing it drops the action that asked."""

    def __init__(self, app: Host, session: Session) -> None:
        super().__init__(app)
        self.session = session

    def cancel(self) -> None:
        self.session.cancel()
        self.close()


class RollDialog(QuestionDialog):
    width = 500

    def __init__(self, app: Host, session: Session, question: NeedsRoll) -> None:
        super().__init__(app, session)
        self.question = question
        self.heading = "Type the roll" if question.thrown else "Ask the player"
        self.noun = "Successes" if question.thrown and question.lowest == 0 else "Result"
        self.result = Entry()
        app.focus(self.result)

    def body(self, ui: Ui, page: Box) -> None:
        question = self.question
        ui.paragraph(page, question.prompt, theme.LARGE, theme.GOLD, "bold", 2)
        note = f"The player rolls. Give the {self.noun.lower()}." if question.thrown else ""
        ui.paragraph(page, question.pool.describe("dice") if question.pool else note, colour=theme.MUTED)
        if question.thrown and question.die == D10_SINGLE:
            ui.paragraph(page, "A 10 is only one success on this roll.")
        page.cut_top(10)
        numbers = range(question.lowest, min(question.highest + 1, question.lowest + QUICK_ANSWERS))
        for number, box in zip(numbers, flow(page, [(page.w - 54) // 10] * len(numbers), 38), strict=True):
            button(ui, box, str(number), partial(self.give, number), size=theme.LARGE)
        line = page.cut_top(40).padded(0, 2)
        ui.text(line.cut_left(90), self.noun, colour=theme.MUTED)
        entry(ui, line.cut_left(110), self.noun, self.result)

    def buttons(self) -> Sequence[Command]:
        rolling = [
            Command("Roll this one", partial(self.give, None), icon="die"),
            Command("Roll the rest", partial(self.give, None, True)),
        ]
        typed = self.give_typed if self.result.value.strip() else None
        return [*(rolling if self.question.pool else ()), Command("OK", typed, "Enter", style="primary")]

    def give_typed(self) -> None:
        number = schema.KeyInfo("", "", "", "int", self.question.lowest, self.question.highest)
        try:
            result = schema.read_value(number, self.result.value)
        except BadInput as error:
            self.problem = str(error)
            self.result.select_all()
        else:
            self.give(result)

    def give(self, result: int | None, rest: bool = False) -> None:
        self.close()
        self.session.answer(result, rest)


class ChoiceDialog(QuestionDialog):
    heading = "Your call"

    def __init__(self, app: Host, session: Session, question: NeedsChoice) -> None:
        super().__init__(app, session)
        self.question = question

    def body(self, ui: Ui, page: Box) -> None:
        ui.paragraph(page, self.question.prompt, theme.LARGE, gap=12)
        for number, option in enumerate(self.question.options, 1):
            label, key = capitalised(option), str(number) if number < 10 else ""
            choice = Command(
                label, partial(self.session.answer, option), key, style="plain" if number > 1 else "primary"
            )
            closing(self, choice).draw(ui, page.cut_top(36, 6))
            ui.bind("Enter" if number == 1 else "", closing(self, choice).run)

    def buttons(self) -> Sequence[Command]:
        return [Command("Cancel", self.cancel, tip="Nothing will have happened.")]


def dialog_for(app: Host, session: Session, question: NeedsRoll | NeedsChoice) -> Dialog:
    if isinstance(question, NeedsRoll):
        return RollDialog(app, session, question)
    return ChoiceDialog(app, session, question)
