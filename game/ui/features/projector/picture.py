"""What the players are shown, whether on the projector or in the only window."""

from math import ceil
from time import monotonic
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect, Surface

from game.files import distances
from game.render.camera import Camera, Point, Size
from game.render.overlays.planning import Overlays
from game.render.overlays.pointer import PointerOverlay, draw_pointer_overlay
from game.render.scene import Scene
from game.ui.battle.context import BattleContext, BattlePart
from game.ui.features.projector.auto_camera import AutoCamera
from game.ui.features.projector.preview_sharing import PreviewSharing
from game.ui.features.projector.setup import Setup
from game.ui.features.timeline import Timeline
from game.ui.features.tools.field_tools import FieldTools
from rules.engine.step import Step
from rules.model.battle import Battle
from rules.model.log import LogLine
from rules.views.knowledge import as_known
from rules.views.public_log import public_cues, public_lines
from rules.views.view import View, view_of

LINE_SECONDS = 1.5  # when a step has more lines than fit at once


class PictureState(NamedTuple):
    """All that the picture is made from. Nothing in it is secret."""

    view: View
    camera: Camera
    news: tuple[LogLine, ...]
    overlays: Overlays
    pointer_overlay: PointerOverlay
    grid: bool
    distance_unit: str


class PlayersPicture(BattlePart):
    def __init__(self, context: BattleContext, tools: FieldTools, timeline: Timeline) -> None:
        super().__init__(context)
        self.tools, self.timeline = tools, timeline
        self.auto_camera, self.sharing = AutoCamera(), PreviewSharing()
        self.frozen = self.blacked_out = False
        self.invitation = ""  # a link, shown as a QR code
        self.snapshot: PictureState | None = None
        self.due: float | None = None  # when the picture will next change by itself
        self._scene = Scene(self.map_view.ground)
        self._news: tuple[View, int, tuple[LogLine, ...]] | None = None
        self._waiting: tuple[int, Battle] | None = None  # the present, for when the timeline is elsewhere
        self._shown: View | None = None  # after the last step, if no frame has been drawn since
        self._news_until = 0.0  # when the last step's lines will all have been shown
        self._followed = self.map_view.camera, False

    def changed(self, step: Step | None) -> None:
        from game.render.players_picture import NEWS

        if self.frozen or not self.snapshot:
            return
        if step is None:
            self._scene.motion.stop()
            self._news_until, self._shown = 0, None
            return
        before, after, now = self._shown or self.snapshot.view, view_of(step.battle, players=True), monotonic()
        self._scene.motion.play(list(public_cues(before, after, step.cues)), before, after, now)
        self._shown = after
        if lines := len(list(public_lines(step.battle, step.lines))):
            self._news_until = now + min(8, max(0, lines - NEWS)) * LINE_SECONDS

    def update(self, size: Size, setup: Setup, display: Size) -> PictureState:
        """The picture as it should now be or, while it is frozen, as it was."""
        true_scale = setup.pixels_a_square(display)
        if not (self.frozen and self.snapshot) and self._scene.ground is not self.map_view.ground:
            self._scene = Scene(self.map_view.ground)
        self._scene.high_contrast, self._scene.overhead = setup.high_contrast, setup.overhead
        self._scene.motion.amount, self._shown = setup.animation, None
        self.auto_camera.glides = setup.animation != "off"
        if self.frozen and self.snapshot:
            camera = self.auto_camera.camera(self.snapshot.view, size, true_scale)
            self.snapshot = self.snapshot._replace(camera=camera)
            return self.snapshot
        if (present := self.timeline.present) != self.session.history.head:
            return self._wait_at(present, size, true_scale)
        battle, view = self.session.battle, view_of(self.session.battle, players=True)
        self._waiting = present, battle
        if self._moved_by_hand(view) and self.auto_camera.aim == "follow" and not true_scale:
            self.auto_camera.follow(self.map_view.camera)
        pointer = self.sharing.pointer_overlay(battle, self.tools.pointer_overlay)
        overlays = self.sharing.overlays(battle, self.map_view.overlays)
        if pointer.template:
            caught = pointer.template.catches(as_known(battle))
            overlays = Overlays(struck=tuple(unit.id for unit in caught), template=pointer.template)
        camera = self.auto_camera.camera(view, size, true_scale)
        self.snapshot = PictureState(
            view, camera, self._latest(battle, view, present), overlays, pointer, self.map_view.grid, distances.unit()
        )
        return self.snapshot

    def _wait_at(self, step: int, size: Size, true_scale: float | None) -> PictureState:
        """The Storyteller is looking through the timeline, where an ambush may not yet be hidden."""
        if not (self._waiting and self._waiting[0] == step and self._waiting[1].base is self.session.battle.base):
            self._waiting = step, self.session.history.at(step)
        battle = self._waiting[1]
        view = view_of(battle, players=True)
        camera, news = self.auto_camera.camera(view, size, true_scale), self._latest(battle, view, step)
        self.snapshot = PictureState(
            view, camera, news, Overlays(), PointerOverlay(), self.map_view.grid, distances.unit()
        )
        return self.snapshot

    def freeze(self, frozen: bool) -> None:
        self.frozen = frozen
        if frozen and self.snapshot:
            self.snapshot = self.snapshot._replace(pointer_overlay=replace(self.snapshot.pointer_overlay, pings=()))

    def draw(self, surface: Surface, snapshot: PictureState, again: bool = False) -> Rect:
        """Gives the part that changed. `again` promises that the surface still holds the last picture."""
        from game.render.invitation import draw_invitation
        from game.render.players_picture import draw_picture, lettering_zoom

        assert snapshot.view.players, "the Storyteller's view has secrets in it"
        now = monotonic()
        self.due = draw_picture(
            surface,
            self._scene,
            snapshot.camera,
            snapshot.view,
            snapshot.news,
            snapshot.overlays,
            now,
            snapshot.grid,
            again=again,
            goal=self.auto_camera.goal,
        )
        surface.set_clip(snapshot.camera.rect)
        draw_pointer_overlay(
            surface, snapshot.camera, snapshot.view, snapshot.pointer_overlay, lettering_zoom(surface.size), now
        )
        surface.set_clip(None)
        if self.invitation:
            draw_invitation(surface, self.invitation)
        if snapshot.pointer_overlay.pings or self.auto_camera.goal:
            self.due = now
        elif self.due is None and now < self._news_until:
            self.due = now + (self._news_until - now) % LINE_SECONDS
        return self._scene.changed if again else surface.get_rect()

    def unit_at(self, pixel: Point) -> str | None:
        return self._scene.unit_at(pixel)

    def _latest(self, battle: Battle, view: View, step: int) -> tuple[LogLine, ...]:
        from game.render.players_picture import news_of

        withheld = max(0, ceil((self._news_until - monotonic()) / LINE_SECONDS))
        if not (self._news and self._news[0] is view and self._news[1] == withheld):
            self._news = view, withheld, news_of(battle, self.session.history.lines(step), withheld)
        return self._news[2]

    def _moved_by_hand(self, view: View) -> bool:
        """The Storyteller's view glides to each unit as its turn comes, and lingers on the unseen."""
        (camera, gliding) = self._followed
        self._followed = self.map_view.camera, self.map_view.viewport.gliding
        ids = [id for id in (self.selection.id, self.session.battle.turn) if id]
        secret = any(id not in view.pieces for id in ids)
        return self.map_view.camera != camera and not (secret or gliding or self.map_view.viewport.gliding)
