"""Placing labels, and what zones have in common with them."""

from collections.abc import Callable, Sequence
from functools import partial

from game.mapmaking.paint import objects
from game.mapmaking.paint.objects import MapObject
from game.render import theme
from game.render.camera import Camera, Point, square_of
from game.ui.kit.box import Box
from game.ui.kit.dialogs import TextDialog
from game.ui.kit.layout import flow
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import ROW, button_width, heading, icon_button, option_buttons, row, segments, toggle
from game.ui.screens.maps.outlines import Extent, holds, outline_box
from game.ui.screens.maps.tool import Tool
from rules.base.errors import BadInput
from rules.base.names import fold

ZONES = {"A side deploys here": "deploy", "An objective": "zone"}
QUESTIONS = {"deploy": "Which side?", "zone": "What is it called?", "label": "What does it say?"}


class ObjectTextDialog(TextDialog):
    """Asks for a zone's side or name, or a label's words. `done` gets its role, words and secrecy."""

    def __init__(
        self,
        app: Host,
        role: str,
        done: Callable[[str, str, bool], object],
        sides: Sequence[str],
        old: MapObject | None = None,
        renames: bool = False,
    ) -> None:
        heading = "A label" if role == "label" else "A zone"
        super().__init__(app, heading, QUESTIONS[role], partial(self._finish, done), old.words if old else "")
        self.role, self.sides, self.secret = role, sides, bool(old and old.secret)
        self.may_change_role = not old and role != "label"
        self.renames, self.new_side = renames, len(sides) < 2

    def body(self, ui: Ui, page: Box) -> None:
        if self.may_change_role:
            segments(ui, page.cut_top(ROW, 12), ZONES, self.role, self._become)
        super().body(ui, page)
        page.cut_top(10)
        if self.role == "deploy":
            boxes = flow(page, [button_width(ui, side) for side in self.sides])
            option_buttons(ui, boxes, {side: side for side in self.sides}, self.answer.value, self.answer.set)
            if not self.renames:
                toggle(ui, page.cut_top(24), "A new side", self.new_side, partial(setattr, self, "new_side"))
        else:
            toggle(
                ui, page.cut_top(24), "For the Storyteller's eyes only", self.secret, partial(setattr, self, "secret")
            )

    def _become(self, role: str) -> None:
        self.role, self.question = role, QUESTIONS[role]

    def _finish(self, done: Callable[[str, str, bool], object], words: str) -> None:
        if not words:
            raise BadInput("Type something first.")
        if self.role == "deploy":
            known = next((side for side in self.sides if fold(side) == fold(words)), None)
            if not (known or self.new_side or self.renames):
                raise BadInput(f'No side is called "{words}". Choose one, or tick "A new side".')
            words = words if self.renames else known or words
        done(self.role, words, self.secret)


class ObjectTool(Tool):
    """Dragging an object moves it, and clicking one edits it."""

    roles: tuple[str, ...] = ()
    held: MapObject | None = None

    def all(self) -> list[MapObject]:
        return list(objects.with_role(self.draft, *self.roles))

    def under(self, point: Point) -> MapObject | None:
        raise NotImplementedError

    def create(self, start: Point, end: Point) -> None:
        raise NotImplementedError

    def shift(self, start: Point, end: Point) -> Point:
        raise NotImplementedError

    def press(self, point: Point) -> None:
        self.held = None if self.app.controls.shifted else self.under(point)

    def release(self, start: Point, point: Point) -> None:
        held, self.held = self.held, None
        if not held:
            self.create(start, point)
        elif any(shift := self.shift(start, point)):
            if self.draft.map.field.holds(square_of(point)):
                objects.move(self.draft, held, shift)
        else:
            self.edit(held)

    def edit(self, old: MapObject) -> None:
        def done(role: str, words: str, secret: bool) -> None:
            self.reword(old, words, secret)

        self.app.push(ObjectTextDialog(self.app, old.role, done, self.workspace.sides, old, self.renames_side(old)))

    def renames_side(self, old: MapObject) -> bool:
        """Giving a side's only zone a new name renames the side."""
        return False

    def reword(self, old: MapObject, words: str, secret: bool) -> None:
        objects.reword(self.draft, old, words, secret)

    def ask(self, at: Point, size: Point = (0, 0)) -> None:
        def done(role: str, words: str, secret: bool) -> None:
            objects.add(self.draft, role, words, at, size, secret)

        sides, role = self.workspace.sides, self.roles[0]
        zoned = {fold(each.side) for each in objects.with_role(self.draft, "deploy")}
        if role == "deploy" and len(sides) > 1 and zoned >= set(map(fold, sides)):
            role = "zone"  # every side has somewhere to deploy already
        self.app.push(ObjectTextDialog(self.app, role, done, sides))

    def panel(self, ui: Ui, page: Box) -> None:
        heading(ui, page, self.name)
        for each in (listed := self.all()):
            line = page.cut_top(ROW, 2)
            icon_button(ui, line, f"Remove {each.words}", partial(objects.remove, self.draft, each), "close", ROW)
            inner = row(ui, line, each.words, partial(self.edit, each))
            note = "secret" if each.secret else {"deploy": "deploys", "zone": "objective"}.get(each.role, "")
            ui.text_at_right(inner, note, theme.SMALL, theme.MUTED)
            ui.text(inner, each.words or "(no name)")
        if not listed:
            ui.paragraph(page, "None yet.", 13, theme.MUTED)


class LabelTool(ObjectTool):
    name, key, icon = "Labels", "N", "label"
    hint = "Click to name a place. Drag a label to move it, or click it to change it."
    roles = ("label",)

    def under(self, point: Point) -> MapObject | None:
        return next((each for each in self.all() if holds(self._box(each), point)), None)

    def shift(self, start: Point, end: Point) -> Point:
        dx, dy = end[0] - start[0], end[1] - start[1]
        return (dx, dy) if max(abs(dx), abs(dy)) * self.workspace.viewport.camera.scale > 4 else (0, 0)

    def create(self, start: Point, end: Point) -> None:
        if self.draft.map.field.holds(square_of(end)):
            self.ask(end)

    def draw_overlay(self, ui: Ui, camera: Camera, pointer: Point | None) -> None:
        if pointer and (each := self.held or self.under(pointer)):
            dx, dy = self.shift(self.start, pointer) if self.start and self.held else (0, 0)
            left, top, right, bottom = self._box(each)
            outline_box(ui, camera, (left + dx, top + dy, right + dx, bottom + dy), theme.GOLD)

    def _box(self, label: MapObject) -> Extent:
        """Its words are the same size at any zoom."""
        ui, scale = self.app.ui, self.workspace.viewport.camera.scale
        x, y = (label.box[0] + label.box[2]) / 2, (label.box[1] + label.box[3]) / 2
        across, down = ui.px(min(ui.width(label.words, 16), 240) / 2 + 10) / scale, ui.px(15) / scale
        return x - across, y - down, x + across, y + down
