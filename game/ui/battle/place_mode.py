"""Adding a unit: choosing it from the library, and the input mode for putting it on the field."""

from functools import lru_cache
from typing import Any

from game.planning.new_units import add_action
from game.render import theme
from game.render.overlays.planning import Overlays
from game.ui.battle.context import BattleContext, Mode
from game.ui.battle.map_view import colour_of
from game.ui.kit.box import Box
from game.ui.kit.ui import Ui
from rules import play
from rules.base.errors import WartableError
from rules.field.squares import Square


def add_unit(context: BattleContext, at: Square | None = None) -> None:
    """On this square, or wherever is clicked next."""
    from game.ui.battle.library_dialog import LibraryDialog

    def chosen(keys: dict[str, Any]) -> None:
        if at:
            add(context, keys, at)
        else:
            context.modes.use(PlaceMode(context, keys))

    side = context.selection.plan.unit.side if context.selection.plan else ""
    context.app.push(LibraryDialog(context.app, context.session.battle, chosen, side))


def add(context: BattleContext, keys: dict[str, Any], at: Square | None) -> None:
    action = add_action(context.session.battle, keys, at)
    session, name = context.session, action.values["name"]

    def select_it() -> None:
        context.selection.select(None if session.battle.awaited(name) else session.battle.unit(name).id)

    with context.app.guard():  # a refused square is no reason to keep the library open
        session.submit(action, then=select_it)


class PlaceMode(Mode):
    def __init__(self, context: BattleContext, keys: dict[str, Any]) -> None:
        super().__init__(context)
        self.keys = keys
        self.hint = f"Click where {keys['name']} stands · Shift-click for several · Esc cancels"
        self._landing = lru_cache(maxsize=1)(self._find_landing)

    def clicked(self, pixel: tuple[int, int]) -> None:
        square = self.map_view.camera.square_at(pixel)
        if self.session.battle.field.holds(square):
            if not self.app.controls.shifted:
                self.modes.use(None)
            add(self.context, self.keys, square)

    def overlays(self, usual: Overlays) -> Overlays:
        return Overlays()

    def draw_overlay(self, ui: Ui, field: Box) -> None:
        camera = self.map_view.camera
        squares, colour = self._landing(camera.square_at(self.app.controls.pixel), self.session.history.head)
        self.map_view.draw_landing(ui, ((square, colour) for square in squares))

    def _find_landing(self, square: Square, head: int) -> tuple[tuple[Square, ...], theme.Colour]:
        """Where the rules would put it. `head` is only so that a changed battle is asked afresh."""
        battle = self.session.battle
        if not battle.field.holds(square):
            return (), theme.INK
        try:
            after = play.resolve(battle, add_action(battle, self.keys, square), quiet=True).battle
        except WartableError:
            return (square,), theme.DANGER
        if len(after.units) == len(battle.units):  # it arrives later
            return (square,), theme.SECRET
        unit = next(reversed(after.units.values()))
        return unit.squares, colour_of(after, unit.side)
