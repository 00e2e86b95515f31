"""What happens on screen after a step. The battle has already moved on, so nothing waits for it."""

from collections import Counter
from collections.abc import Sequence
from math import pi, sin
from typing import Literal

from msgspec import Struct
from pygame import Rect, Surface, Vector2
from pygame.math import smoothstep

from game.render.effects import attacks
from game.render.effects.particles import faded
from game.render.effects.titles import Title, draw_title, titles_between
from game.render.pens import WHITE, outlined
from game.render.theme import DANGER, GOLD
from game.render.units.layer import Shifts, UnitLayer
from game.render.units.sprites import Pose
from rules.field.squares import Footprint, middle
from rules.model.log import Cue
from rules.views.view import Piece, View

AnimationAmount = Literal["full", "brief", "off"]

_SECONDS = {"move": 0.85, "strike": 0.9, "shoot": 1.1, "spell": 1.3, "harm": 1.0, "word": 1.1, "fall": 1.1}
_BRIEF = 0.4  # of the time
_STEP = 0.12  # seconds
_BLOWS = 3
_MOST = 80


class Animation(Struct, frozen=True):
    kind: str  # a cue's, or "fall" for a unit that breaks or leaves the field
    cue: Cue
    start: float
    seconds: float
    before: View
    piece: Piece  # as it was before, for it may have left the field since
    target: Footprint = ()  # of the unit or the work that it strikes
    riders: tuple[str, ...] = ()

    def share(self, now: float) -> float:
        return (now - self.start) / self.seconds


