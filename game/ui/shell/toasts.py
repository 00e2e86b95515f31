"""Short notices that come and go by themselves."""

from functools import partial
from time import monotonic

from msgspec import Struct

from game.render import theme
from game.render.theme import Colour
from game.ui.kit.box import Box
from game.ui.kit.ui import Ui


class Toast(Struct):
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

    def draw(self, ui: Ui, over_dialog: bool) -> None:
        """At the foot of the screen, or at the window's top if they hide less of a dialog's buttons there."""
        bottom, boxes = ui.floor - 12, []
        for toast in reversed(self.showing):
            width = max(ui.width(line) for line in ui.wrap(toast.words, 520)) + 2
            height = ui.paragraph_height(toast.words, width) + 20
            boxes.append(Box(ui.window.centerx - width // 2 - 20, bottom - height, width + 40, height))
            bottom -= height + 6
        if over_dialog:
            boxes = min(boxes, [box.move(0, -bottom) for box in boxes], key=partial(_buttons_hidden, ui))
        for toast, box in zip(reversed(self.showing), boxes, strict=True):
            ui.bordered(box, theme.PANEL, toast.colour, 8, 1.5)
            ui.paragraph(box.padded(20, 10), toast.words)


def _buttons_hidden(ui: Ui, boxes: list[Box]) -> int:
    """As an area."""
    parts = (box.clip(spot.box) for box in boxes for spot in ui.frame.hotspots if spot.click and spot.label)
    return sum(part.w * part.h for part in parts)
