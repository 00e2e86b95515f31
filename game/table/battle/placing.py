"""Adding a unit: choosing it from the library, and the input mode for putting it on the field."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

import pygame

from game.render import theme
from game.render.overlays import Overlays
from game.table.battle.hooks import Mode
from game.table.battle.top_bar import colour_of
from game.table.kit import shapes
from game.table.kit.box import Box
from game.table.kit.ui import Ui
from rules import play
from rules.battle import Battle
from rules.errors import WartableError
from rules.field.squares import Square
from rules.names import unused_name
from rules.overrides import Add

if TYPE_CHECKING:
    from game.table.battle.screen import BattleScreen


def add_unit(table: "BattleScreen", at: Square | None = None) -> None:
    """On this square, or wherever is clicked next."""
    from game.table.units.library import Library

    def chosen(keys: dict[str, Any]) -> None:
        if at:
            add(table, keys, at)
        else:
            table.use(Placing(table, keys))

    table.app.push(Library(table.app, table.battle, chosen, table.plan.unit.side if table.plan else ""))


def adding(battle: Battle, keys: dict[str, Any], at: Square | None) -> Add:
    return Add(values=keys | {"name": unused_name(battle.units.values(), keys["name"]), "at": at})


def add(table: "BattleScreen", keys: dict[str, Any], at: Square | None) -> None:
    action = adding(table.battle, keys, at)
    table.act(action, then=lambda: table.select(table.battle.unit(action.values["name"]).id))


class Placing(Mode):
    def __init__(self, table: "BattleScreen", keys: dict[str, Any]) -> None:
        super().__init__(table)
        self.keys = keys
        self.hint = f"Click where {keys['name']} stands · Shift-click for several · Esc cancels"
        self._landing = lru_cache(maxsize=1)(self._find_landing)

    def clicked(self, pixel: tuple[int, int]) -> None:
        square = self.table.camera.square_at(pixel)
        if self.table.battle.field.holds(square):
            if not self.table.app.controls.shifted:
                self.table.use(None)
            add(self.table, self.keys, square)

    def overlays(self, usual: Overlays) -> Overlays:
        return Overlays()

    def overlay(self, ui: Ui, field: Box) -> None:
        camera = self.table.camera
        squares, colour = self._landing(
            camera.square_at(self.table.app.controls.pixel), self.table.history.head
        )
        for square in squares:
            rect = pygame.Rect(camera.to_screen(square), (camera.scale, camera.scale)).inflate(-2, -2)
            shapes.rounded(ui.surface, rect, colour, ui.px(4))
            shapes.rounded(ui.surface, rect, theme.INK, ui.px(4), ui.px(1.5))

    def _find_landing(self, square: Square, head: int) -> tuple[tuple[Square, ...], theme.Colour]:
        """Where the rules would put it. `head` is only so that a changed battle is asked afresh."""
        battle = self.table.battle
        if not battle.field.holds(square):
            return (), theme.INK
        try:
            after = play.resolve(battle, adding(battle, self.keys, square), quiet=True).battle
        except WartableError:
            return (square,), theme.DANGER
        unit = next(reversed(after.units.values()))
        return unit.squares, colour_of(after, unit.side)
