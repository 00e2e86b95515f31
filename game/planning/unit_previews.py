"""A unit's reach and route as the players may be shown them, with nothing of the ground under the fog."""

from functools import cached_property

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from game.planning.plan import Plan, reach_of
from game.render.overlays.planning import DraggedUnit
from rules.field.squares import Square
from rules.field.visibility import Mask
from rules.mechanics.positions import centre
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.views import previews
from rules.views.previews import Preview
from rules.views.view import View


class UnitPreviews:
    """A unit in the battle as the players know it. Each preview is worked out only if it is shown."""

    def __init__(self, known: Battle, unit: Unit, ground: Mask | None) -> None:
        self.known, self.unit, self.ground = known, unit, ground
        self._drag: DraggedUnit | None = None

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.known, self.unit)

    @cached_property
    def reach(self) -> dict[Square, int]:
        """Only over ground that they have seen, or it would bend round walls and water in the fog."""
        ranks = np.reshape(self.unit.squares, (-1, 2)) - centre(self.unit)
        reach = reach_of(self.known, self.unit)
        return {to: rounds for to, rounds in reach.items() if in_sight(self.ground, ranks + to)}

    def dragged(self, to: Square) -> DraggedUnit:
        if not (self._drag and self._drag.to == to):
            self._drag = DraggedUnit(self.unit.id, _preview(self.known, self.unit, to, self.ground), to)
        return self._drag


def known_ground(view: View) -> Mask | None:
    return view.known.unpacked(view.size) if view.known else None


def in_sight(ground: Mask | None, points: ArrayLike) -> bool:
    if ground is None:
        return True
    squares = np.floor(points).astype(np.intp).reshape(-1, 2)
    on_field = ((squares >= 0) & (squares < ground.shape[::-1])).all()
    return bool(on_field and ground[squares[:, 1], squares[:, 0]].all())


def _preview(known: Battle, unit: Unit, to: Square, ground: Mask | None) -> Preview:
    """With no reason for a refusal, and no way across ground that the players have yet to see."""
    preview = previews.preview_move(known, unit, to)
    if not in_sight(ground, (to, *preview.path)):
        return Preview(())
    return replace(preview, notes=(), refusal="" if preview.path or not preview.refusal else "Not there")
