"""What the map-making screens share: a bar along the top, a panel at the right, and the map between."""

from collections.abc import Sequence
from functools import partial

from game.render import theme
from game.table.kit.box import Box
from game.table.kit.dialogs import Command
from game.table.kit.ui import Ui
from game.table.kit.widgets import button
from game.table.screen import Screen

PANEL = 312


def frame(ui: Ui, screen: Screen, note: str, commands: Sequence[Command], back: str = "") -> tuple[Box, Box]:
    """Draws the bar, with `back` as the key that leaves. Gives the map's box and the panel's."""
    area = ui.window
    bar, panel = area.cut_top(56), area.cut_right(PANEL)
    ui.panel(bar)
    ui.panel(panel)
    bar = bar.padded(12, 10)
    button(
        ui, bar.cut_left(36, 10), "Back", partial(screen.leave, screen.close), "quiet", icon="left", key=back
    )
    for command in reversed(commands):
        square = command.style == "quiet" and command.icon
        command.draw(ui, bar.cut_right(bar.h if square else command.width(ui) + 6, 6))
    ui.text(
        bar.cut_left(min(bar.w, ui.width(screen.title, 20, "title")), 14), screen.title, 20, weight="title"
    )
    if bar.w > 60:
        ui.text(bar, note, 13, theme.MUTED)
    return area, panel.padded(16, 8)


def labelled(ui: Ui, page: Box, label: str, width: int = 150) -> Box:
    """A row with a label. Gives the box for its control."""
    row = page.cut_top(32, 8)
    control = row.cut_right(width, 8)
    ui.text(row, label)
    return control
