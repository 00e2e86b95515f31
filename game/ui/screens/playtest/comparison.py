"""What-ifs side by side, each with a button that makes it so."""

from collections.abc import Callable, Sequence
from functools import partial

from game.playtest.summary import round_noun
from game.render import theme
from game.ui.kit.box import Box
from game.ui.kit.ui import Hotspot, Ui
from game.ui.kit.widgets import Style, button, button_width
from game.ui.screens.playtest.widgets import GAP, Colours, interval, section, whisker, winner_colour
from rules.base.words import counted, percent
from rules.model.battle import Battle
from rules.simulation.balance import Balance
from rules.simulation.totals import Totals
from rules.simulation.trials import Trial
from rules.simulation.whatifs import WhatIf

Apply = Callable[[WhatIf], object]
ROW = 36


def draw_answer(ui: Ui, page: Box, balance: Balance, start: Battle, apply: Apply) -> None:
    what_if, rate = balance.fairest.what_if, balance.fairest.totals.win_rate(balance.side)
    box = page.cut_top(100, GAP)
    inner = section(ui, box, "An even fight" if balance.even else "No value makes it even. The nearest is")
    ui.outline(box, theme.GOLD if balance.even else theme.LINE, 10, 1.5)
    if balance.fairest.totals.start.roster == start.roster:
        advice = "That is how it stands already." if balance.even else "Try another trait, or another unit."
    else:
        advice = "" if balance.even else "Apply it, and then try another trait."
        place = inner.cut_right(button_width(ui, "Apply this", "Enter") + 20, 12).move(0, -12)
        style: Style = "primary" if balance.even else "plain"
        button(ui, place.centred(place.w, 40), "Apply this", partial(apply, what_if), style, key="Enter")
    ui.text(inner.cut_top(30), what_if.label, 24, theme.GOLD, "title")
    ui.text(inner, f"{rate} won by {balance.side}. {advice}", colour=theme.MUTED)


def draw_trials(
    ui: Ui,
    page: Box,
    trials: Sequence[Trial],
    colours: Colours,
    apply: Apply,
    fairest: WhatIf | None = None,
    side: str = "",
) -> None:
    """With the chances of `side`, or else of the first."""
    first, *others = sorted(trials[0].totals.wins, key=lambda each: each != side)
    inner = section(ui, page.cut_top(50 + (ROW + 2) * len(trials), GAP))
    roomy = inner.w > 700
    labels = min(inner.w * 2 // 5, max(ui.width(trial.what_if.label, weight="bold") for trial in trials) + 8)

    def cells(line: Box) -> tuple[Box, Box, Box, Box, Box]:
        label, use, rounds = line.cut_left(labels, 10), line.cut_right(68, 10), line.cut_right(56, 6)
        return label, line.cut_left(142 if roomy else 54, 8), line, rounds, use

    _, wins, bar, rounds, _ = cells(inner.cut_top(22, 4))
    ui.text(wins if roomy else wins.union(bar), f"won by {first}".upper(), 11, theme.MUTED, "bold")
    ui.text(bar, "EVEN" if roomy else "", 11, theme.MUTED, "bold", "centre")
    ui.text(rounds, f"{round_noun(trials[0].totals)}s".upper(), 11, theme.MUTED, "bold", "right")
    if bar.w > 300 and len(others) == 1:
        ui.text(bar.cut_right(bar.w // 3), f"won by {others[0]}".upper(), 11, theme.MUTED, "bold", "right")
    for trial in trials:
        line, what_if, totals = inner.cut_top(ROW, 2), trial.what_if, trial.totals
        if what_if == fairest or not what_if.actions:
            lit = theme.mix(theme.CARD, theme.GOLD, 0.12) if what_if == fairest else theme.CARD
            ui.fill(line.inflate(16, 0), lit, 6)
        ui.hotspot(Hotspot(line.copy(), tip=describe_trial(trial)))
        label, wins, bar, rounds, use = cells(line)
        colour = theme.GOLD if what_if == fairest else theme.INK
        if ui.width(what_if.label, weight="bold") <= label.w:
            ui.text(label, what_if.label, colour=colour, weight="bold")
        else:
            ui.paragraph(label, what_if.label, 13, colour, "bold", most=2)
        ui.text(wins.cut_left(54), percent(totals.win_rate(first).share), theme.LARGE, weight="bold")
        if roomy:
            ui.text(wins, interval(totals.win_rate(first)), 13, theme.MUTED)
        _shares(ui, bar.padded(0, 8), totals, first, colours)
        ui.text(rounds, str(totals.rounds_within(0.5)), align="right")
        if what_if.actions:
            button(ui, use.padded(0, 4), "Apply", partial(apply, what_if), size=13, tip=what_if.label)


def _shares(ui: Ui, bar: Box, totals: Totals, first: str, colours: Colours) -> None:
    """The first side's wins from the left, then the draws, then the others' wins."""
    so_far = 0.0
    for side in (first, None, *(side for side in totals.wins if side != first)):
        left, so_far = round(bar.w * so_far), so_far + totals.win_rate(side).share
        colour = winner_colour(colours, side)
        if width := round(bar.w * so_far) - left:
            ui.fill(Box(bar.x + left, bar.y, width, bar.h), colour, 3)
    ui.fill(Box(bar.centerx, bar.y - 9, 1, bar.h + 18), theme.MUTED)
    whisker(ui, bar, totals.win_rate(first))


def describe_trial(trial: Trial) -> str:
    totals = trial.totals
    rates = (f"{side or 'A draw'}: {totals.win_rate(side)}" for side in (*totals.wins, None))
    return "\n".join([f"{trial.what_if.label}, in {counted(totals.battles, 'battle')}", *rates])
