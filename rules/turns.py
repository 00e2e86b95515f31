"""Beginning the battle, and passing the turn. The order itself is the system's."""

from rules import fog
from rules.action import Action
from rules.battle import Battle, S, U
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


def ending_in_sight(battle: Battle[U, S], queue: list[U]) -> list[U]:
    """The last that the players can see waits for any unseen after it.

    Where blows land at the end of the round, a pause before them would give the unseen away.
    """
    unseen = fog.out_of_sight(battle)
    seen = [unit for unit in queue if unit.standing and unit.id not in unseen]
    if not seen or not any(unit.id in unseen for unit in queue[queue.index(seen[-1]) :]):
        return queue
    return [*(unit for unit in queue if unit is not seen[-1]), seen[-1]]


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
