"""Leaving the field by the side's own edge, in flight or by choice."""

from rules.base.errors import Refusal
from rules.base.schema import UnitKey
from rules.engine.resolution import Resolution
from rules.mechanics import marching, moving
from rules.model.action import Action, Offer
from rules.model.unit import Unit


def flee(resolution: Resolution, unit: Unit) -> None:
    """A fleeing unit's whole turn."""
    if marching.flee(resolution, unit, resolution.system.speed(resolution.battle, unit)):
        resolution.say(f"{unit.name} flees the field", unit, public=True)
        moving.leave(resolution, unit, "fled")


class Withdraw(Action, frozen=True, kw_only=True, tag="withdraw"):
    """What is left of its move, toward its side's edge and, if it gets so far, off the map."""

    unit: UnitKey

    def resolve(self, resolution: Resolution) -> None:
        unit = resolution.actor(self.unit)
        if held := resolution.system.held(resolution.battle, unit):
            raise Refusal(held)
        if unit.move_left <= 0:
            raise Refusal(f"{unit.name} has no Move left this turn.")
        if marching.flee(resolution, unit, unit.move_left) and self.may_leave(resolution.now(unit)):
            resolution.say(f"{unit.name} withdraws from the battle", unit, public=True)
            moving.leave(resolution, unit, "withdrew")
        else:
            resolution.say(f"{unit.name} falls back", resolution.update(unit, move_left=0), public=True)

    def may_leave(self, unit: Unit) -> bool:
        return True

    def offer(self) -> Offer:
        return Offer("Withdraw", self, "Moves toward its side's edge, and leaves if it gets there.", "movement")
