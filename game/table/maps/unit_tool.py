"""Placing the armies, which go into the scenario."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from game.mapmaking.paint import objects, roster
from game.render import theme
from game.render.camera import Camera, Point
from game.table.kit.box import Box
from game.table.kit.dialogs import Command, Menu, menu_box
from game.table.kit.ui import Ui
from game.table.kit.widgets import ROW, button, heading, row
from game.table.maps.outlines import outline
from game.table.maps.tool import Tool, square_of, squares_moved
from game.table.units.editor import UnitEditor
from game.table.units.library import Library
from rules import schema, systems
from rules.errors import Refusal
from rules.field.squares import Square
from rules.names import fold
from rules.unit import Unit


class UnitTool(Tool):
    name, key, icon = "Units", "U", "flag"
    hint = "Add a unit, then click where it stands. Drag a unit to move it, or click it to edit it."
    recruit: dict[str, Any] | None = None  # the keys of the unit that the next click places
    held: Unit | None = None
    side = ""

    def panel(self, ui: Ui, page: Box) -> None:
        names = self.draft.scenario.names
        if not names:
            heading(ui, page, "Rules")
            box = page.cut_top(ROW, 12)
            menu_box(ui, box, "Rules", self.screen.battle.system.title, partial(self._choose_rules, box))
        if self.recruit:
            ui.paragraph(
                page, f"Click where {self.recruit['name']} stands.", colour=theme.GOLD, weight="bold", gap=8
            )
            zone, cancel = page.cut_top(36, 12).columns(2)
            button(
                ui,
                zone,
                "In its zone",
                partial(self._add, None),
                tip="It deploys by itself when the battle opens.",
            )
            button(ui, cancel, "Cancel", self.cancel)
        else:
            button(ui, page.cut_top(36, 12), "Add a unit…", self._choose, icon="plus", key="A")
        units = {fold(unit.name): unit for unit in self.screen.battle.units.values()}
        for name in names:
            if ui.visible(line := page.cut_top(ROW, 2)):
                Command(f"Remove {name}", partial(self._remove, name), icon="close", style="quiet").draw(
                    ui, line.cut_right(ROW)
                )
                unit = units.get(fold(name))
                inner = row(ui, line, name, partial(self._edit, unit) if unit else None)
                if unit:
                    ui.fill(inner.cut_left(10, 8).centred(10, 10), self.screen.colour_of(unit.side), 3)
                    ui.text(
                        inner.cut_right(min(90, ui.width(unit.side, theme.SMALL)), 6),
                        unit.side,
                        theme.SMALL,
                        theme.MUTED,
                    )
                ui.text(inner, name)

    def overlay(self, ui: Ui, camera: Camera, pointer: Point | None) -> None:
        if pointer and self.start and self.held:
            dx, dy = squares_moved(self.start, pointer)
            outline(ui, camera, {(x + dx, y + dy) for x, y in self.held.squares}, theme.GOLD)
        elif pointer and self.recruit:
            outline(ui, camera, {square_of(pointer)}, theme.GOLD)

    def press(self, point: Point) -> None:
        under = self.screen.scene.unit_at(self.screen.viewport.camera.to_screen(point))
        self.held = None if self.recruit else self.screen.battle.units.get(under or "")

    def release(self, start: Point, point: Point) -> None:
        held, self.held = self.held, None
        if self.recruit:
            self._add(square_of(point))
        elif held and any(shift := squares_moved(start, point)):
            self._move(held, shift)
        elif held:
            self._edit(held)

    def cancel(self) -> None:
        super().cancel()
        self.recruit = self.held = None

    def _choose(self) -> None:
        library = Library(self.app, self.screen.battle, partial(setattr, self, "recruit"), self.side)
        self.app.push(library)

    def _add(self, at: Square | None) -> None:
        assert self.recruit
        scenario = self.draft.scenario
        keys = schema.keys_of(schema.build(scenario.system.unit_type, self.recruit), defaults=False)
        self._write(
            roster.with_unit(scenario.text, keys | {"name": scenario.free_name(keys["name"]), "at": at})
        )
        self.side, self.recruit = keys["side"], None

    def _move(self, unit: Unit, by: Square) -> None:
        x, y = unit.at or unit.squares[0]
        if placed := self._object(unit.name):
            objects.move(self.draft, placed, by)
        else:
            self._change(unit, {"at": [x + by[0], y + by[1]], "attached": None})

    def _edit(self, unit: Unit) -> None:
        if self._object(unit.name):
            raise Refusal(f"{unit.name} is an object on the map: change its properties in Tiled.")
        self.app.push(
            UnitEditor(self.app, self.screen.battle, schema.keys_of(unit), partial(self._change, unit), unit)
        )

    def _change(self, unit: Unit, changes: Mapping[str, Any]) -> None:
        scenario, units = self.draft.scenario, self.screen.battle.units

        def named(value: Any) -> Any:
            """The form gives other units by their ids."""
            if isinstance(value, list):
                return [named(each) for each in value]
            return units[value].name if isinstance(value, str) and value in units else value

        if (index := scenario.index_of(unit.name)) is not None:
            self._write(
                roster.with_changes(
                    scenario.text, index, {key: named(value) for key, value in changes.items()}
                )
            )

    def _remove(self, name: str) -> None:
        if (index := self.draft.scenario.index_of(name)) is not None:
            self._write(roster.without_unit(self.draft.scenario.text, index), insist=True)
        elif placed := self._object(name):
            objects.remove(self.draft, placed)

    def _choose_rules(self, under: Box) -> None:
        titles = {name: systems.system_named(name).title for name in systems.NAMES}
        self.app.push(
            Menu(
                self.app,
                [Command(title, partial(self._rules, name)) for name, title in titles.items()],
                under,
            )
        )

    def _rules(self, system: str) -> None:
        self.recruit = None
        self._write(roster.with_keys(self.draft.scenario.text, {"system": system}), insist=True)

    def _object(self, name: str) -> objects.Placed | None:
        return next(
            (each for each in objects.placed(self.draft, "unit") if fold(each.words) == fold(name)), None
        )

    def _write(self, text: str, insist: bool = False) -> None:
        """A change that would spoil a sound scenario is refused."""
        self.draft.begin()
        self.draft.scenario.text = text
        if not (insist or self.screen.problem) and (problem := self.draft.scenario.battle()[1]):
            self.draft.cancel()
            raise Refusal(problem)
        self.draft.finish()
