"""The light and weather, the reinforcements and the events, on one page. Each change is a step of its own."""

from functools import partial
from typing import Any, get_args

from game.planning.new_units import add_action
from game.render import theme
from game.ui.battle.library_dialog import LibraryDialog
from game.ui.battle.unit_editor import edit_unit
from game.ui.features.events.event_dialog import EventDialog
from game.ui.features.events.owner import EventOwner
from game.ui.features.events.picker import SquarePicker, SquaresPicker
from game.ui.features.events.wording import describe_effect, describe_entry, describe_trigger
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog, Menu
from game.ui.kit.forms import FormDialog
from game.ui.kit.screen import opens
from game.ui.kit.ui import Handler, Ui
from game.ui.kit.widgets import ROW, button, card, heading, icon_button, name_and_note, segments, stepper
from rules.actions.events import FireEvent, RemoveEvent
from rules.actions.overrides import Arrive, Edit, Remove
from rules.actions.sky import SetFire, SetSky
from rules.base import schema
from rules.field.squares import Square
from rules.model.action import Action
from rules.model.events import Event
from rules.model.sky import Light, Sky, SkyTable, Weather
from rules.model.unit import Unit

USUAL_WAIT = 2  # rounds, for reinforcements that have just been added


class ScheduleDialog(Dialog):
    heading = "Events and weather"
    width = 760

    def __init__(self, owner: EventOwner) -> None:
        super().__init__(owner.app)
        self.owner = owner

    def body(self, ui: Ui, page: Box) -> None:
        battle = self.owner.battle
        self._sky(ui, page, battle.sky)
        heading(ui, page, "Reinforcements")
        for unit in battle.reinforcements:
            self._reinforcement(ui, page.cut_top(52, 4), unit)
        present = [Command(unit.name, partial(self._hold_back, unit)) for unit in battle.on_field()]
        self._buttons(
            ui,
            page,
            Command("Add reinforcements…", opens(LibraryDialog, self.app, battle, self._recruit), icon="plus"),
            Command("Hold back a unit…", opens(Menu, self.app, present) if present else None, tip="It arrives later."),
        )
        heading(ui, page, "Events")
        for number, event in enumerate(self.owner.events, 1):
            self._event(ui, page, number, event)
        self._buttons(ui, page, Command("Add an event…", opens(EventDialog, self.owner), icon="plus"))
        ui.paragraph(page, "The players learn of neither until it happens.", 13, theme.MUTED)

    def _submits(self, action: Action) -> Handler:
        return partial(self.owner.submit, action)

    def _buttons(self, ui: Ui, page: Box, *commands: Command) -> None:
        line = page.cut_top(ROW, 16)
        for command in commands:
            command.draw(ui, line.cut_left(command.width(ui, 13), 6), 13)

    def _sky(self, ui: Ui, page: Box, sky: Sky) -> None:
        heading(ui, page, "Light and weather")
        line = page.cut_top(ROW, 6)
        lights, weathers = ({word.title(): word for word in get_args(kind)} for kind in (Light, Weather))
        left = line.cut_left(line.w * 3 // 7 - 10, 20)
        segments(ui, left, lights, sky.light, lambda light: self.owner.submit(SetSky(light=light)))
        segments(ui, line, weathers, sky.weather, lambda weather: self.owner.submit(SetSky(weather=weather)))
        line = page.cut_top(ROW, 16)
        button(
            ui, line.cut_right(90, 6), "Effects…", self._edit_table, tip="What each light and weather does.", size=13
        )
        button(ui, line.cut_right(90, 6), "Fires…", self._pick_fires, tip="Each lights the ground round it.", size=13)
        ui.text(line, _effects(sky), 13, theme.MUTED)

    def _edit_table(self) -> None:
        def done(values: dict[str, Any]) -> None:
            self.owner.submit(SetSky(effects=values))

        table = schema.keys_of(self.owner.battle.sky.table)
        self.app.push(FormDialog(self.app, "Effects of light and weather", schema.form_of(SkyTable), table, done))

    def _pick_fires(self) -> None:
        burning = {fire.at for fire in self.owner.battle.sky.fires}

        def done(squares: tuple[Square, ...]) -> None:
            for at in sorted(burning.symmetric_difference(squares)):
                self.owner.submit(SetFire(at=at, lit=at in squares))

        SquaresPicker(self.owner, "Click to light a fire, or to put one out", done, burning).show()

    def _reinforcement(self, ui: Ui, box: Box, unit: Unit) -> None:
        battle, line = self.owner.battle, card(ui, box)

        def change(**values: object) -> None:
            self.owner.submit(Edit(unit=unit.id, values=values))

        edge = Command("At its side's edge", partial(change, at=None))
        where = SquarePicker(self.owner, f"Click where {unit.name} arrives", lambda at: change(at=at), edge)
        arrive = None if battle.deploying else self._submits(Arrive(unit=unit.id))
        edit = partial(edit_unit, self.app, battle, unit, self.owner.submit)
        icon_button(ui, line, f"Remove {unit.name}", self._submits(Remove(unit=unit.id)), "close", ROW)
        icon_button(ui, line, f"Edit {unit.name}", edit, "edit", ROW)
        icon_button(ui, line, f"Choose where {unit.name} arrives", where.show, "map", ROW)
        icon_button(ui, line, f"Bring in {unit.name} now", arrive, "play", ROW)
        when = line.cut_left(150, 12).centred(150, ROW)
        if unit.arrives:
            label, shown = f"rounds until {unit.name}", f"Round {unit.arrives}"
            stepper(ui, when, label, unit.arrives, lambda round: change(arrives=round), battle.round + 1, 1000, shown)
        name_and_note(ui, line, unit.name, f"{unit.side}, {describe_entry(battle, unit)}")

    def _event(self, ui: Ui, page: Box, number: int, event: Event) -> None:
        battle, line = self.owner.battle, card(ui, page.cut_top(52, 4))
        fire = None if battle.deploying else self._submits(FireEvent(number=number))
        icon_button(ui, line, f"Remove event {number}", self._submits(RemoveEvent(number=number)), "close", ROW)
        icon_button(ui, line, f"Edit event {number}", opens(EventDialog, self.owner, number), "edit", ROW)
        icon_button(ui, line, f"Make event {number} happen now", fire, "play", ROW)
        past = f" (happened in round {event.fired})" if event.fired else ""
        title = f"{number}. {describe_trigger(battle, event.when)}{past}"
        name_and_note(ui, line, title, describe_effect(battle, event), theme.MUTED if past else theme.INK)
        for refusal in event.refusals:
            ui.paragraph(page, f"Not done: {refusal}", 13, theme.WARNING, gap=6)

    @property
    def _usual_round(self) -> int:
        return max(self.owner.battle.round, 1) + USUAL_WAIT

    def _hold_back(self, unit: Unit) -> None:
        self.owner.submit(Edit(unit=unit.id, values={"arrives": self._usual_round}))

    def _recruit(self, keys: dict[str, Any]) -> None:
        def add(at: Square | None) -> None:
            later = {"arrives": keys.get("arrives") or self._usual_round}
            self.owner.submit(add_action(self.owner.battle, keys | later, at))

        edge = Command("At its side's edge", partial(add, None))
        SquarePicker(self.owner, f"Click where {keys['name']} arrives", add, edge).show()


def _effects(sky: Sky) -> str:
    if sky.is_clear_day:
        return "A clear day changes nothing."
    shots, move = sky.of_light.shots + sky.of_weather.shots, sky.of_light.move * sky.of_weather.move // 100
    parts = [f"Sight: {sky.sight()} squares.", f"Dice on shots: {shots}." if shots else ""]
    parts += [f"Move: {move}%." if move < 100 else "", "What is lit is seen from afar." if sky.light != "day" else ""]
    return " ".join(filter(None, parts))
