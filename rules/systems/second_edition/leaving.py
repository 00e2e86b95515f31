"""Leaving the field by the side's own edge, in flight or by choice."""

from rules import marching, moves
from rules.action import Action, Offer
from rules.errors import Refusal
from rules.resolution import Resolution
from rules.schema import UnitKey
from rules.unit import Unit


def flee(r: Resolution, unit: Unit) -> None:
    """A fleeing unit's whole turn."""
    if marching.flee(r, unit, r.system.speed(r.battle, unit)):
        r.say(f"{unit.name} flees the field", unit, public=True)
        moves.leave(r, unit, "fled")


class Withdraw(Action, frozen=True, kw_only=True, tag="withdraw"):
    """What is left of its move, toward its side's edge and, if it gets so far, off the map."""

    unit: UnitKey

    def resolve(self, r: Resolution) -> None:
        unit = r.actor(self.unit)
        if held := r.system.held(r.battle, unit):
            raise Refusal(held)
        if unit.move_left <= 0:
            raise Refusal(f"{unit.name} has no Move left this turn.")
        if marching.flee(r, unit, unit.move_left) and self.may_leave(r.now(unit)):
            r.say(f"{unit.name} withdraws from the battle", unit, public=True)
            moves.leave(r, unit, "withdrew")
        else:
            r.say(f"{unit.name} falls back", r.update(unit, move_left=0), public=True)

    def may_leave(self, unit: Unit) -> bool:
        return True

    def offer(self) -> Offer:
        return Offer(
            "Withdraw", self, "Moves toward its side's edge, and leaves if it gets there.", "movement"
        )
