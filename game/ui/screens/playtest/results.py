"""What many battles came to: who wins, how long it takes, where they fight, and what it costs."""

from collections.abc import Callable, Mapping

from game.playtest.summary import OTHER_TURN, PLAYERS_TURN, summary, verdict
from game.render import theme
from game.render.units.tokens import emblem
from game.ui.kit.box import Box
from game.ui.kit.ui import Hotspot, Ui
from game.ui.kit.widgets import bar_chart, heading, meter, row
from game.ui.screens.playtest.heat_map import HeatMap
from rules.base.words import counted, percent
from rules.model.sides import Heraldry
from rules.simulation.totals import Rate, RoundOdds, Totals, UnitTotals

Colours = Mapping[str, Heraldry]  # each side's index among the theme's
GAP = 12
MOST_BARS = 14
MOST_ROUNDS = 30
INTERVAL_TIP = "The true chance lies in this range, 19 times out of 20. More battles narrow it."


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


def draw_details(ui: Ui, page: Box, totals: Totals, colours: Colours) -> None:
    _costs(ui, page, totals, colours)
    _rounds(ui, section(ui, page.cut_top(230, GAP), "Won by the end of each round"), totals, colours)


def _rounds(ui: Ui, page: Box, totals: Totals, colours: Colours) -> None:
    """The first side's wins rise from the foot, and the others' hang from the top. Between them it is still going."""
    odds = totals.by_round()
    odds = odds[:: -(len(odds) // MOST_ROUNDS + 1)][::-1]
    first, *others = totals.wins
    chart = page.centred(min(page.w, 56 * len(odds)), page.h)
    for each, column in zip(odds, chart.columns(len(odds), 3), strict=True):
        ui.hotspot(Hotspot(column.copy(), tip=_describe_round(each)))
        ui.text(column.cut_bottom(14, 1).inflate(8, 0), str(each.round), 11, theme.MUTED, align="centre")
        ui.fill(column, theme.CARD, 2)
        height = column.h
        for side in first, *others, None:
            colour = winner_colour(colours, side)
            if length := min(column.h, round(height * each.won[side].share)):
                ui.fill(column.cut_bottom(length) if side == first else column.cut_top(length), colour, 2)


def winner_colour(colours: Colours, side: str | None) -> theme.Colour:
    """No side stands for a draw."""
    return theme.side_colour(colours.get(side, Heraldry())) if side else theme.FAINT


def _describe_round(odds: RoundOdds) -> str:
    won = (f"{side or 'Drawn'}: {percent(rate.share)}" for side, rate in odds.won.items() if side or rate.count)
    later = [f"{side}: {percent(rate.share)}" for side, rate in odds.to_win.items() if rate.of]
    return "\n".join([f"Won by the end of round {odds.round}", *won, *(later and ["If it is still going", *later])])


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
    usual = counted(median, "round")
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
        [f"{_span(span)}: {percent(count / totals.battles)}" for span, count in bars],
    )


def binned_rounds(totals: Totals) -> list[tuple[range, int]]:
    """Equal spans of rounds that hold every battle, and how many each holds."""
    least, most = min(totals.rounds), max(totals.rounds)
    step = (most - least) // MOST_BARS + 1
    spans = (range(first, first + step) for first in range(least, most + 1, step))
    return [(span, sum(totals.rounds[rounds] for rounds in span)) for span in spans]


def _span(span: range) -> str:
    return f"{span[0]} to {span[-1]} rounds" if len(span) > 1 else counted(span[0], "round")


def _costs(ui: Ui, page: Box, totals: Totals, colours: Colours) -> None:
    """Where there is room, the sides stand in two columns."""
    names = dict.fromkeys(unit.side for unit in totals.units)
    sides = [[unit for unit in totals.units if unit.side == side] for side in names]
    across = 2 if page.w > 1300 else 1
    most = max(max(unit.mean_dealt, unit.mean_taken) for unit in totals.units) or 1
    for first in range(0, len(sides), across):
        armies = sides[first : first + across]
        boxes = page.cut_top(50 + 26 * max(map(len, armies)), GAP).columns(across, GAP)
        for units, box in zip(armies, boxes, strict=False):
            _army(ui, section(ui, box), units, colours.get(units[0].side, Heraldry()), most)


def _army(ui: Ui, page: Box, units: list[UnitTotals], heraldry: Heraldry, most: float) -> None:
    """`most` is the damage that fills a gauge."""

    def cells(line: Box) -> list[Box]:
        numbers = line.cut_right(line.w // 2, 8).columns(4, 8)
        return [line.cut_left(line.w // 2, 8), line, *numbers]

    name, *rest = cells(page.cut_top(22, 4))
    ui.picture(name.cut_left(16, 6), emblem(heraldry, ui.px(16)))
    ui.text(name, units[0].side, theme.LARGE, weight="bold")
    titles = {"MEAN LOSSES": "", "ROUTS": "", "OUT": "Routed, destroyed, incapacitated or withdrawn by the end."}
    titles |= {"DEALT": "Damage to its enemies, in an average battle.", "TAKEN": "Damage, in an average battle."}
    for cell, (title, tip) in zip(rest, titles.items(), strict=True):
        ui.hotspot(Hotspot(cell, tip=tip))
        ui.text(cell, title, 11, theme.MUTED, "bold")
    for unit in units:
        if not ui.visible(line := page.cut_top(22, 4)):
            continue
        name, lost, routs, out, dealt, taken = cells(line)
        ui.text(name, unit.name)
        if unit.group:
            _gauge(ui, lost, unit.mean_lost / (unit.began or 1), f"{unit.mean_lost:,.0f} of {unit.began:,}")
            _gauge(ui, routs, unit.rout_rate.share, percent(unit.rout_rate.share))
        _gauge(ui, out, unit.out_rate.share, percent(unit.out_rate.share))
        for cell, amount in (dealt, unit.mean_dealt), (taken, unit.mean_taken):
            _gauge(ui, cell, amount / most, f"{amount:,.1f}", theme.GOLD)


def _gauge(ui: Ui, box: Box, share: float, words: str, colour: theme.Colour = theme.DAMAGE) -> None:
    ui.fill(box, theme.CARD, 4)
    if width := round(box.w * min(1, share)):
        ui.fill(Box(box.x, box.y, width, box.h), theme.mix(theme.CARD, colour, 0.4), 4)
    ui.text(box.padded(6, 0), words, 13)
