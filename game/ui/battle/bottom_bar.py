"""Key hints and the menus along the bottom, and the strip of tools at the left of the field."""

from functools import partial
from math import ceil

from game.ui.battle.menus import Menus
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Menu
from game.ui.kit.screen import opens
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import button, button_width, key_hint

HINTS = {
    "M": "Move",
    "A": "Attack",
    "R": "Rotate",
    "J": "Play to a player",
    "N": "Add a unit",
    "Tab": "Ranges",
    "F2": "Projector",
}


def draw_bottom_bar(all_menus: Menus, ui: Ui, box: Box) -> None:
    app = all_menus.app
    ui.panel(box)
    bar = box.padded(8, 5)
    menus = all_menus.by_name()
    commands = {command.key: command for command in all_menus.commands(menus) if command.key}
    for key, command in commands.items():
        ui.bind(key, command.run)
    for name, lines in reversed(menus.items()):
        under = bar.cut_right(button_width(ui, name, icon="up", size=13), 4)
        button(ui, under, name, opens(Menu, app, lines, under), icon="up", size=13)
    show_help = partial(_show_help, all_menus)
    ui.bind("?", show_help)
    ui.bind("F1", show_help)
    key_hint(ui, bar, "?", "Help", show_help)
    find = partial(_find, all_menus)
    ui.bind("/", find)
    ui.bind("Ctrl+F", find)
    key_hint(ui, bar, "/", "Find", find)
    for key, label in HINTS.items():
        if key in commands:
            key_hint(ui, bar, key, label, commands[key].run)


def _show_help(menus: Menus) -> None:
    from game.ui.battle.help_dialog import HelpDialog

    menus.app.push(HelpDialog(menus))


def _find(menus: Menus) -> None:
    from game.ui.battle.finder import Finder

    menus.app.push(Finder(menus))


def tools_width(field: Box, count: int) -> int:
    return ceil(count / _tools_down(field)) * 34 + 6


def _tools_down(strip: Box) -> int:
    return max(1, (strip.h - 6) // 34)


def draw_tools(ui: Ui, strip: Box, tools: list[Command]) -> None:
    down = _tools_down(strip)
    ui.panel(strip)
    for index, tool in enumerate(tools):
        box = Box(strip.x + 4 + index // down * 34, strip.y + 4 + index % down * 34, 32, 32)
        tip = f"{tool.label}: {tool.tip}" if tool.tip else tool.label
        button(ui, box, tool.label, tool.run, "chosen" if tool.on else "quiet", key=tool.key, tip=tip, icon=tool.icon)
