"""The form for what a scenario says of the whole battle: its name, fog, stratagem and how it is won."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from game.files.scenario import ScenarioKeys
from game.ui.kit.forms import FormDialog
from game.ui.kit.screen import Host
from rules.base import schema
from rules.base.names import fold_key
from rules.model.battle import Battle
from rules.model.sides import Goal, Stratagem

_PLAIN = ("name", "description", "fog")


def scenario_dialog(
    app: Host, battle: Battle, keys: ScenarioKeys, done: Callable[[dict[str, Any]], object]
) -> FormDialog:
    """`done` gets the keys that were changed, with None for one to take out."""
    before = {key: getattr(keys, key) or None for key in _PLAIN} | {
        "stratagem": keys.stratagem and schema.keys_of(keys.stratagem, defaults=False),
        "victory": [schema.keys_of(goal, defaults=False) for goal in keys.victory] or None,
    }

    def accept(values: dict[str, Any]) -> None:
        after = {key: values[key] or None for key in _PLAIN} | {
            "stratagem": _stratagem(values["stratagem"]) if "stratagem" in values else before["stratagem"],
            "victory": [_goal(battle, goal) for goal in values["victory"]] or None,
        }
        done({key: value for key, value in after.items() if value != before[key]})

    shown = before | {"victory": battle.goals or keys.victory}
    if keys.stratagem:
        known = {fold_key(name): name for name in battle.system.stratagems}
        shown["stratagem"] = replace(keys.stratagem, name=known.get(fold_key(keys.stratagem.name), ""))
    return FormDialog(app, "Name and victory", _entries(battle), shown, accept, battle)


def _entries(battle: Battle) -> list[schema.KeyInfo]:
    entries = {entry.key: entry for entry in schema.form_of(ScenarioKeys)}
    stratagem, victory = entries["stratagem"], entries["victory"]
    stratagem = _choosing(stratagem, "name", battle.system.stratagems)
    return [*(entries[key] for key in _PLAIN), *([stratagem] if battle.system.stratagems else []), victory]


def _choosing(part: schema.KeyInfo, key: str, choices: Sequence[str]) -> schema.KeyInfo:
    """With one of its keys chosen from a list, or left out."""
    return replace(
        part,
        entries=tuple(
            replace(entry, kind="choice", choices=tuple(choices), optional=True, required=False)
            if entry.key == key
            else entry
            for entry in part.entries
        ),
    )


def _stratagem(values: dict[str, Any]) -> dict[str, Any] | None:
    return schema.keys_of(schema.build(Stratagem, values), defaults=False) if values["name"] else None


def _goal(battle: Battle, values: dict[str, Any]) -> dict[str, Any]:
    named = {"zone": values["zone"] or "", "unit": values["unit"] and battle.enlisted(values["unit"]).name}
    return schema.keys_of(schema.build(Goal, values | named), defaults=False)
