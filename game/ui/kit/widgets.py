"""Widgets keep nothing: each draws the value it is given, and calls back with a new one."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Literal, TypeVar

import pygame
from msgspec import Struct

from game.render import theme
from game.render.theme import Colour
from game.ui.kit.box import Box
from game.ui.kit.entry import Entry
from game.ui.kit.ui import Handler, Hotspot, Ui

T = TypeVar("T")
Style = Literal["plain", "primary", "quiet", "chosen", "danger"]

ROW = 32  # the height of an ordinary control
RADIUS = 6
_FACES: dict[Style, tuple[Colour | None, Colour]] = {
    "plain": (theme.CONTROL, theme.INK),
    "primary": (theme.GOLD, theme.DARK_INK),
    "quiet": (None, theme.INK),
    "chosen": (theme.mix(theme.CARD, theme.GOLD, 0.18), theme.GOLD),
    "danger": (theme.mix(theme.CARD, theme.DANGER, 0.4), theme.INK),
}


def button(
    ui: Ui,
    box: Box,
    label: str,
    click: Handler | None,
    style: Style = "plain",
    *,
    key: str = "",
    tip: str = "",
    icon: str = "",
    size: int = theme.BODY,
) -> None:
    """With no `click` it is greyed, and its tip should say why. In a square box it shows only its icon."""
    face, ink = _FACES[style] if click else (None if style == "quiet" else theme.CARD, theme.FAINT)
    if click and ui.hovered(box):
        face = theme.mix(face or theme.CARD, theme.INK, 0.3 if style == "primary" else 0.12)
    if face:
        ui.fill(box, face, RADIUS)
    if style == "chosen":
        ui.outline(box, ink, RADIUS)
    if icon and box.w <= box.h + 4:
        ui.icon(box, icon, ink)
        width, key_width = box.w, 0
    else:
        width = ui.width(label, size, "bold") + (22 if icon else 0)
        key_width = ui.width(key, theme.SMALL) + 6 if key and width + ui.width(key, theme.SMALL) + 24 <= box.w else 0
        inner = box.centred(min(width + key_width, box.w - 8), box.h)
        if icon:
            ui.icon(inner.cut_left(16, 6), icon, ink)
        if key_width:
            faded = theme.mix(ink, face or theme.PANEL, 0.35)
            ui.text(inner.cut_right(key_width), key, theme.SMALL, faded, align="right")
        ui.text(inner, label, size, ink, "bold")
    if width > box.w - 8:
        tip = f"{label}{f' ({key})' if key else ''}\n{tip}".strip()
    elif key and not key_width:
        tip = f"{tip or label} ({key})"
    ui.hotspot(Hotspot(box, label, click, tip))
    ui.bind(key, click)


def icon_button(ui: Ui, line: Box, label: str, click: Handler | None, icon: str, size: int = 28, key: str = "") -> None:
    """A square one with no face, cut from the right of the line."""
    button(ui, line.cut_right(size, 2).centred(size, size), label, click, "quiet", icon=icon, key=key)


def button_width(ui: Ui, label: str, key: str = "", icon: str = "", size: int = theme.BODY) -> int:
    key_width = ui.width(key, theme.SMALL) + 6 if key else 0
    return ui.width(label, size, "bold") + key_width + (22 if icon else 0) + 22


def card(
    ui: Ui, box: Box, label: str = "", click: Handler | None = None, *, chosen: bool = False, tip: str = ""
) -> Box:
    """Draws the background, and gives the room inside it. `label` only names the card."""
    lit = click is not None and ui.hovered(box)
    ui.fill(box, theme.mix(theme.CARD, theme.INK, 0.07) if lit else theme.CARD, 8)
    if chosen:
        ui.outline(box, theme.GOLD, 8, 1.5)
    if click or tip:
        ui.hotspot(Hotspot(box, label if click else "", click, tip))
    return box.padded(10, 8)


def row(ui: Ui, box: Box, label: str, click: Handler | None, *, chosen: bool = False, tip: str = "") -> Box:
    """A line of a list, with no background until it is hovered or chosen. Gives the room inside it."""
    if chosen or (click and ui.hovered(box)):
        ui.fill(box, theme.CONTROL if chosen else theme.mix(theme.CARD, theme.CONTROL, 0.7), RADIUS)
    ui.hotspot(Hotspot(box, label, click, tip))
    return box.padded(8, 0)


def name_and_note(ui: Ui, box: Box, name: str, note: str, colour: Colour = theme.INK) -> None:
    """Two lines, halfway down the box."""
    lines = box.centred(box.w, 36)
    ui.text(lines.cut_top(19), name, colour=colour, weight="bold")
    ui.text(lines, note, theme.SMALL, theme.MUTED)


def heading(ui: Ui, page: Box, words: str) -> None:
    ui.text(page.cut_top(20, 4), words.upper(), 11, theme.MUTED, "bold")


def toggle(ui: Ui, box: Box, label: str, on: bool, change: Callable[[bool], object], tip: str = "") -> None:
    ui.hotspot(Hotspot(box, label, partial(change, not on), tip))
    face = theme.GOLD if on else theme.LINE if ui.hovered(box) else theme.CONTROL
    rest = box.copy()
    tick = rest.cut_left(18, 8).centred(18, 18)
    ui.fill(tick, face, 4)
    if on:
        ui.icon(tick, "check", theme.DARK_INK, 14)
    ui.text(rest, label)


def stepper(
    ui: Ui,
    box: Box,
    label: str,
    value: int,
    change: Callable[[int], object],
    low: int = 0,
    high: int = 999,
    shown: str = "",
) -> None:
    """A number between a minus and a plus. `label` names its buttons: "Less Size", "More Size"."""
    rest = box.copy()
    ui.fill(box, theme.CARD, RADIUS)
    less = partial(change, value - 1) if value > low else None
    more = partial(change, value + 1) if value < high else None
    side = min(box.h, box.w // 3)
    button(ui, rest.cut_left(side), f"Less {label}", less, icon="minus")
    button(ui, rest.cut_right(side), f"More {label}", more, icon="plus")
    ui.text(rest, shown or str(value), weight="bold", align="centre")


def option_buttons(
    ui: Ui,
    boxes: Iterable[Box],
    options: Mapping[str, T],
    chosen: T | None,
    change: Callable[[T], object],
    size: int = theme.BODY,
) -> None:
    """A button in each box for each label and its value, with the chosen value lit."""
    for (label, value), box in zip(options.items(), boxes, strict=True):
        button(ui, box, label, partial(change, value), "chosen" if value == chosen else "plain", size=size)


def segments(ui: Ui, box: Box, options: Mapping[str, T], chosen: T | None, change: Callable[[T], object]) -> None:
    """Option buttons side by side in one box."""
    option_buttons(ui, box.columns(len(options), 4), options, chosen, change, 13)


def meter(ui: Ui, box: Box, share: float, colour: Colour = theme.GOLD) -> None:
    ui.fill(box, theme.CONTROL, 4)
    if share > 0:
        ui.fill(Box(box.x, box.y, max(2, round(box.w * min(1, share))), box.h), colour, 4)


def pips(ui: Ui, box: Box, left: int, most: int, colour: Colour = theme.GOOD) -> None:
    """A track of boxes, or a plain meter when there are too many to count."""
    if most * 8 > box.w:
        meter(ui, box, left / most, colour)
        return
    for index, pip in enumerate(box.columns(most, 3)):
        ui.fill(pip, colour if index < left else theme.LINE, 3)


def bar_chart(
    ui: Ui, box: Box, values: Sequence[float], labels: Sequence[str], colours: Sequence[Colour], tips: Sequence[str]
) -> None:
    tallest = max(values, default=0) or 1
    bars = zip(box.columns(len(values), 3), values, labels, colours, tips, strict=True)
    for column, value, label, colour, tip in bars:
        ui.hotspot(Hotspot(column, tip=tip))
        ui.text(column.cut_bottom(14, 1).inflate(8, 0), label, 11, theme.MUTED, align="centre")
        ui.fill(column.cut_bottom(max(1, round(column.h * value / tallest))), colour, 2)


def badge(ui: Ui, box: Box, words: str, colour: Colour = theme.CONTROL, size: int = theme.SMALL) -> None:
    ui.fill(box, colour, 5)
    ui.text(box, words, size, theme.ink_on(colour), "bold", "centre")


def key_hint(ui: Ui, strip: Box, key: str, label: str, click: Handler | None = None) -> None:
    """A key and what it does, cut from the left of the strip if there is room."""
    cap, words = max(22, ui.width(key, theme.SMALL, "bold") + 12), ui.width(label, 13)
    if cap + words + 22 <= strip.w:
        inner = row(ui, strip.cut_left(cap + words + 22), label, click)
        badge(ui, inner.cut_left(cap, 6).centred(cap, 22), key)
        ui.text(inner, label, 13, theme.MUTED if click else theme.FAINT)


class Scroll(Struct):
    """Where a list is scrolled to. Its owner keeps it from frame to frame."""

    offset: float = 0
    height: int = 0  # of the contents, when they were last drawn


@contextmanager
def scrolling(ui: Ui, box: Box, scroll: Scroll) -> Iterator[Box]:
    """Gives an endless page to cut rows from the top of. The scroll bar stands just right of the box."""

    def scroll_to(offset: float) -> None:
        scroll.offset = max(0, min(offset, scroll.height - box.h))

    scroll_to(scroll.offset)
    ui.hotspot(Hotspot(box, wheel=lambda steps: scroll_to(scroll.offset - steps * 48)))
    top = box.y - round(scroll.offset)
    page = Box(box.x, top, box.w, 10**7)
    with ui.clipped(box):
        yield page
    if scroll.height != page.y - top:
        scroll.height = page.y - top
        ui.needs_layout = True
    if scroll.height > box.h > 0:
        thumb = max(24, box.h * box.h // scroll.height)
        ratio = (scroll.height - box.h) / max(1, box.h - thumb)
        ui.fill(Box(box.right + 4, box.y + round(scroll.offset / ratio), 4, thumb), theme.LINE, 2)
        track = Box(box.right, box.y, 12, box.h)
        ui.hotspot(Hotspot(track, drag=lambda at: scroll_to((at[1] - box.y - thumb / 2) * ratio)))


def tooltip(ui: Ui, words: str, near: tuple[int, int]) -> None:
    """A tooltip, beside a point and inside the window."""
    width = max(ui.width(line, 13) for line in ui.wrap(words, 320, 13)) + 2
    box = Box(near[0] + 12, near[1] + 20, width + 20, ui.paragraph_height(words, width, 13) + 14)
    if box.bottom > ui.window.bottom:
        box.bottom = near[1] - 12
    box.clamp_ip(ui.window.padded(6))
    ui.bordered(box, theme.BACKDROP, theme.LINE, RADIUS)
    ui.paragraph(box.padded(10, 7), words, 13)


def entry(ui: Ui, box: Box, label: str, line: Entry, placeholder: str = "", icon: str = "") -> None:
    """`label` only names it. Give it the keyboard with `app.focus(line)`."""
    focused = ui.focus is line
    ui.bordered(box, theme.BACKDROP, theme.GOLD if focused else theme.LINE, RADIUS)
    inner = box.padded(9, 0)
    if icon:
        ui.icon(inner.cut_left(16, 6), icon, theme.MUTED)

    def across(index: int) -> int:
        return ui.width(line.value[:index]) - 2

    left = inner.x - (max(0, across(line.caret) - inner.w + 2) if focused else 0)

    def place_caret(at: tuple[int, int]) -> None:
        if ui.focus is line and focused:
            line.move(min(range(len(line.value) + 1), key=lambda index: abs(left + across(index) - at[0])))

    with ui.clipped(inner.inflate(2, 0)):
        start, end = line.selection
        if focused and start != end:
            band = Box(left + across(start), box.centery - 10, across(end) - across(start) + 1, 20)
            ui.fill(band, theme.mix(theme.BACKDROP, theme.GOLD, 0.35))
        whole = Box(left, box.y, ui.width(line.value), box.h) if focused and line.value else inner
        ui.text(whole, line.value or placeholder, colour=theme.INK if line.value else theme.FAINT)
        if focused:
            ui.fill(Box(left + across(line.caret), box.centery - 9, 1, 18), theme.GOLD)
    if focused:
        pygame.key.set_text_input_rect(ui.pixels(box))
    ui.hotspot(Hotspot(box, label, drag=place_caret, entry=line))
    ui.frame.entries.append(line)
