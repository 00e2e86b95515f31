"""Command actions: an order, a rally, and a rally for numbers."""

from typing import Annotated, ClassVar

from rules import odds, ranges, words
from rules.action import Action
from rules.errors import Refusal
from rules.log import Cue
from rules.schema import Key, TargetKey, UnitKey
from rules.sheet import Chance, Forecast
from rules.systems.ex3 import morale, rolls, traits, turn
from rules.systems.ex3.unit import Draft, Fighter, War
from rules.tally import Part, Tally

DRILL_DICE = {"poor": -2, "average": 0, "elite": 2}


class Command(Action, frozen=True, kw_only=True):
    unit: UnitKey
    target: TargetKey
    title: ClassVar[str]

    def unfit(self, group: Fighter) -> str:
        """Why this group cannot take the command, if it cannot."""
        raise NotImplementedError

    def chances(self, battle: War, group: Fighter, rolled: odds.Odds) -> tuple[Chance, ...]:
        raise NotImplementedError

    def obey(self, r: Draft, leader: Fighter, group: Fighter, rolled: int) -> None:
        raise NotImplementedError

    def parts(self, battle: War, leader: Fighter, group: Fighter) -> tuple[Part, Part]:
        return (leader.command, "command"), (DRILL_DICE[group.drill], f"{group.drill} Drill")

    def pool(self, battle: War, leader: Fighter, group: Fighter) -> Tally:
        return traits.action_pool(
            leader, *self.parts(battle, leader, group), traits.demoralized(battle, leader)
        )

    def between(self, battle: War) -> tuple[Fighter, Fighter]:
        leader, group = battle.present(self.unit), battle.present(self.target)
        if not group.group or not morale.follows(group, leader):
            raise Refusal(f"{leader.name} is no leader or hero of {group.name}.")
        if reason := self.unfit(group):
            raise Refusal(reason)
        return leader, group

    def forecast(self, battle: War) -> Forecast:
        leader, group = self.between(battle)
        pool = self.pool(battle, leader, group)
        chances = self.chances(battle, group, rolls.odds_of(leader, pool))
        return Forecast(
            f"{self.title}: {group.name}", pool.told("dice"), chances=chances, guessed=leader.player
        )

    def resolve(self, r: Draft) -> None:
        turn.spend(r, r.actor(self.unit), "command")
        leader, group = self.between(r.battle)
        rolled = rolls.roll(r, leader, self.title.lower(), self.pool(r.battle, leader, group))
        self.obey(r, leader, group, rolled)


def _tell(r: Draft, text: str, leader: Fighter, group: Fighter, rolled: int, result: str) -> None:
    told = words.successes(rolled)
    r.say(text, leader, group, note=f"{told}{result}", public=f"{text}: {told}")


class Order(Command, frozen=True, kw_only=True, tag="order"):
    what: Annotated[str, Key("The order", "What the group is to do, for the log.")] = ""
    title = "Order"

    def unfit(self, group: Fighter) -> str:
        return "" if group.state == "fighting" else f"{group.name} is {group.state}, and past taking orders."

    def parts(self, battle: War, leader: Fighter, group: Fighter) -> tuple[Part, Part]:
        """Intelligence commands from the rear; Charisma or Appearance from the front."""
        skill, drill = super().parts(battle, leader, group)
        if leader.strategy is not None and not leader.attached and not ranges.in_contact(battle, leader):
            skill = leader.strategy, "strategy, from the rear"
        return skill, drill

    def chances(self, battle: War, group: Fighter, rolled: odds.Odds) -> tuple[Chance, ...]:
        return tuple(Chance(f"adds {dice} or more dice", float(rolled[dice:].sum())) for dice in (1, 3, 5))

    def obey(self, r: Draft, leader: Fighter, group: Fighter, rolled: int) -> None:
        result = f": + {rolled} dice on its next turn" if rolled else ": the order is lost"
        if self.what:
            result += f". {self.what}"
        _tell(r, f"{leader.name} orders {group.name}", leader, group, rolled, result)
        if rolled:
            r.update(group, orders=rolled)
            r.cue(Cue("word", group.id, text="Orders"))


class Rally(Command, frozen=True, kw_only=True, tag="rally"):
    title = "Rally"

    def unfit(self, group: Fighter) -> str:
        if group.state == "routing":
            return ""
        return f"{group.name} is {group.state}. A rally is for a routing group."

    def parts(self, battle: War, leader: Fighter, group: Fighter) -> tuple[Part, Part]:
        """Poor Drill is already in the difficulty, and counts once."""
        skill, (dice, name) = super().parts(battle, leader, group)
        return skill, (max(0, dice), name)

    def chances(self, battle: War, group: Fighter, rolled: odds.Odds) -> tuple[Chance, ...]:
        difficulty = group.rout_difficulty
        return (Chance(f"rallies, at difficulty {difficulty}", float(rolled[difficulty:].sum())),)

    def obey(self, r: Draft, leader: Fighter, group: Fighter, rolled: int) -> None:
        rallied = rolled >= group.rout_difficulty
        text = f"{leader.name} {'rallies' if rallied else 'fails to rally'} {group.name}"
        _tell(r, text, leader, group, rolled, f" against difficulty {group.rout_difficulty}")
        if rallied:
            r.cue(Cue("word", group.id, text="Rallied"))
            morale.recover(r, group)


def successes_a_point(battle: War, group: Fighter) -> int:
    return 3 if traits.suffers(battle, group, "back to the sea") else 2


class RallyForNumbers(Command, frozen=True, kw_only=True, tag="rally_for_numbers"):
    title = "Rally for numbers"

    def unfit(self, group: Fighter) -> str:
        if group.state != "fighting":
            return f"{group.name} is {group.state}."
        if group.perfect_morale:
            return f"{group.name} has perfect morale: its losses are all dead or maimed."
        if group.rallied_for_numbers:
            return f"{group.name} has been rallied for numbers, and cannot be again until it loses Size."
        return f"{group.name} has lost no Magnitude." if group.magnitude == group.full_magnitude else ""

    def chances(self, battle: War, group: Fighter, rolled: odds.Odds) -> tuple[Chance, ...]:
        each, lost = successes_a_point(battle, group), group.full_magnitude - (group.magnitude or 0)
        points = range(1, min(3, lost) + 1)
        return tuple(Chance(f"restores {n} or more", float(rolled[n * each :].sum())) for n in points)

    def obey(self, r: Draft, leader: Fighter, group: Fighter, rolled: int) -> None:
        left = group.magnitude or 0
        magnitude = min(group.full_magnitude, left + rolled // successes_a_point(r.battle, group))
        text = f"{leader.name} rallies {group.name} for numbers"
        _tell(r, text, leader, group, rolled, f": Magnitude {left} → {magnitude}")
        r.update(group, magnitude=magnitude, rallied_for_numbers=magnitude > left)
