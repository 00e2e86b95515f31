"""Events in a battle: the menu line, a note of what comes next, and notices of what has happened."""

from collections.abc import Sequence

from game.render import theme
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import Feature
from game.ui.features.events.wording import coming
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.ui import Hotspot, Ui
from game.ui.shell.viewport import Viewport
from rules.engine.step import Step
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.events import Event

MOST_LISTED = 12


class EventControls(Feature):
    """It is the `EventOwner` of its dialogs."""

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._before = self.battle
        self._coming = coming(self.battle)

    @property
    def battle(self) -> Battle:
        return self.session.battle

    @property
    def events(self) -> Sequence[Event]:
        return self.battle.events

    @property
    def viewport(self) -> Viewport:
        return self.map_view.viewport

    def submit(self, action: Action) -> None:
        self.session.submit(action)

    def menus(self) -> dict[str, Sequence[Command | None]]:
        tip = "Night, fires, reinforcements, and what happens when."
        return {"Battle": [Command("Events and weather…", self._open, tip=tip, icon="clock")]}

    def _open(self) -> None:
        from game.ui.features.events.schedule_dialog import ScheduleDialog

        self.app.push(ScheduleDialog(self))

    def draw_overlay(self, ui: Ui, field: Box) -> None:
        if not (lines := [*filter(None, [self.battle.sky.description]), *self._coming]):
            return
        shown = 1 if self.battle.sky.is_clear_day else 2
        words, more = " · ".join(lines[:shown]), f"+{len(lines) - shown}" if lines[shown:] else ""
        box = field.padded(10).cut_top(28).cut_left(min(340, ui.width(words + more, 13) + 54))
        if ui.hovered(box) or self.battle.deploying:
            from game.ui.features.events.marks import draw_schedule

            draw_schedule(ui, self.map_view.camera, self.battle)
        ui.fill(box, theme.CONTROL if ui.hovered(box) else theme.PANEL, 14)
        ui.hotspot(Hotspot(box, "What is coming", self._open, "\n".join(lines[:MOST_LISTED])))
        inner = box.padded(10, 0)
        ui.icon(inner.cut_left(14, 6), "clock", theme.SECRET, 14)
        ui.text_at_right(inner, more, 13, theme.MUTED, gap=4)
        ui.text(inner, words, 13)

    def changed(self, step: Step | None) -> None:
        before, self._before = self._before, self.battle
        self._coming = coming(self.battle)
        if not step:
            return
        if arrived := [unit.name for unit in before.reinforcements if unit.id in self.battle.units]:
            self.app.toast(f"Arrived: {', '.join(arrived)}")
        if len(self.events) < len(before.events):
            return
        for number, event in enumerate(self.events, 1):
            if event.fired and event not in before.events[number - 1 : number]:
                self.app.toast(event.say or f"Event {number} happens.")
                for refusal in event.refusals:
                    self.app.toast(f"Not done in event {number}: {refusal}", theme.WARNING)
