"""Placing the armies, which go into the scenario."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from game.mapmaking.paint import objects, scenario_edits
from game.mapmaking.paint.references import change_unit, remove_unit, rename_side
from game.planning.new_units import build_unit
from game.render import theme
from game.render.camera import Camera, Point, square_of
from game.ui.battle.library_dialog import LibraryDialog
from game.ui.battle.unit_editor import edit_unit
from game.ui.features.events.marks import draw_schedule
from game.ui.features.events.schedule_dialog import ScheduleDialog
from game.ui.kit.box import Box
from game.ui.kit.dialogs import TextDialog, dropdown
from game.ui.kit.screen import opens
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import ROW, button, heading, icon_button, row, toggle
from game.ui.screens.maps.outlines import outline_squares
from game.ui.screens.maps.scenario_events import ScenarioEvents
from game.ui.screens.maps.scenario_form import scenario_dialog
from game.ui.screens.maps.tool import Tool, squares_moved
from game.ui.screens.new_battle import systems_by_title
from rules.base import schema
from rules.base.errors import BadInput, Refusal
from rules.base.names import fold
from rules.field.squares import Square
from rules.mechanics.positions import can_carry, formation_of
from rules.model.unit import Unit


class UnitTool(Tool):
    name, key, icon = "Units", "U", "flag"
    hint = "Add a unit, then click where it stands. Drag a unit to move it, or click it to edit it."
    to_place: dict[str, Any] | None = None  # the keys of the unit that the next click places
    held: Unit | None = None
    side = ""
    shows_zones = shows_sky = True

    def panel(self, ui: Ui, page: Box) -> None:
        names, battle = self.draft.scenario.names, self.workspace.battle
        if not names:
            heading(ui, page, "Rules")
            dropdown(self.app, page.cut_top(ROW, 12), "Rules", systems_by_title(), battle.system.name, self._rules)
        first, second = page.cut_top(36, 10).columns(2)
        if self.to_place:
            tip = "It deploys by itself when the battle opens."
            button(ui, first, "In its zone", partial(self._add, None), tip=tip)
            button(ui, second, "Cancel", self.cancel)
            words = f"Click to place {self.to_place['name']}. Hold Shift to place several."
            ui.paragraph(page, words, colour=theme.GOLD, weight="bold", gap=8)
        else:
            button(ui, first, "Add a unit…", self._choose, key="N", size=13)
            tip = "Its name, fog of war, stratagem and victory conditions." if names else "Add a unit first."
            button(ui, second, "Name and victory…", self._edit_scenario if battle.units else None, tip=tip, size=13)
            plans = opens(ScheduleDialog, ScenarioEvents(self))
            tip = "Night, fires, reinforcements, and what happens when."
            button(ui, page.cut_top(ROW, 10), "Events and weather…", plans, tip=tip, icon="clock", size=13)
        for side in self.workspace.sides:
            self._side_row(ui, page.cut_top(ROW, 2), side)
            for unit in battle.roster:
                if unit.side == side:
                    self._unit_row(ui, page.cut_top(ROW - 4, 2), unit.name, unit)
            page.cut_top(6)
        for name in () if battle.roster else names:  # the scenario is too broken to build them
            self._unit_row(ui, page.cut_top(ROW - 4, 2), name, None)

    def _side_row(self, ui: Ui, line: Box, side: str) -> None:
        battle = self.workspace.battle
        icon_button(ui, line, f"Add a unit to {side}", partial(self._choose, side), "plus")
        if any(each.name == side for each in battle.sides):
            tip = "The projector shows what this side sees, and its numbers."
            toggle(ui, line.cut_right(82), "Players", side in battle.players, partial(self._set_players, side), tip)
        rename = opens(TextDialog, self.app, "Rename the side", "What is it called?", partial(self._rename, side), side)
        inner = row(ui, line, f"Rename {side}", rename, tip="Click to rename the side.")
        ui.fill(inner.cut_left(12, 8).centred(12, 12), self.workspace.colour_of(side), 3)
        ui.text(inner, side, weight="bold")

    def _unit_row(self, ui: Ui, line: Box, name: str, unit: Unit | None) -> None:
        if ui.visible(line):
            line.cut_left(20)
            icon_button(ui, line, f"Remove {name}", partial(remove_unit, self.draft, name), "close")
            if unit:
                icon_button(ui, line, f"Another like {name}", partial(self._copy, unit), "copy")
            later = f" · round {unit.arrives}" if unit and unit.arrives else ""
            ui.text(row(ui, line, name, partial(self._edit, unit) if unit else None), name + later)

    def draw_overlay(self, ui: Ui, camera: Camera, pointer: Point | None) -> None:
        draw_schedule(ui, camera, self.workspace.battle)
        if pointer and self.start and self.held:
            dx, dy = squares_moved(self.start, pointer)
            outline_squares(ui, camera, {(x + dx, y + dy) for x, y in self.held.squares}, theme.GOLD)
        elif pointer and self.to_place:
            outline_squares(ui, camera, set(self._formation.at(square_of(pointer))), theme.GOLD)

    def press(self, point: Point) -> None:
        under = self.workspace.scene.unit_at(self.workspace.viewport.camera.to_screen(point))
        self.held = None if self.to_place else self.workspace.battle.units.get(under or "")

    def release(self, start: Point, point: Point) -> None:
        held, self.held = self.held, None
        if self.to_place:
            self._add(square_of(point))
        elif held and any(shift := squares_moved(start, point)):
            self._move(held, shift)
        elif held:
            self._edit(held)

    def cancel(self) -> None:
        super().cancel()
        self.to_place = self.held = None

    def _choose(self, side: str = "") -> None:
        self.app.push(LibraryDialog(self.app, self.workspace.battle, self._start_placing, side or self.side))

    def _start_placing(self, keys: dict[str, Any]) -> None:
        self._formation = formation_of(self.workspace.battle, build_unit(self.workspace.battle, keys))
        self.to_place = keys

    def _copy(self, unit: Unit) -> None:
        units = self.draft.scenario.units()
        typed = next(each for each in units if fold(each.name) == fold(unit.name))
        keys = schema.keys_of(typed, defaults=False)
        keys = {key: value for key, value in keys.items() if key not in scenario_edits.LINKS}
        self._start_placing(keys | {"name": unit.name.rstrip("0123456789").strip() or unit.name})

    def _add(self, at: Square | None) -> None:
        assert self.to_place
        scenario = self.draft.scenario
        keys = schema.keys_of(schema.build(scenario.system.unit_type, self.to_place), defaults=False)
        keys |= {"name": scenario.free_name(keys["name"]), "at": at}
        if at:
            keys["attached"] = self._host(build_unit(self.workspace.battle, self.to_place), at)
        self.write(scenario_edits.with_unit(scenario.text, keys))
        self.side = keys["side"]
        if not self.app.controls.shifted:
            self.to_place = None

    def _move(self, unit: Unit, by: Square) -> None:
        x, y = unit.at or unit.squares[0]
        host = self._host(unit, to := (x + by[0], y + by[1]))
        with self.draft.edit():
            if placed := objects.named(self.draft, "unit", unit.name):
                objects.move(self.draft, placed, by)
            if host or unit.attached or not placed:
                self.change(unit, {"attached": host} | ({} if placed else {"at": list(to)}))

    def _host(self, unit: Unit, square: Square) -> str | None:
        """The name of the group or ship that it joins by being put there. A group on deck comes before its ship."""
        there = [each for each in self.workspace.battle.units.values() if square in each.squares and each is not unit]
        hosts = sorted((each for each in there if can_carry(each, unit)), key=lambda each: not each.attached)
        return hosts[0].name if hosts else None

    def _edit(self, unit: Unit) -> None:
        edit_unit(self.app, self.workspace.battle, unit, ScenarioEvents(self).submit)

    def change(self, unit: Unit, changes: Mapping[str, Any]) -> None:
        keys = scenario_edits.with_names(changes, {each.id: each.name for each in self.workspace.battle.roster})
        with self.draft.edit():
            change_unit(self.draft, unit.name, keys)
            self._check()

    def _rename(self, side: str, name: str) -> None:
        if not name:
            raise BadInput("Type something first.")
        if fold(name) != fold(side) and fold(name) in map(fold, self.workspace.sides):
            raise BadInput("Another side has this name.")
        rename_side(self.draft, side, name)
        self.side, self.to_place = "", None

    def _set_players(self, side: str, on: bool) -> None:
        battle = self.workspace.battle
        players = {*battle.players, side} if on else set(battle.players) - {side}
        self._set({"players": [each.name for each in battle.sides if each.name in players]})

    def _edit_scenario(self) -> None:
        self.app.push(scenario_dialog(self.app, self.workspace.battle, self.draft.scenario.keys, self._set))

    def _set(self, keys: Mapping[str, Any]) -> None:
        self.write(scenario_edits.with_keys(self.draft.scenario.text, keys))

    def _rules(self, system: str) -> None:
        self.to_place = None
        self.write(scenario_edits.with_keys(self.draft.scenario.text, {"system": system}), force=True)

    def write(self, text: str, force: bool = False) -> None:
        with self.draft.edit():
            self.draft.scenario.text = text
            if not force:
                self._check()

    def _check(self) -> None:
        """An edit that would spoil a sound scenario is refused."""
        if not (self.workspace.problem or self.draft.editing_objects) and (problem := self.draft.scenario.battle()[1]):
            raise Refusal(problem)
