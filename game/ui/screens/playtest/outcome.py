"""What many battles came to: who wins, how long it takes, where they fight, and what it costs."""

from game.playtest.summary import OTHER_TURN, PLAYERS_TURN, round_noun, summary, verdict
from game.render import theme
from game.render.units.tokens import emblem
from game.ui.kit.box import Box
from game.ui.kit.ui import Hotspot, Ui
from game.ui.kit.widgets import bar_chart, meter
from game.ui.screens.playtest.heat_map import HeatMap
from game.ui.screens.playtest.widgets import GAP, Colours, interval, section, whisker, winner_colour
from rules.base.words import counted, percent
from rules.model.sides import Heraldry
from rules.simulation.totals import Totals

MOST_BARS = 14
INTERVAL_TIP = "The true chance lies in this range, 19 times out of 20. More battles narrow it."


def draw_outcome(ui: Ui, page: Box, totals: Totals, colours: Colours, heat: HeatMap, room: int) -> None:
    """`room` is the height of the view, which the map grows to fill."""
    top = page.y
    ui.paragraph(page, verdict(totals), 26, theme.GOLD, "title", 6)
    for sentence in summary(totals):
        ui.paragraph(page, sentence, theme.LARGE, gap=3)
    page.cut_top(GAP)
    room -= page.y - top + 80
    wins = 48 + 50 * (len(totals.wins) + 1)
    wide = page.w > 760
    height = max(wins + GAP + 150, min(room, page.w * 2 // 5)) if wide else wins + GAP + 170
    left = page.cut_top(height, GAP)
    field = left.cut_right(page.w * 3 // 5, GAP) if wide else page.cut_top(page.w * 2 // 3, GAP)
    _wins(ui, section(ui, left.cut_top(wins, GAP), "Who wins"), totals, colours)
    _lengths(ui, section(ui, left, "How long it takes"), totals)
    heat.draw(ui, section(ui, field), totals)


def _wins(ui: Ui, page: Box, totals: Totals, colours: Colours) -> None:
    for side in (*totals.wins, None):
        rate, box = totals.win_rate(side), page.cut_top(42, 8)
        ui.hotspot(Hotspot(box.copy(), tip=f"{rate.count:,} of {counted(rate.of, 'battle')}. {INTERVAL_TIP}"))
        top = box.cut_top(26, 2)
        ui.text(top.cut_right(60, 2), percent(rate.share), 20, weight="bold", align="right")
        ui.text(top.cut_right(88, 4), interval(rate), 13, theme.MUTED, align="right")
        if side:
            ui.picture(top.cut_left(18, 7), emblem(colours.get(side, Heraldry()), ui.px(18)))
        ui.text(top, side or "A draw", theme.LARGE, theme.INK if side else theme.MUTED, "bold")
        meter(ui, box, rate.share, winner_colour(colours, side))
        whisker(ui, box, rate)


def _lengths(ui: Ui, page: Box, totals: Totals) -> None:
    median, least, most = (totals.rounds_within(share) for share in (0.5, 0.05, 0.95))
    top = page.cut_top(24, 6)
    pace = f"{PLAYERS_TURN} minutes for a player's turn, and {OTHER_TURN * 60:.0f} seconds for any other."
    ui.hotspot(Hotspot(top.copy(), tip=f"The time at the table allows {pace}"))
    usual = counted(median, round_noun(totals))
    ui.text(top.cut_left(ui.width(usual, 20, "bold"), 10), usual, 20, weight="bold")
    ui.text(top.move(0, 2), f"{least} to {most} in nine out of ten", 13, theme.MUTED)
    bars = binned_rounds(totals)
    chart = page.centred(min(page.w, 56 * len(bars)), page.h)
    bar_chart(
        ui,
        chart,
        [count for _, count in bars],
        [str(span.start) for span, _ in bars],
        [theme.GOLD if median in span else theme.mix(theme.GOLD, theme.PANEL, 0.5) for span, _ in bars],
        [f"{_span(span, round_noun(totals))}: {percent(count / totals.battles)}" for span, count in bars],
    )


def binned_rounds(totals: Totals) -> list[tuple[range, int]]:
    """Equal spans of rounds that hold every battle, and how many each holds."""
    least, most = min(totals.rounds), max(totals.rounds)
    step = (most - least) // MOST_BARS + 1
    spans = (range(first, first + step) for first in range(least, most + 1, step))
    return [(span, sum(totals.rounds[rounds] for rounds in span)) for span in spans]


def _span(span: range, noun: str) -> str:
    return f"{span[0]} to {span[-1]} {noun}s" if len(span) > 1 else counted(span[0], noun)