class Motion:
    def __init__(self) -> None:
        self.amount: AnimationAmount = "full"
        self.animations: list[Animation] = []
        self.titles: list[tuple[float, Title]] = []  # each with its start
        self.landed = 0.0  # when the last step's blow lands
        self._unstruck: View | None = None  # the view before it

    @property
    def end(self) -> float:
        ends = [animation.start + animation.seconds for animation in self.animations]
        return max(ends + [start + title.seconds for start, title in self.titles], default=0)

    def stop(self) -> None:
        self.animations, self.titles, self.landed = [], [], 0

    def play(self, cues: Sequence[Cue], before: View, after: View, now: float) -> None:
        """Words wait for the blow to land, and follow one another up from each unit."""
        if self.amount == "off":
            return
        self.animations = [animation for animation in self.animations if animation.kind != "move"]
        pace, landed, words = 1 if self.amount == "full" else _BRIEF, now, Counter[str]()
        pieces, casters, harmed = after.pieces | before.pieces, set(), set()
        for cue in cues:
            if not (piece := pieces.get(cue.unit)) or (cue.kind in ("strike", "shoot") and cue.unit in casters):
                continue
            start, seconds = now, _SECONDS[cue.kind] * pace
            if cue.kind in ("strike", "shoot", "spell"):
                landed = now + seconds * attacks.LANDS
            elif cue.kind != "move":
                start = landed + 0.5 * pace * min(3, words[cue.unit])
                words[cue.unit] += 1
            casters |= {cue.unit} if cue.kind == "spell" else set()
            harmed |= {cue.unit} if cue.kind == "harm" else set()
            tokens = before.pieces.values() if piece.group and cue.kind == "move" else ()
            riders = tuple(other.id for other in tokens if other.attached == piece.id)
            target = (cue.square,) if cue.square else pieces[cue.target].squares if cue.target in pieces else ()
            self.animations.append(Animation(cue.kind, cue, start, seconds, before, piece, target, riders))
        for id, piece in before.pieces.items():
            state = after.pieces[id].state if id in after.pieces else "out" if id in harmed else piece.state
            if state != piece.state and state in ("fleeing", "out"):
                self.animations.append(
                    Animation("fall", Cue("word", id), landed, _SECONDS["fall"] * pace, before, piece)
                )
        del self.animations[:-_MOST]
        if self.amount == "full" and (titles := titles_between(before, after, cues)):
            self.titles, start = [], landed
            for title in titles:
                self.titles.append((start, title))
                start += title.seconds
        self.landed, self._unstruck = (landed, before) if landed > now else (self.landed, None)

    def ground(self, view: View, now: float) -> View:
        """Nobody falls, and no wall breaks, until the blow lands."""
        return self._unstruck if self._unstruck and now < self.landed else view

    def busy(self, now: float) -> bool:
        self.animations = [animation for animation in self.animations if animation.share(now) < 1]
        self.titles = [(start, title) for start, title in self.titles if now < start + title.seconds]
        return bool(self.animations or self.titles)

    def shifts(self, now: float) -> Shifts:
        shifts: dict[str, Vector2] = {}
        for animation in self.animations:
            share, path = min(1, max(0, animation.share(now))), animation.cue.path
            if animation.kind == "move" and len(path) > 1:
                step, part = divmod(smoothstep(0, 1, share) * (len(path) - 1.0001), 1)
                shift = Vector2(path[int(step)]).lerp(path[int(step) + 1], part) - path[-1]
                for id in (animation.cue.unit, *animation.riders):
                    shifts[id] = shifts.get(id, Vector2()) + shift
            elif animation.kind == "strike" and animation.target:
                way = Vector2(middle(animation.target)) - middle(animation.piece.squares)
                lunge = 0.12 * sin(pi * share) + 0.1 * abs(sin(_BLOWS * pi * share))
                shifts.setdefault(animation.cue.unit, Vector2().move_towards(way, lunge))
        return {id: (shift.x, shift.y) for id, shift in shifts.items()}

    def poses(self, now: float) -> dict[str, Pose]:
        """In a melee the two front ranks strike by turns."""
        poses: dict[str, Pose] = {}
        for animation in self.animations:
            share = animation.share(now)
            if animation.kind == "move":
                step: Pose = "step_left" if (now - animation.start) // _STEP % 2 else "step_right"
                poses |= dict.fromkeys((animation.cue.unit, *animation.riders), step)
            elif animation.kind == "strike":
                poses[animation.cue.unit if 0.25 < share * _BLOWS % 1 < 0.8 else animation.cue.target] = "strike"
            elif animation.kind in ("shoot", "spell") and share < attacks.LANDS:
                poses[animation.cue.unit] = "strike"
        return poses

    def draw(self, surface: Surface, units: UnitLayer, now: float) -> None:
        camera = units.camera
        for animation in sorted(
            self.animations, key=lambda animation: (animation.kind != "fall", bool(animation.cue.text))
        ):
            share, piece = animation.share(now), animation.piece
            if animation.kind == "fall":
                _draw_fall(surface, units, animation, share)
            elif share < 0:
                continue
            elif animation.kind == "move" and piece.group and piece.travel == "foot" and len(animation.cue.path) > 1:
                attacks.draw_dust(surface, camera, piece, animation.cue.path, share)
            elif animation.kind == "strike" and animation.target:
                attacks.draw_melee(surface, camera, piece, animation.target, share)
            elif animation.kind == "shoot" and animation.target:
                attacks.draw_volley(surface, camera, piece, animation.target, share)
            elif animation.kind == "spell":
                attacks.draw_spell(surface, camera, piece, animation.cue.area, share)
            elif animation.kind == "harm" and share < 0.25:
                units.light(surface, animation.cue.unit, DANGER)
            if animation.cue.text:
                _draw_words(surface, units, animation, share)

    def draw_titles(self, surface: Surface, area: Rect, zoom: float, now: float) -> None:
        for start, title in self.titles:
            if now > start:
                draw_title(surface, area, title, zoom, (now - start) / title.seconds)


def _draw_fall(surface: Surface, units: UnitLayer, animation: Animation, share: float) -> None:
    """One that has left the field stands until the blow lands, and then fades."""
    if animation.piece.id not in units.view.pieces and share < 0.5:
        sprites = units.departed(animation.before, animation.piece)
        surface.fblits([(faded(picture, 1 - 2 * share), corner) for picture, corner in sprites])
    if animation.piece.group and share > 0:
        attacks.draw_falling_banner(surface, units.camera, animation.piece, share)


def _draw_words(surface: Surface, units: UnitLayer, animation: Animation, share: float) -> None:
    piece, area = units.view.pieces.get(animation.cue.unit, animation.piece), units.camera.rect
    x, y = units.camera.centre_of(middle(piece.squares))
    size, colour = (34, WHITE) if animation.kind == "harm" else (22, GOLD)
    words = faded(outlined(animation.cue.text, round(size * units.zoom), colour), 4 * (1 - share))
    place = words.get_rect(center=(x, y - 70 * units.zoom * share**0.7))
    surface.blit(words, place.clamp(area) if area.collidepoint(x, y) else place)
