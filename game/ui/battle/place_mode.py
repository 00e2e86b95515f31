"""Adding a unit: choosing it from the library, and the input mode for putting it on the field."""

from functools import lru_cache
from typing import Any

import pygame

from game.render import theme
from game.render.overlays.planning import Overlays
from game.ui.battle.context import BattleContext, Mode
from game.ui.battle.top_bar import colour_of
from game.ui.kit import shapes
from game.ui.kit.box import Box
from game.ui.kit.ui import Ui
from rules import play
from rules.actions.overrides import Add
from rules.base.errors import WartableError
from rules.base.names import unused_name
from rules.field.squares import Square
from rules.model.battle import Battle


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


def add_action(battle: Battle, keys: dict[str, Any], at: Square | None) -> Add:
    return Add(values=keys | {"name": unused_name((each.name for each in battle.roster), keys["name"]), "at": at})


def add(context: BattleContext, keys: dict[str, Any], at: Square | None) -> None:
    action = add_action(context.session.battle, keys, at)
    session, name = context.session, action.values["name"]
    with context.app.guard():  # a refused square is no reason to keep the library open
        session.submit(
            action,
            then=lambda: context.selection.select(
                None if session.battle.awaited(name) else session.battle.unit(name).id
            ),
        )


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
        for square in squares:
            rect = pygame.Rect(camera.to_screen(square), (camera.scale, camera.scale)).inflate(-2, -2)
            shapes.rounded(ui.surface, rect, colour, ui.px(4))
            shapes.rounded(ui.surface, rect, theme.INK, ui.px(4), ui.px(1.5))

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
