"""A line of typed text.

pygame_gui does the editing: caret, selection and clipboard. It has one face and no fallback, so the line
is drawn here, like all other text.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import pygame
from pygame import Event, Rect

from game.render import text, theme
from game.table.kit.box import Box
from game.table.kit.ui import Hotspot, Ui
from game.table.kit.widgets import RADIUS

if TYPE_CHECKING:
    from pygame_gui.elements import UITextEntryLine


@dataclass(eq=False)
class Entry:
    """Its owner keeps it from frame to frame, and reads `value`."""

    value: str = ""
    changed: Callable[[str], object] | None = None
    caret: int = 0
    selection: tuple[int, int] = (0, 0)

    def select_all(self) -> None:
        self.caret, self.selection = len(self.value), (0, len(self.value))

    def set(self, value: str) -> None:
        self.value, self.caret, self.selection = value, len(value), (0, 0)

    def edit(self, event: Event) -> None:
        editor, before = _editor(), self.value
        editor.text, editor.edit_position, editor.select_range = before, self.caret, list(self.selection)
        editor.process_event(event)
        self.value = text.clean(editor.text) if editor.text != before else before
        self.caret = min(editor.edit_position, len(self.value))
        self.selection = editor.select_range[0], editor.select_range[1]
        if self.changed and self.value != before:
            self.changed(self.value)


@cache
def _editor() -> "UITextEntryLine":
    from pygame_gui import UIManager
    from pygame_gui.elements import UITextEntryLine

    editor = UITextEntryLine(Rect(0, 0, 99, 30), UIManager((99, 30), enable_live_theme_updates=False))
    editor.drawable_shape = None
    editor.is_focused = True
    return editor


def entry(ui: Ui, box: Box, label: str, line: Entry, placeholder: str = "", icon: str = "") -> None:
    """`label` only names it. Give it the keyboard with `app.focus(line)`."""
    focused = ui.focus is line
    ui.fill(box, theme.BACKDROP, RADIUS)
    ui.outline(box, theme.GOLD if focused else theme.LINE, RADIUS)
    inner = box.padded(9, 0)
    if icon:
        ui.icon(inner.cut_left(16, 6), icon, theme.MUTED)

    def across(index: int) -> int:
        return ui.width(line.value[:index]) - 2

    left = inner.x - (max(0, across(line.caret) - inner.w + 2) if focused else 0)

    def place_caret(at: tuple[int, int]) -> None:
        if ui.focus is line and focused:
            line.caret = min(range(len(line.value) + 1), key=lambda index: abs(left + across(index) - at[0]))
            line.selection = (0, 0)

    with ui.clipped(inner.inflate(2, 0)):
        start, end = sorted(line.selection)
        if focused and start != end:
            band = Box(left + across(start), box.centery - 10, across(end) - across(start) + 1, 20)
            ui.fill(band, theme.mix(theme.BACKDROP, theme.GOLD, 0.35))
        whole = Box(left, box.y, ui.width(line.value), box.h) if focused and line.value else inner
        ui.text(whole, line.value or placeholder, colour=theme.INK if line.value else theme.FAINT)
        if focused:
            ui.fill(Box(left + across(line.caret), box.centery - 9, 1, 18), theme.GOLD)
    if focused:
        pygame.key.set_text_input_rect(ui.pixels(box))
    ui.hotspot(Hotspot(box, label, drag=place_caret, entry=line))
    ui.frame.entries.append(line)
