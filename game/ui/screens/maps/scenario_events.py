"""Lets the dialogs for events work on a scenario, by writing each of their actions into its text."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from game.mapmaking.paint import scenario_edits
from game.mapmaking.paint.references import remove_unit
from game.ui.screens.maps.tool import Workspace
from game.ui.shell.viewport import Viewport
from rules import play
from rules.actions.events import RemoveEvent, SetEvent
from rules.actions.overrides import Add, Edit, Remove
from rules.base import schema
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.events import Event
from rules.model.sky import Sky, SkyTable
from rules.model.unit import Unit


class ScenarioEditor(Protocol):
    workspace: Workspace

    def change(self, unit: Unit, changes: Mapping[str, Any]) -> None: ...

    def write(self, text: str, force: bool = False) -> None: ...


class ScenarioEvents:
    def __init__(self, editor: ScenarioEditor) -> None:
        self.editor, self.workspace, self.app = editor, editor.workspace, editor.workspace.app

    @property
    def battle(self) -> Battle:
        return self.workspace.battle

    @property
    def events(self) -> Sequence[Event]:
        """As they are typed, so that one with a mistake in it can still be put right."""
        return self.workspace.draft.scenario.keys.event

    @property
    def viewport(self) -> Viewport:
        return self.workspace.viewport

    def submit(self, action: Action) -> None:
        text, write = self.workspace.draft.scenario.text, self.editor.write
        match action:
            case Add():
                write(scenario_edits.with_unit(text, self._typed(self._brief(action.values))))
            case Edit():
                self.editor.change(self.battle.enlisted(action.unit), action.values)
            case Remove():
                remove_unit(self.workspace.draft, self.battle.enlisted(action.unit).name)
            case SetEvent():
                actions = [
                    each | {"values": self._brief(each["values"])} if each.get("do") == "add" else each
                    for each in action.actions
                ]
                keys = {"when": schema.keys_of(action.when, defaults=False), "say": action.say or None}
                write(scenario_edits.with_event(text, action.number, self._typed(keys | {"actions": actions or None})))
            case RemoveEvent():
                write(scenario_edits.with_event(text, action.number, None), force=True)
            case _:
                old, new = _sky_keys(self.battle.sky), _sky_keys(play.resolve(self.battle, action).battle.sky)
                write(scenario_edits.with_keys(text, {key: new[key] for key in new if new[key] != old[key]}))
        self.workspace.rebuild_battle()

    def _brief(self, keys: Mapping[str, Any]) -> Mapping[str, Any]:
        """A unit's keys without those at their defaults. Ones that were typed with a template stay as they are."""
        if scenario_edits.value_of(keys, "template"):
            return keys
        return schema.keys_of(schema.build(self.battle.system.unit_type, keys), defaults=False)

    def _typed(self, value: Any) -> Any:
        return scenario_edits.with_names(value, {unit.id: unit.name for unit in self.battle.roster})


def _sky_keys(sky: Sky) -> dict[str, Any]:
    """None stands for a key that is left out."""
    usual = schema.keys_of(SkyTable())
    return {
        "light": None if sky.light == "day" else sky.light,
        "weather": None if sky.weather == "clear" else sky.weather,
        "sky": {name: row for name, row in schema.keys_of(sky.table).items() if row != usual[name]} or None,
        "fire": [schema.keys_of(fire, defaults=False) for fire in sky.fires] or None,
    }
