"""The battle screen. Modes and panels make actions; `act` is the one way that they reach the rules."""

from collections.abc import Callable
from functools import partial
from math import dist
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

import pygame
from pygame import Event

from game.files.battlemap import BattleMap
from game.render import theme
from game.render.camera import Camera
from game.render.ground import Ground
from game.render.overlays import Overlays
from game.render.scene import Scene
from game.render.stage import places_in
from game.session.session import Session
from game.table.battle.bottom_bar import draw_bottom_bar, draw_tools, tools_width
from game.table.battle.features import Features
from game.table.battle.filing import Filing
from game.table.battle.hooks import Feature, Mode
from game.table.battle.modes import Commanding
from game.table.battle.plan import Plan
from game.table.battle.planning import Planner
from game.table.battle.questions import dialog_for
from game.table.battle.side_panel import SidePanel
from game.table.battle.summary import Summary
from game.table.battle.top_bar import TopBar, last_step
from game.table.kit.box import Box
from game.table.kit.dialogs import Menu
from game.table.kit.ui import Handler, Ui
from game.table.screen import Screen
from game.table.viewport import Viewport
from rules import play
from rules.action import Action
from rules.battle import Battle
from rules.errors import Refusal, WartableError
from rules.field.squares import middle
from rules.history import History
from rules.play import Step
from rules.resolution import NeedsChoice, NeedsRoll, Question
from rules.sheet import Forecast
from rules.view import view_of

if TYPE_CHECKING:
    from game.table.app import App

F = TypeVar("F", bound=Feature)
WORKING = "Working it out"
CLICK_SLOP = 5  # points that the pointer may wander in a click


