"""Ways to divide a page: into a bar, a panel and the rest; into rows that wrap; into a grid of cards."""

from collections.abc import Sequence
from functools import partial

from game.render import theme
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.screen import Screen
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import ROW, button

PANEL = 312


def bar_and_panel(ui: Ui, screen: Screen, note: str, commands: Sequence[Command], back: str = "") -> tuple[Box, Box]:
    """Draws the top bar and right panel, and returns the main box and the panel's. The `back` key leaves."""
    area = ui.window
    bar, panel = area.cut_top(56), area.cut_right(PANEL)
    ui.panel(bar)
    ui.panel(panel)
    bar = bar.padded(12, 10)
    button(ui, bar.cut_left(36, 10), "Back", partial(screen.leave, screen.close), "quiet", icon="left", key=back)
    for command in reversed(commands):
        square = command.style == "quiet" and command.icon
        command.draw(ui, bar.cut_right(bar.h if square else command.width(ui) + 6, 6))
    ui.text(bar.cut_left(min(bar.w, ui.width(screen.title, 20, "title")), 14), screen.title, 20, weight="title")
    if bar.w > 60:
        ui.text(bar, note, 13, theme.MUTED)
    return area, panel.padded(16, 8)


def flow(page: Box, widths: Sequence[int], height: int = ROW, gap: int = 6, stretch: bool = False) -> list[Box]:
    """Boxes of these widths, in as many rows as they need, cut from the top of the page."""
    rows: list[list[int]] = []
    for width in widths:
        if not rows or sum(rows[-1]) + gap * len(rows[-1]) + width > page.w:
            rows.append([])
        rows[-1].append(min(width, page.w))
    boxes = []
    for row in rows:
        strip = page.cut_top(height, gap)
        spare = strip.w - sum(row) - gap * (len(row) - 1) if stretch else 0
        shares = [(spare + index) // len(row) for index in range(len(row))]
        boxes += [strip.cut_left(width + share, gap) for width, share in zip(row, shares, strict=True)]
    return boxes


def grid(page: Box, count: int, across: int, height: int, gap: int, between: int | None = None) -> list[Box]:
    """So many equal boxes, cut from the top of the page. `between` parts the columns, if `gap` should not."""
    rows = [page.cut_top(height, gap) for _ in range(0, count, across)]
    return [box for row in rows for box in row.columns(across, gap if between is None else between)][:count]


def labelled(ui: Ui, page: Box, label: str, width: int, height: int = ROW) -> Box:
    """A row with a label. Gives the box for its control."""
    row = page.cut_top(height, 8)
    control = row.cut_right(width, 8)
    ui.text(row, label)
    return control
