"""Panning and zooming, for any screen that shows a map.

The wheel, or two fingers up and down, zooms about the pointer. Dragging with the right or middle button
pans, as does the left one when nothing else wants it, and a two-finger swipe that sets off sideways.
"""

from math import exp, inf, log
from time import monotonic

import pygame
from msgspec.structs import replace
from pygame import Event, Rect, Vector2

from game.render.camera import Camera, FieldBox, Point
from game.ui.kit.ui import Ui

WHEEL_STEP = 1.2
NEAREST = 320  # pixels a square
ROOMY = 44  # points a square, at which figures can be made out
SWIPE_PAUSE = 0.2  # seconds without a wheel event that end a gesture
SWIPE_STEP = 40  # points
KEY_SPEED = 1100  # points a second
_ARROWS = {pygame.K_LEFT: (1, 0), pygame.K_RIGHT: (-1, 0), pygame.K_UP: (0, 1), pygame.K_DOWN: (0, -1)}


def wheel_zoom(steps: float) -> float:
    """The factor for one event, limited so that a flick does not lose the place."""
    return float(WHEEL_STEP ** max(-5, min(5, steps)))


class Viewport:
    """Each frame call `place`, then draw with `camera`. Pass on events to `handle`, and time to `tick`."""

    def __init__(self, width: int, height: int) -> None:
        self.size = width, height  # of the field, in squares
        self.camera = Camera((0, 0, 1, 1), (width / 2, height / 2), 1)
        self._framed: FieldBox | None = (0, 0, width, height)
        self._zoomed = 0.0  # when
        self._zoom: tuple[float, Point] | None = None  # the scale that it is heading for, and about where
        self._glide: Point | None = None
        self._grip: Point | None = None
        self._arrows: set[int] = set()
        self._ticked = monotonic()
        self._point = 1.0  # in pixels
        self._swiped, self._sideways = -inf, False

    @property
    def gliding(self) -> bool:
        return self._glide is not None

    def place(self, ui: Ui, area: Rect) -> Camera:
        """`area` is in pixels. Until it has been moved by hand, the view follows the window's size."""
        self.camera = replace(self.camera, area=(area.x, area.y, max(1, area.w), max(1, area.h)))
        self._point = ui.scale
        self._frame()
        ui.bind("+", self.zoom_in)
        ui.bind("=", self.zoom_in)
        ui.bind("-", self.zoom_out)
        return self.camera

    def fit(self, box: FieldBox | None = None) -> None:
        """The whole field, or a box of it."""
        self._framed = box or (0, 0, *self.size)
        self._zoom = self._glide = None
        self._frame()

    def _frame(self) -> None:
        """No nearer than is needed to see it well, and with as little beyond the map's edge as may be."""
        if self._framed is None:
            return
        wanted = Camera.fitting(self.camera.area, self._framed)
        view = wanted.rect.size
        filling = max(pixels / squares for pixels, squares in zip(view, self.size, strict=True))
        scale = min(wanted.scale, max(filling, round(ROOMY * self._point)))

        self.camera = replace(wanted, scale=scale).kept_on(self.size)

    def reveal(self, point: Point) -> None:
        """Glides there if it is out of sight, or nearly."""
        in_sight = self.camera.rect if self._framed else self.camera.rect.scale_by(0.9)
        if not in_sight.collidepoint(self.camera.to_screen(point)):
            self._glide = point

    @property
    def zooming(self) -> bool:
        """Fingers may send so small a step that it is over at once, and then another."""
        return bool(self._zoom) or monotonic() < self._zoomed + 0.05

    def zoom_in(self) -> None:
        self.zoom(WHEEL_STEP**2, self.camera.rect.center)

    def zoom_out(self) -> None:
        self.zoom(WHEEL_STEP**-2, self.camera.rect.center)

    def zoom(self, factor: float, about: Point) -> None:
        whole = Camera.fitting(self.camera.area, (0, 0, *self.size)).scale
        scale = (self._zoom[0] if self._zoom else self.camera.scale) * factor
        self._zoomed = monotonic()
        self._zoom = min(max(NEAREST, whole), max(whole * 0.6, scale)), about

    def pan(self, dx: float, dy: float) -> None:
        self._glide = None
        self._show(self.camera.panned(dx, dy))

    def handle(self, event: Event) -> None:
        match event.type:
            case pygame.MOUSEWHEEL:
                self._wheel(event.precise_x, event.precise_y, event.pos)
            case pygame.MULTIGESTURE if event.num_fingers == 2 and abs(event.pinched) > 0.002:
                self.zoom(exp(event.pinched * 4), event.pos)
            case pygame.MOUSEBUTTONDOWN:
                self._grip = event.pos
            case pygame.MOUSEMOTION if self._grip and any(event.buttons):
                self.pan(event.pos[0] - self._grip[0], event.pos[1] - self._grip[1])
                self._grip = event.pos
            case pygame.MOUSEBUTTONUP | pygame.MOUSEMOTION:
                self._grip = None
            case pygame.KEYDOWN if event.key in _ARROWS:
                self._arrows.add(event.key)

    def _wheel(self, x: float, y: float, about: Point) -> None:
        """Fingers never move straight, so a gesture stays what it began as. A pinch comes with Ctrl."""
        if monotonic() > self._swiped + SWIPE_PAUSE:
            self._sideways = abs(x) > abs(y)
        self._swiped = monotonic()
        if self._sideways and not pygame.key.get_mods() & pygame.KMOD_CTRL:
            self.pan(-x * SWIPE_STEP * self._point, y * SWIPE_STEP * self._point)
        elif y:
            self.zoom(wheel_zoom(y), about)

    def tick(self, held: set[int]) -> bool:
        """`held` is `app.controls.held`. True while the view is moving."""
        now = monotonic()
        seconds, self._ticked = now - self._ticked, now
        seconds = seconds if seconds < 0.1 else 1 / 60
        moving = bool(self._arrows or self._zoom or self._glide)
        for key in self._arrows:
            self.pan(*(way * KEY_SPEED * self._point * seconds for way in _ARROWS[key]))
        self._arrows &= held
        share = 1 - exp(-seconds * 28)
        if self._zoom:
            scale, about = self._zoom
            left = log(scale / self.camera.scale) * (1 - share)
            if abs(left) < 0.01:
                left, self._zoom = 0, None
            self._show(self.camera.zoomed(scale / exp(left), about))
        if self._glide:
            way = Vector2(self._glide) - self.camera.centre
            x, y = way * share / 2 + self.camera.centre
            self._show(replace(self.camera, centre=(x, y)))
            if way.length() * self.camera.scale < 4:
                self._glide = None
        return moving

    def _show(self, camera: Camera) -> None:
        """Never so far off that the field is lost."""
        x, y = camera.centre
        self.camera = replace(camera, centre=(min(self.size[0], max(0, x)), min(self.size[1], max(0, y))))
        self._framed = None
