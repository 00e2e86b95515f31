"""Telling the computer how to play: a side's temper, a unit's standing order, and a general retreat."""

from typing import Annotated

from msgspec.structs import replace

from rules.base.errors import BadInput
from rules.base.names import require
from rules.base.schema import Key, SideKey, UnitKey
from rules.base.words import capitalised
from rules.engine.resolution import Resolution
from rules.field.squares import Square
from rules.mechanics.orders import checked_order, describe_order
from rules.model.action import Action
from rules.model.orders import StandingOrder, Task
from rules.model.sides import Temper


class SetTemper(Action, frozen=True, kw_only=True, tag="temper"):
    side: SideKey
    temper: Annotated[Temper, Key("Temper", "How the computer plays the side.")]

    def resolve(self, resolution: Resolution) -> None:
        old = resolution.battle.side(self.side)
        resolution.update_side(old.name, temper=self.temper)
        resolution.say(f"Storyteller: makes {old.name} {self.temper}")


class SetOrder(Action, frozen=True, kw_only=True, tag="standing_order"):
    """The Storyteller's order, which needs no commander and no roll. With only a unit, it cancels the order."""

    unit: UnitKey
    task: Annotated[Task | None, Key("Task")] = None
    target: Annotated[str | None, Key("Enemy", "Whom to attack.", kind="unit")] = None
    square: Annotated[Square | None, Key("Square", "Where to go.")] = None
    zone: Annotated[str, Key("Zone", "The name of one to take and hold.")] = ""
    from_round: Annotated[int, Key("Wait until round", "", 0, 1000)] = 0

    def resolve(self, resolution: Resolution) -> None:
        battle, unit = resolution.battle, resolution.battle.present(self.unit)
        if sum(map(bool, (self.target, self.square, self.zone))) > 1:
            raise BadInput("An order has one enemy, one square or one zone.")
        order = checked_order(battle, unit, self.task, self.target, self.square)
        if self.zone:
            zones = [zone for zone in battle.field.zones if zone.name]
            order = StandingOrder("hold", zone=require(self.zone, zones, "The map has no zone").name)
        if self.from_round:
            order = replace(order or StandingOrder(), from_round=self.from_round)
        resolution.update(unit, standing_order=order)
        note = capitalised(describe_order(battle, order)) if order else ""
        resolution.say(f"Storyteller: {'orders' if order else 'cancels the order to'} {unit.name}", unit, note=note)


class SoundRetreat(Action, frozen=True, kw_only=True, tag="sound_retreat"):
    """Orders every unit that the computer plays on that side to withdraw."""

    side: SideKey

    def resolve(self, resolution: Resolution) -> None:
        side = resolution.battle.side(self.side).name
        for unit in resolution.battle.on_field():
            if unit.side == side and (unit.computer or unit.id == resolution.battle.turn):
                resolution.update(unit, standing_order=StandingOrder("withdraw"))
        resolution.say(f"The retreat is sounded for {side}")
