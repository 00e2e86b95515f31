"""Beginning the battle, and passing the turn. The order itself is the system's."""

from rules.base.errors import Refusal
from rules.base.schema import UnitKey
from rules.engine.resolution import Resolution
from rules.mechanics import gates
from rules.model.action import Action


class Begin(Action, frozen=True, kw_only=True, tag="begin"):
    def resolve(self, resolution: Resolution) -> None:
        if not resolution.battle.deploying:
            raise Refusal("The battle has already begun.")
        resolution.set(round=1)
        gates.settle_owners(resolution)
        resolution.system.begin(resolution)


class EndTurn(Action, frozen=True, kw_only=True, tag="end_turn"):
    def resolve(self, resolution: Resolution) -> None:
        resolution.battle.check_begun()
        resolution.system.end_turn(resolution)


class TakeTurn(Action, frozen=True, kw_only=True, tag="take_turn"):
    """The Storyteller's override for acting out of turn."""

    unit: UnitKey

    def resolve(self, resolution: Resolution) -> None:
        unit = resolution.battle.unit(self.unit)
        if resolution.battle.deploying or unit.state == "out":
            raise Refusal(f"{unit.name} is not in the fight.")
        resolution.say(f"Storyteller: {unit.name} acts out of turn", unit)
        resolution.system.take_turn(resolution, unit)
