"""The projector's own camera."""

from time import monotonic
from typing import Literal

from pygame.math import Vector2, lerp, smoothstep

from game.render.camera import Camera, FieldBox, Point, Size
from rules.field.squares import middle
from rules.views.view import View

CameraMode = Literal["frame", "follow", "lock"]

NARROWEST = 3  # squares
GLIDE_SECONDS = 0.6


class AutoCamera:
    def __init__(self) -> None:
        self.aim: CameraMode = "frame"
        self.glides = True
        self._box: FieldBox | None = None  # what it last showed
        self._turn: str | None = None
        self._glide: tuple[Camera, Camera, float] | None = None  # from, to, and when it set out

    @property
    def goal(self) -> Camera | None:
        """Where it is gliding to, if it is."""
        return self._glide[1] if self._glide and self._glide[0] != self._glide[1] else None

    def camera(self, view: View, size: Size, true_scale: float | None) -> Camera:
        """At true scale it moves only by hand, and by whole squares, for miniatures are standing on it."""
        from game.render.players_picture import framing

        area = 0, 0, *size
        if self._box is None or (self.aim == "frame" and not true_scale):
            goal = framing(view, size, self._glide[1] if self._glide else None)
            camera = self._toward(goal, at_once=bool(true_scale) or not self.glides)
        else:
            self._glide = None
            camera = Camera.fitting(area, self._box)
        if true_scale:
            across, down = (side / true_scale / 2 for side in area[2:])
            x, y = camera.centre
            camera = Camera(area, (round(x - across) + across, round(y - down) + down), true_scale)
        elif self.aim == "follow" and view.turn and view.turn != self._turn:
            place = middle(view.pieces[view.turn].squares)
            if not camera.rect.collidepoint(camera.to_screen(place)):
                camera = Camera(area, place, camera.scale)
        self._box, self._turn = camera.box, view.turn
        return camera

    def _toward(self, goal: Camera, at_once: bool) -> Camera:
        """A cut to new ground would lose the players their place."""
        now = monotonic()
        start, end, began = self._glide or (goal, goal, now)
        share = min(1, (now - began) / GLIDE_SECONDS)
        share = smoothstep(0, 1, share)
        x, y = Vector2(start.centre).lerp(end.centre, share)
        between = Camera(end.area, (x, y), lerp(start.scale, end.scale, share))
        camera = between if share < 1 and start != end else end
        if at_once or goal.area != end.area:
            camera = goal
        if goal != end or camera == goal:
            start, began = camera, now
        self._glide = start, goal, began
        return camera

    def follow(self, storyteller: Camera) -> None:
        self._box = storyteller.box

    def lock(self, box: FieldBox, way: Point, field: Size) -> None:
        """On a box that is shifted by so many squares, but never off the field, nor tiny or vast."""
        left, top, width, height = box
        if NARROWEST <= max(width, height) <= 8 * max(*field, 20):
            left = min(field[0] - width / 2, max(-width / 2, left + way[0]))
            top = min(field[1] - height / 2, max(-height / 2, top + way[1]))
            self.aim, self._box = "lock", (left, top, width, height)
