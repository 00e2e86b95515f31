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
        self.picture = projector.picture
        if projector.output:  # the projector keeps its own camera
            self.picture = PlayersPicture(projector.context, projector.tools, projector.timeline)
        projector.app.toasts.showing.clear()  # a refusal may name a hidden unit
        self.app.toast("F5 or Esc goes back.")
        self._dragged = False

    def draw(self, ui: Ui) -> None:
        projector, picture = self.projector, self.picture
        keys = {"F5": self.close, "Esc": self.close, "F4": projector.black_out, **projector.nudges()}
        for key, run in keys.items():
            ui.bind(key, run)
        if picture.blacked_out:
            ui.surface.fill("black")
            return
        setup = replace(projector.setup, true_scale=False) if projector.output else projector.setup
        picture.draw(ui.surface, picture.update(ui.surface.size, setup, projector.display_size))
        if picture.due is not None:
            self.app.wake(max(picture.due, monotonic()))

    def tick(self) -> bool:
        return self.tools.tick()

    def handle(self, event: Event) -> None:
        picture = self.picture
        if not picture.snapshot:
            return
        camera, field = picture.snapshot.camera, self.projector.map_view.viewport.size
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._dragged = False
        elif event.type == pygame.MOUSEMOTION and any(event.buttons):
            self._dragged = True
            picture.auto_camera.lock(camera.panned(*event.rel).box, (0, 0), field)
        elif event.type == pygame.MOUSEBUTTONUP and not self._dragged:
            self.tools.ping(camera.to_field(event.pos))
        elif event.type == pygame.MOUSEWHEEL:
            zoomed = camera.zoomed(camera.scale * wheel_zoom(event.precise_y), event.pos)
            picture.auto_camera.lock(zoomed.box, (0, 0), field)
