"""Forms, generated from the keys that the rules declare, so that one serves every system."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import ceil
from typing import Any

from game.render import theme
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog
from game.ui.kit.fields import Checkbox, FormContext, FormField, TextField, field_for
from game.ui.kit.layout import flow
from game.ui.kit.screen import Host
from game.ui.kit.ui import Hotspot, Ui
from game.ui.kit.widgets import ROW, button, button_width, heading, row
from rules.base import schema
from rules.base.errors import BadInput
from rules.model.battle import Battle

COLUMN = 128
GAP = 10


class Form:
    """`values` are as `schema.keys_of` gives them. Units and sides are offered from the context's battle."""

    def __init__(self, context: FormContext, entries: Sequence[schema.KeyInfo], values: Mapping[str, Any]) -> None:
        self.fields: list[FormField] = []
        self.parts: list[tuple[schema.KeyInfo, Form]] = []
        self.lists: list[ListEditor] = []
        starts = [index for index, info in enumerate(entries) if index and info.section]
        self.section = entries[0].section if entries else ""
        self.later = Form(context, entries[starts[0] :], values) if starts else None  # the next sections
        for info in entries[: starts[0]] if starts else entries:
            value = values.get(info.key, info.default)
            if info.kind == "struct":
                self.parts.append((info, Form(context, info.entries, _plain(value))))
            elif info.item and info.item.kind not in ("text", "int", "float"):
                self.lists.append(ListEditor(context, info, value or ()))
            elif info.kind != "table":
                self.fields.append(field_for(context, info, value))

    def all_fields(self) -> list[FormField]:
        """Of every section."""
        return self.fields + (self.later.all_fields() if self.later else [])

    def read(self) -> dict[str, Any]:
        """Raises BadInput, naming the field by its title."""
        readers: list[tuple[schema.KeyInfo, Callable[[], Any]]] = [
            *((field.info, field.read) for field in self.fields),
            *((info, form.read_optional if info.optional else form.read) for info, form in self.parts),
            *((rows.info, rows.read) for rows in self.lists),
        ]
        values = {}
        for info, read in readers:
            try:
                values[info.key] = read()
            except BadInput as error:
                raise error.within(info.title) from None
        return values | (self.later.read() if self.later else {})

    def read_optional(self) -> dict[str, Any] | None:
        """None if the fields that it requires are all left blank, as for a Charm that summons nothing."""
        required = [field for field in self.fields if field.info.required]
        try:
            return self.read()
        except BadInput:
            if required and all(field.value in (None, "") for field in required):
                return None
            raise

    def draw(self, ui: Ui, page: Box) -> None:
        if self.section:
            ui.text(page.cut_top(26, 2), self.section, 15, theme.GOLD, "bold")
        columns = max(1, (page.w + GAP) // (COLUMN + GAP))
        step = (page.w + GAP) // columns
        boxed = [field for field in self.fields if not isinstance(field, Checkbox)]
        spans = [max(f.span, ceil((ui.width(f.info.title, theme.SMALL) + GAP) / step)) for f in boxed]
        widths = [min(span, columns) * step - GAP for span in spans]
        for field, box in zip(boxed, flow(page, widths, ROW + 20, GAP), strict=True):
            title = box.cut_top(20)
            ui.hotspot(Hotspot(title, tip=f"{field.info.title}\n{field.info.help}".strip()))
            ui.text(title, field.info.title, theme.SMALL, theme.MUTED)
            field.draw(ui, box)
        ticks = [field for field in self.fields if isinstance(field, Checkbox)]
        widths = [ceil((ui.width(tick.info.title) + 26 + GAP) / step) * step - GAP for tick in ticks]
        for tick, box in zip(ticks, flow(page, widths, 18, GAP), strict=True):
            tick.draw(ui, box)
        self._draw_parts(ui, page)
        for rows in self.lists:
            rows.draw(ui, page)
        if self.later:
            self.later.draw(ui, page)

    def _draw_parts(self, ui: Ui, page: Box) -> None:
        """Two stand side by side, as opposing generals should."""
        columns = page.columns(2, 28) if len(self.parts) == 2 and page.w > 540 else [page] * len(self.parts)
        for (info, form), column in zip(self.parts, columns, strict=True):
            heading(ui, column, info.title)
            form.draw(ui, column)
        page.cut_past(*columns)


class ListEditor:
    """A list, such as a unit's attacks, with a small form for each item."""

    def __init__(self, context: FormContext, info: schema.KeyInfo, items: Sequence[Any]) -> None:
        assert info.item
        self.context, self.info, self.item = context, info, info.item
        self.forms: list[Form] = []
        nested = any(each.item and each.item.entries for each in self.item.entries)
        self.folds = nested or len(self.item.entries) > 14
        self.unfolded: Form | None = None
        for item in items:
            self.add(item)
        self.unfolded = None

    def add(self, item: Any = None) -> None:
        if self.item.kind == "struct":
            self.forms.append(Form(self.context, self.item.entries, _plain(item)))
        else:
            self.forms.append(Form(self.context, [self.item], {self.item.key: item}))
        self.unfolded = self.forms[-1]

    def read(self) -> list[Any]:
        items = [form.read() for form in self.forms]
        return items if self.item.kind == "struct" else [item[self.item.key] for item in items]

    def draw(self, ui: Ui, page: Box) -> None:
        page.cut_top(4)
        heading(ui, page, self.info.title)
        for number, form in enumerate(self.forms, 1):
            inner = page.copy()
            rule = inner.cut_left(3, 10)
            cross = inner.cut_right(28, 4).cut_top(28).move(0, 0 if self.folds else 22)
            if self.folds:
                self._summary(ui, inner.cut_top(28, GAP), form, number)
            if form is self.unfolded or not self.folds:
                form.draw(ui, inner)
            ui.fill(rule.cut_top(inner.y - page.y - GAP), theme.CONTROL, 1)
            remove = partial(self.forms.remove, form)
            button(ui, cross, f"Remove {self.info.title} {number}", remove, "quiet", icon="close")
            page.cut_past(inner)
        label = f"Add to {self.info.title}"
        box = page.cut_top(28, GAP).cut_left(min(page.w, button_width(ui, label, icon="plus", size=13)))
        button(ui, box, label, self.add, icon="plus", size=13, tip=self.info.help)

    def _summary(self, ui: Ui, box: Box, form: Form, number: int) -> None:
        """A long row is folded away behind its name."""
        typed = {field.info.key: field.line.value for field in form.fields if isinstance(field, TextField)}
        label = " × ".join(filter(None, [typed.get("count"), typed.get("name") or f"{self.info.title} {number}"]))
        is_open = form is self.unfolded
        line = row(ui, box, label, partial(setattr, self, "unfolded", None if is_open else form))
        ui.icon(line.cut_left(14, 6), "down" if is_open else "right", theme.GOLD, 14)
        ui.text(line, label, weight="bold")


def _plain(value: Any) -> Mapping[str, Any]:
    return value if isinstance(value, Mapping) else schema.keys_of(value) if value else {}


class FormDialog(Dialog):
    """`done` gets the checked values, and may raise BadInput or Refusal to keep the dialog open."""

    def __init__(
        self,
        app: Host,
        heading: str,
        entries: Sequence[schema.KeyInfo],
        values: Mapping[str, Any],
        done: Callable[[dict[str, Any]], object],
        battle: Battle | None = None,
        intro: str = "",
    ) -> None:
        super().__init__(app)
        self.heading, self.done, self.intro = heading, done, intro
        self.form = Form(FormContext(app, battle), entries, values)
        nested = any(info.entries or info.item for info in entries)
        self.width = 760 if nested or len(entries) > 8 else 480
        if self.form.fields:
            self.form.fields[0].take_focus()

    def body(self, ui: Ui, page: Box) -> None:
        ui.paragraph(page, self.intro, colour=theme.MUTED, gap=10)
        self.form.draw(ui, page)

    def buttons(self) -> Sequence[Command]:
        return self.confirm("OK", lambda: self.done(self.form.read()))
