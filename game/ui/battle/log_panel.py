"""The log, latest first. A line opens to show its arithmetic and its dice."""

from functools import partial

from game.files.distances import log_note
from game.render import theme
from game.ui.kit.box import Box
from game.ui.kit.layout import flow
from game.ui.kit.ui import Hotspot, Ui
from game.ui.kit.widgets import Scroll, badge, scrolling
from rules.base.dice import Roll
from rules.base.words import capitalised, counted_dice
from rules.engine.history import History
from rules.model.log import LogLine

FATE_FACES = {-1: "−", 0: "", 1: "+"}


class LogPanel:
    def __init__(self) -> None:
        self.scroll = Scroll()
        self.opened: set[tuple[int, int]] = set()  # each a step's number, and a line's place in it

    def draw(self, ui: Ui, box: Box, history: History) -> None:
        """A step's own lines read downward. Only as many as are near the view are laid out."""
        steps = (record for record in history.back_from(history.head) if record.lines)
        lines = ((age, record, index) for age, record in enumerate(steps) for index in range(len(record.lines)))
        with scrolling(ui, box, self.scroll) as page:
            if not any(record.lines for record in history.back_from(history.head)):
                ui.paragraph(page, "Nothing has happened yet.", 13, theme.FAINT)
            for age, record, index in lines:
                if page.y > box.bottom + box.h:
                    break
                if age and not index:
                    ui.fill(page.cut_top(1, 6), theme.CARD)
                dice = age == 0 and len(record.lines) <= 6
                self._line(ui, page, record.lines[index], (record.number, index), age == 0, dice)

    def _line(self, ui: Ui, page: Box, line: LogLine, key: tuple[int, int], newest: bool, dice: bool) -> None:
        top, is_open = page.y, key in self.opened
        words = page.copy()
        marks = words.cut_right(16, 2)
        ui.paragraph(words, line.text, colour=theme.INK if newest else theme.mix(theme.INK, theme.PANEL, 0.2))
        ui.paragraph(words, log_note(line), theme.SMALL, theme.MUTED)
        page.cut_past(words)
        if is_open:
            for detail in line.details:
                ui.paragraph(page, detail, theme.SMALL, theme.mix(theme.MUTED, theme.GOLD, 0.5))
        for roll in line.rolls:
            if is_open or (dice and roll.faces):
                page.cut_top(2)
                ui.paragraph(page, _describe(roll, is_open), theme.SMALL, theme.mix(theme.MUTED, theme.GOLD, 0.5))
            if is_open or dice:
                draw_dice(ui, page, roll)
        whole = Box(page.x, top, page.w, page.y - top)
        if line.details or line.rolls:
            colour = theme.GOLD if ui.hovered(whole) else theme.FAINT
            ui.icon(marks.cut_top(19), "up" if is_open else "down", colour, 12)
            ui.hotspot(Hotspot(whole, line.text, partial(self.opened.symmetric_difference_update, {key})))
        if line.secret:
            ui.icon(marks.cut_top(19), "hidden", theme.SECRET, 14)
        page.cut_top(8)


def _describe(roll: Roll, whole: bool) -> str:
    typed = roll.dice and not roll.faces
    how = " (a botch)" if roll.botched else " (typed in)" if typed else ""
    brief = counted_dice(roll.dice) + (f", then {roll.added:+}" if roll.added else "")
    pool = roll.pool if whole and roll.pool else brief
    return f"{capitalised(roll.label)}: {pool} → {roll.result}{how}"


def draw_dice(ui: Ui, page: Box, roll: Roll) -> None:
    dice = sorted(zip(roll.faces, roll.worths, strict=True), reverse=True)
    page.cut_top(3 if dice else 0)
    for (face, worth), box in zip(dice, flow(page, [19] * len(dice), 19, 2), strict=True):
        colour = {2: theme.GOLD, 1: theme.GOOD, -1: theme.DANGER}.get(worth, theme.CONTROL)
        badge(ui, box, FATE_FACES[worth] if roll.is_fate else str(face), colour, 11)
