"""The selected unit's sheet. Each number shows its parts when pointed at, or all of them when opened."""

from functools import partial
from math import ceil

from game.files.distances import converted
from game.render import theme
from game.render.units.tokens import emblem
from game.ui.battle.menus import Menus
from game.ui.kit.box import Box
from game.ui.kit.layout import flow, grid
from game.ui.kit.ui import Handler, Hotspot, Ui
from game.ui.kit.widgets import button, card, pips
from rules.actions.overrides import Condition, Edit
from rules.base import schema
from rules.mechanics import conditions
from rules.model.sheet import Meter, Sheet, Stat
from rules.model.sides import Heraldry
from rules.model.unit import Unit
from rules.views.view import view_of


class SheetPanel:
    def __init__(self, menus: Menus) -> None:
        self.session, self.menus = menus.session, menus
        self.opened = False

    def draw(self, ui: Ui, page: Box, unit: Unit) -> None:
        battle = self.session.battle
        sheet = battle.system.sheet(battle, unit)
        self._name(ui, page, unit, sheet)
        draw_numbers(ui, page, sheet, self.opened, partial(setattr, self, "opened", not self.opened))
        ui.paragraph(page, unit.notes, theme.SMALL, theme.SECRET, gap=6)
        self._conditions(ui, page, unit, sheet)

    def _name(self, ui: Ui, page: Box, unit: Unit, sheet: Sheet) -> None:
        words = page.copy()
        side = view_of(self.session.battle).heraldry.get(unit.side, Heraldry())
        mark = emblem(side, ui.px(46), portrait=unit.portrait) if unit.portrait else None
        if mark:
            ui.picture(words.cut_left(46, 8).cut_top(48), mark)
        top = words.cut_top(30)
        more = top.cut_right(30, 2)
        show_menu = partial(self.menus.show_unit_menu, unit.id, more)
        button(ui, more, "Unit menu", show_menu, icon="more", tip="Edit, damage, split, remove and more")
        if not mark:
            ui.picture(top.cut_left(18, 7), emblem(side, ui.px(18)))
        ui.hotspot(Hotspot(top, tip=f"{unit.name} · {unit.side}"))
        ui.text(top, unit.name, 22 if ui.width(unit.name, 22, "title") <= top.w else 17, weight="title")
        ui.paragraph(words, sheet.subtitle or unit.side, 13, theme.MUTED)
        page.cut_past(words, gap=6)

    def _conditions(self, ui: Ui, page: Box, unit: Unit, sheet: Sheet) -> None:
        """Conditions and modifiers. The Storyteller's own come off with a click."""
        marks: dict[str, Handler | None] = dict.fromkeys(sheet.conditions)
        plight = unit.fate or unit.state
        if unit.state != "fighting" and not any(mark.lower().startswith(plight) for mark in marks):
            marks[plight] = None
        if unit.hidden:
            marks["hidden"] = partial(self.session.submit, Edit(unit=unit.id, values={"hidden": False}))
        for name, label in zip(unit.conditions, conditions.labels(self.session.battle, unit), strict=False):
            marks[label] = partial(self.session.submit, Condition(unit=unit.id, name=name, on=False))
        chips = list(marks.items())
        for index, each in enumerate(unit.modifiers):
            others = [schema.keys_of(other) for place, other in enumerate(unit.modifiers) if place != index]
            label = f"{each.description}: {each.name}{', lasting' if each.lasting else ''}"
            chips.append((label, partial(self.session.submit, Edit(unit=unit.id, values={"modifiers": others}))))
        widths = [ui.width(label, theme.SMALL) + (30 if remove else 14) for label, remove in chips]
        for (label, remove), box in zip(chips, flow(page, widths, 22, 4), strict=True):
            ui.fill(box, theme.mix(theme.PANEL, theme.WARNING, 0.18), 11)
            ui.hotspot(Hotspot(box, label, remove, "Click to remove." if remove else label))
            inner = box.padded(7, 0)
            if remove:
                ui.icon(inner.cut_right(12, 4), "close", theme.WARNING, 12)
            ui.text(inner, label, theme.SMALL, theme.WARNING)


def draw_numbers(ui: Ui, page: Box, sheet: Sheet, whole: bool, click: Handler | None = None) -> None:
    count = len(sheet.stats)
    boxes = grid(page, count, max(1, count) if count <= 6 else ceil(count / 2), 48, 6, between=4)
    more = f"\nClick for {'less' if whole else 'the whole sheet'}." if click else ""
    for stat, box in zip(sheet.stats, boxes, strict=True):
        card(ui, box, stat.label, click, tip=f"{stat.label} {_parts(stat)}{more}")
        _stat(ui, box.padded(1, 4), stat)
    for meter in sheet.meters:
        _meter(ui, page, meter)
    for stat in (*sheet.stats, *sheet.more) if whole else ():
        if stat.heading:
            page.cut_top(4)
            ui.paragraph(page, " · ".join(filter(None, [stat.label, converted(stat.shown)])), 13, theme.GOLD, "bold", 2)
            continue
        line = page.copy()
        label = line.cut_left(96, 4)
        ui.paragraph(label, stat.label, theme.SMALL, theme.MUTED)
        ui.paragraph(line, _parts(stat) or "—", theme.SMALL)
        page.cut_past(line, label, gap=3)


def _parts(stat: Stat) -> str:
    """Not "3 = 3 Defense", which says nothing."""
    description = str(stat.value)
    empty = description.lower() == f"{stat.shown} = {stat.shown} {stat.label}".lower()
    return converted(stat.shown if empty else description)


def _stat(ui: Ui, box: Box, stat: Stat) -> None:
    shown = converted(stat.shown)
    size = 20 if ui.width(shown, 20, "bold") <= box.w else 13
    ui.text(box.cut_top(25), shown, size, weight="bold", align="centre")
    ui.text(box, stat.label, 11, theme.MUTED, align="centre")


def _meter(ui: Ui, page: Box, meter: Meter) -> None:
    line = page.cut_top(20, 4)
    label = f"{meter.label} {meter.left} / {meter.full}"
    ui.text(line.cut_left(max(112, ui.width(label, 13)), 6), label, 13)
    share = meter.left / meter.full if meter.full else 1
    colour = theme.GOOD if share > 1 / 2 else theme.WARNING if share > 1 / 4 else theme.DANGER
    pips(ui, line.padded(0, 5), meter.left, meter.full, colour)
