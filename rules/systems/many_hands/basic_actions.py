"""Searching for hidden enemies, and rolls that the Storyteller calls for."""

from typing import Annotated, Literal

from rules.base.errors import Refusal
from rules.base.schema import Key, UnitKey
from rules.base.tally import tally
from rules.mechanics import player_characters, ranges
from rules.mechanics.marching import hidden_enemies
from rules.mechanics.positions import reveal
from rules.model.action import Action
from rules.model.sheet import Forecast
from rules.systems.ex2_common.checks import Check
from rules.systems.many_hands import morale
from rules.systems.many_hands.turns import require_unused_attack
from rules.systems.many_hands.unit import ManyHandsBattle, ManyHandsResolution, ManyHandsUnit

RolledTrait = Literal[
    "coordination", "discipline", "loyalty", "perception", "resistance", "ride", "sail", "stealth", "survival"
]
DifficultyKey = Annotated[int, Key("Difficulty", "", 0, 50)]


class Search(Action, frozen=True, kw_only=True, tag="search"):
    """In place of its attack: Perception against the Stealth of each hidden enemy in sight."""

    unit: UnitKey

    def resolve(self, resolution: ManyHandsResolution) -> None:
        unit = require_unused_attack(resolution.actor(self.unit))
        dice = tally((unit.rating("perception"), "Perception"), *unit.boosts("dice"))
        rolled = player_characters.roll(resolution, unit, "Perception", dice) + unit.added_successes
        resolution.use_up(resolution.update(unit, attacked=True), "dice", "successes")
        resolution.say(f"{unit.name} searches", unit, note=f"Successes: {rolled}", public=True)
        for other in hidden_enemies(resolution.battle, unit):
            if ranges.sees(resolution.battle, unit, other):
                stealth = player_characters.roll(
                    resolution, other, "Stealth", tally((other.rating("stealth"), "Stealth"))
                )
                note = f"Perception {rolled} against Stealth {stealth}"
                if rolled > stealth:
                    reveal(resolution, other)
                    resolution.say(f"{unit.name} spots {other.name}", unit, other, note=note, public=True)
                else:
                    resolution.say(f"{other.name} stays hidden", other, note=note)


def _standing_unit(battle: ManyHandsBattle, name: str) -> ManyHandsUnit:
    unit = battle.unit(name)
    if not unit.standing:
        raise Refusal(f"{unit.name} is no longer fighting.")
    return unit


class MoraleRoll(Action, frozen=True, kw_only=True, tag="morale"):
    """At any time, when the Storyteller calls for one. A Company that fails withdraws."""

    unit: UnitKey
    difficulty: DifficultyKey = 1

    def resolve(self, resolution: ManyHandsResolution) -> None:
        morale.resolve(
            resolution, morale.check(_standing_unit(resolution.battle, self.unit), self.difficulty, stunted=True)
        )

    def forecast(self, battle: ManyHandsBattle) -> Forecast:
        unit = _standing_unit(battle, self.unit)
        return morale.check(unit, self.difficulty, stunted=True).forecast("holds firm")


class TraitRoll(Action, frozen=True, kw_only=True, tag="roll"):
    """At any time. What follows from it is the Storyteller's to say."""

    unit: UnitKey
    trait: Annotated[RolledTrait, Key("Trait")] = "discipline"
    difficulty: DifficultyKey = 1

    def _check(self, battle: ManyHandsBattle) -> Check:
        unit, name = _standing_unit(battle, self.unit), self.trait.title()
        return Check(name, unit, tally((unit.rating(self.trait), name)), tally((self.difficulty, "base")), True)

    def resolve(self, resolution: ManyHandsResolution) -> None:
        check = self._check(resolution.battle)
        name, roll = check.roller.name, f"its {check.label} roll"
        check.roll(resolution, f"{name} passes {roll}", f"{name} fails {roll}", public=False)

    def forecast(self, battle: ManyHandsBattle) -> Forecast:
        return self._check(battle).forecast()
