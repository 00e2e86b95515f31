"""The Storyteller's rulings on what becomes of the fighters."""

from typing import Annotated

from msgspec.structs import replace

from rules.actions.overrides import Values, describe_changes
from rules.base.schema import Key, UnitKey, rebuild
from rules.engine.resolution import Resolution
from rules.model.action import Action
from rules.model.aftermath import Fate


class ChangeAftermath(Action, frozen=True, kw_only=True, tag="aftermath"):
    """The values are the keys of `Aftermath`."""

    values: Values

    def resolve(self, resolution: Resolution) -> None:
        old = resolution.battle.aftermath
        resolution.set(aftermath=(new := rebuild(old, self.values)))
        changes = describe_changes(resolution, old, new)
        resolution.say("Storyteller: changes the rulings on losses", note="; ".join(changes))


class SetFate(Action, frozen=True, kw_only=True, tag="fate"):
    """What becomes of a hero, or of all who are left of a group. With no fate, the rulings decide again."""

    unit: UnitKey
    fate: Annotated[Fate | None, Key("Fate")] = None

    def resolve(self, resolution: Resolution) -> None:
        unit, old = resolution.battle.unit(self.unit), resolution.battle.aftermath
        fates = dict(old.fates) | {unit.id: self.fate}
        resolution.set(aftermath=replace(old, fates=tuple((id, fate) for id, fate in fates.items() if fate)))
        resolution.say(f"Storyteller: {unit.name} ends the battle {self.fate or 'as the rulings say'}", unit)
