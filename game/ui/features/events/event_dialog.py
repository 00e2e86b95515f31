"""Making or changing one event."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from game.render import theme
from game.ui.features.events.action_menu import ActionMenu
from game.ui.features.events.owner import EventOwner
from game.ui.features.events.picker import SquaresPicker
from game.ui.features.events.wording import describe_action
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog, Menu
from game.ui.kit.entry import Entry
from game.ui.kit.fields import FormContext
from game.ui.kit.forms import Form
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import ROW, button, card, entry, heading, icon_button, segments
from rules.actions.events import SetEvent
from rules.base import schema
from rules.base.errors import BadInput
from rules.base.words import counted
from rules.field.squares import Square
from rules.model.action import Action
from rules.model.events import Event, Trigger

KINDS = {"A round begins": "round", "A unit falls or routs": "state", "A zone is entered": "zone"}
_ASKED = {"round": ("round",), "state": ("unit", "state"), "zone": ("side", "unit", "zone")}


class EventDialog(Dialog):
    width = 640

    def __init__(self, owner: EventOwner, number: int | None = None) -> None:
        super().__init__(owner.app)
        self.owner, self.number = owner, number
        self.heading = f"Event {number}" if number else "A new event"
        event = owner.events[number - 1] if number else Event(Trigger(round=max(owner.battle.round, 1) + 1))
        self.say, self.actions = Entry(event.say), list(event.actions)
        self._ask_for("zone" if event.when.is_entry else "state" if event.when.state else "round", event.when)

    def _ask_for(self, kind: str, when: Trigger) -> None:
        """A file may give a trigger more keys than its kind needs. Those are shown too."""
        self.kind, self.squares = kind, when.squares
        entries = [
            replace(each, optional=kind == "zone")
            for each in schema.form_of(Trigger)
            if each.key in _ASKED[kind] or (each.key != "squares" and getattr(when, each.key))
        ]
        self.form = Form(FormContext(self.app, self.owner.battle), entries, schema.keys_of(when))

    def _switch(self, kind: str) -> None:
        usual = {"round": Trigger(round=max(self.owner.battle.round, 1) + 1), "state": Trigger(state="out")}
        if kind != self.kind:
            self._ask_for(kind, usual.get(kind, Trigger()))

    def body(self, ui: Ui, page: Box) -> None:
        heading(ui, page, "When")
        segments(ui, page.cut_top(ROW, 10), KINDS, self.kind, self._switch)
        self.form.draw(ui, page)
        if self.kind == "zone":
            line = page.cut_top(ROW, 10)
            button(ui, line.cut_left(170, 12), "Pick on the map…", self._pick, icon="map", size=13)
            note = f"{counted(len(self.squares), 'square')} picked. " if self.squares else ""
            ui.text(line, f"{note}With no side or unit, anyone sets it off.", 13, theme.MUTED)
        heading(ui, page, "Say")
        entry(ui, page.cut_top(34, 14), "Say", self.say, "What the players read, such as: The dam breaks.")
        heading(ui, page, "Then")
        for index, action in enumerate(self.actions):
            line = card(ui, page.cut_top(38, 4)).inflate(0, 8)
            remove = partial(self.actions.pop, index)
            icon_button(ui, line, f"Remove action {index + 1}", remove, "close")
            ui.text(line, describe_action(self.owner.battle, action))
        box = page.cut_top(ROW, 4).cut_left(170)
        button(ui, box, "Add an action…", partial(self._choose, box), icon="plus", size=13)

    def buttons(self) -> Sequence[Command]:
        return self.confirm("OK", self._accept)

    def _when(self) -> Trigger:
        values = {key: value for key, value in self.form.read().items() if value}
        return schema.build(Trigger, values | {"squares": self.squares})

    def _pick(self) -> None:
        when = self._when()

        def chosen(squares: tuple[Square, ...] = (), zone: str = "") -> None:
            self._ask_for("zone", replace(when, squares=squares, zone=zone))

        hint = "Click a named zone, or drag over any squares"
        SquaresPicker(self.owner, hint, chosen, self.squares, partial(chosen, ())).show()

    def _choose(self, under: Box) -> None:
        self.app.push(Menu(self.app, ActionMenu(self.owner, self._add, self._names).commands(), under))

    def _add(self, action: Action) -> None:
        self.actions.append({"do": action.__struct_config__.tag} | schema.keys_of(action, defaults=False))

    def _names(self) -> Iterator[str]:
        actions: list[dict[str, Any]] = [each for event in self.owner.events for each in event.actions] + self.actions
        yield from (str(each["values"].get("name")) for each in actions if isinstance(each.get("values"), dict))

    def _accept(self) -> None:
        when = self._when()
        if self.kind == "zone" and not when.is_entry:
            raise BadInput("Choose a zone, or pick squares on the map.")
        say = self.say.value.strip()
        if not say and not self.actions:
            raise BadInput("Give it something to say, or add an action.")
        self.owner.submit(SetEvent(when=when, say=say, actions=tuple(self.actions), number=self.number))
