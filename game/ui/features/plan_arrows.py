"""The computer's plan, as an arrow and a reason for each unit, in the Storyteller's window alone."""

from collections.abc import Sequence
from time import monotonic
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.render import theme
from game.render.overlays.planning import Overlays
from game.render.pens import caption, note
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import Feature
from game.ui.battle.map_view import colour_of
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.ui import Ui
from rules.base.words import capitalised
from rules.engine.step import Step
from rules.field.squares import Square
from rules.model.unit import Unit

if TYPE_CHECKING:
    from rules.opponent.arrows import Arrow

THINKING = 0.015  # seconds of a frame
SMOOTHING = 2  # squares of a route between the bends of its arrow
# From a point of the arrow, in the label's own widths and heights. Any further, and it seems another's.
LABEL_OFFSETS = [(across, down) for down in (1, -1, 0) for across in (0, 0.5, -0.5)]


class PlanArrows(Feature):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.shown = False
        self.arrows: dict[str, Arrow] = {}
        self._stale: list[Unit] = []
        self.changed(None)

    def menus(self) -> dict[str, Sequence[Command | None]]:
        tip = "An arrow for each unit that it would play. The players never see them."
        return {"Playtest": [Command("Show the computer's plan", self._toggle, tip=tip, on=self.shown)]}

    def changed(self, step: Step | None) -> None:
        """The plan is for the units that the computer plays or that have orders. If it plays none, it is for all."""
        battle = self.session.battle
        units = [
            unit for unit in battle.on_field() if unit.state == "fighting" and not (unit.bystander or unit.attached)
        ]
        everyone = not any(unit.computer for unit in units)
        played = [unit for unit in units if unit.computer or unit.standing_order or (everyone and not unit.player)]
        self._stale = [] if battle.outcome or not self.shown else played
        wanted = {unit.id for unit in self._stale}
        self.arrows = {id: each for id, each in self.arrows.items() if id in wanted}

    def tick(self) -> bool:
        """A few arrows in each frame, so that a great army never stalls the window."""
        busy, until = bool(self._stale), monotonic() + THINKING
        while self._stale and monotonic() < until:
            from rules.opponent.arrows import arrow_of

            unit = self._stale.pop()
            self.arrows[unit.id] = arrow_of(self.session.battle, unit)
        return busy

    def overlays(self, usual: Overlays) -> Overlays:
        battle = self.session.battle
        routes = ((_bends(each.path), battle.units[id].side) for id, each in self.arrows.items() if each.path[1:])
        return replace(usual, routes=tuple((route, colour_of(battle, side)) for route, side in routes))

    def draw_overlay(self, ui: Ui, field: Box) -> None:
        """Each reason beside its arrow, clear of units and names. One with no room shows on pointing at its unit."""
        if not self.arrows:
            return
        camera, taken, unplaced = self.map_view.camera, self.map_view.scene.unit_rects(), {}
        for id, each in self.arrows.items():
            words = caption(((capitalised(each.why), theme.INK),), ui.px(12), 190)
            points = [camera.centre_of(square) for square in (each.path[len(each.path) // 2], *_bends(each.path))]
            places = (
                words.get_rect(center=(x + across * words.width, y + down * words.height))
                for across, down in LABEL_OFFSETS
                for x, y in points
            )
            if place := next((p for p in places if p.collidelist(taken) < 0 and camera.rect.contains(p)), None):
                taken.append(ui.surface.blit(words, place))
            else:
                unplaced[id] = camera.rect_of(*each.path[0], 1, 1)
        if (hovered := self.map_view.overlays.hovered) and hovered in unplaced:
            note(ui.surface, capitalised(self.arrows[hovered].why), ui.px(12), unplaced[hovered])

    def _toggle(self) -> None:
        self.shown = not self.shown
        self.changed(None)


def _bends(path: Sequence[Square]) -> tuple[Square, ...]:
    """Every few squares of a route, so that its arrow is not a staircase."""
    return (*path[: max(len(path) - 1, 1) : SMOOTHING], path[-1])
