"""Short notices that come and go by themselves."""

from dataclasses import dataclass
from time import monotonic

from game.render import theme
from game.render.theme import Colour
from game.ui.kit.box import Box
from game.ui.kit.ui import Ui


@dataclass
class Toast:
    words: str
    colour: Colour
    until: float


class Toasts:
    def __init__(self) -> None:
        self.showing: list[Toast] = []

    def add(self, words: str, colour: Colour) -> bool:
        """True if it was not already showing."""
        new = all(toast.words != words for toast in self.showing)
        others = [toast for toast in self.showing if toast.words != words]
        self.showing = [*others[-1:], Toast(words, colour, monotonic() + min(12, 2.5 + len(words) / 20))]
        return new

    def expire(self) -> bool:
        before = len(self.showing)
        self.showing = [toast for toast in self.showing if toast.until > monotonic()]
        return len(self.showing) < before

    def draw(self, ui: Ui) -> None:
        bottom = ui.window.bottom - 56
        for toast in reversed(self.showing):
            width = max(ui.width(line) for line in ui.wrap(toast.words, 520)) + 2
            height = ui.paragraph_height(toast.words, width) + 20
            box = Box(ui.window.centerx - width // 2 - 20, bottom - height, width + 40, height)
            ui.bordered(box, theme.PANEL, toast.colour, 8, 1.5)
            ui.paragraph(box.padded(20, 10), toast.words)
            bottom = box.y - 6
