"""Which of the Storyteller's previews the players may see.

None is passed on as it is: each is worked out again on the battle as the players know it, so that no outline
bends round, and no arrow points at, anyone unseen.
"""

from typing import Literal

from msgspec.structs import replace

from game.planning.unit_previews import UnitPreviews, in_sight, known_ground
from game.render.overlays.planning import Overlays
from game.render.overlays.pointer import PointerOverlay, measured
from game.render.scene import prefetch
from rules.model.battle import Battle
from rules.views.knowledge import as_expected
from rules.views.view import view_of

Shared = Literal["none", "players", "all"]

_VAST = 400  # units: a plan then takes too long to make in the frame when one that is unseen is selected


class PreviewSharing:
    def __init__(self) -> None:
        self.whose: Shared = "players"  # an enemy's reach would tell its speed
        self._chosen: UnitPreviews | None = None
        self._prefetched: UnitPreviews | None = None

    def prefetch(self, battle: Battle, selected: str | None) -> None:
        """Works out their view and, while an unseen unit is selected or has the turn, what is shown instead."""
        from game.render.players_picture import action_squares

        prefetch(view := view_of(battle, players=True))
        action_squares(view)
        masked = any(id and id not in view.pieces for id in (battle.turn, selected))
        if (masked or len(view_of(battle).pieces) > max(_VAST, len(view.pieces))) and (
            chosen := self._choose(battle, view.turn)
        ):
            _ = chosen.plan, chosen.reach
            self._prefetched = chosen

    def overlays(self, battle: Battle, own: Overlays) -> Overlays:
        view = view_of(battle, players=True)
        masked = own.selected is not None and own.selected not in view.pieces
        chosen = self._chosen = self._choose(battle, view.turn if masked else own.selected)
        if not chosen or (view.outcome and not own.drag):  # nothing clutters the picture of a victory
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
        ground = known_ground(view_of(battle, players=True))
        if own.drawing and (own.drawing.secret or not in_sight(ground, own.drawing.points)):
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
        return UnitPreviews(known, known.units[piece.id], known_ground(view))
