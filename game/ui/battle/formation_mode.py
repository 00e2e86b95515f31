"""The input mode for changing a group's formation."""

from functools import partial

from msgspec.structs import replace

from game.render import theme
from game.render.overlays.planning import DraggedUnit, Overlays
from game.ui.battle.context import BattleContext, Mode
from game.ui.kit.box import Box
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import button, heading, segments, stepper
from rules import play
from rules.actions.moves import Reform
from rules.field.formation import Spacing, default_width
from rules.mechanics.positions import formation_of
from rules.views import previews


class FormationMode(Mode):
    """A new width or spacing is tried on the map before it is ordered."""

    ends_on_change = True

    def __init__(self, context: BattleContext, unit: str) -> None:
        super().__init__(context)
        self.unit = self.session.battle.units[unit]
        self.change(width=formation_of(self.session.battle, self.unit).width, spacing=self.unit.spacing)

    def change(self, width: int, spacing: Spacing) -> None:
        """A width of 0 is the usual one for that many squares."""
        battle = self.session.battle
        self.squares = battle.system.footprint(replace(self.unit, spacing=spacing))
        self.width, self.spacing = min(width or default_width(self.squares), self.squares), spacing
        self.action = Reform(unit=self.unit.id, width=self.width, spacing=spacing)
        self.preview = previews.preview_reform(battle, self.action)
        self.refusal = play.refusal(battle, self.action)

    def overlays(self, usual: Overlays) -> Overlays:
        return Overlays(selected=usual.selected, drag=DraggedUnit(self.unit.id, self.preview))

    def panel(self, ui: Ui, page: Box) -> bool:
        ui.text(page.cut_top(34, 4), self.unit.name, 22, weight="title")
        heading(ui, page, "Squares in a row")
        stepper(
            ui, page.cut_top(32, 10), "Width", self.width, partial(self.change, spacing=self.spacing), 1, self.squares
        )
        spacings = {each.title(): each for each in self.session.battle.system.spacings}
        if len(spacings) > 1:
            heading(ui, page, "Spacing")
            segments(ui, page.cut_top(30, 10), spacings, self.spacing, partial(self.change, 0))
        ui.paragraph(page, self.refusal, 13, theme.WARNING, gap=8)
        do, cancel = page.cut_top(36, 8).columns(2)
        form_up = None if self.refusal else partial(self.session.submit, self.action)
        button(ui, do, "Form up", form_up, "primary", key="Enter")
        button(ui, cancel, "Cancel", partial(self.modes.use, None), key="Esc")
        return True
