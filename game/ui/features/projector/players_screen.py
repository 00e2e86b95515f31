"""With one display, the only window can become the players' for a while."""

from time import monotonic

import pygame
from msgspec.structs import replace
from pygame import Event

from game.ui.features.projector.picture import PlayersPicture
from game.ui.features.projector.projector import Projector
from game.ui.kit.screen import Screen
from game.ui.kit.ui import Ui
from game.ui.shell.viewport import wheel_zoom


class PlayersScreen(Screen):
    """Drag to pan, turn the wheel to zoom, and click to ping."""

    title = "Players"

    def __init__(self, projector: Projector) -> None:
        super().__init__(projector.app)
        self.projector, self.tools = projector, projector.tools
        self.show = projector.show
        if projector.output:  # the projector keeps its own camera
            self.show = PlayersPicture(projector.context, projector.tools, projector.timeline)
        projector.app.toasts.showing.clear()  # a refusal may name a hidden unit
        self.app.toast("F5 or Esc goes back.")
        self._dragged = False

    def draw(self, ui: Ui) -> None:
        projector, show = self.projector, self.show
        keys = {"F5": self.close, "Esc": self.close, "F4": projector.black_out, **projector.nudges()}
        for key, run in keys.items():
            ui.bind(key, run)
        if show.blacked_out:
            ui.surface.fill("black")
            return
        setup = replace(projector.setup, true_scale=False) if projector.output else projector.setup
        show.draw(ui.surface, show.take(ui.surface.size, setup, projector.display_size))
        if show.due is not None:
            self.app.wake(max(show.due, monotonic()))

    def tick(self) -> bool:
        return self.tools.tick()

    def handle(self, event: Event) -> None:
        show = self.show
        if not show.snapshot:
            return
        camera, field = show.snapshot.camera, self.projector.map_view.viewport.size
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._dragged = False
        elif event.type == pygame.MOUSEMOTION and any(event.buttons):
            self._dragged = True
            show.auto_camera.lock(camera.panned(*event.rel).box, (0, 0), field)
        elif event.type == pygame.MOUSEBUTTONUP and not self._dragged:
            self.tools.ping(camera.to_field(event.pos))
        elif event.type == pygame.MOUSEWHEEL:
            zoomed = camera.zoomed(camera.scale * wheel_zoom(event.precise_y), event.pos)
            show.auto_camera.lock(zoomed.box, (0, 0), field)
