"""The players' window: opening and closing it, its set-up, and following displays that come and go."""

from functools import partial
from typing import TYPE_CHECKING

import pygame
from msgspec.structs import replace

from game.render import theme
from game.render.camera import Point, Size
from game.render.effects.keystone import pulled
from game.render.effects.motion import AnimationAmount
from game.ui.battle.context import BattleContext
from game.ui.features.projector import displays
from game.ui.features.projector.auto_camera import CameraMode
from game.ui.features.projector.picture import PlayersPicture
from game.ui.features.projector.resume import Showing, load_showing, save_showing
from game.ui.features.projector.setup import load_setup, save_setup
from game.ui.features.timeline import Timeline
from game.ui.features.tools.field_tools import FieldTools
from game.ui.kit.ui import Handler
from game.ui.shell.display import density
from game.ui.shell.windows import WindowHost

if TYPE_CHECKING:
    from game.ui.features.projector.window import ProjectorWindow

ONE_DISPLAY = "There is only one display, so they have a window. F5 gives them this one."

WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


class Projector:
    def __init__(self, context: BattleContext, app: WindowHost, tools: FieldTools, timeline: Timeline) -> None:
        self.context, self.app, self.tools, self.timeline = context, app, tools, timeline
        self.session, self.selection, self.map_view = context.session, context.selection, context.map_view
        self.setup, self.picture = load_setup(), PlayersPicture(context, tools, timeline)
        self.output: ProjectorWindow | None = None
        self.calibrating = False
        self.background: list[Handler] = []  # what must go on ticking while the players have the only window
        self._displays = 0  # how many there were when the window opened
        self._unplugged = self._counting = False
        self._showing: Showing | None = None  # as it was last noted
        self.map_view.scene.motion.amount = self.setup.animation

    @property
    def screen(self) -> Size:
        return self.output.size if self.output else self.app.ui.surface.size

    @property
    def display_size(self) -> Size:
        """True scale goes by it, and so holds in a window of any size."""
        width, height = displays.size_of(self.output.display if self.output else None)
        scale = density(self.output.window if self.output else self.app.window)
        return round(width * scale), round(height * scale)

    def toggle(self) -> None:
        if self.output:
            self.close()
        else:
            self.ask_sides(self._prepare_and_open)

    def ask_sides(self, then: Handler) -> None:
        """Unless the players' sides were named, or are those of their characters."""
        battle = self.session.history.at(self.timeline.present)
        with_characters = {unit.side for unit in battle.units.values() if unit.player}
        evident = battle.players and with_characters.issuperset(battle.players)
        if battle.players_named or evident or not battle.sides:
            then()
        else:
            from game.ui.features.projector.sides_dialog import SidesDialog

            self.app.push(SidesDialog(self.app, self.session, then))

    def _prepare_and_open(self) -> None:
        prefetch = partial(self.picture.sharing.prefetch, self.session.battle, self.selection.id)
        self.app.compute("Opening the players' window", prefetch, self._open_and_count)

    def _open_and_count(self, _: object) -> None:
        self.open()
        self.count_displays()

    def open(self) -> None:
        from game.ui.features.projector.window import ProjectorWindow

        if self.output:
            return
        self._displays, self._unplugged = len(pygame.display.get_desktop_sizes()), False
        free = displays.free_displays(self.app.window)
        self.output = ProjectorWindow(
            self, self.setup.display if self.setup.display in free else next(iter(free), None)
        )
        self.app.other_windows.append(self.output)
        pygame.display.set_allow_screensaver(False)
        self.app.redraw()
        sides = " and ".join(self.session.battle.players)
        known = f"what is known to {sides}" if sides else "no side's secrets"
        description = f"The players see {known}. The Projector menu changes that."
        self.app.toast(description if free else f"{description}\n{ONE_DISPLAY}")

    def count_displays(self) -> None:
        """A projector is often plugged in, or pulled out, long after Wartable started."""
        if displays.may_be_stale() and not self._counting:
            self._counting, known = True, displays.layout()
            self.app.start_job("Finding displays", lambda job: displays.differ_from(known), self._counted, False)

    def _counted(self, changed: bool) -> None:
        self._counting = False
        if not (changed and self.output and len(self.app.other_windows) == 1):
            return
        was_full = self.output.display is not None
        self.close()
        self.app.reopen_window()
        self.app.toasts.showing.clear()
        if was_full and len(pygame.display.get_desktop_sizes()) < 2:
            self.app.toast("The players' display has gone. Press F2 when it is back.", theme.WARNING)
        else:
            self.open()

    def close(self) -> None:
        if self.output:
            self.app.other_windows.remove(self.output)
            self.output.window.destroy()
            pygame.display.set_allow_screensaver(True)
            self.output = None
            self.app.controls.held.clear()  # their release may have gone with the window
            self.app.redraw()
        if not self.picture.frozen:
            self.picture.snapshot = None

    def take_window(self, last: "Projector") -> None:
        """From the battle before. A frozen picture may be hiding a surprise, so it goes black."""
        self.output, last.output = last.output, None
        self.setup, self._displays, self._unplugged = last.setup, last._displays, last._unplugged
        self.picture.blacked_out = last.picture.frozen or last.picture.blacked_out
        if self.output:
            self.output.owner = self
            if self.picture.blacked_out:
                self.app.toast("The players' window is blacked out. F4 shows them this battle.")

    def move_to(self, display: int) -> None:
        self.change(display=display)
        self.close()
        self.open()

    def freeze(self) -> None:
        self.picture.freeze(not self.picture.frozen)

    def black_out(self) -> None:
        self.picture.blacked_out = not self.picture.blacked_out

    def aim(self, aim: CameraMode) -> None:
        self.picture.auto_camera.aim = aim
        if aim == "follow":
            self.picture.auto_camera.follow(self.map_view.camera)

    def nudges(self) -> dict[str, Handler]:
        """Keys that move the picture by one square."""
        if not self.picture.snapshot:
            return {}
        box, field = self.picture.snapshot.camera.box, self.map_view.viewport.size
        return {f"Shift+{key}": partial(self.picture.auto_camera.lock, box, way, field) for key, way in WAYS.items()}

    def change(self, **settings: object) -> None:
        self.setup = replace(self.setup, **settings)
        self.app.redraw()

    def animate(self, amount: AnimationAmount) -> None:
        self.map_view.scene.motion.amount = amount
        self.change(animation=amount)
        self.save_setup()

    def resume(self) -> None:
        """At first, reopens the window if it was showing this battle. After that, notes what it shows."""
        path = str(self.session.path.absolute()) if self.session.path else ""
        if self._showing is None:
            self._showing, last = Showing(), load_showing()
            if path and last.battle == path and not self.output:
                self.picture.blacked_out = last.covered
                self.toggle()
        covered = self.picture.frozen or self.picture.blacked_out
        showing = Showing(path, covered) if path and (self.output or self._unplugged) else Showing()
        if showing != self._showing:
            self._showing = showing
            save_showing(showing)

    def calibrate(self, on: bool) -> None:
        self.calibrating = on
        if on:
            self.open()

    def pull_corner(self, number: int, to: Point) -> None:
        self.calibrate(True)
        self.change(corners=pulled(self.setup.corners, number, to))

    def save_setup(self) -> None:
        save_setup(self.setup)

    def follow_displays(self) -> None:
        """An unplugged display's window would land on top of the Storyteller's."""
        if self.output or self._unplugged:
            missing = len(pygame.display.get_desktop_sizes()) < self._displays
            if missing and self.output:
                self.close()
                self._unplugged = True
                self.app.toast("A display has gone. The players' window will return with it.", theme.WARNING)
            elif self._unplugged and not missing:
                self.open()
