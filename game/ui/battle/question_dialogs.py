"""The rules have stopped to ask: for the numbers that the table has, or for a choice."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from game.render import theme
from game.session.prompts import Correction, Prompt, RollRow, RowKey, Value, correctable
from game.session.session import Session
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog, closing
from game.ui.kit.entry import Entry
from game.ui.kit.layout import flow
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import Style, button, entry
from rules.base import schema
from rules.base.errors import BadInput
from rules.base.words import capitalised
from rules.model.questions import NeedsChoice, NeedsRoll

QUICK_ANSWERS = 20
HEAD, FOOT = 80, 84  # of a dialog as tall as the window, the points above and below its body


class QuestionDialog(Dialog):
    """It stands over the side panel, and leaves the field in sight. Dismissing it drops the action that asked."""

    width, dims = 400, False
    public = False  # the players are looking, so it shows no pool and no enemy's numbers

    def __init__(self, app: Host, session: Session) -> None:
        super().__init__(app)
        self.session = session

    def place(self, window: Box, width: int, height: int) -> Box:
        return Box(window.right - width - 6, 58, width, height).clamp(window.padded(6, 12))

    def cancel(self) -> None:
        self.session.cancel()
        self.close()


class RollDialog(QuestionDialog):
    """A row for each number. The next row appears as soon as those above it are filled in."""

    def __init__(self, app: Host, prompt: Prompt, first: int = 0) -> None:
        super().__init__(app, prompt.session)
        self.prompt = prompt
        self._scroll_to_current = True
        self.entries: dict[RowKey, Entry] = {}
        self.heading = "Type the roll" if prompt.rows[0].question.pool else "Ask the player"
        if isinstance(prompt, Correction):
            self.heading = "Mend a number"
        self._focus(prompt.rows[first])

    @property
    def current(self) -> RollRow:
        rows = self.prompt.rows
        return next((row for row in rows if self._entry(row) is self.app.ui.focus), rows[-1])

    def body(self, ui: Ui, page: Box) -> None:
        current = self.current
        for row in self.prompt.rows:
            top = page.y
            self._row(ui, page, row, row is current)
            if row is current and self._scroll_to_current:
                steps = min(top - HEAD, max(0, page.y + FOOT - ui.window.bottom))
                self.scroll.offset += steps
                self._scroll_to_current, ui.needs_layout = steps > 0, True

    def _row(self, ui: Ui, page: Box, row: RollRow, current: bool) -> None:
        question, words = row.question, page.copy()
        box = words.cut_right(66, 10).cut_top(36)
        entry(ui, box, question.title, self._entry(row), "rolled" if row.value == "roll" else "")
        title = question.title.split(" (")[0] if self.public else question.title
        ui.paragraph(words, title, 15, theme.GOLD if current else theme.INK, "bold", 2)
        pool = question.pool.describe("dice") if question.pool else ""
        for line in () if self.public and pool else (pool, *question.notes):
            ui.paragraph(words, line, 13, theme.INK if current else theme.MUTED)
        ui.paragraph(words, "" if self.public else question.advice.secret, 13, theme.SECRET)
        page.cut_top(max(words.y, box.bottom) - page.y, 10)
        if current:
            self._quick_answers(ui, page, row)

    def _quick_answers(self, ui: Ui, page: Box, row: RollRow) -> None:
        question = row.question
        numbers = range(question.lowest, min(question.highest + 1, question.lowest + QUICK_ANSWERS))
        for number, box in zip(numbers, flow(page, [(page.w - 27) // 10] * len(numbers), 30, 3), strict=True):
            style: Style = "chosen" if number == row.value else "plain"
            button(ui, box, str(number), partial(self._pick, row, number), style)
        if question.pool:
            one, rest = page.cut_top(28, 3).columns(2, 3)
            button(ui, one, "Roll this one", partial(self._pick, row, "roll"), icon="die", size=13)
            button(ui, rest, "Roll the rest", partial(self._roll_the_rest, row), size=13)
        elif question.dice is not None:
            roll = partial(self._pick, row, "roll")
            button(ui, page.cut_top(28, 3), "Roll it for the player", roll, icon="die", size=13)
        page.cut_top(10)

    def buttons(self) -> Sequence[Command]:
        self.app.ui.bind("Space", self._go_on)
        ending = self.prompt.can_end_turn and self.prompt.complete
        end = [Command("OK, and end turn", partial(self._go_on, True), "Space")] if ending else []
        return [*end, Command("OK" if self.prompt.complete else "Next", self._go_on, "Enter", style="primary")]

    def _entry(self, row: RollRow) -> Entry:
        """One that nobody has typed in follows its suggestion."""
        line = self.entries.get(row.key)
        if line is None:
            line = self.entries[row.key] = Entry(changed=partial(self._typed, row.key), one_word=True)
        if isinstance(row.value, int) and row.value != _number(row.question, line.value):
            line.set(str(row.value))
        elif row.value is None and row.key not in self.prompt.given:
            line.set("")
        return line

    def _focus(self, row: RollRow) -> None:
        self.app.focus(self._entry(row))
        self._scroll_to_current = True

    def _index(self, key: RowKey) -> int:
        return [row.key for row in self.prompt.rows].index(key)

    def _typed(self, key: RowKey, words: str) -> None:
        self.problem, index = "", self._index(key)
        self.prompt.give(index, _number(self.prompt.rows[index].question, words))

    def _pick(self, row: RollRow, value: Value) -> None:
        """A number that overrules a suggestion leaves the suggestions below it to be confirmed."""
        self.entries[row.key].set("")
        self.problem, index = "", self._index(row.key)
        self.prompt.give(index, value)
        if unconfirmed := [each for each in self.prompt.rows[index:] if each.key not in self.prompt.given]:
            self._focus(unconfirmed[0])
        else:
            self._submit()

    def _roll_the_rest(self, row: RollRow) -> None:
        if row.value is None:
            self.prompt.give(self._index(row.key), "roll")
        self._submit(roll_the_rest=True)

    def _go_on(self, end_turn: bool = False) -> None:
        """To the row that is blank, or else to the end."""
        if self.prompt.complete:
            self._submit(end_turn=end_turn)
            return
        blank = self.prompt.rows[-1]
        self._focus(blank)
        if (line := self._entry(blank)).value:
            line.select_all()
            try:
                _read(blank.question, line.value)
            except BadInput as error:
                self.problem = str(error)

    def _submit(self, roll_the_rest: bool = False, end_turn: bool = False) -> None:
        self.close()
        self.prompt.submit(roll_the_rest, end_turn)


def _read(question: NeedsRoll, words: str) -> int:
    number: int = schema.read_value(schema.KeyInfo("", "", "", "int", question.lowest, question.highest), words)
    return number


def _number(question: NeedsRoll, words: str) -> int | None:
    with suppress(BadInput):
        return _read(question, words)
    return None


def mend(app: Host, session: Session, index: int) -> None:
    """Opens the last typed numbers again, at the one that has this index among the action's rolls."""
    if record := correctable(session.history):
        prompt = Correction(session, record)
        app.push(RollDialog(app, prompt, min(index, len(prompt.rows) - 1)))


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
        assert session.waiting
        return RollDialog(app, Prompt(session, session.waiting))
    return ChoiceDialog(app, session, question)
