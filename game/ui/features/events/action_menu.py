"""The menu of what an event can do, and the questions that each line asks."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from game.planning.new_units import add_action
from game.tiles.canvas import spanned
from game.ui.battle.library_dialog import LibraryDialog
from game.ui.battle.unit_editor import edit_unit
from game.ui.features.events.owner import EventOwner
from game.ui.features.events.picker import BoxPicker, SquarePicker, SquaresPicker
from game.ui.kit.dialogs import Command, Menu
from game.ui.kit.forms import FormDialog
from game.ui.kit.screen import opens
from game.ui.kit.ui import Handler
from rules.actions.area_attacks import AreaDamage
from rules.actions.overrides import Arrive, Damage, Remove
from rules.actions.sieges import WorkGate
from rules.actions.sky import SetFire, SetSky
from rules.actions.terrain import ChangeTerrain
from rules.base import schema
from rules.base.errors import Refusal
from rules.base.words import capitalised
from rules.field.squares import Square
from rules.field.terrain import TERRAINS
from rules.mechanics.shapes import Shape
from rules.model.action import Action
from rules.model.unit import Unit


class ActionMenu:
    """`add` gets each action once all its keys are known. `taken` gives the names that events have used."""

    def __init__(self, owner: EventOwner, add: Callable[[Action], object], taken: Callable[[], Iterable[str]]) -> None:
        self.owner, self.app, self.add, self.taken = owner, owner.app, add, taken

    def commands(self) -> list[Command | None]:
        battle = self.owner.battle
        terrains = [Command(capitalised(name), partial(self._ground, name)) for name in TERRAINS]
        fire = SquarePicker(self.owner, "Click where the fire is lit", lambda at: self.add(SetFire(at=at)))
        gates = [Command("Open it", partial(self._gate, True)), Command("Shut it", partial(self._gate, False))]
        sky = partial(self._ask, "Light and weather", SetSky(light="day"), "light", "weather")
        change = self._one_of(battle.roster, self._edit)
        area = BoxPicker(self.owner, "Drag a box round the area", self._area)
        return [
            Command("Change the light or weather…", sky),
            Command("Change the ground…", opens(Menu, self.app, terrains)),
            Command("Light a fire…", fire.show),
            *([Command("Open or shut a gate…", opens(Menu, self.app, gates))] if battle.field.has_gates else []),
            None,
            Command("Add a unit…", opens(LibraryDialog, self.app, battle, self._recruit)),
            Command("Bring in reinforcements early…", self._one_of(battle.reinforcements, self._arrive)),
            Command("Change a unit…", change, tip="Its side, stance or anything else."),
            Command("Remove a unit…", self._one_of(battle.roster, lambda unit: self.add(Remove(unit=unit.id)))),
            None,
            Command("Damage a unit…", self._one_of(battle.roster, self._damage)),
            Command("Damage an area…", area.show),
        ]

    def _one_of(self, units: Iterable[Unit], chosen: Callable[[Unit], object]) -> Handler | None:
        lines = [Command(unit.name, partial(chosen, unit)) for unit in units]
        return opens(Menu, self.app, lines) if lines else None

    def _ask(self, heading: str, action: Action, *keys: str) -> None:
        def done(values: dict[str, Any]) -> None:
            self.add(schema.rebuild(action, values))

        entries = [entry for entry in schema.form_of(type(action)) if entry.key in keys]
        self.app.push(FormDialog(self.app, heading, entries, schema.keys_of(action), done, self.owner.battle))

    def _ground(self, terrain: str) -> None:
        def done(squares: tuple[Square, ...]) -> None:
            if squares:
                self.add(ChangeTerrain(squares=squares, terrain=terrain))

        SquaresPicker(self.owner, f"Click or drag over the squares that become {terrain}", done).show()

    def _gate(self, opening: bool) -> None:
        def done(square: Square) -> None:
            if self.owner.battle.field.terrain(square).work != "gate":
                raise Refusal("There is no gate there.")
            self.add(WorkGate(square=square, open=opening))

        SquarePicker(self.owner, "Click the gate", done).show()

    def _area(self, start: Square, end: Square) -> None:
        left, top, right, bottom = spanned(start, end)
        shape = Shape("box", ((left, top), (right, bottom)))
        self._ask("Damage an area", AreaDamage(shape=shape), "amount", "supernatural")

    def _recruit(self, keys: dict[str, Any]) -> None:
        def done(at: Square) -> None:
            self.add(add_action(self.owner.battle, keys, at, self.taken()))

        SquarePicker(self.owner, f"Click where {keys['name']} appears", done).show()

    def _arrive(self, unit: Unit) -> None:
        self.add(Arrive(unit=unit.id))

    def _damage(self, unit: Unit) -> None:
        self._ask(f"Damage: {unit.name}", Damage(unit=unit.id), "amount", "supernatural")

    def _edit(self, unit: Unit) -> None:
        edit_unit(self.app, self.owner.battle, unit, self.add)
