"""Beginning the battle, and passing the turn. The order itself is the system's."""

from rules.action import Action
from rules.battle import S, U
from rules.errors import Refusal
from rules.resolution import Resolution
from rules.schema import UnitKey
from rules.standing import move_in_hand
from rules.unit import Unit


def give_turn(r: Resolution[U, S], unit: Unit) -> U:
    """With a fresh Move, less what it overspent or plus a remainder too small for its last kind of step."""
    now = r.now(unit)
    carried = move_in_hand(now).carry
    r.set(turn=unit.id)
    return r.update(unit, move_left=r.system.speed(r.battle, now) + carried, last_step=0)


class Begin(Action, frozen=True, kw_only=True, tag="begin"):
    def resolve(self, r: Resolution) -> None:
        if not r.battle.deploying:
            raise Refusal("The battle has already begun.")
        r.set(round=1)
        r.system.begin(r)


class EndTurn(Action, frozen=True, kw_only=True, tag="end_turn"):
    def resolve(self, r: Resolution) -> None:
        r.battle.check_begun()
        r.system.end_turn(r)


class TakeTurn(Action, frozen=True, kw_only=True, tag="take_turn"):
    """The Storyteller's override for acting out of turn."""

    unit: UnitKey

    def resolve(self, r: Resolution) -> None:
        unit = r.battle.unit(self.unit)
        if r.battle.deploying or unit.state == "out":
            raise Refusal(f"{unit.name} is not in the fight.")
        r.say(f"Storyteller: {unit.name} acts out of turn", unit)
        r.system.take_turn(r, unit)


ACTIONS = (Begin, EndTurn, TakeTurn)
