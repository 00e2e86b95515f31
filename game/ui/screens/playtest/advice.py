"""What matters most, and the changes that give a chosen chance, each with a button that makes it so."""

from collections.abc import Callable
from functools import partial

from game.playtest.summary import describe_aim, describe_drag, describe_ranking, points
from game.render import theme
from game.ui.kit.box import Box
from game.ui.kit.ui import Hotspot, Ui
from game.ui.kit.widgets import button
from game.ui.screens.playtest.comparison import Apply, describe_trial
from game.ui.screens.playtest.widgets import GAP, disclosure, section
from rules.base.words import percent
from rules.simulation.aims import WaysToChance
from rules.simulation.ranking import Effect, Ranking

ROW = 32
SHOWN = 10  # effects, until all are asked for


def draw_aim(ui: Ui, page: Box, aim: WaysToChance, apply: Apply) -> None:
    ui.paragraph(page, describe_aim(aim), 18, gap=GAP)
    for trial in aim.changes:
        parts, met = trial.what_if.label.split("; "), aim.target.is_met(trial)
        drag = describe_drag(aim, trial.totals)
        box = page.cut_top(50 + 34 * len(parts) + 24 * bool(drag), GAP)
        inner = section(ui, box)
        ui.outline(box, theme.GOLD if met else theme.LINE, 10, 1.5)
        use = inner.cut_right(110, 12).centred(110, 40)
        button(ui, use, "Apply", partial(apply, trial.what_if), "primary" if met else "plain", tip=trial.what_if.label)
        for part in parts:
            ui.text(inner.cut_top(34), part, 24, theme.GOLD if met else theme.INK, "title")
        if drag:
            ui.text(inner.cut_bottom(24), drag, colour=theme.WARNING, weight="bold")
        ui.text(inner, f"{trial.totals.win_rate(aim.side)} won by {aim.side}", colour=theme.MUTED)


def draw_ranking(
    ui: Ui, page: Box, ranking: Ranking, apply: Apply, everything: bool, toggle: Callable[[], object]
) -> None:
    ui.paragraph(page, describe_ranking(ranking), 18, gap=GAP)
    shown = ranking.effects if everything else [each for each in ranking.effects[:SHOWN] if each.clear]
    if shown:
        inner = section(ui, page.cut_top(50 + (ROW + 2) * len(shown), GAP), f"Effect on the chance for {ranking.side}")
        widest = max(abs(each.change) for each in ranking.effects) or 1
        for effect in shown:
            if ui.visible(line := inner.cut_top(ROW, 2)):
                _effect(ui, line, effect, widest, apply)
    if everything or len(shown) < len(ranking.effects):
        disclosure(ui, page, f"All {len(ranking.effects):,} that were tried", everything, toggle)


def _effect(ui: Ui, line: Box, effect: Effect, widest: float, apply: Apply) -> None:
    what_if, ink = effect.trial.what_if, theme.INK if effect.clear else theme.MUTED
    ui.hotspot(Hotspot(line.copy(), tip=describe_trial(effect.trial)))
    button(ui, line.cut_right(68, 10).padded(0, 2), "Apply", partial(apply, what_if), size=13, tip=what_if.label)
    ui.text(line.cut_left(line.w * 2 // 5, 10), what_if.label, colour=ink, weight="bold")
    ui.text(line.cut_left(48, 4), percent(effect.rate.share), theme.LARGE, ink, "bold")
    ui.text(line.cut_left(80, 8), points(effect) if effect.clear else "not clear", 13, theme.MUTED)
    length = round(line.w / 2 * abs(effect.change) / widest)
    colour = theme.FAINT if not effect.clear else theme.GOOD if effect.change > 0 else theme.DANGER
    if length:
        ui.fill(Box(line.centerx - length * (effect.change < 0), line.y + 8, length, line.h - 16), colour, 3)
    ui.fill(Box(line.centerx, line.y - 1, 1, line.h + 2), theme.MUTED)
