"""Painting a map and placing its armies."""

from functools import partial
from pathlib import Path
from time import monotonic

import pygame
from msgspec.structs import replace
from pygame import Event

from game.files.kinds import PICTURE_SUFFIXES
from game.files.tiled.survey import Problem
from game.mapmaking.paint.draft import MapDraft, MapEdit
from game.mapmaking.paint.strokes import Brush
from game.planning.new_units import sides_of
from game.render import theme
from game.render.camera import Point, square_of
from game.render.ground import Ground
from game.render.scene import Scene
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Message, switch
from game.ui.kit.layout import bar_and_panel, grid
from game.ui.kit.screen import Host, Screen, opens
from game.ui.kit.ui import Handler, Ui
from game.ui.kit.widgets import ROW, Scroll, scrolling
from game.ui.screens.maps.example_tool import ExampleTool
from game.ui.screens.maps.object_tools import LabelTool
from game.ui.screens.maps.outlines import outline_squares
from game.ui.screens.maps.problems_dialog import SHOWN
from game.ui.screens.maps.prop_tool import PropTool
from game.ui.screens.maps.resize_dialog import ResizeDialog
from game.ui.screens.maps.save_commands import SaveCommands
from game.ui.screens.maps.select_tool import SelectTool
from game.ui.screens.maps.terrain_tools import BrushTool, FillTool, LineTool
from game.ui.screens.maps.tool import Tool
from game.ui.screens.maps.unit_tool import UnitTool
from game.ui.screens.maps.zone_tool import ZoneTool
from game.ui.shell.viewport import Viewport
from rules.base.names import fold
from rules.field.squares import Square
from rules.mechanics.setup import new_battle
from rules.model.sides import Heraldry
from rules.model.sky import Sky
from rules.views.view import View, view_of

LARGE = 256 * 256  # squares


