"""Naming the battle and its sides."""

from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from rules.base.errors import BadInput
from rules.base.names import find, fold
from rules.base.schema import Key
from rules.engine.resolution import Resolution
from rules.mechanics.deployment import marked_zone
from rules.model.action import Action

SIDE_FIELDS = ("side", "sides", "winner", "players", "met")  # wherever they are in a battle, these hold sides' names


class Rename(Action, frozen=True, kw_only=True, tag="rename"):
    """Names the battle or, with `side`, that side."""

    name: Annotated[str, Key("Name")]
    side: Annotated[str | None, Key("Side", kind="side")] = None

    def resolve(self, resolution: Resolution) -> None:
        if self.side is None:
            resolution.set(name=self.name)
            resolution.say(f"Storyteller: names the battle {self.name}")
            return
        battle = resolution.battle
        old = battle.side(self.side)
        if find(self.name, battle.sides) not in (None, old):
            raise BadInput(f'Another side is called "{self.name}".')
        # The map's zones and gates still go by the first name.
        borrows = old.borrows or (fold(old.name) if marked_zone(battle, old.name) or battle.field.has_gates else "")
        new = replace(old, name=self.name, borrows=borrows)
        renamed = _renamed(replace(battle, system=None, base=None, field=None, units=None), old.name, self.name)
        resolution.units.reset({id: _renamed(unit, old.name, self.name) for id, unit in battle.units.items()})
        resolution.battle = replace(
            renamed, system=battle.system, base=battle.base, field=battle.field, units=battle.units
        )
        resolution.set(sides=tuple(new if side is old else side for side in battle.sides))
        resolution.say(f"Storyteller: renames {old.name} to {self.name}")


def _renamed(value: Any, old: str, new: str, field: str = "") -> Any:
    if isinstance(value, Struct):
        return replace(value, **{name: _renamed(held, old, new, name) for name, held in asdict(value).items()})
    if type(value) in (tuple, list):
        return type(value)(_renamed(each, old, new, field) for each in value)
    if isinstance(value, dict):  # as in an event's actions
        return {key: _renamed(each, old, new, key) for key, each in value.items()}
    return new if field in SIDE_FIELDS and isinstance(value, str) and fold(value) == fold(old) else value
