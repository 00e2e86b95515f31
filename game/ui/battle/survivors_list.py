"""The days of rest, and who can fight again after them."""

from functools import partial

from game.render import theme
from game.ui.kit.box import Box
from game.ui.kit.entry import Entry
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import entry, heading, segments
from rules.base.errors import BadInput
from rules.base.schema import KeyInfo, read_value
from rules.model.battle import Battle
from rules.views.survivors import MOST_DAYS, survivors

DAYS = KeyInfo("days", "Days of rest", "", "int", 0, MOST_DAYS)
USUAL_DAYS = {"None": "0", "A night": "1", "A week": "7", "A month": "28"}
MOST_LINES = 40

Line = tuple[str, str, bool]  # a name, its state, and whether it comes


class SurvivorsList:
    def __init__(self, app: Host, battle: Battle) -> None:
        self.app, self.battle = app, battle
        self.typed_days = Entry("7")
        self._asked: tuple[int, tuple[str, ...]] | None = None
        self._lines: list[Line] | BadInput = []

    @property
    def days(self) -> int:
        try:
            return int(read_value(DAYS, self.typed_days.value))
        except BadInput as error:
            raise error.within(DAYS.title) from None

    def draw_days(self, ui: Ui, page: Box) -> None:
        heading(ui, page, DAYS.title)
        line = page.cut_top(32, 10)
        entry(ui, line.cut_left(60, 6), DAYS.title, self.typed_days)
        segments(ui, line, USUAL_DAYS, self.typed_days.value, self.typed_days.set)

    def draw(self, ui: Ui, page: Box, sides: tuple[str, ...]) -> None:
        heading(ui, page, "Who comes")
        try:
            lines = self._lines_for(self.days, sides) if sides else []
        except BadInput as error:
            ui.paragraph(page, str(error), colour=theme.WARNING)
            return
        for name, words, comes in lines[:MOST_LINES]:
            line = page.cut_top(21)
            ui.text_at_right(line, words, 13, theme.MUTED if comes else theme.FAINT)
            ui.text(line, name, colour=theme.INK if comes else theme.FAINT)
        if len(lines) > MOST_LINES:
            ui.text(page.cut_top(21), f"and {len(lines) - MOST_LINES:,} more", 13, theme.MUTED)

    def _lines_for(self, days: int, sides: tuple[str, ...]) -> list[Line]:
        """In a vast battle, the last ones stay until these have been worked out."""

        def found(lines: list[Line] | BadInput) -> None:
            if self._asked == (days, sides):
                self._lines = lines

        if self._asked != (days, sides):
            self._asked = days, sides
            self.app.compute("Counting the survivors", partial(self._find_lines, days, sides), found, modal=False)
        if isinstance(self._lines, BadInput):
            raise self._lines.with_traceback(None)
        return self._lines

    def _find_lines(self, days: int, sides: tuple[str, ...]) -> list[Line] | BadInput:
        try:
            going = survivors(self.battle, days, sides)
        except BadInput as error:
            return error
        return [
            *((keys["name"], going.states[keys["name"]], True) for keys in going.units),
            *((name, why, False) for name, why in going.left_behind),
        ]
