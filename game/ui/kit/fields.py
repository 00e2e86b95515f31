"""One control for each kind of key in a form."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct

from game.files.kinds import PICTURE_SUFFIXES
from game.render import theme
from game.render.units.tokens import emblem
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Menu, TextDialog, menu_box
from game.ui.kit.entry import Entry
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.screen import Host, opens
from game.ui.kit.ui import Handler, Ui
from game.ui.kit.widgets import button, entry, row, toggle
from rules.base import schema
from rules.base.errors import BadInput
from rules.base.words import capitalised
from rules.mechanics.victory import zone_names
from rules.model.battle import Battle
from rules.model.sides import Heraldry


class FormContext(Struct, frozen=True):
    app: Host
    battle: Battle | None = None


class FormField:
    span = 1  # columns

    def __init__(self, context: FormContext, info: schema.KeyInfo, value: Any) -> None:
        self.app, self.battle, self.info, self.value = context.app, context.battle, info, value

    def set(self, value: Any) -> None:
        self.value = value

    def read(self) -> Any:
        if self.info.required and self.value in (None, ""):
            raise BadInput("this must be filled in.")
        return schema.read_value(self.info, self.value)

    def draw(self, ui: Ui, box: Box) -> None:
        raise NotImplementedError

    def take_focus(self) -> None:
        pass


class Checkbox(FormField):
    def __init__(self, context: FormContext, info: schema.KeyInfo, value: Any) -> None:
        super().__init__(context, info, value if info.optional else bool(value))

    def draw(self, ui: Ui, box: Box) -> None:
        toggle(ui, box, self.info.title, bool(self.value), self.set, self.info.help)


class TextField(FormField):
    """Text, a square as "x, y", or a list of words or numbers between commas."""

    def __init__(self, context: FormContext, info: schema.KeyInfo, value: Any) -> None:
        super().__init__(context, info, value)
        self.initial = as_typed(value)
        self.line = Entry(self.initial)
        self.span = 2 if info.kind in ("text", "list") else 1

    def read(self) -> Any:
        typed = self.line.value.strip()
        if self.info.kind == "list":
            words = [word for word in typed.split(",") if word.strip()]
            return schema.read_value(self.info, words) if typed != self.initial else list(self.value or ())
        self.value = typed
        return super().read()

    def draw(self, ui: Ui, box: Box) -> None:
        entry(ui, box, self.info.title, self.line, "auto" if self.info.optional else "")

    def take_focus(self) -> None:
        self.app.focus(self.line)


class NumberField(TextField):
    def nudge(self, step: int) -> None:
        try:
            number = float(self.line.value) + step
        except ValueError:
            number = max(step, 0)
        self.line.set(f"{min(self.info.maximum, max(self.info.minimum, number)):.10g}")

    def draw(self, ui: Ui, box: Box) -> None:
        arrows = box.cut_right(18, 2)
        super().draw(ui, box)
        for label, icon, step in ("More", "up", 1), ("Less", "down", -1):
            half = arrows.cut_top(box.h // 2)
            nudge = partial(self.nudge, step)
            row(ui, half, f"{label} {self.info.title}", nudge)
            ui.icon(half, icon, theme.INK if ui.hovered(half) else theme.MUTED, 12)
            if ui.focus is self.line:
                ui.bind(icon.title(), nudge)


class ChoiceField(FormField):
    """A keyword, or one of the battle's units, sides or zones."""

    def __init__(self, context: FormContext, info: schema.KeyInfo, value: Any) -> None:
        super().__init__(context, info, value)
        self.options: dict[Any, str] = {None: "—"} if info.optional else {}
        if info.kind == "choice":
            self.options |= {word: capitalised(word.replace("_", " ")) for word in info.choices}
        elif self.battle and info.kind == "unit":
            self.options |= {unit.id: unit.name for unit in self.battle.roster}
        elif self.battle and info.kind == "zone":
            self.options = {"": "—"} | {name: name for name in zone_names(self.battle)}
        elif self.battle:
            self.options |= {side.name: side.name for side in self.battle.sides}
        if value and value not in self.options:
            self.options[value] = str(value)
        self.value = value if value in self.options else next(iter(self.options), "")
        self.span = 2 if any(len(label) > 15 for label in self.options.values()) else 1

    def draw(self, ui: Ui, box: Box) -> None:
        menu_box(ui, box, self.info.title, self.options.get(self.value, ""), partial(self.show, box))

    def show(self, box: Box) -> None:
        commands = [Command(label, partial(self.set, v), on=v == self.value) for v, label in self.options.items()]
        if self.info.kind == "side":
            commands.append(Command("A new side…", ask_new_side(self.app, self.add), icon="plus"))
        self.app.push(Menu(self.app, commands, box))

    def add(self, name: str) -> None:
        self.value = self.options[name] = name


class PortraitField(FormField):
    def draw(self, ui: Ui, box: Box) -> None:
        if self.value:
            ui.picture(box.cut_left(box.h, 6), emblem(Heraldry(), ui.px(box.h), portrait=self.value))
            button(ui, box, "Remove", partial(self.set, ""), size=theme.SMALL)
        else:
            choose = opens(FileDialog, self.app, "Choose a portrait", PICTURE_SUFFIXES, self.load)
            button(ui, box, "Choose…", choose, tip="A PNG, JPEG or WebP picture. Or drop one here.", size=13)

    def load(self, path: Path) -> None:
        from game.files.portraits import portrait_from

        self.app.start_job("Reading the picture", lambda job: portrait_from(path), self.set)


def ask_new_side(app: Host, add: Callable[[str], object]) -> Handler:
    return opens(TextDialog, app, "A new side", "What is it called?", lambda name: name and add(name))


def as_typed(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def field_for(context: FormContext, info: schema.KeyInfo, value: Any) -> FormField:
    named = info.kind in ("unit", "side", "zone") and context.battle is not None
    kinds = {
        "bool": Checkbox,
        "int": NumberField,
        "float": NumberField,
        "choice": ChoiceField,
        "picture": PortraitField,
    }
    return (ChoiceField if named else kinds.get(info.kind, TextField))(context, info, value)
