"""Setting up the table: which display, which way up, true scale and keystone."""

from collections.abc import Callable, Sequence
from functools import partial

from game.render import theme
from game.render.effects.keystone import SQUARE
from game.render.pens import stroke
from game.ui.features.projector.displays import free_displays
from game.ui.features.projector.lengths import format_length, inches_from
from game.ui.features.projector.pattern import diagonal_from
from game.ui.features.projector.projector import Projector
from game.ui.features.projector.setup import DIAGONALS, SQUARES
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog, TextDialog
from game.ui.kit.ui import Hotspot, Ui
from game.ui.kit.widgets import ROW, button, heading, segments, toggle
from rules.base.errors import BadInput

TURNS = {"Upright": 0, "Right": 1, "Over": 2, "Left": 3}
UNITS = {"Inches": False, "Centimetres": True}
CORNERS = ("Top left corner", "Top right corner", "Bottom right corner", "Bottom left corner")


class SetupDialog(Dialog):
    heading = "Set up the table"
    width, height = 760, 342

    def __init__(self, projector: Projector) -> None:
        super().__init__(projector.app)
        self.projector = projector
        self.displays = {f"Display {number + 1}": number for number in free_displays(projector.app.window)}

    def closed(self) -> None:
        self.projector.calibrating = False
        with self.app.guard():
            self.projector.save_setup()

    def buttons(self) -> Sequence[Command]:
        return [Command("Done", self.close, "Enter", style="primary")]

    def body(self, ui: Ui, page: Box) -> None:
        left, right = page.columns(2, 32)
        self._screen(ui, left)
        self._keystone(ui, left)
        self._true_scale(ui, right)

    def _screen(self, ui: Ui, page: Box) -> None:
        projector, setup = self.projector, self.projector.setup
        if len(self.displays) > 1:
            using = projector.output.display if projector.output else None
            segments(ui, page.cut_top(30, 8), self.displays, using, projector.move_to)
        heading(ui, page, "Turn the picture")
        segments(ui, page.cut_top(30, 8), TURNS, setup.turns, lambda turns: self._try(turns=turns))
        toggle(ui, page.cut_top(26), "High contrast", setup.high_contrast, lambda on: self._try(high_contrast=on))
        tip = "For a table that sits all round a flat screen."
        toggle(ui, page.cut_top(26), "Troops from above", setup.overhead, lambda on: self._try(overhead=on), tip)
        toggle(ui, page.cut_top(26, 8), "Show the test pattern", projector.calibrating, projector.calibrate)

    def _try(self, **settings: object) -> None:
        """The test pattern would hide the change."""
        self.projector.calibrate(False)
        self.projector.change(**settings)

    def _keystone(self, ui: Ui, page: Box) -> None:
        projector = self.projector
        heading(ui, page, "Keystone")
        screen = page.cut_left(200, 14).cut_top(116).padded(6)
        ui.fill(screen, theme.BACKDROP)
        places = [(screen.x + x * screen.w, screen.y + y * screen.h) for x, y in projector.setup.corners]
        stroke(ui.surface, [(ui.px(x), ui.px(y)) for x, y in (*places, places[0])], theme.INK, ui.px(1.5))

        def pull(number: int, at: tuple[int, int]) -> None:
            projector.pull_corner(number, ((at[0] - screen.x) / screen.w, (at[1] - screen.y) / screen.h))

        for number, (x, y) in enumerate(places):
            handle = Box(round(x) - 7, round(y) - 7, 14, 14)
            ui.fill(handle, theme.GOLD, 7)
            ui.hotspot(Hotspot(handle.inflate(10, 10), CORNERS[number], drag=partial(pull, number)))
        ui.paragraph(page, "Drag the corners here or, more finely, on the test pattern.", 12, theme.MUTED, gap=8)
        button(ui, page.cut_top(28), "Square up", partial(projector.change, corners=SQUARE), size=13)

    def _true_scale(self, ui: Ui, page: Box) -> None:
        projector, setup = self.projector, self.projector.setup
        heading(ui, page, "True scale, for miniatures")
        segments(ui, page.cut_top(30, 8), UNITS, setup.metric, lambda metric: projector.change(metric=metric))
        known = f"The picture is {self._describe(setup.diagonal)} across the diagonal." if setup.diagonal else ""
        ui.paragraph(
            page, known or "First tell Wartable how large the picture is, in either way.", 13, theme.MUTED, gap=8
        )
        button(ui, page.cut_top(ROW, 6), "Measure with a ruler…", self._measure, icon="ruler")
        by_diagonal = partial(self._ask, "The screen's diagonal", self._set_diagonal)
        button(ui, page.cut_top(ROW, 14), "Type the screen's diagonal…", by_diagonal, icon="screen")
        by_square = partial(self._ask, "The side of a square", self._set_square)
        button(ui, page.cut_top(ROW, 10), f"A square is {self._describe(setup.square)}…", by_square, icon="grid")
        if setup.diagonal:
            toggle(
                ui,
                page.cut_top(26, 2),
                "Lock at true scale",
                setup.true_scale,
                lambda on: projector.change(true_scale=on),
            )
            ui.paragraph(
                page,
                "Then the picture moves only by whole squares: drag its box, or press Shift and an arrow.",
                12,
                theme.MUTED,
            )

    def _describe(self, inches: float) -> str:
        return format_length(inches, self.projector.setup.metric)

    def _measure(self) -> None:
        self.projector.calibrate(True)
        self._ask(
            "The length of the gold bar",
            lambda bar: self._set_diagonal(diagonal_from(bar, self.projector.screen, self.projector.display_size)),
        )

    def _ask(self, what: str, use: Callable[[float], None]) -> None:
        metric = self.projector.setup.metric
        question = "In centimetres" if metric else "In inches"
        self.app.push(TextDialog(self.app, what, question, lambda typed: use(inches_from(typed, metric))))

    def _set_diagonal(self, inches: float) -> None:
        self.projector.change(diagonal=self._checked("A picture's diagonal", inches, DIAGONALS), true_scale=True)

    def _set_square(self, inches: float) -> None:
        self.projector.change(square=self._checked("A square", inches, SQUARES))

    def _checked(self, what: str, inches: float, limits: tuple[float, float]) -> float:
        if not limits[0] <= inches <= limits[1]:
            low, high = map(self._describe, limits)
            raise BadInput(f"{what} must be from {low} to {high}, and that makes it {self._describe(inches)}.")
        return inches
