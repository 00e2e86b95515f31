"""A forecast as cards: for each target the chance to hit, the damage as a chart, and what may follow."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil

from game.render import theme
from game.ui.kit.box import Box
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import bar_chart, card, meter
from rules.base.words import capitalised, percent
from rules.model.sheet import Chance, Forecast, TargetOdds

BARS = 10
MOST_CARDS = 2  # that stay in sight: more targets get a summary first


def draw_forecast(ui: Ui, page: Box, forecast: Forecast, player_rolls: bool = False, crowded: bool = False) -> None:
    """For a player's own roll, whose pool only the table knows, it shows just what the roll must beat."""
    ui.paragraph(page, forecast.title, 15, theme.GOLD, "bold")
    unknown = player_rolls or forecast.guessed
    ui.paragraph(page, "No odds: a player has the dice." if unknown else forecast.note, 13, theme.MUTED)
    page.cut_top(6)
    if not unknown:
        draw_chances(ui, page, forecast.chances)
        if len(forecast.targets) > MOST_CARDS:
            _summary(ui, page, forecast.targets)
    for odds in forecast.targets:
        if unknown or odds.guessed:
            _defence_card(ui, page, odds)
        else:
            _target_card(ui, page, odds, 30 if (crowded or len(forecast.targets) > 1) and ui.window.h < 850 else 48)


def _summary(ui: Ui, page: Box, targets: Sequence[TargetOdds]) -> None:
    """A line for each target, with the chance to hit it and of the worst that may follow."""
    for odds in targets:
        line, words = page.cut_top(18), [f"{percent(odds.hit)} hit"]
        words += [f"{percent(each.chance)} {each.label}" for each in odds.chances[-1:]]
        chances = "the player is asked" if odds.guessed else " · ".join(words)
        ui.text_at_right(line, chances, theme.SMALL)
        ui.text(line, odds.name, 13, theme.WARNING if odds.friendly else theme.INK, "bold")
    page.cut_top(6)


def _defence_card(ui: Ui, page: Box, odds: TargetOdds) -> None:
    inner = card(ui, page.cut_top(38 + ui.paragraph_height(odds.note, page.w - 20), 6))
    ui.text(inner.cut_top(22), odds.name, colour=theme.WARNING if odds.friendly else theme.INK, weight="bold")
    ui.paragraph(inner, odds.note)


def draw_chances(ui: Ui, page: Box, chances: Sequence[Chance]) -> None:
    for chance in chances:
        line = page.cut_top(20)
        ui.text(line.cut_right(46), percent(chance.chance), weight="bold", align="right")
        ui.text(line, capitalised(chance.label), 13)
        meter(ui, page.cut_top(5, 6), chance.chance)


def _target_card(ui: Ui, page: Box, odds: TargetOdds, chart: int) -> None:
    note = " · ".join(filter(None, [odds.note, f"mean {odds.mean:.1f} {odds.measure}"]))
    then = " · ".join(f"{percent(each.chance)} {each.label}" for each in odds.chances if each.chance > 0.0005)
    words = sum(ui.paragraph_height(line, page.w - 20, theme.SMALL) for line in (note, then))
    box = page.cut_top(38 + words + chart + (17 if odds.friendly else 0), 6)
    inner = card(ui, box)
    top = inner.cut_top(20)
    ui.text_at_right(top, f"{percent(odds.hit)} to hit", weight="bold")
    ui.text(top, odds.name, weight="bold")
    if odds.friendly:
        ui.outline(box, theme.WARNING, 8, 1.5)
        ui.paragraph(inner, "A friend: it will be struck too", theme.SMALL, theme.WARNING, "bold")
    ui.paragraph(inner, note, theme.SMALL, theme.MUTED)
    ui.paragraph(inner, then, theme.SMALL, theme.INK)
    inner.cut_top(4)
    inner.h += 3
    labels, chances = zip(*binned(odds.damage), strict=True)
    colours = [theme.FAINT] + [theme.DAMAGE] * (len(labels) - 1)
    tips = [f"{label} {odds.measure}: {percent(p)}" for label, p in zip(labels, chances, strict=True)]
    bar_chart(ui, inner, chances, [label.split("–")[0] for label in labels], colours, tips)


def binned(damage: Sequence[float]) -> list[tuple[str, float]]:
    """Ten bars that hold all the chance: none, then equal ranges, then the tail."""
    likely = next((amount for amount, sofar in enumerate(accumulate(damage)) if sofar > 0.97), 0)
    step = max(1, ceil(likely / (BARS - 1)))
    bars = [("0", damage[0] if damage else 1.0)]
    for low in range(1, step * (BARS - 2) + 1, step):
        bars.append((f"{low}–{low + step - 1}" if step > 1 else str(low), sum(damage[low : low + step])))
    tail = step * (BARS - 2) + 1
    return [*bars, (f"{tail}+", sum(damage[tail:]))]
