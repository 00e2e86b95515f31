"""The battle's map as the Storyteller sees it: the camera, the scene, and what is switched on."""

from collections.abc import Iterable
from time import monotonic

from game.render import theme
from game.render.camera import Camera
from game.render.ground import Ground
from game.render.overlays.planning import Overlays
from game.render.scene import Scene
from game.session.session import Session
from game.ui.kit import shapes
from game.ui.kit.box import Box
from game.ui.kit.ui import Ui
from game.ui.shell.viewport import Viewport
from rules.engine.step import Step
from rules.field.squares import Square, bounds
from rules.model.battle import Battle
from rules.model.sides import Heraldry
from rules.views.view import view_of

MARGIN = 2  # squares round the armies
_SHARPENING = 12  # frames at most


class MapView:
    def __init__(self, session: Session, ground: Ground | None = None) -> None:
        self._session, self._map = session, session.map
        self.ground = ground or Ground(session.map)
        self.scene = Scene(self.ground)
        self.viewport = Viewport(session.battle.field.width, session.battle.field.height)
        self.overlays = Overlays()  # as last drawn
        self.grid = self.ranges = True
        self.fit_armies()

    @property
    def camera(self) -> Camera:
        return self.viewport.camera

    def fit_armies(self) -> None:
        if squares := tuple(square for unit in self._session.battle.on_field() for square in unit.squares):
            left, top, right, bottom = bounds(squares)
            around = 2 * MARGIN + 1
            self.viewport.fit((left - MARGIN, top - MARGIN, right - left + around, bottom - top + around))

    def rehearse(self, ui: Ui, field: Box) -> None:
        """Draws its first frames on a spare surface, which caches all that is slow in them. Any thread may."""
        camera, view = self.viewport.place(ui, ui.pixels(field)), view_of(self._session.battle)
        self.ground.prepare()
        for _ in range(_SHARPENING):
            if self.ground.draw(ui.surface, camera, grid=self.grid, now=(now := monotonic())) != now:
                break
        self.scene.draw(ui.surface, camera, view, now=monotonic(), grid=self.grid, zoom=ui.scale)

    def unit_at(self, pixel: tuple[int, int]) -> str | None:
        found, units = self.scene.unit_at(pixel), self._session.battle.units
        return found if found in units and units[found].squares else None

    def draw_landing(self, ui: Ui, squares: Iterable[tuple[Square, theme.Colour]]) -> None:
        """Where units that are being placed would stand."""
        for square, colour in squares:
            rect = self.camera.rect_of(*square).inflate(-2, -2)
            shapes.rounded(ui.surface, rect, colour, ui.px(4))
            shapes.rounded(ui.surface, rect, theme.INK, ui.px(4), ui.px(1.5))

    def changed(self, before: Battle, step: Step | None) -> None:
        """Animates a step, and takes up a map that has been replaced."""
        session = self._session
        if self._map is not session.map:
            self._map, self.ground, old = session.map, Ground(session.map), self.scene
            self.scene = Scene(self.ground)
            self.scene.terrain, self.scene.overhead, self.scene.motion = old.terrain, old.overhead, old.motion
            self.viewport.size = session.battle.field.width, session.battle.field.height
        if step:
            self.scene.motion.play(step.cues, view_of(before), view_of(step.battle), monotonic())
        else:
            self.scene.motion.stop()


def colour_of(battle: Battle, side: str) -> theme.Colour:
    return theme.side_colour(view_of(battle).heraldry.get(side, Heraldry()))
