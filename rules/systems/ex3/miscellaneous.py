"""The miscellaneous actions: rising from prone, taking cover, readying a weapon, and anything else."""

from typing import Annotated, ClassVar, Literal

from rules.base import words
from rules.base.errors import Refusal
from rules.base.schema import Key, UnitKey
from rules.base.tally import Part, Tally
from rules.field.squares import CONTACT, distance, written
from rules.mechanics import ranges
from rules.model.action import Action
from rules.model.sheet import Chance, Forecast
from rules.systems.ex3 import basic_actions, rolls, traits
from rules.systems.ex3.charm import RollKind
from rules.systems.ex3.charm_actions import RollAction
from rules.systems.ex3.equipment import ORDINARY_SKILL
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit

RISE_DIFFICULTY = 2
DifficultyKey = Annotated[int, Key("Difficulty", "The successes that it needs, or 0 for no roll.", 0, 100)]


class SkillRoll(RollAction, frozen=True, kw_only=True):
    """An action that is one roll against a difficulty. At difficulty 0 there is no roll."""

    action_name: ClassVar[str]

    def roll_kind(self) -> RollKind:
        return "any"

    def skill(self, battle: Ex3Battle) -> int:
        return self.base_pool(battle.unit(self.unit))[0]

    @property
    def title(self) -> str:
        return self.action_name.capitalize()

    def needed(self, battle: Ex3Battle, unit: Ex3Unit) -> int:
        """Its difficulty. Raises Refusal if the unit cannot try."""
        raise NotImplementedError

    def base_pool(self, unit: Ex3Unit) -> Part:
        return ORDINARY_SKILL if unit.dodge is None else unit.dodge, "Dodge"

    def conclude(self, resolution: Ex3Resolution, unit: Ex3Unit, passed: bool) -> str:
        """Applies the result, and returns the log's words for it."""
        raise NotImplementedError

    def dice(self, unit: Ex3Unit) -> Tally:
        return traits.action_pool(unit, self.base_pool(unit))

    def odds(self, battle: Ex3Battle) -> Forecast | None:
        unit = battle.present(self.unit)
        if not (needed := self.needed(battle, unit)):
            return None
        pool = self.dice(unit)
        chance = Chance(f"succeeds, at difficulty {needed}", rolls.chance(unit, pool, needed))
        return Forecast(self.title, pool.describe("dice"), chances=(chance,), guessed=unit.player)

    def perform(self, resolution: Ex3Resolution) -> None:
        unit = resolution.actor(self.unit)
        needed = self.needed(resolution.battle, unit)
        unit = basic_actions.spend(resolution, unit, self.action_name)
        rolled = (
            rolls.roll(resolution, unit, self.action_name, self.dice(unit), f"Difficulty {needed}.") if needed else 0
        )
        note = f"{words.counted_successes(rolled)} against difficulty {needed}" if needed else ""
        resolution.say(self.conclude(resolution, unit, rolled >= needed), unit, note=note, public=True)


class Rise(SkillRoll, frozen=True, kw_only=True, tag="rise"):
    action_name = "rise"

    def needed(self, battle: Ex3Battle, unit: Ex3Unit) -> int:
        if not unit.prone:
            raise Refusal(f"{unit.name} is not prone.")
        pressed = any(each.state == "fighting" and not each.noncombatant for each in ranges.in_contact(battle, unit))
        return RISE_DIFFICULTY if pressed else 0

    def conclude(self, resolution: Ex3Resolution, unit: Ex3Unit, passed: bool) -> str:
        resolution.update(unit, prone=not passed)
        return f"{unit.name} {'rises' if passed else 'fails to rise'}"


class TakeCover(SkillRoll, frozen=True, kw_only=True, tag="take_cover"):
    """The cover counts against every shot, until the unit moves."""

    action_name = "take cover"
    storyteller_only = True

    cover: Annotated[Literal["light", "heavy"], Key("Cover", "+ 1 or + 2 Defense against shots.")] = "light"
    difficulty: DifficultyKey = 1

    def needed(self, battle: Ex3Battle, unit: Ex3Unit) -> int:
        if unit.group or traits.grappling(battle, unit):
            raise Refusal("Only an individual who is not in a hold can take cover.")
        return self.difficulty

    def conclude(self, resolution: Ex3Resolution, unit: Ex3Unit, passed: bool) -> str:
        if not passed:
            return f"{unit.name} finds no cover"
        resolution.update(unit, cover=self.cover, cover_at=unit.at)
        return f"{unit.name} takes {self.cover} cover"


class AnythingElse(SkillRoll, frozen=True, kw_only=True, tag="anything_else"):
    action_name = "anything else"
    storyteller_only = True

    what: Annotated[str, Key("What it tries", "The players read this.")] = ""
    pool: Annotated[int, Key("Pool", "Dice, before wounds and a flurry.", 0, 200)] = 5
    difficulty: DifficultyKey = 1

    @property
    def title(self) -> str:
        return self.what or "Anything else"

    def needed(self, battle: Ex3Battle, unit: Ex3Unit) -> int:
        return self.difficulty

    def base_pool(self, unit: Ex3Unit) -> Part:
        return self.pool, "pool"

    def conclude(self, resolution: Ex3Resolution, unit: Ex3Unit, passed: bool) -> str:
        basic_actions.lower_guard(resolution, unit)
        return f"{unit.name} {'succeeds' if passed else 'fails'}" + (f": {self.what}" if self.what else "")


class Ready(Action, frozen=True, kw_only=True, tag="ready"):
    """Draws a weapon, or picks up the one that it lost."""

    unit: UnitKey

    def resolve(self, resolution: Ex3Resolution) -> None:
        unit = resolution.actor(self.unit)
        if unit.dropped and unit.dropped_at and distance(unit.squares, [unit.dropped_at]) > CONTACT:
            raise Refusal(f"{unit.name} must first move next to its weapon, at {written(unit.dropped_at)}.")
        basic_actions.lower_guard(resolution, basic_actions.spend(resolution, unit, "ready"))
        resolution.update(unit, dropped="", dropped_at=None)
        resolution.say(f"{unit.name} readies a weapon", unit, note="- 1 Defense until its next turn", public=True)
