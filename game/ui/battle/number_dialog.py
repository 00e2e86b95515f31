"""Changes one number on a unit's sheet, by typing it or by a step."""

from collections.abc import Sequence
from functools import partial

from game.render import theme
from game.session.session import Session
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog
from game.ui.kit.entry import Entry
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import button, entry, segments
from rules.actions.meters import Adjust
from rules.base import schema
from rules.base.words import capitalised
from rules.model.sheet import Meter, Stat
from rules.model.unit import Unit

STEPS = (-5, -1, 1, 5)


class NumberDialog(Dialog):
    width, dims = 350, False

    def __init__(self, app: Host, session: Session, unit: Unit, number: Meter | Stat, under: Box | None = None) -> None:
        super().__init__(app)
        self.session, self.unit, self.number, self.heading = session, unit, number, number.label
        self.under = under.copy() if under else None
        self.shown = str(number.left) if isinstance(number, Meter) else number.shown
        self.line = Entry(self.shown)
        app.focus(self.line)

    def place(self, window: Box, width: int, height: int) -> Box:
        if self.under is None:
            return super().place(window, width, height)
        return Box(self.under.centerx - width // 2, self.under.bottom + 4, width, height).clamp(window.padded(6))

    def body(self, ui: Ui, page: Box) -> None:
        number = self.number
        ui.paragraph(page, f"{self.unit.name}: {describe_number(number)}", 13, theme.MUTED, gap=8)
        line = page.cut_top(36)
        if isinstance(number, Meter) and number.levels:
            levels = {capitalised(name): level for level, name in enumerate(number.levels)}
            segments(ui, line, levels, number.left, lambda level: self.attempt(partial(self._set, str(level))))
            return
        entry(ui, line.cut_left(90, 10), f"New {number.label}", self.line)
        for step, box in zip(STEPS, line.columns(len(STEPS), 4), strict=True):
            change = partial(self.session.submit, Adjust(unit=self.unit.id, meter=number.label, by=step))
            button(ui, box, f"{step:+}", partial(self.attempt, change))

    def buttons(self) -> Sequence[Command]:
        return self.confirm("OK", lambda: self._set(self.line.value.strip()))

    def _set(self, typed: str) -> None:
        if typed != self.shown:
            to = schema.read_value(schema.KeyInfo("", "", "", "int", -1000, 1000), typed)
            self.session.submit(Adjust(unit=self.unit.id, meter=self.number.label, to=to))


def describe_number(number: Meter | Stat) -> str:
    if isinstance(number, Stat):
        return str(number.value)
    if number.levels:
        return number.levels[number.left]
    return f"{number.left} of {number.full}" + (f", with {number.committed} committed" if number.committed else "")
