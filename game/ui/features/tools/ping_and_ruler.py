"""Pings and the ruler."""

from collections.abc import Callable

from game.render.camera import Point, square_of
from game.render.overlays.pointer import PointerOverlay
from game.ui.battle.context import BattleContext
from game.ui.features.tools.drag_mode import DragMode
from rules.field.squares import Square


class PingMode(DragMode):
    hint = "Click where everyone should look · Esc stops"

    def __init__(self, context: BattleContext, ping: Callable[[Point], None]) -> None:
        super().__init__(context)
        self.ping = ping

    def drag_ended(self, points: list[Point]) -> None:
        self.ping(points[-1])


class RulerMode(DragMode):
    """A drag measures from end to end. Clicks lay waypoints, and the ruler goes on to the pointer."""

    hint = "Drag to measure, or click for waypoints · Right-click starts again · Esc stops"

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.waypoints: list[Square] = []
        self.laid = False  # it was dragged out, and lies where it was left

    def drag_ended(self, points: list[Point]) -> None:
        start, end = square_of(points[0]), square_of(points[-1])
        kept = [] if self.laid else self.waypoints
        self.waypoints = [*kept, end] if kept or start == end else [start, end]
        self.laid = not kept and start != end

    def right_clicked(self, pixel: tuple[int, int]) -> None:
        if not self.waypoints:
            self.modes.use(None)
        self.waypoints, self.laid = [], False

    def pointer_overlay(self) -> PointerOverlay:
        squares = self.waypoints
        if self.trace and (self.laid or not squares):
            squares = [square_of(self.trace[0]), square_of(self.pointer)]
        elif squares and not self.laid:
            squares = [*squares, square_of(self.pointer)]
        field, battle = self.session.battle.field, self.session.battle
        held = tuple((min(field.width - 1, max(0, x)), min(field.height - 1, max(0, y))) for x, y in squares)
        # Bands may depend on the weapon, and only the players' own weapons are no secret.
        ours = [unit.id for unit in battle.on_field() if unit.side in battle.players]
        reader = self.selection.id if self.selection.id in ours else next(iter(ours), None)
        return PointerOverlay(ruler=held, bands=battle.system.bands(battle, battle.units[reader]) if reader else ())
