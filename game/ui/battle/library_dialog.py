"""The library: search the templates or import stat blocks, pick a side, and place the unit."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from game.files.catalogue import Template, search
from game.files.templates import delete_template, templates
from game.planning.new_units import build_unit, sides_of
from game.render import theme
from game.ui.battle.unit_editor import UnitEditor, draw_preview
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog, ask_first
from game.ui.kit.entry import Entry
from game.ui.kit.fields import ask_new_side
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.layout import flow
from game.ui.kit.screen import Host, opens
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import (
    ROW,
    Scroll,
    button,
    button_width,
    entry,
    heading,
    name_and_note,
    option_buttons,
    row,
    scrolling,
    toggle,
)
from rules.base.names import fold
from rules.model.battle import Battle

FIRST_SIDES = ("Players", "Enemy")  # offered until the battle or its map names two


class LibraryDialog(Dialog):
    """`done` gets the keys of the chosen unit."""

    heading = "Add a unit"
    width, height = 900, 560

    def __init__(self, app: Host, battle: Battle, done: Callable[[dict[str, Any]], object], side: str = "") -> None:
        super().__init__(app)
        self.battle, self.done = battle, done
        borrowed = {each.borrows for each in battle.sides} - {fold(each.name) for each in battle.sides}
        self.sides = [name for name in sides_of(battle, battle.field, side) if fold(name) not in borrowed]
        self.sides += [name for name in FIRST_SIDES if name not in self.sides][: max(0, 2 - len(self.sides))]
        needs_enemy = len(battle.sides) == 1  # as when survivors have been carried on
        self.side = side or self.sides[needs_enemy]
        self.hidden = self.player = False
        self.query = Entry(changed=lambda _: self._search())
        self.name = Entry()
        self.list, self.sheet = Scroll(), Scroll()
        self.imported: list[Template] = []
        self._load()
        app.focus(self.query)

    def body(self, ui: Ui, page: Box) -> None:
        right = page.cut_right(340, 28)
        entry(ui, page.cut_top(34, 8), "Search", self.query, "Search: player, archers, undead, hero…", "search")
        ui.bind("Down", partial(self._step, 1))
        ui.bind("Up", partial(self._step, -1))
        with scrolling(ui, page, self.list) as rows:
            for template in self.found:
                pick = partial(self._pick, template)
                line = row(ui, rows.cut_top(44, 2), template.name, pick, chosen=template is self.chosen)
                colour = theme.GOLD if template.own else theme.INK
                name_and_note(ui, line, template.name, template.description or "Your own", colour)
            if not self.found:
                ui.paragraph(rows, "Nothing matches.", colour=theme.MUTED)
        heading(ui, right, "Name")
        entry(ui, right.cut_top(ROW, 10), "Name", self.name, self.chosen.name if self.chosen else "")
        self._sides(ui, right)
        with scrolling(ui, right, self.sheet) as sheet:
            if self.chosen:
                self._preview(ui, sheet, self.chosen)

    def buttons(self) -> Sequence[Command]:
        keys = self.chosen and self._keys(self.chosen)
        blank = {"name": self.name.value.strip() or "New unit", "side": self.side}
        browse = opens(FileDialog, self.app, "Import stat blocks", [".json"], self.dropped)
        return [
            Command("Import…", browse, tip="A stat block from Foundry or Lot-Casting Atemi", icon="folder"),
            Command("From nothing…", partial(self._edit, blank)),
            Command("Edit first…", partial(self._edit, keys) if keys else None, icon="edit"),
            self.confirm("Place", partial(self._place, keys) if keys else None)[1],
        ]

    def dropped(self, path: Path) -> None:
        """Imports its stat blocks."""
        from game.files.stat_blocks import read_stat_blocks

        def describe(unused: Sequence[str]) -> str:
            return f"Not used: {', '.join(unused)}." if unused else "Nothing that matters was left out."

        blocks = read_stat_blocks(path, self.battle.system)
        self.imported = [
            Template(b.keys["name"], f"From {b.source}. {describe(b.unused)}", b.keys, False) for b in blocks
        ]
        self.query.set("")
        self._search()

    def _sides(self, ui: Ui, page: Box) -> None:
        heading(ui, page, "Side")
        *boxes, more = flow(page, [*(min(150, button_width(ui, side)) for side in self.sides), ROW])
        option_buttons(ui, boxes, {side: side for side in self.sides}, self.side, partial(setattr, self, "side"))
        button(ui, more, "A new side", ask_new_side(self.app, self._add_side), icon="plus", tip="A new side")
        tip = "It is never shown to the players, until it attacks or you reveal it."
        line = page.cut_top(26)
        toggle(ui, line.cut_left(110), "Hidden", self.hidden, partial(setattr, self, "hidden"), tip)
        if not (self.chosen and self.chosen.keys.get("player")):
            tip = "A player's character: Wartable asks for its rolls and defences."
            toggle(ui, line, "A player rolls for it", self.player, partial(setattr, self, "player"), tip)
        page.cut_top(6)

    def _preview(self, ui: Ui, page: Box, template: Template) -> None:
        imported = template in self.imported
        ui.paragraph(page, template.description if imported else "", 13, theme.WARNING, gap=8)
        draw_preview(ui, page, self.battle, partial(build_unit, self.battle, self._keys(template)))
        if template.own:
            button(ui, page.cut_top(36).padded(0, 4), "Delete this template", partial(self._delete, template), size=13)

    def _keys(self, template: Template) -> dict[str, Any]:
        named = {"name": name} if (name := self.name.value.strip()) else {}
        ticked = {key: True for key in ("hidden", "player") if getattr(self, key)}
        return {**template.keys, **named, "side": self.side, **ticked}

    def _load(self) -> None:
        self.templates = templates(self.battle.system)
        self._search()

    def _search(self) -> None:
        self.found = list(search([*self.imported, *self.templates], self.query.value))
        self.chosen = self.found[0] if self.found else None
        self.list.offset = 0

    def _pick(self, template: Template) -> None:
        self.chosen, self.sheet.offset = template, 0

    def _step(self, by: int) -> None:
        if self.chosen:
            index = (self.found.index(self.chosen) + by) % len(self.found)
            self._pick(self.found[index])
            self.list.offset = (index - 3) * 46

    def _add_side(self, name: str) -> None:
        self.sides, self.side = list(dict.fromkeys([*self.sides, name])), name

    def _place(self, keys: dict[str, Any]) -> None:
        build_unit(self.battle, keys)
        self.done(keys)

    def _edit(self, keys: dict[str, Any]) -> None:
        self.app.push(UnitEditor(self.app, self.battle, keys, self.done))
        self.close()

    def _delete(self, template: Template) -> None:
        def delete() -> None:
            delete_template(self.battle.system, template.name)
            self._load()

        ask_first(self.app, "Delete this template?", f"{template.name} will be gone for good.", "Delete", delete)
