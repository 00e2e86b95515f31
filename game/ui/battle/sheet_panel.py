"""The selected unit's sheet. Each number shows its parts when pointed at, and is changed with a click."""

from functools import partial
from math import ceil

from msgspec.structs import replace

from game.files.distances import stat_text
from game.render import theme
from game.render.units.tokens import emblem
from game.session.session import Session
from game.ui.battle.menus import Menus
from game.ui.battle.number_dialog import NumberDialog, describe_number
from game.ui.kit.box import Box
from game.ui.kit.layout import flow, grid
from game.ui.kit.screen import Host, opens
from game.ui.kit.ui import Handler, Hotspot, Ui
from game.ui.kit.widgets import button, card, icon_button, pips, row
from rules.actions.meters import Adjust, adjustable
from rules.actions.overrides import Condition, Edit
from rules.base import schema
from rules.base.words import capitalised
from rules.mechanics import conditions
from rules.model.sheet import Meter, Sheet, Stat
from rules.model.sides import Heraldry
from rules.model.unit import Unit
from rules.views.view import view_of

CLICK = "\nClick to change it."
ROOMY = 750  # points: the height of a window that has room for everything
MOST_TRACKS = 2  # with more meters than this, all but the first are small cards


class SheetPanel:
    def __init__(self, menus: Menus) -> None:
        self.session, self.menus = menus.session, menus
        self.opened = False

    def draw(self, ui: Ui, page: Box, unit: Unit) -> None:
        battle = self.session.battle
        sheet = battle.system.sheet(battle, unit)
        self._name(ui, page, unit, sheet)
        plan = self.menus.selection.plan
        if ui.window.h < ROOMY and sheet.choices and plan and plan.offer and not self.opened:
            sheet = replace(sheet, stats=())  # or an Exalt's Charms would push the odds out of sight
        draw_numbers(ui, page, sheet, self.opened, Adjuster(self.menus.app, self.session, unit), self._toggle)
        if self.opened or not (plan and plan.charms):  # Charms for its own roll need the room
            draw_choices(ui, page, self.session, unit, sheet)
        ui.paragraph(page, unit.notes, theme.SMALL, theme.SECRET, gap=6)
        self._conditions(ui, page, unit, sheet)

    def _toggle(self) -> None:
        self.opened = not self.opened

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
        label, icon = ("Less of the sheet", "up") if self.opened else ("The whole sheet", "down")
        icon_button(ui, top, label, self._toggle, icon, 30)
        if not mark:
            ui.picture(top.cut_left(18, 7), emblem(side, ui.px(18)))
        ui.hotspot(Hotspot(top, tip=f"{unit.name} · {unit.side}"))
        ui.text(top, unit.name, 22 if ui.width(unit.name, 22, "title") <= top.w else 17, weight="title")
        committed = sum(meter.committed for meter in sheet.meters)
        subtitle = (sheet.subtitle or unit.side) + (f" · {committed}m committed" if committed else "")
        ui.paragraph(words, subtitle, 13, theme.MUTED)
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


class Adjuster:
    """What a click on each number of a unit's sheet does."""

    def __init__(self, app: Host, session: Session, unit: Unit) -> None:
        self.app, self.session, self.unit = app, session, unit
        self.numbers = adjustable(session.battle, unit)

    def asking(self, number: Meter | Stat, under: Box) -> Handler | None:
        known = number in self.numbers.values()
        return opens(NumberDialog, self.app, self.session, self.unit, number, under.copy()) if known else None

    def setting(self, meter: Meter, left: int) -> Handler:
        return partial(self.session.submit, Adjust(unit=self.unit.id, meter=meter.label, to=left))


def draw_numbers(
    ui: Ui, page: Box, sheet: Sheet, whole: bool, adjuster: Adjuster | None = None, toggle: Handler | None = None
) -> None:
    """A click on a number that is worked out from several others shows the whole sheet, with `toggle`."""
    count = len(sheet.stats)
    boxes = grid(page, count, max(1, count) if count <= 6 else ceil(count / 2), 48, 6, between=4)
    for stat, box in zip(sheet.stats, boxes, strict=True):
        click = adjuster.asking(stat, box) if adjuster else None
        card(ui, box, stat.label, click or toggle, tip=f"{stat.label} {_parts(stat)}{CLICK if click else ''}")
        _stat(ui, box.padded(1, 4), stat)
    tracks = sheet.meters if len(sheet.meters) <= MOST_TRACKS else sheet.meters[:1]
    for meter in tracks:
        _track(ui, page, meter, adjuster)
    pools = sheet.meters[len(tracks) :]
    for meter, box in zip(pools, grid(page, len(pools), max(1, len(pools)), 40, 4), strict=True):
        _pool(ui, box, meter, adjuster)
    explained = [stat for stat in sheet.stats if _parts(stat) != stat_text(stat)]
    for stat in (*explained, *sheet.more) if whole else ():
        if stat.heading:
            page.cut_top(4)
            ui.paragraph(page, " · ".join(filter(None, [stat.label, stat_text(stat)])), 13, theme.GOLD, "bold", 2)
            continue
        line, box = page.copy(), page.copy().cut_top(17)
        if adjuster and (click := adjuster.asking(stat, box)):
            row(ui, box, f"Change {stat.label}", click)
        label = line.cut_left(96, 4)
        ui.paragraph(label, stat.label, theme.SMALL, theme.MUTED)
        ui.paragraph(line, _parts(stat) or "—", theme.SMALL)
        page.cut_past(line, label, gap=3)


