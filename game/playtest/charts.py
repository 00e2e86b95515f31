"""The report's charts, as SVG whose words the browser sets, so that any script is legible."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from game.render import theme
from rules.playtest.totals import Totals
from rules.playtest.whatifs import Trial

Colours = Mapping[str, theme.Colour]
LONGEST_LABEL = 40


def css(colour: theme.Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


@contextmanager
def _chart(svg: BytesIO, width: float, height: float) -> Iterator[Axes]:
    ink, faint = css(theme.INK), css(theme.LINE)
    style: Any = {
        "svg.fonttype": "none",
        "svg.hashsalt": "wartable",
        "text.parse_math": False,
        "text.usetex": False,
        "font.family": "sans-serif",
        "font.sans-serif": ["DejaVu Sans", "Verdana"],
        "font.size": 10,
        "text.color": ink,
        "axes.labelcolor": css(theme.MUTED),
        "axes.edgecolor": faint,
        "axes.axisbelow": True,
        "grid.color": faint,
        "xtick.color": css(theme.MUTED),
        "ytick.color": ink,
    }
    with rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((width, height), layout="constrained")
        axes = figure.add_subplot()
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.tick_params(length=0)
        yield axes
        figure.savefig(svg, format="svg", transparent=True, metadata=dict.fromkeys(("Date", "Creator")))


def _label(words: str) -> str:
    line = " ".join(re.sub("[\x00-\x1f\ufffe\uffff]", " ", words).split())
    return line if len(line) <= LONGEST_LABEL else f"{line[: LONGEST_LABEL - 14]}…{line[-13:]}"


def _rows(axes: Axes, labels: Sequence[str]) -> None:
    axes.set_yticks(range(len(labels)), map(_label, labels))
    axes.set(xlim=(0, 1), ylim=(len(labels) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.axvline(0.5, color=css(theme.MUTED), linestyle=(0, (2, 3)), linewidth=1)


def _whisker(axes: Axes, row: int, interval: tuple[float, float]) -> None:
    axes.plot(interval, (row, row), "|-", color=css(theme.INK), linewidth=1.4, clip_on=False)


def wins(totals: Totals, colours: Colours) -> bytes:
    svg, sides = BytesIO(), [*totals.wins, None]
    with _chart(svg, 5, max(2.6, 0.4 * len(sides))) as axes:
        _rows(axes, [side or "Draws" for side in sides])
        for row, side in enumerate(sides):
            rate = totals.win_rate(side)
            axes.barh(row, rate.share, 0.6, color=css(colours[side] if side else theme.FAINT))
            _whisker(axes, row, rate.interval)
    return svg.getvalue()


def lengths(totals: Totals) -> bytes:
    svg = BytesIO()
    with _chart(svg, 5, 2.6) as axes:
        shares = [count / totals.battles for count in totals.rounds.values()]
        axes.bar(list(totals.rounds), shares, 0.85, color=css(theme.GOLD))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=(1, 2, 5, 10)))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_xlabel("Rounds")
        axes.grid(axis="y")
    return svg.getvalue()


def side_by_side(trials: Sequence[Trial], colours: Colours) -> bytes:
    """A bar for each: the first side's wins from the left with their interval, the draws, then the rest."""
    svg = BytesIO()
    with _chart(svg, 10.4, 0.4 + 0.32 * len(trials)) as axes:
        _rows(axes, [trial.what_if.label for trial in trials])
        for row, trial in enumerate(trials):
            first, *others = trial.totals.wins
            left = 0.0
            for side in (first, None, *others):
                share = trial.totals.win_rate(side).share
                axes.barh(row, share, 0.72, left=left, color=css(colours[side] if side else theme.FAINT))
                left += share
            _whisker(axes, row, trial.totals.win_rate(first).interval)
    return svg.getvalue()
