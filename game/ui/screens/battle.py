"""The battle screen: it lays out the panels and the map, and passes the session's news on to them."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

import pygame
from pygame import Event, Surface

from game.render import theme
from game.render.overlays.planning import Overlays
from game.render.scene import prefetch
from game.session.session import Listener, Session
from game.ui.battle.bottom_bar import draw_bottom_bar, draw_tools, tools_width
from game.ui.battle.context import BattleContext, Mode, Modes, is_drag
from game.ui.battle.dialogs import summary_dialog
from game.ui.battle.feature import Feature
from game.ui.battle.map_view import MapView
from game.ui.battle.menus import Menus
from game.ui.battle.move_modes import SelectMode
from game.ui.battle.selection import Selection
from game.ui.battle.side_panel import SidePanel
from game.ui.battle.top_bar import TopBar
from game.ui.features.battle_files import BattleFiles
from game.ui.features.computer_controls import BAR, ComputerControls
from game.ui.features.playtest_button import PlaytestButton
from game.ui.features.standard import standard_features
from game.ui.features.timeline import Timeline
from game.ui.kit.box import Box
from game.ui.kit.screen import Screen
from game.ui.kit.ui import Handler, Ui
from game.ui.shell.app import App
from rules.engine.step import Step
from rules.model.battle import Battle
from rules.model.questions import NeedsChoice, NeedsRoll
from rules.views.view import view_of

if TYPE_CHECKING:
    from game.ui.screens.playtest.screen import PlaytestScreen

F = TypeVar("F", bound=Feature)

_TOOLS = 15  # in the strip


def _playtest_class() -> type["PlaytestScreen"]:
    """It takes several frames to import."""
    from game.ui.screens.playtest.screen import PlaytestScreen

    return PlaytestScreen


def _cut_panels(window: Box) -> tuple[Box, Box, Box]:
    return window.cut_top(54), window.cut_bottom(38), window.cut_right(min(360, max(310, window.w // 4)))


def rehearsed(session: Session, size: tuple[int, int], density: float) -> MapView:
    """Off the window's thread: the slow part of a battle's first frame, in a window of this size."""
    ui, map_view = Ui(Surface(size, 0, 32), density), MapView(session)
    _cut_panels(field := ui.window)
    field.cut_left(tools_width(field, _TOOLS))
    field.cut_bottom(BAR * any(unit.computer for unit in session.battle.units.values()))
    map_view.rehearse(ui, field)
    _ = session.warnings  # which it keeps
    return map_view


class BattleScreen(Screen, Listener):
    app: App

    def __init__(self, app: App, session: Session, map_view: MapView | None = None) -> None:
        super().__init__(app)
        self.session = session
        self.title = session.battle.name
        self.map_view = map_view or MapView(session)
        self.selection = Selection(app, session, self.map_view.viewport)
        self.modes = Modes(app, self._usual_mode)
        self.context = BattleContext(app, session, self.selection, self.map_view, self.modes, self._in_front)
        playtest = partial(app.compute, "Opening the playtest", _playtest_class, lambda _: self.open_playtest())
        self.features = standard_features(self.context, app, playtest)
        self.menus = Menus(self.context, self.features)
        self.top_bar = TopBar(self.context)
        self.side_panel = SidePanel(self.context, self.menus)
        self._press: Event | None = None  # one that may yet be a click
        self._playtest: PlaytestScreen | None = None  # kept, with its results
        session.worker = lambda work, done: app.compute("Working it out", work, done)
        session.listeners.append(self)

    def _in_front(self) -> bool:
        """The battle is also played on the players' screen."""
        return self.app.screen is self or self.app.screen.for_players

    def feature(self, kind: type[F]) -> F:
        return next(feature for feature in self.features if isinstance(feature, kind))

    def open_playtest(self) -> "PlaytestScreen":
        self._playtest = self._playtest or _playtest_class()(self.app, self.session, self.map_view, self._watch)
        self._playtest.open()
        return self._playtest

    def _watch(self, simulated: Session, caption: str) -> None:
        self.app.push(screen := BattleScreen(self.app, simulated))
        screen.feature(PlaytestButton).simulated = caption, partial(screen.leave, screen.close)
        screen.feature(ComputerControls).shown = False
        screen.feature(Timeline).replay()

    def _usual_mode(self) -> Mode:
        return SelectMode(self.context, self.menus.show_unit_menu)

    # Listening to the session

    def asked(self, question: NeedsRoll | NeedsChoice) -> None:
        from game.ui.battle.question_dialogs import dialog_for

        if self.session.waiting and (plan := self.selection.plan) and plan.unit.player:
            plan.follow(self.session.waiting.request.action)
        self.app.push(dialog_for(self.app, self.session, question))

    def prefetch(self, battle: Battle) -> None:
        prefetch(view := view_of(battle))
        self.map_view.scene.arrange_ahead(view)
        for feature in self.features:
            feature.prefetch(battle)

    def changed(self, before: Battle, step: Step | None) -> None:
        battle = self.session.battle
        self.title = battle.name
        self.map_view.changed(before, step)
        new_turn = (battle.turn, battle.round) != (before.turn, before.round)
        if new_turn or self.selection.id not in battle.units:
            self.selection.select(battle.turn, reveal=True)
            self.top_bar.first = None
        if self.modes.current.ends_on_change:
            self.modes.use(None)
        self.side_panel.log.scroll.offset = 0
        self.app.redraw()
        for feature in self.features:
            feature.changed(step)
        watched = any(screen.for_players for screen in self.app.screens)  # the losses hold secrets
        if step and battle.outcome and not before.outcome and not watched:
            self.app.push(summary_dialog(self.app, self.session))

    # The screen

    def draw(self, ui: Ui) -> None:
        field = ui.window
        top, bottom, side = _cut_panels(field)
        ui.bind("Esc", self._escape)
        tools = self.menus.tools()
        strip = field.cut_left(tools_width(field, len(tools)))
        panels: list[tuple[str, Box, Callable[[Box], None]]] = [
            ("tools", strip, partial(draw_tools, ui, tools=tools)),
            ("bottom", bottom, partial(draw_bottom_bar, self.menus, ui)),
            ("top", top, partial(self.top_bar.draw, ui)),
            ("side", side, partial(self.side_panel.draw, ui)),
        ]
        for name, box, draw in panels:
            with self.app.guard():  # a bug in one must not take Undo away with it
                ui.cached_panel(name, box, draw, alone=True)
        for feature in self.features:
            feature.draw_bar(ui, field)
        ui.floor = field.bottom
        with ui.clipped(field):
            self._draw_field(ui, field)

    def _draw_field(self, ui: Ui, field: Box) -> None:
        camera = self.map_view.viewport.place(ui, ui.pixels(field).clip(ui.surface.get_rect()))
        map_view, plan = self.map_view, self.selection.plan
        map_view.overlays = self.modes.current.overlays(plan.overlays(map_view.ranges) if plan else Overlays())
        for feature in self.features:
            map_view.overlays = feature.overlays(map_view.overlays)
        scene, view = map_view.scene, view_of(self.session.battle)
        map_view.ground.resting_scale = 0 if map_view.viewport.zooming else camera.scale
        if self.app.unseen:
            scene.arrange(camera, view, ui.scale)
        else:
            self.app.wake(scene.draw(ui.surface, camera, view, map_view.overlays, monotonic(), map_view.grid, ui.scale))
        ui.surface.set_clip(ui.pixels(field))
        for feature in self.features:
            feature.draw_overlay(ui, field.copy())
        self.modes.current.draw_overlay(ui, field.copy())
        if hint := self.modes.current.hint:
            box = field.padded(60, 10).cut_top(30)
            box = box.centred(min(box.w, ui.width(hint) + 28), box.h)
            ui.fill(box, theme.PANEL, 15)
            ui.text(box.padded(8, 0), hint, colour=theme.GOLD, align="centre")

    def handle(self, event: Event) -> None:
        if self.modes.current.handle(event):
            self._press = None
            return
        self.map_view.viewport.handle(event)
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._press = event
        elif self._press and event.type == pygame.MOUSEMOTION and is_drag(self.app.ui, self._press.pos, event.pos):
            self._press = None
        elif self._press and event.type == pygame.MOUSEBUTTONUP:
            press, self._press = self._press, None
            if press.button == pygame.BUTTON_LEFT:
                self.modes.current.clicked(event.pos)
            elif press.button == pygame.BUTTON_RIGHT:
                self.modes.current.right_clicked(event.pos)

    def tick(self) -> bool:
        moving = [feature.tick() for feature in self.features]
        return self.map_view.viewport.tick(self.app.controls.held) or any(moving)

    def leave(self, then: Handler) -> None:
        self.feature(BattleFiles).leave(then)

    def closed(self) -> None:
        self.session.listeners.remove(self)
        for feature in self.features:
            feature.closed()

    def _escape(self) -> None:
        if isinstance(self.modes.current, SelectMode):
            self.selection.forget_plan()
            self.selection.select(self.session.battle.turn)
        self.modes.use(None)
