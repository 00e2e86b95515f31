"""The unit form, with the sheet that its numbers would give beside it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.files.templates import save_template
from game.planning.new_units import build_unit
from game.render import theme
from game.ui.battle.sheet_panel import draw_numbers
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog
from game.ui.kit.fields import FormContext, PortraitField, TextField, as_typed
from game.ui.kit.forms import Form
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import Scroll, scrolling
from rules.actions.overrides import Edit
from rules.base import schema
from rules.base.errors import WartableError
from rules.mechanics.size_warnings import size_doubt
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.unit import Unit

FIRST = ("name", "side", "portrait", "troops")


def draw_preview(ui: Ui, page: Box, battle: Battle, build: Callable[[], Unit]) -> None:
    """The unit's sheet, or why it cannot be built."""
    try:
        unit = build()
    except WartableError as error:
        ui.paragraph(page, str(error), colour=theme.WARNING)
        return
    sheet = battle.system.sheet(battle, unit)
    ui.text(page.cut_top(28), unit.name, 20, weight="title")
    ui.paragraph(page, sheet.subtitle, 13, theme.MUTED, gap=8)
    if doubt := size_doubt(battle, unit):
        ui.paragraph(page, f"{doubt}.", 13, theme.WARNING, gap=8)
    draw_numbers(ui, page, sheet, whole=True)


class LinkedFields:
    """A unit's `linked_keys`, such as its health levels and its track. Typing in one rewrites the other."""

    def __init__(self, battle: Battle, form: Form) -> None:
        self.battle, keys = battle, battle.system.unit_type.linked_keys
        self.fields = [each for each in form.all_fields() if isinstance(each, TextField) and each.info.key in keys]
        self.edited_from: dict[TextField, Unit] = {}  # so that half-typed numbers leave no trace
        with suppress(WartableError):
            values = {each.info.key: each.read() for each in self.fields}
            self._show(build_unit(battle, {"name": "Anyone", "side": "Any"} | values), self.fields)
        self.seen = [each.line.value for each in self.fields]

    def keep_in_step(self) -> None:
        changed = [each for each, was in zip(self.fields, self.seen, strict=True) if each.line.value != was]
        for field in changed if self.edited_from else ():
            with suppress(WartableError):
                unit = build_unit(self.battle, {field.info.key: field.read()}, self.edited_from[field])
                self._show(unit, [each for each in self.fields if each is not field])
        self.seen = [each.line.value for each in self.fields]

    def _show(self, unit: Unit, fields: Sequence[TextField]) -> None:
        for field in fields:
            self.edited_from[field] = unit
            field.line.set(as_typed(getattr(unit, field.info.key)))


class UnitEditor(Dialog):
    """`done` gets all the keys of a new unit, or only those that were changed on an `old` one."""

    width, height = 1120, 700

    def __init__(
        self,
        app: Host,
        battle: Battle,
        keys: Mapping[str, Any],
        done: Callable[[dict[str, Any]], object],
        old: Unit | None = None,
    ) -> None:
        super().__init__(app)
        self.battle, self.done, self.old = battle, done, old
        self.heading = f"Edit {old.name}" if old else "A new unit"
        unit_type: type[Unit] = battle.system.unit_type
        entries = schema.form_of(unit_type)
        common = {entry.key for entry in schema.form_of(Unit)}
        own = [entry for key in FIRST for entry in entries if entry.key == key]
        own += [entry for entry in entries if entry.key not in common]
        rest = [entry for entry in entries if entry not in own and (old or entry.key != "at")]
        rest[0] = replace(rest[0], section="On the field")
        values = schema.read_keys(entries, keys, whole=False) if not old else keys
        self.traits, self.others = (Form(FormContext(app, battle), part, values) for part in (own, rest))
        self.linked = LinkedFields(battle, self.traits)
        self.before = self._all() if old else {}
        self.sheet = Scroll()
        self.traits.fields[0].take_focus()

    def body(self, ui: Ui, page: Box) -> None:
        self.linked.keep_in_step()
        side = page.cut_right(min(320, page.w // 3), 26)
        with scrolling(ui, page, self.scroll) as form:
            self.traits.draw(ui, form)
            self.others.draw(ui, form)
        with scrolling(ui, side, self.sheet) as sheet:
            draw_preview(ui, sheet, self.battle, self._build)

    def buttons(self) -> Sequence[Command]:
        save = partial(self.save_or_ask, "Replace this template?", self._save_template)
        keep = Command("Save as a template", save, tip="It joins the library under this name.")
        return [keep, *self.confirm("OK" if self.old else "Place on the map", self._accept)]

    def dropped(self, path: Path) -> None:
        next(field for field in self.traits.fields if isinstance(field, PortraitField)).load(path)

    def read(self) -> dict[str, Any]:
        return {key: value for key, value in self._all().items() if not self.old or value != self.before[key]}

    def _all(self) -> dict[str, Any]:
        self.linked.keep_in_step()
        return self.traits.read() | self.others.read()

    def _build(self) -> Unit:
        return build_unit(self.battle, self.read(), self.old)

    def _accept(self) -> None:
        self._build()
        if keys := self.read():
            self.done(keys)

    def _save_template(self, force: bool) -> str:
        save_template(self.battle.system, unit := self._build(), force=force)
        return unit.name


def edit_unit(app: Host, battle: Battle, unit: Unit, submit: Callable[[Action], object]) -> None:
    app.push(UnitEditor(app, battle, schema.keys_of(unit), lambda keys: submit(Edit(unit=unit.id, values=keys)), unit))
