"""How fast the computer plays and a replay runs."""

from time import monotonic

from game.ui.kit.box import Box
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import stepper

SECONDS = {"Slow": 1.8, "Normal": 0.9, "Fast": 0.3, "Fastest": 0.0}  # a step
SPEEDS = list(SECONDS)


class Pace:
    def __init__(self) -> None:
        self.speed = "Normal"
        self._last = 0.0
        self._beats = 0.0

    @property
    def due(self) -> float:
        return self._last + self._beats * SECONDS[self.speed]

    def wait(self, eventful: bool = True) -> None:
        """A step with nothing to read passes sooner."""
        self._last, self._beats = monotonic(), 1 if eventful else 0.3

    def draw(self, ui: Ui, bar: Box) -> None:
        """Cut from the left of the bar."""
        index = SPEEDS.index(self.speed)
        stepper(ui, bar.cut_left(124, 12), "speed", index, self._set, 0, len(SPEEDS) - 1, self.speed)
        ui.bind("[", lambda: self._set(index - 1))
        ui.bind("]", lambda: self._set(index + 1))

    def _set(self, index: int) -> None:
        self.speed = SPEEDS[max(0, min(index, len(SPEEDS) - 1))]
