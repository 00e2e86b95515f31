"""Brief animations. The battle has already moved on, so nothing waits for them."""

from collections import Counter
from collections.abc import Iterable
from math import pi, sin
from typing import NamedTuple

from pygame import Surface, Vector2
from pygame.math import smoothstep

from game.render.overlays.planning import line_between
from game.render.pens import WHITE, arrow, outlined
from game.render.theme import DANGER, GOLD
from game.render.units.layer import Shifts, UnitLayer
from game.render.units.sprites import Pose
from rules.field.squares import Footprint, middle
from rules.model.log import Cue
from rules.views.view import Piece, View

_SECONDS = {"move": 0.3, "strike": 0.3, "shoot": 0.4, "harm": 1.4, "word": 1.4}
_STEP = 0.1  # seconds
_MOST = 80


class Act(NamedTuple):
    cue: Cue
    start: float
    piece: Piece  # as it was before, for it may have left the field since
    target: Footprint  # of the unit or the work that it strikes
    riders: tuple[str, ...]

    def share(self, now: float) -> float:
        return (now - self.start) / _SECONDS[self.cue.kind]


class Motion:
    def __init__(self) -> None:
        self.acts: list[Act] = []

    def play(self, cues: Iterable[Cue], before: View, now: float) -> None:
        """Words wait for the blow to land, and follow one another up from each unit."""
        self.acts = [act for act in self.acts if act.cue.kind != "move"]
        landed, words = now, Counter[str]()
        for cue in cues:
            if not (piece := before.pieces.get(cue.unit)):
                continue
            start = now
            if cue.kind in ("strike", "shoot"):
                landed = now + _SECONDS[cue.kind] * 0.6
            elif cue.kind != "move":
                start = landed + 0.6 * words[cue.unit]
                words[cue.unit] += 1
            tokens = before.pieces.values() if piece.group and cue.kind == "move" else ()
            riders = tuple(other.id for other in tokens if other.attached == piece.id)
            target = before.pieces[cue.target].squares if cue.target in before.pieces else ()
            self.acts.append(Act(cue, start, piece, (cue.square,) if cue.square else target, riders))
        del self.acts[:-_MOST]

    def busy(self, now: float) -> bool:
        self.acts = [act for act in self.acts if act.share(now) < 1]
        return bool(self.acts)

    def shifts(self, now: float) -> Shifts:
        shifts: dict[str, Vector2] = {}
        for act in self.acts:
            share, path = min(1, max(0, act.share(now))), act.cue.path
            if act.cue.kind == "move" and len(path) > 1:
                step, part = divmod(smoothstep(0, 1, share) * (len(path) - 1.0001), 1)
                shift = Vector2(path[int(step)]).lerp(path[int(step) + 1], part) - path[-1]
                for id in (act.cue.unit, *act.riders):
                    shifts[id] = shifts.get(id, Vector2()) + shift
            elif act.cue.kind == "strike" and act.target:
                way = Vector2(middle(act.target)) - middle(act.piece.squares)
                shifts.setdefault(act.cue.unit, Vector2().move_towards(way, 0.25 * sin(pi * share)))
        return {id: (shift.x, shift.y) for id, shift in shifts.items()}

    def poses(self, now: float) -> dict[str, Pose]:
        poses: dict[str, Pose] = {}
        for act in self.acts:
            if act.cue.kind == "move":
                step: Pose = "step_left" if now // _STEP % 2 else "step_right"
                poses |= dict.fromkeys((act.cue.unit, *act.riders), step)
            elif act.cue.kind in ("strike", "shoot"):
                poses[act.cue.unit] = "strike"
        return poses

    def draw(self, surface: Surface, stage: UnitLayer, now: float) -> None:
        for act in self.acts:
            if (share := act.share(now)) < 0:
                continue
            if act.cue.kind == "shoot" and act.target:
                _volley(surface, stage, act.piece, act.target, share)
            if act.cue.kind == "harm" and share < 0.25:
                stage.light(surface, act.cue.unit, DANGER)
            if act.cue.text:
                piece = stage.view.pieces.get(act.cue.unit, act.piece)
                x, y = stage.camera.centre_of(middle(piece.squares))
                size, colour = (34, WHITE) if act.cue.kind == "harm" else (26, GOLD)
                words = outlined(act.cue.text, round(size * stage.zoom), colour).copy()
                words.set_alpha(round(255 * min(1, 4 * (1 - share))))
                place = words.get_rect(center=(x, y - 80 * stage.zoom * share))
                if stage.camera.rect.collidepoint(x, y):
                    place.clamp_ip(stage.camera.rect)
                surface.blit(words, place)


def _volley(surface: Surface, stage: UnitLayer, shooter: Piece, target: Footprint, share: float) -> None:
    start, end = map(Vector2, line_between(stage.camera, shooter.squares, target))
    if not (way := end - start):
        return
    shaft = way.normalize() * 22 * stage.zoom
    for lane in (-2, -1, 0, 1, 2) if shooter.group else (0,):
        spread = shaft.rotate(90) * lane * (0.25 + 0.3 * sin(pi * share))
        tip = start + way * share + spread - shaft * abs(lane) * 0.3
        arrow(surface, [(tip.x - shaft.x, tip.y - shaft.y), (tip.x, tip.y)], WHITE, 1.8 * stage.zoom)
