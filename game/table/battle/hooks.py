"""Two ways to add to the battle screen: a feature that is always there, and a mode that has the pointer."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import Event

from game.render.overlays import Overlays
from game.table.kit.box import Box
from game.table.kit.dialogs import Command
from game.table.kit.ui import Ui
from rules.battle import Battle
from rules.play import Step

if TYPE_CHECKING:
    from game.table.battle.screen import BattleScreen


class Feature:
    """Made for each battle, from the list in features.py. Its commands get their keys and a line of help."""

    def __init__(self, table: "BattleScreen") -> None:
        self.table, self.app = table, table.app

    def tools(self) -> Sequence[Command]:
        """Icons in the strip at the left of the field."""
        return ()

    def menus(self) -> dict[str, Sequence[Command | None]]:
        """Lines for the menus at the bottom right, by the menu's name. A new name makes a new menu."""
        return {}

    def unit_menu(self, unit: str) -> Sequence[Command]:
        """Lines for a unit's own menu."""
        return ()

    def dock(self, ui: Ui, field: Box) -> None:
        """Cuts a bar from an edge of the field's box, before the field is laid out, and draws in it."""

    def overlay(self, ui: Ui, field: Box) -> None:
        """Drawn over the field, and clipped to it."""

    def tick(self) -> bool:
        """As `Screen.tick`."""
        return False

    def foresee(self, battle: Battle) -> None:
        """Off the window's thread: a chance to work out what will be drawn if the battle comes to this."""

    def changed(self, step: Step | None) -> None:
        """The battle has changed: by this step or, with None, by undo, redo or a new map."""

    def closed(self) -> None:
        pass


class Mode:
    """Turns the pointer into actions, and changes nothing itself. Esc leaves it."""

    hint = ""  # shown over the field, such as "Click where the wall falls"
    fleeting = False  # it ends as soon as the battle changes

    def __init__(self, table: "BattleScreen") -> None:
        self.table = table

    def handle(self, event: Event) -> bool:
        """True if it used the event. The rest pan and zoom the view."""
        return False

    def clicked(self, pixel: tuple[int, int]) -> None:
        """The left button, whose press `handle` did not use, came up without panning."""

    def right_clicked(self, pixel: tuple[int, int]) -> None:
        self.table.use(None)

    def overlays(self, usual: Overlays) -> Overlays:
        """What the scene is to light up."""
        return usual

    def overlay(self, ui: Ui, field: Box) -> None:
        """Drawn over the field, and clipped to it."""

    def panel(self, ui: Ui, page: Box) -> bool:
        """Cuts its controls from the top of the side panel. True if they replace the unit's actions."""
        return False
