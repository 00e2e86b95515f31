"""A line of typed text, with a caret, a selection and the clipboard."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame
from pygame import Event

from game.render import text, theme
from game.table.kit.box import Box
from game.table.kit.keys import key_name
from game.table.kit.ui import Hotspot, Ui
from game.table.kit.widgets import RADIUS


@dataclass(eq=False)
class Entry:
    """Its owner keeps it from frame to frame, and reads `value`."""

    value: str = ""
    changed: Callable[[str], object] | None = None
    caret: int = 0
    anchor: int = 0  # the other end of the selection

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.value)

    def set(self, value: str) -> None:
        self.value = value
        self.move(len(value))

    def move(self, to: int, selecting: bool = False) -> None:
        self.caret = max(0, min(to, len(self.value)))
        self.anchor = self.anchor if selecting else self.caret

    def edit(self, event: Event) -> None:
        """Takes a key, or text from the keyboard or an input method."""
        if event.type == pygame.TEXTINPUT:
            self._replace(*self.selection, event.text)
            return
        start, end = self.selection
        shifted = bool(event.mod & pygame.KMOD_SHIFT)
        collapsing = start < end and not shifted
        match key_name(event).replace("Shift+", ""):
            case "Left" | "Alt+Left":
                self.move(start if collapsing else self.caret - 1, shifted)
            case "Right" | "Alt+Right":
                self.move(end if collapsing else self.caret + 1, shifted)
            case "Home" | "Ctrl+Home" | "Ctrl+Left":
                self.move(0, shifted)
            case "End" | "Ctrl+End" | "Ctrl+Right":
                self.move(len(self.value), shifted)
            case "Backspace" | "Ctrl+Backspace" | "Alt+Backspace":
                self._replace(start if start < end else max(0, start - 1), end)
            case "Del" | "Ctrl+Del" | "Alt+Del":
                self._replace(start, max(end, start + 1))
            case "Ctrl+A":
                self.select_all()
            case "Ctrl+C" if start < end:
                pygame.scrap.put_text(self.value[start:end])
            case "Ctrl+X" if start < end:
                pygame.scrap.put_text(self.value[start:end])
                self._replace(start, end)
            case "Ctrl+V" if pasted := pygame.scrap.get_text():
                self._replace(start, end, " ".join(pasted.splitlines()))

    def _replace(self, start: int, end: int, typed: str = "") -> None:
        before, head = self.value, self.value[:start] + typed
        self.value = text.clean(head + before[end:])
        self.move(len(text.clean(head)))
        if self.changed and self.value != before:
            self.changed(self.value)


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
            line.move(min(range(len(line.value) + 1), key=lambda index: abs(left + across(index) - at[0])))

    with ui.clipped(inner.inflate(2, 0)):
        start, end = line.selection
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
