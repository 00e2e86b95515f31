"""What the playtest screen's pages share."""

from collections.abc import Callable, Mapping

from game.render import theme
from game.ui.kit.box import Box
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import heading, row
from rules.model.sides import Heraldry
from rules.simulation.totals import Rate

Colours = Mapping[str, Heraldry]  # each side's index among the theme's
GAP = 12


def section(ui: Ui, box: Box, title: str = "") -> Box:
    ui.fill(box, theme.PANEL, 10)
    inner = box.padded(16, 12)
    if title:
        heading(ui, inner, title)
    return inner


def disclosure(ui: Ui, page: Box, label: str, shown: bool, toggle: Callable[[], object]) -> None:
    """A line that shows or hides what follows it."""
    inner = row(ui, page.cut_top(30, 6), label, toggle)
    ui.icon(inner.cut_left(16, 6), "down" if shown else "right", theme.MUTED)
    ui.text(inner, label, weight="bold")


def interval(rate: Rate) -> str:
    return "{:.0%} to {:.0%}".format(*rate.interval)


def whisker(ui: Ui, bar: Box, rate: Rate) -> None:
    """The confidence interval, over a bar whose whole width is certainty."""
    low, high = (bar.x + round((bar.w - 2) * end) for end in rate.interval)
    ui.fill(Box(low, bar.centery - 1, high - low, 2), theme.INK)
    for x in (low, high):
        ui.fill(Box(x, bar.centery - 4, 2, 8), theme.INK)


def winner_colour(colours: Colours, side: str | None) -> theme.Colour:
    """No side stands for a draw."""
    return theme.side_colour(colours.get(side, Heraldry())) if side else theme.FAINT
