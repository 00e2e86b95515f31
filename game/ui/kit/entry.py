"""A line of typed text, with a caret, a selection and the clipboard."""

from collections.abc import Callable

import pygame
from msgspec import Struct
from pygame import Event

from game.render import text
from game.ui.kit.keys import key_name


class Entry(Struct, eq=False):
    """Its owner keeps it from frame to frame, and reads `value`."""

    value: str = ""
    changed: Callable[[str], object] | None = None
    caret: int = 0
    anchor: int = 0  # the other end of the selection
    one_word: bool = False  # Space is then a key like Enter, and is not typed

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
