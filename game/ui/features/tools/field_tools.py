"""The field tools' place in the battle screen: a button and a key for each."""

from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic

from msgspec.structs import replace

from game.render.camera import Point
from game.render.overlays.pointer import PING_SECONDS, PointerOverlay, draw_pointer_overlay, measured
from game.ui.battle.context import BattleContext, Mode
from game.ui.battle.feature import Feature
from game.ui.features.tools.brushes import FogBrush, TerrainBrush
from game.ui.features.tools.drag_mode import DragMode
from game.ui.features.tools.draw_mode import DrawMode
from game.ui.features.tools.ping_and_ruler import PingMode, RulerMode
from game.ui.features.tools.template_mode import TemplateMode
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.ui import NOWHERE, Ui
from rules.views.view import view_of


class FieldTools(Feature):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._pings: tuple[tuple[Point, float], ...] = ()
        self._taken: tuple[str, Mode | None] = "", None

    @property
    def pointer_overlay(self) -> PointerOverlay:
        mode = self.modes.current
        return replace(mode.pointer_overlay() if isinstance(mode, DragMode) else PointerOverlay(), pings=self._pings)

    def ping(self, point: Point) -> None:
        self._pings = (*self._pings[-7:], (point, monotonic()))

    def tools(self) -> Sequence[Command]:
        tools: list[tuple[str, str, str, str, Callable[[BattleContext], Mode]]] = [
            ("Ping", "P", "ping", "make everyone look", partial(PingMode, ping=self.ping)),
            ("Ruler", "U", "ruler", "distance and range, with waypoints", RulerMode),
            ("Template", "C", "cone", "a circle, cone or line, and who is inside", TemplateMode),
            ("Draw", "B", "edit", "freehand", DrawMode),
            ("Label", "X", "label", "write on the field", partial(DrawMode, tool="Label")),
            ("Fog of war", "O", "fog", "what the players can see", FogBrush),
            ("Change the terrain", "K", "brush", "a wall falls, a bridge burns", TerrainBrush),
        ]
        return [
            Command(label, partial(self._take, label, mode), key, tip, icon, on=self._holding(label))
            for label, key, icon, tip, mode in tools
        ]

    def draw_overlay(self, ui: Ui, field: Box) -> None:
        view, pointer = view_of(self.session.battle), measured(self.session.battle, self.pointer_overlay)
        draw_pointer_overlay(ui.surface, self.map_view.camera, view, pointer, ui.scale, monotonic())

    def tick(self) -> bool:
        pinging = bool(self._pings)
        self._pings = tuple(ping for ping in self._pings if monotonic() < ping[1] + PING_SECONDS)
        return pinging

    def _holding(self, label: str) -> bool:
        return self._taken == (label, self.modes.current)

    def _take(self, label: str, mode: Callable[[BattleContext], Mode]) -> None:
        """Taking the tool in hand puts it down. With the pointer on the field, Ping's key pings at once."""
        ui = self.app.ui
        if label == "Ping" and ui.pointer != NOWHERE and not ui.hotspots_at(ui.pointer):
            self.ping(self.map_view.camera.to_field(self.app.controls.pixel))
            return
        self.modes.use(None if self._holding(label) else mode(self.context))
        self._taken = (label, self.modes.current) if isinstance(self.modes.current, DragMode) else ("", None)
