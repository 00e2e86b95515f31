"""With one display, the only window can become the players' for a while."""

from time import monotonic
from typing import TYPE_CHECKING

import pygame
from msgspec.structs import replace
from pygame import Event

from game.table.kit.ui import Ui
from game.table.projector.show import Show
from game.table.screen import Screen
from game.table.tools.feature import TableTools
from game.table.viewport import wheel_zoom

if TYPE_CHECKING:
    from game.table.projector.feature import Projecting


class PlayersScreen(Screen):
    """Drag to pan, turn the wheel to zoom, and click to ping."""

    title = "Players"

    def __init__(self, owner: "Projecting") -> None:
        super().__init__(owner.app)
        self.owner, self.tools = owner, owner.table.feature(TableTools)
        self.show = Show(owner.table) if owner.output else owner.show  # the projector keeps its own camera
        self.app.toasts.showing.clear()  # a refusal may name a hidden unit
        self.app.toast("F5 or Esc goes back.")
        self._dragged = False

    def draw(self, ui: Ui) -> None:
        owner, show = self.owner, self.show
        keys = {"F5": self.close, "Esc": self.close, "F4": owner.black_out, **owner.nudges()}
        for key, run in keys.items():
            ui.bind(key, run)
        if show.blacked_out:
            ui.surface.fill("black")
            return
        setup = replace(owner.setup, true_scale=False) if owner.output else owner.setup
        show.draw(ui.surface, show.take(ui.surface.size, setup, owner.display_size))
        if show.due is not None:
            self.app.wake(max(show.due, monotonic()))

    def tick(self) -> bool:
        return self.tools.tick()

    def handle(self, event: Event) -> None:
        show = self.show
        if not show.shot:
            return
        camera, field = show.shot.camera, self.owner.table.viewport.size
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._dragged = False
        elif event.type == pygame.MOUSEMOTION and any(event.buttons):
            self._dragged = True
            show.eye.lock(camera.panned(*event.rel).box, (0, 0), field)
        elif event.type == pygame.MOUSEBUTTONUP and not self._dragged:
            self.tools.ping(camera.to_field(event.pos))
        elif event.type == pygame.MOUSEWHEEL:
            zoomed = camera.zoomed(camera.scale * wheel_zoom(event.precise_y), event.pos)
            show.eye.lock(zoomed.box, (0, 0), field)