def draw_choices(ui: Ui, page: Box, session: Session, unit: Unit, sheet: Sheet, named: bool = False) -> None:
    """Its standing choices, such as when it spends motes on defense. Each option is one click away."""
    for choice in sheet.choices:
        info = next(each for each in schema.form_of(type(unit)) if each.key == choice.key)
        line = page.cut_top(20, 4)
        for option in reversed(info.choices):
            words, on = capitalised(option), option == choice.value
            change = None if on else partial(session.submit, Edit(unit=unit.id, values={info.key: option}))
            box = line.cut_right(ui.width(words, theme.SMALL) + 10, 1)
            row(ui, box, f"{unit.name}: {option}", change, chosen=on, tip=f"{unit.name}\n{info.title}: {option}.")
            ui.text(box, words, theme.SMALL, theme.INK if on else theme.MUTED, align="centre")
        label = f"{unit.name} {choice.label.lower()}" if named else choice.label
        ui.text(line, label if ui.width(label, theme.SMALL) <= line.w else choice.label, theme.SMALL, theme.MUTED)


def _parts(stat: Stat) -> str:
    """Not "3 = 3 Defense", which says nothing."""
    description = str(stat.value)
    empty = description.lower() == f"{stat.shown} = {stat.shown} {stat.label}".lower()
    return stat_text(stat) if empty or stat.yards else description


def _stat(ui: Ui, box: Box, stat: Stat) -> None:
    shown = stat_text(stat)
    size = 20 if ui.width(shown, 20, "bold") <= box.w else 13
    ui.text(box.cut_top(25), shown, size, weight="bold", align="centre")
    ui.text(box, stat.label, 11, theme.MUTED, align="centre")


def _track(ui: Ui, page: Box, meter: Meter, adjuster: Adjuster | None) -> None:
    """A click on a full box empties it and those after it. A click on an empty one fills up to it."""
    line = page.cut_top(20, 4)
    label = f"{meter.label} {meter.left} / {meter.full}"
    words = line.cut_left(max(92 if meter.boxes else 112, ui.width(label, 13)), 6)
    countable = meter.full * 8 <= line.w
    if adjuster and (click := adjuster.asking(meter, words)):
        row(ui, words if countable else words.union(line), meter.label, click, tip=CLICK.strip())
    ui.text(words, label, 13)
    share = meter.left / meter.full if meter.full else 1
    colour = theme.GOOD if share > 1 / 2 else theme.WARNING if share > 1 / 4 else theme.DANGER
    marked = len(meter.boxes) == meter.full and meter.full * 14 <= line.w
    pips(ui, line.padded(0, 2 if marked else 5), meter.left, meter.full, colour)
    for index, box in enumerate(line.columns(meter.full, 3) if countable else ()):
        full, mark = index < meter.left, meter.boxes[index] if index < len(meter.boxes) else ""
        if marked:
            ui.text(box.inflate(6, 0), mark, 10, theme.DARK_INK if full else theme.MUTED, align="centre")
        left = index if full else index + 1
        if adjuster and meter.key and (left or meter.counts_loss):
            tip = f"{mark and f'The {mark} level. '}Click to leave {left}."
            ui.hotspot(Hotspot(box, f"{meter.label} box {index + 1}", adjuster.setting(meter, left), tip))


def _pool(ui: Ui, box: Box, meter: Meter, adjuster: Adjuster | None) -> None:
    """A small card with a bar, on which what is committed is marked at the far end."""
    click = adjuster.asking(meter, box) if adjuster else None
    card(ui, box, meter.label, click, tip=f"{meter.label}: {describe_number(meter)}{CLICK if click else ''}")
    inner = box.padded(2, 2)
    shown = capitalised(meter.levels[meter.left]) if meter.levels else f"{meter.left}/{meter.full}"
    ink = theme.GOLD if meter.levels and meter.left else theme.INK
    ui.text(inner.cut_top(17), shown, 13, ink, "bold", "centre")
    ui.text(inner.cut_top(13, 1), meter.label, 11, theme.MUTED, align="centre")
    bar = inner.cut_top(3).padded(4, 0)
    ui.fill(bar, theme.CONTROL, 1)
    for amount, colour, cut in (meter.left, theme.GOLD, Box.cut_left), (meter.committed, theme.SECRET, Box.cut_right):
        if amount and meter.full:
            ui.fill(cut(bar.copy(), max(2, bar.w * amount // meter.full)), colour, 1)
