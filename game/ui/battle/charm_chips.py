"""The Charms, Excellency and Willpower that a roll can take, and what they will cost."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.render import theme
from game.ui.kit.box import Box
from game.ui.kit.layout import flow
from game.ui.kit.ui import Handler, Hotspot, Ui
from game.ui.kit.widgets import button
from rules.mechanics.essence import ANIMA
from rules.model.charm_menu import CharmMenu

CHIP = 22
MOST_STEPS = 12  # of an Excellency that each get a box
KeysHandler = Callable[[dict[str, Any]], object]


def draw_charms(ui: Ui, page: Box, action: Any, menu: CharmMenu, change: KeysHandler) -> None:
    """`change` gets the keys of the action that a click sets."""
    chips = []
    for charm in menu.charms:
        names = tuple(each.name for each in menu.charms if each.chosen != (each is charm))
        tip = "\n".join(filter(None, [charm.cost, charm.description, charm.refusal or charm.shortfall]))
        click = None if charm.refusal and not charm.chosen else partial(change, {"charms": names})
        chips.append((charm.name, charm.chosen, click, tip, bool(charm.shortfall)))
    tip = f"A point buys one success. It has {menu.willpower_left}."
    spend = partial(change, {"willpower": not action.willpower})
    chips.append(("1 Willpower", action.willpower, spend, tip, not menu.willpower_left))
    for chip, box in zip(chips, flow(page, [ui.width(chip[0], 12) + 12 for chip in chips], CHIP, 3), strict=True):
        _chip(ui, box, *chip)
    if menu.most_excellency or action.excellency:
        _excellency(ui, page.cut_top(CHIP, 3), action, menu.most_excellency, change)
    if menu.cost:
        _cost(ui, page, action, menu, change)
    page.cut_top(3)


def _chip(ui: Ui, box: Box, label: str, on: bool, click: Handler | None, tip: str, short: bool = False) -> None:
    ink = theme.GOLD if on else theme.FAINT if short or not click else theme.INK
    face = theme.mix(theme.CARD, theme.GOLD, 0.18) if on else theme.CONTROL if ui.hovered(box) else theme.CARD
    ui.bordered(box, face, theme.GOLD if on else theme.CONTROL, CHIP // 2)
    ui.text(box.padded(4, 0), label, 12, ink, align="centre")
    ui.hotspot(Hotspot(box, label, click, tip))


def _excellency(ui: Ui, line: Box, action: Any, most: int, change: KeysHandler) -> None:
    """A stepper whose track can be clicked, so that any amount takes one click."""

    def to(amount: int) -> Handler:
        return partial(change, {"excellency": amount})

    bought = action.excellency
    ui.text(line.cut_left(ui.width("Excellency", 12), 4), "Excellency", 12, theme.MUTED)
    button(ui, line.cut_left(CHIP, 3), "Less Excellency", to(bought - 1) if bought else None, icon="minus")
    button(ui, line.cut_right(CHIP, 3), "More Excellency", to(bought + 1) if bought < 100 else None, icon="plus")
    top = max(most, bought)
    steps = range(1, top + 1) if top <= MOST_STEPS else sorted({*range(top, 0, -(top // 7)), bought} - {0})
    for amount, box in zip(steps, line.columns(len(steps), 1), strict=True):
        lit = theme.GOLD if amount <= most else theme.WARNING
        ui.fill(box, lit if amount <= bought else theme.CONTROL if ui.hovered(box) else theme.CARD, 3)
        ui.text(box.inflate(6, 0), str(amount), 11, theme.DARK_INK if amount <= bought else theme.MUTED, align="centre")
        ui.hotspot(Hotspot(box, f"Excellency {amount}", to(0 if amount == bought else amount)))


def _cost(ui: Ui, page: Box, action: Any, menu: CharmMenu, change: KeysHandler) -> None:
    flares = menu.anima_after != menu.anima
    words = f"{menu.cost} · {menu.motes_after}m left"
    line = page.cut_top(CHIP, 3)
    if menu.shortfall or action.excellency > menu.most_excellency or action.overrule:
        tip = "Allow it all the same. The hero pays what it has."
        overrule = partial(change, {"overrule": not action.overrule})
        _chip(ui, line.cut_right(68, 4), "Overrule", action.overrule, overrule, tip)
    elif menu.anima_after > menu.anima or action.personal:
        tip = "Spend personal motes first. They do not flare its anima."
        personal = partial(change, {"personal": not action.personal})
        _chip(ui, line.cut_right(90, 4), "Personal first", action.personal, personal, tip)
    words += f" · anima {ANIMA[menu.anima_after]}" if flares else ""
    ui.hotspot(Hotspot(line, tip=f"{words}\nIts anima will be {ANIMA[menu.anima_after]}."))
    ui.text(line, words, 12, theme.WARNING if menu.shortfall else theme.GOLD if flares else theme.INK)
