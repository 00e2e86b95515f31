"""Which of the Storyteller's previews the players may see.

None is passed on as it is: each is worked out again on the battle as the players know it, so that no outline
bends round, and no arrow points at, anyone unseen.
"""

from functools import cached_property
from typing import Literal

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from game.render.overlays.planning import Drag, Overlays
from game.render.overlays.pointer import PointerOverlay, measured
from game.ui.battle.plan import Plan, reach_of
from rules.field.squares import Square
from rules.field.visibility import Mask
from rules.mechanics.positions import centre
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.views import previews
from rules.views.previews import Preview
from rules.views.view import View, as_expected, view_of

Shared = Literal["none", "players", "all"]


class UnitPreviews:
    """A unit in the battle as the players know it. Each preview is worked out only if it is shown."""

    def __init__(self, known: Battle, unit: Unit, ground: Mask | None) -> None:
        self.known, self.unit, self.ground = known, unit, ground
        self._drag: Drag | None = None

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.known, self.unit)

    @cached_property
    def reach(self) -> dict[Square, int]:
        """Only over ground that they have seen, or it would bend round walls and water in the fog."""
        ranks = np.reshape(self.unit.squares, (-1, 2)) - centre(self.unit)
        reach = reach_of(self.known, self.unit)
        return {to: rounds for to, rounds in reach.items() if _in_sight(self.ground, ranks + to)}

    def dragged(self, to: Square) -> Drag:
        if not (self._drag and self._drag.to == to):
            self._drag = Drag(self.unit.id, _preview(self.known, self.unit, to, self.ground), to)
        return self._drag


class PreviewSharing:
    def __init__(self) -> None:
        self.whose: Shared = "players"  # an enemy's reach would tell its speed
        self._chosen: UnitPreviews | None = None
        self._prefetched: UnitPreviews | None = None

    def prefetch(self, battle: Battle, selected: str | None) -> None:
        """Works out their view and, while an unseen unit is selected or has the turn, what is shown instead."""
        view = view_of(battle, players=True)
        masked = any(id and id not in view.pieces for id in (battle.turn, selected))
        if masked and (chosen := self._choose(battle, view.turn)):
            _ = chosen.plan, chosen.reach
            self._prefetched = chosen

    def overlays(self, battle: Battle, own: Overlays) -> Overlays:
        view = view_of(battle, players=True)
        masked = own.selected is not None and own.selected not in view.pieces
        chosen = self._chosen = self._choose(battle, view.turn if masked else own.selected)
        if not chosen:
            return Overlays()
        if masked:
            return replace(chosen.plan.overlays(bool(own.bands)), reach=chosen.reach, choices=())
        shared = Overlays(chosen.unit.id, reach=chosen.reach if own.reach else None, bands=own.bands)
        if own.drag and own.drag.to:
            return replace(shared, drag=chosen.dragged(own.drag.to))
        all_seen = view.pieces.keys() >= {*own.struck, *own.endangered, *own.aided}
        aim = own if all_seen else chosen.plan.overlays(False)
        shared = replace(shared, template=aim.template if aim.attacker else None)
        return replace(shared, attacker=aim.attacker, struck=aim.struck, endangered=aim.endangered, aided=aim.aided)

    def pointer_overlay(self, battle: Battle, own: PointerOverlay) -> PointerOverlay:
        """A ruler or a template that starts on someone unseen stays with the Storyteller."""
        ground = _known_ground(view_of(battle, players=True))
        if own.drawing and (own.drawing.secret or not _in_sight(ground, own.drawing.points)):
            own = replace(own, drawing=None)
        if not (own.ruler or own.template):
            return own
        x, y = own.template.points[0] if own.template else (own.ruler[0][0] + 0.5, own.ruler[0][1] + 0.5)
        unseen = (piece for piece in view_of(battle).pieces.values() if piece.unseen)
        middles = ((left + 0.5, top + 0.5) for piece in unseen for left, top in piece.squares)
        if any(abs(across - x) <= 0.5 and abs(down - y) <= 0.5 for across, down in middles):
            return replace(own, ruler=(), template=None)
        return measured(battle, own)

    def _choose(self, battle: Battle, id: str | None) -> UnitPreviews | None:
        """None unless its previews are shared."""
        view = view_of(battle, players=True)
        piece = view.pieces.get(id or "")
        if not piece or self.whose == "none" or (self.whose == "players" and piece.side not in battle.players):
            return None
        known = as_expected(battle)
        for chosen in self._chosen, self._prefetched:
            if chosen and chosen.known is known and chosen.unit.id == piece.id:
                return chosen
        return UnitPreviews(known, known.units[piece.id], _known_ground(view))


def _known_ground(view: View) -> Mask | None:
    return view.known.unpacked(view.size) if view.known else None


def _in_sight(ground: Mask | None, points: ArrayLike) -> bool:
    if ground is None:
        return True
    squares = np.floor(points).astype(np.intp).reshape(-1, 2)
    on_field = ((squares >= 0) & (squares < ground.shape[::-1])).all()
    return bool(on_field and ground[squares[:, 1], squares[:, 0]].all())


def _preview(known: Battle, unit: Unit, to: Square, ground: Mask | None) -> Preview:
    """With no reason for a refusal, and no way across ground that the players have yet to see."""
    preview = previews.preview_move(known, unit, to)
    if not _in_sight(ground, (to, *preview.path)):
        return Preview(())
    return replace(preview, notes=(), refusal="" if preview.path or not preview.refusal else "Not there")
