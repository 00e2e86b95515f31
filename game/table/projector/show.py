"""What the players are shown, whether on the projector or in the only window."""

from math import ceil
from time import monotonic
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect, Surface

from game.render.camera import Camera, Size
from game.render.overlays import Overlays
from game.render.players import NEWS, draw_players, lettering_zoom, news_of
from game.render.scene import Scene
from game.render.sketch import Sketch, draw_sketch
from game.table.battle.context import BattleContext
from game.table.playtest.timeline import Timeline
from game.table.projector.eye import Eye
from game.table.projector.setup import Setup
from game.table.projector.sharing import Sharing
from game.table.tools.feature import TableTools
from rules.battle import Battle
from rules.log import Line
from rules.play import Step
from rules.view import View, as_known, public_cues, public_lines, view_of

LINE_SECONDS = 1.5  # when a step has more lines than fit at once


class Shot(NamedTuple):
    """All that the picture is made from. Nothing in it is secret."""

    view: View
    camera: Camera
    news: tuple[Line, ...]
    overlays: Overlays
    sketch: Sketch
    grid: bool


class Show:
    def __init__(self, context: BattleContext, tools: TableTools, timeline: Timeline) -> None:
        self.session, self.selection, self.map_view = context.session, context.selection, context.map_view
        self.tools, self.timeline = tools, timeline
        self.eye, self.sharing = Eye(), Sharing()
        self.frozen = self.blacked_out = False
        self.shot: Shot | None = None
        self.due: float | None = None  # when the picture will next change by itself
        self._scene = Scene(self.map_view.ground)
        self._news: tuple[View, int, tuple[Line, ...]] | None = None
        self._waiting: tuple[int, Battle] | None = None  # the present, while the timeline is elsewhere
        self._told = 0.0  # when the last step's lines will all have been shown
        self._followed = self.map_view.camera, False

    def changed(self, step: Step | None) -> None:
        if self.frozen or not self.shot:
            return
        if step is None:
            self._scene.stop()
            self._told = 0
            return
        before, now = self.shot.view, monotonic()
        self._scene.play(public_cues(before, view_of(step.battle, players=True), step.cues), before, now)
        if lines := len(list(public_lines(step.battle, step.lines))):
            self._told = now + min(8, max(0, lines - NEWS)) * LINE_SECONDS

    def take(self, size: Size, setup: Setup, display: Size) -> Shot:
        """The picture as it should now be or, while it is frozen, as it was."""
        true_scale = setup.pixels_a_square(display)
        if not (self.frozen and self.shot) and self._scene.ground is not self.map_view.ground:
            self._scene = Scene(self.map_view.ground)
        self._scene.stark = setup.stark
        if self.frozen and self.shot:
            camera = self.eye.camera(self.shot.view, size, true_scale)
            self.shot = self.shot._replace(camera=camera)
            return self.shot
        if (present := self.timeline.present) != self.session.history.head:
            return self._wait_at(present, size, true_scale)
        battle, view = self.session.battle, view_of(self.session.battle, players=True)
        if self._moved_by_hand(view) and self.eye.aim == "follow" and not true_scale:
            self.eye.follow(self.map_view.camera)
        sketch = self.sharing.sketch(battle, self.tools.sketch)
        overlays = self.sharing.overlays(battle, self.map_view.overlays)
        if sketch.template:
            caught = sketch.template.catches(as_known(battle))
            overlays = Overlays(struck=tuple(unit.id for unit in caught), template=sketch.template)
        camera = self.eye.camera(view, size, true_scale)
        self.shot = Shot(
            view, camera, self._latest(battle, view, present), overlays, sketch, self.map_view.grid
        )
        return self.shot

    def _wait_at(self, step: int, size: Size, true_scale: float | None) -> Shot:
        """The Storyteller is looking through the timeline, where an ambush may not yet be hidden."""
        if not (
            self._waiting and self._waiting[0] == step and self._waiting[1].base is self.session.battle.base
        ):
            self._waiting = step, self.session.history.at(step)
        battle = self._waiting[1]
        view = view_of(battle, players=True)
        camera, news = self.eye.camera(view, size, true_scale), self._latest(battle, view, step)
        self.shot = Shot(view, camera, news, Overlays(), Sketch(), self.map_view.grid)
        return self.shot

    def freeze(self, frozen: bool) -> None:
        self.frozen = frozen
        if frozen and self.shot:
            self.shot = self.shot._replace(sketch=replace(self.shot.sketch, pings=()))

    def draw(self, surface: Surface, shot: Shot, again: bool = False) -> Rect:
        """Gives the part that changed. `again` promises that the surface still holds the last picture."""
        now = monotonic()
        self.due = draw_players(
            surface,
            self._scene,
            shot.camera,
            shot.view,
            shot.news,
            shot.overlays,
            now,
            shot.grid,
            again=again,
        )
        surface.set_clip(shot.camera.rect)
        draw_sketch(surface, shot.camera, shot.view, shot.sketch, lettering_zoom(surface.size), now)
        surface.set_clip(None)
        if shot.sketch.pings or self.eye.gliding:
            self.due = now
        elif self.due is None and now < self._told:
            self.due = now + (self._told - now) % LINE_SECONDS
        return self._scene.changed if again else surface.get_rect()

    def _latest(self, battle: Battle, view: View, step: int) -> tuple[Line, ...]:
        withheld = max(0, ceil((self._told - monotonic()) / LINE_SECONDS))
        if not (self._news and self._news[0] is view and self._news[1] == withheld):
            self._news = view, withheld, news_of(battle, self.session.history.lines(step), withheld)
        return self._news[2]

    def _moved_by_hand(self, view: View) -> bool:
        """The Storyteller's view glides to each unit as its turn comes, and lingers on the unseen."""
        (camera, gliding) = self._followed
        self._followed = self.map_view.camera, self.map_view.viewport.gliding
        minded = [id for id in (self.selection.id, self.session.battle.turn) if id]
        secret = any(id not in view.pieces for id in minded)
        return self.map_view.camera != camera and not (secret or gliding or self.map_view.viewport.gliding)
