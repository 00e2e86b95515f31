"""A unit's Charms and spells beside the library, and the form that makes or changes one."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.files.catalogue import Keys, Template, search
from game.files.charms import NOUNS, CharmLibrary
from game.render import theme
from game.session.session import Session
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog, ask_first
from game.ui.kit.entry import Entry
from game.ui.kit.fields import FormContext
from game.ui.kit.forms import Form
from game.ui.kit.layout import flow
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import (
    Scroll,
    button_width,
    entry,
    heading,
    icon_button,
    name_and_note,
    option_buttons,
    row,
    scrolling,
)
from rules.actions.overrides import Edit
from rules.base import schema
from rules.base.errors import BadInput
from rules.base.names import fold


class CharmsDialog(Dialog):
    """Each change is a step of the battle, and can be undone. A `key` is "charms" or "spells"."""

    width, height = 1000, 520

    def __init__(self, app: Host, session: Session, unit: str) -> None:
        super().__init__(app)
        self.session, self.unit = session, unit
        self.heading = f"Charms and spells: {session.battle.units[unit].name}"
        self.library = CharmLibrary(session.battle.system)
        self.keys = [key for key in NOUNS if key in self.library.shapes]
        self.query, self.known_scroll = Entry(changed=lambda _: setattr(self.scroll, "offset", 0)), Scroll()
        self.uncovered()

    def uncovered(self) -> None:
        self.templates = {key: self.library.all(key) for key in self.keys}
        self.app.focus(self.query)

    def body(self, ui: Ui, page: Box) -> None:
        known, library = page.columns(2, 32)
        heading(ui, known, "It knows · click one to change it")
        with scrolling(ui, known, self.known_scroll) as rows:
            charms = [(key, charm) for key in self.keys for charm in self._known(key)]
            for key, charm in charms:
                self._known_row(ui, rows, key, charm)
            ui.paragraph(rows, "" if charms else "None yet. Pick from the library, or make one.", colour=theme.MUTED)
        heading(ui, library, "The library · click one to add it")
        entry(ui, library.cut_top(32, 6), "Search", self.query, "Search: soak, rout, extra attack…", "search")
        with scrolling(ui, library, self.scroll) as rows:
            for key, templates in self.templates.items():
                names = {fold(charm.name) for charm in self._known(key)}
                for template in search((each for each in templates if fold(each.name) not in names), self.query.value):
                    self._library_row(ui, rows, key, template)

    def buttons(self) -> Sequence[Command]:
        new = [Command(f"New {NOUNS[key]}…", partial(self._edit, key, {}), icon="plus") for key in self.keys]
        return [*new, Command("Done", self.close, "Enter", style="primary")]

    def _known(self, key: str) -> Sequence[Any]:
        charms: Sequence[Any] = getattr(self.session.battle.units[self.unit], key)
        return charms

    def _known_row(self, ui: Ui, rows: Box, key: str, charm: Any) -> None:
        box, words = rows.cut_top(44, 2), self.library.system.describe_charm(charm)
        remove = partial(self._put, key, charm.name, None)
        icon_button(ui, box, f"Remove {charm.name}", remove, "close")
        edit = partial(self._edit, key, schema.keys_of(charm, defaults=False))
        name_and_note(ui, row(ui, box, f"Change {charm.name}", edit, tip=words), charm.name, words)

    def _library_row(self, ui: Ui, rows: Box, key: str, template: Template) -> None:
        box, name = rows.cut_top(44, 2), template.name
        if template.own:
            words, delete = "It cannot be brought back.", partial(self._delete, key, name)
            ask = partial(ask_first, self.app, f"Delete {name} from your library?", words, "Delete", delete)
            icon_button(ui, box, f"Delete {name}", ask, "close")
        line = row(ui, box, f"Add {name}", partial(self._put, key, "", template.keys), tip=template.description)
        name_and_note(ui, line, name, template.description, theme.GOLD if template.own else theme.INK)

    def _delete(self, key: str, name: str) -> None:
        self.library.delete(key, name)
        self.uncovered()

    def _edit(self, key: str, values: Keys) -> None:
        self.app.push(CharmForm(self.app, self.library, key, values, partial(self._put, key, values.get("name", ""))))

    def _put(self, key: str, old: str, new: Keys | None) -> None:
        """Adds the new one, in the place of the one with the `old` name if there is one."""
        charms = [new if each.name == old else schema.keys_of(each) for each in self._known(key)]
        self.session.submit(Edit(unit=self.unit, values={key: list(filter(None, charms if old else [*charms, new]))}))


class CharmForm(Dialog):
    """Its name, cost and timing stay in sight. Its effects are shown one kind at a time."""

    width, height = 900, 400

    def __init__(
        self, app: Host, library: CharmLibrary, key: str, values: Mapping[str, Any], done: Callable[[Keys], object]
    ) -> None:
        super().__init__(app)
        self.library, self.shape, self.done = library, library.shapes[key], done
        self.heading = f"Change {values['name']}" if values else f"A new {NOUNS[key]}"
        sections: dict[str, list[schema.KeyInfo]] = {}
        name = ""
        for info in schema.form_of(self.shape):
            if info.kind == "struct":  # it is left out for as long as its first field is blank
                sections[info.title] = [replace(each, required=False) for each in info.entries]
            else:
                name = info.section or name
                sections.setdefault(name, []).append(replace(info, section="", required=False))
        self.nested = {info.title: info.key for info in schema.form_of(self.shape) if info.kind == "struct"}
        nested = {title: values.get(key) or {} for title, key in self.nested.items()}
        self.forms = {name: Form(FormContext(app), part, nested.get(name, values)) for name, part in sections.items()}
        self.basics = self.forms.pop("")
        self.section = next((name for name in self.forms if fold(name) == NOUNS[key]), next(iter(self.forms)))
        self.basics.fields[0].take_focus()

    def body(self, ui: Ui, page: Box) -> None:
        words = page.cut_bottom(64, 8)
        ui.fill(words, theme.CARD, 8)
        try:
            said, colour = self.library.system.describe_charm(self._build("It")), theme.GOLD
        except BadInput as error:
            said, colour = str(error), theme.WARNING
        ui.text_block(words.padded(12, 4), said, colour=colour)
        with scrolling(ui, page, self.scroll) as form:
            self.basics.draw(ui, form)
            form.cut_top(8)
            boxes = flow(form, [button_width(ui, name, size=13) for name in self.forms], 28, 4, stretch=True)
            show = partial(setattr, self, "section")
            option_buttons(ui, boxes, {name: name for name in self.forms}, self.section, show, 13)
            form.cut_top(6)
            self.forms[self.section].draw(ui, form)

    def buttons(self) -> Sequence[Command]:
        keep = partial(self.save_or_ask, "Replace it?", self._save)
        save = Command("Save to my library", keep, tip="For any hero, in any battle.")
        return [save, *self.confirm("OK", lambda: self.done(schema.keys_of(self._build())))]

    def _build(self, unnamed: str = "") -> Struct:
        keys = self.basics.read()
        keys["name"] = keys["name"] or unnamed
        for section, form in self.forms.items():
            values = form.read()
            keys |= {self.nested[section]: values if values["name"] else None} if section in self.nested else values
        return schema.build(self.shape, keys)

    def _save(self, force: bool) -> str:
        self.library.save(self._build(), force)
        return "It"
