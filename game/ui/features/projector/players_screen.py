"""With one display, the only window can become the players' for a while."""

from time import monotonic

import pygame
from msgspec.structs import replace
from pygame import Event

from game.session.session import Listener
from game.ui.battle.question_dialogs import QuestionDialog
from game.ui.features.autopilot import Autopilot
from game.ui.features.projector.picture import PlayersPicture
from game.ui.features.projector.players_orders import GO_BACK, PlayersOrders
from game.ui.features.projector.projector import Projector
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.screen import Screen
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import button_width
from game.ui.shell.viewport import wheel_zoom
from rules.engine.step import Step
from rules.field.squares import Square
from rules.mechanics.positions import centre
from rules.model.battle import Battle
from rules.model.questions import NeedsChoice, NeedsRoll


class PlayersScreen(Screen, Listener):
    """Drag whoever acts to move it, and click a unit to aim. Elsewhere, drag to pan and click to ping."""

    title = "Players"
    for_players = True

    def __init__(self, projector: Projector, autopilot: Autopilot) -> None:
        super().__init__(projector.app)
        self.projector, self.tools = projector, projector.tools
        self.picture = projector.picture
        if projector.output:  # the projector keeps its own camera
            self.picture = PlayersPicture(projector.context, projector.tools, projector.timeline)
        projector.app.toasts.showing.clear()  # a refusal may name a hidden unit
        self.app.toast("F5 or Esc goes back.")
        self.orders, self.autopilot = PlayersOrders(projector.context), autopilot
        self._dragged = False
        self._grip: Square | None = None  # from the pointer to the centre of the unit in hand
        projector.session.listeners.append(self)

    def changed(self, before: Battle, step: Step | None) -> None:
        self.projector.app.toasts.showing.clear()  # an event may have told of someone unseen
        self._grip = self.orders.dragged_to = None
        if self.picture is not self.projector.picture:
            self.picture.changed(step)

    def asked(self, question: NeedsRoll | NeedsChoice) -> None:
        """The battle screen has just opened its dialog. An enemy's choice is not made in front of the players."""
        battle, dialog = self.projector.session.battle, self.app.screen
        if isinstance(dialog, QuestionDialog):
            dialog.public = True
            if isinstance(question, NeedsChoice) and battle.units[question.unit].side not in battle.players:
                dialog.cancel()
                self.autopilot.pause()
                self.app.toast(GO_BACK)

    def closed(self) -> None:
        self.projector.session.listeners.remove(self)

    def draw(self, ui: Ui) -> None:
        projector, picture = self.projector, self.picture
        keys = {"F5": self.close, "Esc": self.close, "F4": projector.black_out, **projector.nudges()}
        for key, run in keys.items():
            ui.bind(key, run)
        if picture.blacked_out:
            ui.surface.fill("black")
            return
        setup = replace(projector.setup, true_scale=False) if projector.output else projector.setup
        projector.map_view.overlays = self.orders.overlays()
        picture.draw(ui.surface, picture.update(ui.surface.size, setup, projector.display_size))
        if picture.due is not None:
            self.app.wake(max(picture.due, monotonic()))
        self.app.wake(self.autopilot.due)
        if not picture.frozen:
            self._draw_buttons(ui)

    def _draw_buttons(self, ui: Ui) -> None:
        commands = [*self.orders.commands(), Command("Back", self.close, "F5")]
        widths = [min(240, button_width(ui, command.label, command.key)) for command in commands]
        bar = Box(0, 0, sum(widths) + 6 * len(widths) + 6, 42).move_to(midtop=(ui.window.centerx, 0))
        bar.bottom = ui.window.bottom - 8
        ui.panel(bar, radius=10)
        bar = bar.padded(6)
        for command, width in zip(commands, widths, strict=True):
            command.draw(ui, bar.cut_left(width, 6))

    def tick(self) -> bool:
        self.autopilot.tick()
        for tick in self.projector.background:
            tick()
        return self.tools.tick()

    def handle(self, event: Event) -> None:
        picture = self.picture
        if not picture.snapshot:
            return
        camera, field = picture.snapshot.camera, self.projector.map_view.viewport.size
        plan = None if picture.frozen or picture.blacked_out else self.orders.plan
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._dragged, self._grip, (x, y) = False, None, camera.square_at(event.pos)
            held = plan and ((x, y) in plan.unit.squares or picture.unit_at(event.pos) == plan.unit.id)
            if plan and held and event.button == pygame.BUTTON_LEFT:
                self._grip = centre(plan.unit)[0] - x, centre(plan.unit)[1] - y
        elif self._grip and event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            x, y = camera.square_at(event.pos)
            self.orders.dragged_to = to = x + self._grip[0], y + self._grip[1]
            if event.type == pygame.MOUSEBUTTONUP:
                self._grip = self.orders.dragged_to = None
                self.orders.move(to)
        elif event.type == pygame.MOUSEMOTION and any(event.buttons):
            self._dragged = True
            picture.auto_camera.lock(camera.panned(*event.rel).box, (0, 0), field)
        elif event.type == pygame.MOUSEBUTTONUP and not self._dragged:
            unit = picture.unit_at(event.pos)
            if not (plan and (plan.aim(unit) if unit else plan.click(camera.square_at(event.pos)))):
                self.tools.ping(camera.to_field(event.pos))
        elif event.type == pygame.MOUSEWHEEL:
            zoomed = camera.zoomed(camera.scale * wheel_zoom(event.precise_y), event.pos)
            picture.auto_camera.lock(zoomed.box, (0, 0), field)