class PaintScreen(Screen):
    def __init__(self, app: Host, draft: MapDraft, ground: Ground | None = None) -> None:
        super().__init__(app)
        self.draft, self.files = draft, SaveCommands(self, draft, self._flag)
        self.ground = ground or Ground(draft.map)
        self.scene = Scene(self.ground)
        self.viewport = Viewport(draft.map.field.width, draft.map.field.height)
        self.brush = Brush("forest", size=2)
        self.props = PropTool(self)
        self.tools: list[Tool] = [BrushTool(self), LineTool(self), FillTool(self), self.props, SelectTool(self)]
        self.tools += [ZoneTool(self), LabelTool(self), UnitTool(self)]
        self.tool: Tool = self.tools[0]
        if any(layer.image for layer in draft.map.tiled.layers):
            self.tools.append(ExampleTool(self))
            if not draft.canvas.paints.any():
                self.tool = self.tools[-1]
        self.grid, self.show_terrain = True, not draft.drawn
        self.scroll = Scroll()
        self._built_from: MapEdit | None = None
        self._repainted = False  # a large map has been edited since the last frame
        self._view: View
        draft.changed = self._changed
        self.rebuild_battle()

    @property
    def sides(self) -> list[str]:
        """Those that have units or a zone."""
        return sides_of(self.battle, self.draft.map.field)

    def colour_of(self, side: str) -> theme.Colour:
        return theme.side_colour(self._view.heraldry.get(side, Heraldry()))

    def draw(self, ui: Ui) -> None:
        if self._repainted:  # the ground takes this frame, and the armies the next
            self.app.wake(0)
        else:
            self.rebuild_battle()
        self._repainted = False
        self.title = self.draft.scenario.keys.name or self.files.saver.name
        area, panel = bar_and_panel(ui, self, self.files.note, self._commands())
        self._status(ui, area.cut_bottom(36))
        self._field(ui, area)
        ui.cached_panel("paint panel", panel.inflate(24, 0), partial(self._panel, ui))
        ui.bind("Esc", self.tool.cancel)
        ui.bind("Ctrl+Shift+Z", self.draft.redo)

    def handle(self, event: Event) -> None:
        tool, left = self.tool, getattr(event, "button", None) == pygame.BUTTON_LEFT
        panning = pygame.K_SPACE in self.app.controls.held
        if event.type == pygame.MOUSEBUTTONDOWN and left and not panning:
            tool.start = point = self.viewport.camera.to_field(event.pos)
            tool.press(point)
        elif event.type == pygame.MOUSEMOTION and tool.start:
            tool.drag(self.viewport.camera.to_field(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and left and tool.start:
            start, tool.start = tool.start, None
            tool.release(start, self.viewport.camera.to_field(event.pos))
        else:
            self.viewport.handle(event)

    def tick(self) -> bool:
        if self.tool.start and self.app.screen is not self:  # a dialog has taken the button's release
            self.tool.start = None
            self.draft.finish()
        self.files.tick()
        return self.viewport.tick(self.app.controls.held)

    def dropped(self, path: Path) -> None:
        def as_prop() -> None:
            self.use(self.props)
            self.props.add_picture(path, at)

        at = self._pointer() or self.viewport.camera.to_field(self.viewport.camera.rect.center)
        if path.suffix.lower() not in PICTURE_SUFFIXES:
            super().dropped(path)
        elif self.tool is self.props:
            as_prop()
        else:
            choices = [
                Command("A new map", partial(super().dropped, path)),
                Command("A prop on this map", as_prop, "Enter", style="primary"),
            ]
            self.app.push(Message(self.app, "What is this picture?", path.name, choices))

    def leave(self, then: Handler) -> None:
        self.files.leave(then)

    def closed(self) -> None:
        self.files.write_recovery_copy()

    def use(self, tool: Tool) -> None:
        self.draft.finish()
        self.tool.cancel()
        self.tool, self.scroll = tool, Scroll()
        self._view = self._for_tool(self._view)

    def _flag(self, problems: list[Problem]) -> None:
        """Their squares stay outlined until the next edit."""
        self._flagged = {square for problem in problems[:SHOWN] for square in problem.squares[:SHOWN]}

    def _commands(self) -> list[Command]:
        draft = self.draft
        return [
            Command("Undo", draft.undo if draft.done else None, "Ctrl+Z", icon="undo", style="quiet"),
            Command("Redo", draft.redo if draft.undone else None, "Ctrl+Y", icon="redo", style="quiet"),
            Command("Resize…", opens(ResizeDialog, self.app, draft), tip="Add ground at the edges, or cut it off."),
            *self.files.commands(),
        ]

    def _field(self, ui: Ui, area: Box) -> None:
        camera = self.viewport.place(ui, ui.pixels(area))
        self.scene.terrain = self.show_terrain
        due = self.scene.draw(ui.surface, camera, self._view, now=monotonic(), grid=self.grid, zoom=ui.scale)
        self.app.wake(due)
        with ui.clipped(area):
            outline_squares(ui, camera, self._flagged, theme.WARNING)
            self.tool.draw_overlay(ui, camera, self._pointer())
        if self.problem:
            width = min(area.w - 40, 560)
            height = min(120, ui.paragraph_height(self.problem, width - 24, 13) + 14)
            note = Box(area.centerx - width // 2, area.y + 10, width, height)
            ui.fill(note, theme.PANEL, 8)
            with ui.clipped(note):
                ui.paragraph(note.padded(12, 7), self.problem, 13, theme.WARNING)

    def _panel(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        panel = panel.padded(12, 0)
        for tool, box in zip(self.tools, grid(panel, len(self.tools), 3, ROW, 4), strict=True):
            key = "" if tool.key == "N" and isinstance(self.tool, UnitTool) else tool.key  # there, N adds a unit
            take = Command(tool.name, partial(self.use, tool), key, icon=tool.icon, on=tool is self.tool)
            take.draw(ui, box, 13)
        panel.cut_top(6)
        with scrolling(ui, panel, self.scroll) as page:
            self.tool.panel(ui, page)

    def _status(self, ui: Ui, bar: Box) -> None:
        ui.panel(bar)
        bar, field, pointer = bar.padded(12, 4), self.draft.map.field, self._pointer()
        panning = "The wheel zooms. Drag with the right button, or with Space held, to pan."
        for command in (
            Command("Fit", self.viewport.fit, "F", panning),
            switch("Grid", "G", self, "grid"),
            switch("Terrain", "T", self, "show_terrain", "What the rules think each square is."),
        ):
            command.draw(ui, bar.cut_right(command.width(ui, 13) + 4, 4), 13)
        place = bar.cut_right(170, 8)
        if pointer and field.holds(square := square_of(pointer)):
            height = f" {field.elevation(square):+}" if field.elevation(square) else ""
            ui.text(place, f"{field.terrain(square).name}{height} · {square[0]}, {square[1]}  ", 13, align="right")
        ui.text(bar, self.tool.hint, 13, theme.MUTED)

    def _pointer(self) -> Point | None:
        camera, pixel = self.viewport.camera, self.app.controls.pixel
        over = self.app.screen is self and (self.tool.start or camera.rect.collidepoint(pixel))
        return camera.to_field(pixel) if over else None

    def rebuild_battle(self) -> None:
        """Builds the battle from the scenario again after each edit."""
        draft = self.draft
        if self._built_from is not draft.version and not draft.editing:
            battle, self.problem = draft.scenario.battle()
            self.battle = battle or new_battle(draft.scenario.system, draft.map.field, [])
            self._built_from, self.scene = draft.version, Scene(self.ground)
            self._view, self._flagged = self._for_tool(view_of(self.battle)), set[Square]()

    def _for_tool(self, view: View) -> View:
        """As the tool shows it. A side has a colour and shows its zone before it has any units."""
        sides = dict.fromkeys([*view.heraldry, *self.sides])
        spelt, zones = {fold(side): side for side in sides}, dict[str, frozenset[Square]]()
        for zone in self.draft.map.field.zones if self.tool.shows_zones else ():
            if zone.kind == "deploy" and zone.squares and (side := spelt.get(fold(zone.side))):
                zones[side] = zones.get(side, frozenset()) | zone.squares
        heraldry = {side: Heraldry.default(number) for number, side in enumerate(sides)}
        sky = self.battle.sky if self.tool.shows_sky else Sky()
        return replace(view, heraldry=heraldry, zones=zones, light=sky.light, weather=sky.weather)

    def _changed(self, squares: tuple[int, int, int, int] | None) -> None:
        self.ground.invalidate(squares)
        if (size := (self.draft.map.field.width, self.draft.map.field.height)) != self.viewport.size:
            self.viewport = Viewport(*size)
        self._repainted = squares is not None and size[0] * size[1] > LARGE
        places = tuple(zone for zone in self.draft.map.field.zones if zone.kind == "zone")
        self._view = replace(self._view, places=() if self._view.zone_size else places)
        self.scene = Scene(self.ground)  # the old one would show its copy of the last frame
