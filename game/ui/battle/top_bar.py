"""The round, the turn order, and the buttons that move time: undo, redo and end turn."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, takewhile

from game.render import theme
from game.render.units.tokens import emblem
from game.ui.battle.briefing import describe_goal
from game.ui.battle.context import BattlePart
from game.ui.battle.number_dialog import NumberDialog
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Menu
from game.ui.kit.screen import opens
from game.ui.kit.ui import Hotspot, Ui
from game.ui.kit.widgets import button, card
from rules.actions.meters import adjustable
from rules.actions.turns import Begin, EndTurn
from rules.engine.history import History
from rules.model.battle import Battle
from rules.model.sheet import TurnSlot
from rules.model.unit import Unit
from rules.views.view import view_of

WHOLE_ORDER = 56  # points for its button
MOST_LISTED = 200


def _undone_words(history: History) -> str:
    """What Undo would take back."""
    record = history.records[history.head]
    if record.action["do"] == "end_turn" or not record.lines:
        return str(record.action["do"]).replace("_", " ")
    return record.lines[0].text


def _name_colour(battle: Battle, unit: Unit) -> theme.Colour:
    if not unit.standing or unit.state == "routing":
        return theme.DANGER
    unseen = unit.hidden or (unit.squares and view_of(battle).pieces[unit.id].unseen)
    return theme.SECRET if unseen else theme.INK


class TopBar(BattlePart):
    first: int | None = None  # the first slot shown, once the order has been scrolled by hand

    def draw(self, ui: Ui, box: Box) -> None:
        ui.panel(box)
        bar = box.padded(14, 9)
        self._clock(ui, bar)
        self._turn_buttons(ui, bar.cut_right(250, 10))
        self._order(ui, bar)

    def _clock(self, ui: Ui, bar: Box) -> None:
        battle = self.session.battle
        clock = battle.clock
        won = battle.stratagem
        note = f"{won.name.replace('_', ' ').title()}: {won.side}" if won else battle.name
        width = max(ui.width(clock, 19, "title"), min(170, ui.width(note, theme.SMALL)))
        box = bar.cut_left(width, 16).inflate(0, 6)
        about = [note, battle.system.title, battle.description, *(describe_goal(battle, g) for g in battle.goals)]
        ui.hotspot(Hotspot(box, tip="\n".join(filter(None, about))))
        ui.text(box.cut_top(24), clock, 19, weight="title")
        ui.text(box, note, theme.SMALL, theme.MUTED)

    def _turn_buttons(self, ui: Ui, box: Box) -> None:
        history = self.session.history
        undo, redo = self._undo if history.can_undo else None, self.session.redo if history.can_redo else None
        tip = _undone_words(history) if undo else ""
        button(ui, box.cut_left(box.h, 4), "Undo", undo, "quiet", key="Ctrl+Z", tip=tip, icon="undo")
        button(ui, box.cut_left(box.h, 8), "Redo", redo, "quiet", key="Ctrl+Y", icon="redo")
        ui.bind("Ctrl+Shift+Z", redo)
        if self.session.battle.deploying:
            begin = partial(self.session.submit, Begin()) if self.session.battle.units else None
            button(ui, box, "Begin battle", begin, "primary", key="Space", tip="Settles the turn order.")
        else:
            waiting = self.selection.plan is not None and self.selection.plan.offer is not None
            end_turn = partial(self.session.submit, EndTurn())
            button(ui, box, "End turn", end_turn, "plain" if waiting else "primary", key="Space")

    def _undo(self) -> None:
        self.app.toast(f"Undone: {_undone_words(self.session.history)}", theme.MUTED)
        self.session.undo()

    def _order(self, ui: Ui, bar: Box) -> None:
        battle = self.session.battle
        slots = [TurnSlot(unit.id, 0) for unit in battle.on_field()] if battle.deploying else view_of(battle).order

        def width(slot: TurnSlot) -> int:
            return min(150, ui.width(battle.units[slot.unit].name, 13)) + 46

        def fitting(room: int) -> int:
            """How many of the last slots fit."""
            ends = accumulate(width(slot) + 5 for slot in reversed(slots))
            return len(list(takewhile(lambda end: end <= room, ends)))

        first = 0
        if fitting(bar.w) < len(slots):
            now = next((index for index, slot in enumerate(slots) if slot.unit == battle.turn), 0)
            last = len(slots) - max(1, fitting(bar.w - 44 - WHOLE_ORDER))
            first = max(0, min(last, now - 1 if self.first is None else self.first))
            under = bar.cut_right(WHOLE_ORDER)
            show = partial(self._show_all, slots, under)
            button(ui, under, f"All {len(slots)}", show, "quiet", size=13, tip="The whole turn order")
            self._arrows(ui, bar, first, last)
        for slot in slots[first:]:
            if bar.w < min(84, width(slot)):
                break
            self._chip(ui, bar.cut_left(min(bar.w, width(slot)), 5), slot, battle.units[slot.unit])

    def _show_all(self, slots: Sequence[TurnSlot], under: Box) -> None:

        def line(slot: TurnSlot) -> Command:
            unit = self.session.battle.units[slot.unit]
            number = "" if self.session.battle.deploying else str(slot.number)
            words = " · ".join(filter(None, [number, unit.name, unit.side, "has acted" if slot.acted else ""]))
            return Command(words, partial(self.selection.select, unit.id, True), on=unit.id == self.session.battle.turn)

        self.app.push(Menu(self.app, [line(slot) for slot in slots[:MOST_LISTED]], under))

    def _arrows(self, ui: Ui, bar: Box, first: int, last: int) -> None:
        def scroll(steps: float) -> None:
            self.first = first - round(steps)

        ui.hotspot(Hotspot(bar.copy(), wheel=scroll))
        button(ui, bar.cut_left(20, 2), "Earlier", partial(scroll, 3) if first else None, "quiet", icon="left")
        later = partial(scroll, -3) if first < last else None
        button(ui, bar.cut_right(20, 2), "Later", later, "quiet", icon="right")

    def _chip(self, ui: Ui, box: Box, slot: TurnSlot, unit: Unit) -> None:
        battle = self.session.battle
        acting = unit.id == battle.turn
        tip = f"{unit.name} · {unit.side}" + (f" · {unit.state}" if unit.state != "fighting" else "")
        card(ui, box, unit.name, partial(self.selection.select, unit.id, True), chosen=acting, tip=tip)
        if unit.state == "routing":
            ui.outline(box, theme.DANGER, 8, 2)
        elif unit.id == self.selection.id and not acting:
            ui.outline(box, theme.MUTED, 8)
        inner, faded = box.padded(4), slot.acted and not acting
        mark = emblem(view_of(battle).heraldry[unit.side], ui.px(28), "" if battle.deploying else str(slot.number))
        if faded:
            mark = mark.copy()
            mark.set_alpha(110)
        ui.picture(number := inner.cut_left(28, 5), mark)
        if unit.id == self.selection.id and (stat := adjustable(battle, unit).get("Initiative")):
            change = opens(NumberDialog, self.app, self.session, unit, stat, number)
            ui.hotspot(Hotspot(number, "Change its Initiative", change, "Click to change its Initiative."))
        ui.text(inner, unit.name, 13, theme.mix(_name_colour(battle, unit), theme.CARD, 0.45 if faded else 0))
