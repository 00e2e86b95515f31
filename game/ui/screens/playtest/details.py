"""What each unit dealt and suffered, and the chances round by round."""

from game.playtest.summary import round_noun
from game.render import theme
from game.render.units.tokens import emblem
from game.ui.kit.box import Box
from game.ui.kit.ui import Hotspot, Ui
from game.ui.screens.playtest.widgets import GAP, Colours, section, winner_colour
from rules.base.words import percent
from rules.model.sides import Heraldry
from rules.simulation.totals import RoundOdds, Totals, UnitTotals

MOST_ROUNDS = 30


def draw_details(ui: Ui, page: Box, totals: Totals, colours: Colours) -> None:
    _costs(ui, page, totals, colours)
    _rounds(ui, section(ui, page.cut_top(230, GAP), f"Won by the end of each {round_noun(totals)}"), totals, colours)


def _rounds(ui: Ui, page: Box, totals: Totals, colours: Colours) -> None:
    """The first side's wins rise from the foot, and the others' hang from the top. Between them it is still going."""
    odds = totals.by_round()
    odds = odds[:: -(len(odds) // MOST_ROUNDS + 1)][::-1]
    first, *others = totals.wins
    chart = page.centred(min(page.w, 56 * len(odds)), page.h)
    for each, column in zip(odds, chart.columns(len(odds), 3), strict=True):
        ui.hotspot(Hotspot(column.copy(), tip=_describe_round(each, round_noun(totals))))
        ui.text(column.cut_bottom(14, 1).inflate(8, 0), str(each.round), 11, theme.MUTED, align="centre")
        ui.fill(column, theme.CARD, 2)
        height = column.h
        for side in first, *others, None:
            colour = winner_colour(colours, side)
            if length := min(column.h, round(height * each.won[side].share)):
                ui.fill(column.cut_bottom(length) if side == first else column.cut_top(length), colour, 2)


def _describe_round(odds: RoundOdds, noun: str) -> str:
    won = (f"{side or 'Drawn'}: {percent(rate.share)}" for side, rate in odds.won.items() if side or rate.count)
    later = [f"{side}: {percent(rate.share)}" for side, rate in odds.to_win.items() if rate.of]
    return "\n".join([f"Won by the end of {noun} {odds.round}", *won, *(later and ["If it is still going", *later])])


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
