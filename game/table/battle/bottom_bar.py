"""Key hints and the menus along the bottom, and the strip of tools at the left of the field."""

from functools import partial
from typing import TYPE_CHECKING

from game.render import theme
from game.table.battle.help import Help
from game.table.kit.box import Box
from game.table.kit.dialogs import Command, Menu
from game.table.kit.ui import Ui
from game.table.kit.widgets import button, button_width, key_hint

if TYPE_CHECKING:
    from game.table.battle.screen import BattleScreen

HINTS = {"M": "Move", "A": "Attack", "R": "Rotate", "N": "Add a unit", "Tab": "Ranges", "F2": "Projector"}


def draw_bottom_bar(ui: Ui, box: Box, table: "BattleScreen") -> None:
    app = table.app
    ui.panel(box)
    bar = box.padded(8, 5)
    commands = {command.key: command for command in table.commands() if command.key}
    for key, command in commands.items():
        ui.bind(key, command.run)
    for name, lines in reversed(table.menus().items()):
        under = bar.cut_right(button_width(ui, name, icon="up", size=13), 4)
        button(ui, under, name, partial(_show, table, lines, under), icon="up", size=13)

    def show_help() -> None:
        app.push(Help(table))

    ui.bind("?", show_help)
    ui.bind("F1", show_help)
    key_hint(ui, bar, "?", "Help", show_help)
    for key, label in HINTS.items():
        if key in commands:
            key_hint(ui, bar, key, label, commands[key].run)


def _show(table: "BattleScreen", lines: list[Command | None], under: Box) -> None:
    table.app.push(Menu(table.app, lines, under))


def draw_tools(ui: Ui, field: Box, tools: list[Command]) -> None:
    down = max(1, min(len(tools), (field.h - 90) // 34))
    strip = Box(field.x + 8, field.y + 8, -(-len(tools) // down) * 34 + 6, down * 34 + 6)
    ui.panel(strip, theme.PANEL, 8)
    for index, tool in enumerate(tools):
        box = Box(strip.x + 4 + index // down * 34, strip.y + 4 + index % down * 34, 32, 32)
        tip = f"{tool.label}: {tool.tip}" if tool.tip else tool.label
        button(
            ui,
            box,
            tool.label,
            tool.run,
            "chosen" if tool.on else "quiet",
            key=tool.key,
            tip=tip,
            icon=tool.icon,
        )
