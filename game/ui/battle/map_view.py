"""The battle's map as the Storyteller sees it: the camera, the scene, and what is switched on."""

from collections.abc import Iterable
from functools import partial
from time import monotonic

from pygame import SRCALPHA, Surface

from game.render import theme
from game.render.cache import picture_cache
from game.render.camera import Camera, Size
from game.render.ground import Ground
from game.render.overlays.planning import Overlays
from game.render.regions import blit_squares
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
            now = monotonic()
            if self.scene.draw(ui.surface, camera, view, now=now, grid=self.grid, zoom=ui.scale) != now:
                break

    def unit_at(self, pixel: tuple[int, int]) -> str | None:
        found, units = self.scene.unit_at(pixel), self._session.battle.units
        return found if found in units and units[found].squares else None

    def draw_landing(self, ui: Ui, squares: Iterable[tuple[Square, theme.Colour]]) -> None:
        """Where units that are being placed would stand."""
        blit_squares(ui.surface, self.camera, squares, partial(_landing, ui.px(4), ui.px(1.5)))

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


@picture_cache(4)
def _landing(radius: int, line: int, colour: theme.Colour, size: Size) -> Surface:
    picture = Surface(size, SRCALPHA)
    shapes.rounded(picture, picture.get_rect().inflate(-2, -2), colour, radius)
    shapes.rounded(picture, picture.get_rect().inflate(-2, -2), theme.INK, radius, line)
    return picture


def colour_of(battle: Battle, side: str) -> theme.Colour:
    return theme.side_colour(view_of(battle).heraldry.get(side, Heraldry()))
