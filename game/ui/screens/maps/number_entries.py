"""Whole numbers that are typed side by side, such as a map's width and height."""

from collections.abc import Mapping

from game.render import theme
from game.ui.kit.box import Box
from game.ui.kit.entry import Entry
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import ROW, entry
from rules.base.errors import BadInput


def draw_entries(ui: Ui, page: Box, entries: Mapping[str, Entry], note: str = "") -> None:
    for (name, line), box in zip(entries.items(), page.cut_top(ROW + 20, 10).columns(len(entries)), strict=True):
        ui.text(box.cut_top(20), name + note, theme.SMALL, theme.MUTED)
        entry(ui, box, name, line)


def whole_number(entries: Mapping[str, Entry], name: str, least: int, most: int) -> int:
    typed = entries[name].value.strip().replace(",", "")
    if not (typed.isdecimal() and len(typed) < 17 and least <= int(typed) <= most):
        raise BadInput(f"{name} is a whole number{f' from {least} to {most:,}' if least else ''}.")
    return int(typed)
