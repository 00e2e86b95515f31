"""What the last roll did, in large letters over the field, until the Storyteller moves on."""

from game.files.distances import log_note
from game.render import theme
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import Feature
from game.ui.kit.box import Box
from game.ui.kit.ui import Ui
from rules.engine.step import Step
from rules.model.log import LogLine

FIRST, LAST = 2, 3  # lines of a long step; the log has the rest
WIDEST = 560


class ResultBanner(Feature):
    """It gives way to the pointer, so it never hinders the next move."""

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.lines: list[LogLine] = []
        self.more = 0

    def changed(self, step: Step | None) -> None:
        logged = step.lines if step and _eventful(step) else ()
        lines = [line for line in logged if line.note or (line.about and line.public)]
        rolled = next((number for number, line in enumerate(lines) if line.rolls), 0)
        told = lines[max(0, min(rolled, len(lines) - FIRST - LAST)) :]  # what led up to the roll gives way first
        kept = [*told[:FIRST], *told[FIRST:][-LAST:]]
        self.lines, self.more = kept, len(lines) - len(kept)

    def draw_overlay(self, ui: Ui, field: Box) -> None:
        if self.modes.current.hint or self.selection.id not in (None, self.session.battle.turn, *self._named):
            self.lines = []
        if not self.lines:
            return
        rows = [
            row
            for line in self.lines
            for row in ((line.text, 18, theme.INK), (log_note(line), theme.BODY, theme.GOLD))
            if row[0]
        ]
        if self.more:
            rows.append((f"and {self.more} more in the log", 13, theme.MUTED))
        width = min(WIDEST, field.w - 160, max(ui.width(words, size, "bold") for words, size, _ in rows) + 2)
        rows = [
            (part, size, colour) for words, size, colour in rows for part in ui.wrap(words, width, size, "bold", most=2)
        ]
        height = sum(size + 5 for _, size, _ in rows)
        box = self._clear_place(ui, field, Box(0, 0, width + 36, height + 22))
        if ui.hovered(box):
            return
        ui.bordered(box, theme.PANEL, theme.LINE, 10)
        page = box.padded(18, 11)
        for words, size, colour in rows:
            ui.text(page.cut_top(size + 5), words, size, colour, "bold")

    @property
    def _named(self) -> set[str]:
        return {id for line in self.lines for id in line.about}

    def _clear_place(self, ui: Ui, field: Box, box: Box) -> Box:
        """Whichever lower corner hides less of those whom it tells of."""
        room = field.padded(12)
        corners = (box.move_to(bottomright=room.bottomright), box.move_to(left=room.x, bottom=room.bottom - 36))
        named = {*self._named, self.session.battle.turn}
        spots = [
            ui.points(self.map_view.camera.centre_of(square))
            for unit in self.session.battle.on_field()
            if unit.id in named
            for square in unit.squares[:: 1 + len(unit.squares) // 16]
        ]
        return min(corners, key=lambda corner: sum(map(corner.inflate(60, 60).collidepoint, spots)))


def _eventful(step: Step) -> bool:
    return any(line.rolls for line in step.lines) or any(cue.kind != "move" for cue in step.cues)
