"""Events: ordinary actions that wait for a round, a unit's state or a zone being entered."""

from typing import Annotated, Any

from msgspec import Struct

from rules.base.schema import Key
from rules.field.squares import Square
from rules.model.unit import State


class Trigger(Struct, frozen=True, omit_defaults=True):
    """Everything that is given must hold at once."""

    round: Annotated[int | None, Key("Round", "", 1, 1000)] = None
    unit: Annotated[str | None, Key("Unit", kind="unit")] = None
    state: Annotated[State | None, Key("State")] = None
    side: Annotated[str | None, Key("Side", kind="side")] = None
    zone: Annotated[str, Key("Zone", "The name of one on the map.", kind="zone")] = ""
    squares: Annotated[tuple[Square, ...], Key("Squares", "In place of a zone.")] = ()

    @property
    def is_entry(self) -> bool:
        return bool(self.zone or self.squares)

    @property
    def is_certain(self) -> bool:
        """It waits for nothing but time."""
        return not (self.state or self.is_entry)


WhenKey = Annotated[Trigger, Key("When")]
SayKey = Annotated[str, Key("Say", "The players read this.")]
ActionsKey = Annotated[tuple[dict[str, Any], ...], Key("Actions")]


class Event(Struct, frozen=True, omit_defaults=True):
    when: WhenKey
    say: SayKey = ""
    actions: ActionsKey = ()  # as lines of an action file

    due: bool = False  # it fires as the present action ends, whatever its trigger says by then
    fired: int = 0  # the round in which it did
    refusals: tuple[str, ...] = ()  # why some of its actions were not carried out

    @property
    def recruits(self) -> list[dict[str, Any]]:
        """The keys of each unit that it adds."""
        added = [action["values"] for action in self.actions if action["do"] == "add"]
        return added + [keys for action in self.actions if action["do"] == "add_several" for keys in action["units"]]