class BattleScreen(Screen):
    def __init__(self, app: "App", opened: Session, ground: Ground | None = None) -> None:
        super().__init__(app)
        self.opened = opened
        self.title = self.battle.name
        self.ground = ground or Ground(self.map)
        self.scene = Scene(self.ground)
        self.viewport = Viewport(self.battle.field.width, self.battle.field.height)
        self.overlays = Overlays()
        self.grid = self.ranges = True
        self.typing_dice = False  # ask for every roll, even those that come of moving or ending a turn
        self.selected = self.battle.turn
        self.mode: Mode = Commanding(self)
        self.top_bar, self.side_panel = TopBar(self), SidePanel(self)
        self._planner = Planner(app)
        self._press: Event | None = None  # one that may yet be a click
        self.features = Features(self)

    @property
    def battle(self) -> Battle:
        return self.opened.battle

    @property
    def history(self) -> History:
        return self.opened.history

    @property
    def map(self) -> BattleMap:
        return self.opened.map

    @property
    def camera(self) -> Camera:
        return self.viewport.camera

    @property
    def plan(self) -> Plan | None:
        return self._planner.plan_for(self.battle, self.selected)

    @property
    def forecast(self) -> Forecast | None:
        return self.plan.forecast if self.plan and isinstance(self.mode, Commanding) else None

    def feature(self, kind: type[F]) -> F:
        return next(feature for feature in self.features if isinstance(feature, kind))

    def unit_at(self, pixel: tuple[int, int]) -> str | None:
        found = self.scene.unit_at(pixel)
        return found if found in self.battle.units and self.battle.units[found].squares else None

    def select(self, unit: str | None, reveal: bool = False) -> None:
        self.selected = unit
        self.side_panel.scroll.offset = 0
        if reveal and unit in self.battle.units and (squares := self.battle.units[unit].squares):
            self.viewport.reveal(middle(squares))
        self.app.redraw()

    def show_unit_menu(self, unit: str, under: Box | None = None) -> None:
        self.select(unit)
        self.app.push(Menu(self.app, self.features.unit_menu(unit), under))

    def use(self, mode: Mode | None) -> None:
        self.mode = mode or Commanding(self)
        self.app.redraw()

    # Changing the battle

    def act(self, action: Action, typed: bool | None = None, then: Handler | None = None) -> None:
        """Stops to ask for choices and, if `typed`, for rolls. A refusal is shown, and changes nothing.

        A slow step is not over when this returns, so whatever depends on it belongs in `then`.
        """
        try:
            self.insist(action, typed, then)
        except Refusal as refusal:
            self.app.toast(str(refusal), theme.WARNING)

    def insist(self, action: Action, typed: bool | None = None, then: Handler | None = None) -> None:
        """As `act`, but raises a refusal that comes at once, so that the dialog that asked can stay open."""
        battle, typed = self.battle, self.typing_dice if typed is None else typed

        def work() -> Step | Question | WartableError:
            try:
                step = play.resolve(battle, action, ask_rolls=typed, ask_choices=True)
            except (Question, WartableError) as stop:
                return stop
            self.foresee(step.battle)
            return step

        def answer(question: NeedsRoll | NeedsChoice, given: int | str | None, rest: bool = False) -> None:
            self.act(action.answered(question, given), typed and not rest, then)

        def done(result: Step | Question | WartableError) -> None:
            if battle is not self.battle:  # its map was saved anew meanwhile
                self.act(action, typed, then)
            elif isinstance(result, NeedsRoll | NeedsChoice):
                self.app.push(dialog_for(self.app, result, partial(answer, result)))
            elif isinstance(result, Step):
                self.commit(result)
                if then:
                    then()
            else:
                raise Refusal(str(result))

        self.app.attend(WORKING, work, done)

    def commit(self, step: Step) -> None:
        before = self.battle
        seen = view_of(before)
        self.opened.commit(step)
        self.scene.play(step.cues, seen, monotonic())
        self._changed(before, step)
        if step.battle.outcome and not before.outcome:
            self.app.push(Summary(self))

    def undo(self) -> None:
        history = self.history
        if history.can_undo:
            self.app.toast(f"Undone: {last_step(history)}", theme.MUTED)
        self._travel(history.records[history.head].parent if history.can_undo else 0, self.opened.undo)

    def redo(self, then: Handler | None = None) -> None:
        history = self.history
        self._travel(history.onward.get(history.head, history.head), self.opened.redo, then)

    def go_to(self, number: int, then: Handler | None = None) -> None:
        self._travel(number, partial(self.opened.go_to, number), then)

    def go_at_once(self, number: int) -> None:
        """For a caller that goes straight on to `commit`."""
        self._arrive(partial(self.opened.go_to, number))

    def replace_map(self, battle_map: BattleMap) -> None:
        before = self.battle
        self.opened.replace_map(battle_map)
        self.ground, terrain = Ground(self.map), self.scene.terrain
        self.scene = Scene(self.ground)
        self.scene.terrain = terrain
        self.viewport.size = self.battle.field.width, self.battle.field.height
        self._changed(before, None)

    def _travel(self, number: int, go: Handler, then: Handler | None = None) -> None:
        def arrive(_: object) -> None:
            self._arrive(go)
            if then:
                then()

        self.app.attend(WORKING, lambda: self.foresee(self.history.at(number)), arrive)

    def _arrive(self, go: Handler) -> None:
        before = self.battle
        go()
        self.scene.stop()
        self._changed(before, None)

    def foresee(self, battle: Battle) -> None:
        """Its views are remembered for the next frame."""
        places_in(view_of(battle))
        for feature in self.features:
            feature.foresee(battle)

    def _changed(self, before: Battle, step: Step | None) -> None:
        battle = self.battle
        if (battle.turn, battle.round) != (before.turn, before.round) or self.selected not in battle.units:
            self.select(battle.turn, reveal=True)
            self.top_bar.first = None
        if self.mode.fleeting:
            self.use(None)
        self.side_panel.log.scroll.offset = 0
        self.app.redraw()
        for feature in self.features:
            feature.changed(step)

    # The screen

    def draw(self, ui: Ui) -> None:
        field = ui.window
        top, bottom = field.cut_top(54), field.cut_bottom(38)
        side = field.cut_right(min(360, max(310, field.w // 4)))
        ui.bind("Esc", self._escape)
        tools = self.features.tools()
        strip = field.cut_left(tools_width(field, len(tools)))
        panels: list[tuple[str, Box, Callable[[Box], None]]] = [
            ("tools", strip, partial(draw_tools, ui, tools=tools)),
            ("bottom", bottom, partial(draw_bottom_bar, ui, table=self)),
            ("top", top, partial(self.top_bar.draw, ui)),
            ("side", side, partial(self.side_panel.draw, ui)),
        ]
        for name, box, draw in panels:
            with self.app.guard():  # a bug in one must not take Undo away with it
                ui.kept(name, box, draw)
        for feature in self.features:
            feature.dock(ui, field)
        with ui.clipped(field):
            self._draw_field(ui, field)

    def _draw_field(self, ui: Ui, field: Box) -> None:
        camera = self.viewport.place(ui, ui.pixels(field).clip(ui.surface.get_rect()))
        self.overlays = self.mode.overlays(self.plan.overlays(self.ranges) if self.plan else Overlays())
        view = view_of(self.battle)
        due = self.scene.draw(ui.surface, camera, view, self.overlays, monotonic(), self.grid, ui.scale)
        ui.surface.set_clip(ui.pixels(field))
        self.app.wake(due)
        for feature in self.features:
            feature.overlay(ui, field.copy())
        self.mode.overlay(ui, field.copy())
        if hint := self.mode.hint:
            box = field.padded(60, 10).cut_top(30)
            box = box.centred(min(box.w, ui.width(hint) + 28), box.h)
            ui.fill(box, theme.PANEL, 15)
            ui.text(box.padded(8, 0), hint, colour=theme.GOLD, align="centre")

    def handle(self, event: Event) -> None:
        if self.mode.handle(event):
            self._press = None
            return
        self.viewport.handle(event)
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._press = event
        elif self._press and event.type == pygame.MOUSEMOTION and self.strayed(self._press.pos, event.pos):
            self._press = None
        elif self._press and event.type == pygame.MOUSEBUTTONUP:
            press, self._press = self._press, None
            if press.button == pygame.BUTTON_LEFT:
                self.mode.clicked(event.pos)
            elif press.button == pygame.BUTTON_RIGHT:
                self.mode.right_clicked(event.pos)

    def strayed(self, start: tuple[int, int], now: tuple[int, int]) -> bool:
        return dist(start, now) > self.app.ui.px(CLICK_SLOP)

    def tick(self) -> bool:
        moving = [feature.tick() for feature in self.features]
        return self.viewport.tick(self.app.controls.held) or any(moving)

    def leave(self, then: Handler) -> None:
        self.feature(Filing).leave(then)

    def closed(self) -> None:
        for feature in self.features:
            feature.closed()

    def _escape(self) -> None:
        if isinstance(self.mode, Commanding):
            self._planner.forget()
            self.select(self.battle.turn)
        self.use(None)
