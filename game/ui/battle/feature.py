"""A feature adds menus, keys, bars and overlays to the battle screen."""

from collections.abc import Sequence

from game.render.overlays.planning import Overlays
from game.ui.battle.context import BattlePart
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.ui import Ui
from rules.engine.step import Step
from rules.model.battle import Battle


class Feature(BattlePart):
    """Made for each battle, in `features.standard`. Its commands get their keys and a line of help."""

    def tools(self) -> Sequence[Command]:
        """Icons in the strip at the left of the field."""
        return ()

    def menus(self) -> dict[str, Sequence[Command | None]]:
        """Lines for the menus at the bottom right, by the menu's name. A new name makes a new menu."""
        return {}

    def unit_menu(self, unit: str) -> Sequence[Command]:
        """Lines for a unit's own menu."""
        return ()

    def draw_bar(self, ui: Ui, field: Box) -> None:
        """Cuts a bar from an edge of the field's box, before the field is laid out, and draws in it."""

    def overlays(self, usual: Overlays) -> Overlays:
        """With anything of its own that is to be drawn among the units, beneath their names."""
        return usual

    def draw_overlay(self, ui: Ui, field: Box) -> None:
        """Drawn over the field, and clipped to it."""

    def tick(self) -> bool:
        """As `Screen.tick`."""
        return False

    def prefetch(self, battle: Battle) -> None:
        """Off the window's thread: a chance to work out what will be drawn if the battle comes to this."""

    def changed(self, step: Step | None) -> None:
        """The battle has changed: by this step or, with None, by undo, redo or a new map."""

    def closed(self) -> None:
        pass
