"""Command actions: an order, a rally, and a rally for numbers."""

from contextlib import suppress
from typing import Annotated, Any, ClassVar, Literal

from rules.base import words
from rules.base.errors import Refusal, WartableError
from rules.base.odds import Odds
from rules.base.schema import Key, TargetKey
from rules.base.tally import Part, Tally
from rules.base.words import counted_dice
from rules.field.squares import Square
from rules.mechanics import orders, ranges
from rules.mechanics.shapes import Shape
from rules.model.action import Variant
from rules.model.log import Cue
from rules.model.orders import StandingOrder
from rules.model.sheet import Chance, Forecast
from rules.systems.ex3 import basic_actions, morale, rolls, traits
from rules.systems.ex3.charm import RollKind
from rules.systems.ex3.charm_actions import RollAction
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit

TASKS = {
    "free": ("Free", "It fights as it sees fit."),
    "attack": ("Attack", "The nearest enemy, or one that you click."),
    "go": ("Go", "Click where it is to go."),
    "hold": ("Hold", "It stands where it is, and fights what comes."),
    "withdraw": ("Withdraw", "It leaves the battle."),
}


class CommandAction(RollAction, frozen=True, kw_only=True):
    target: TargetKey
    title: ClassVar[str]

    def unfit(self, group: Ex3Unit) -> str:
        """Why this group cannot take the command, if it cannot."""
        raise NotImplementedError

    def stakes(self, battle: Ex3Battle, group: Ex3Unit) -> str:
        """What its successes do, for whoever rolls them."""
        raise NotImplementedError

    def chances(self, battle: Ex3Battle, group: Ex3Unit, rolled: Odds) -> tuple[Chance, ...]:
        raise NotImplementedError

    def obey(self, resolution: Ex3Resolution, leader: Ex3Unit, group: Ex3Unit, rolled: int) -> None:
        raise NotImplementedError

    def parts(self, battle: Ex3Battle, leader: Ex3Unit, group: Ex3Unit) -> tuple[Part, Part]:
        return (leader.command, "command"), (morale.DRILL_DICE[group.current_drill], f"{group.current_drill} Drill")

    def pool(self, battle: Ex3Battle, leader: Ex3Unit, group: Ex3Unit) -> Tally:
        parts = self.parts(battle, leader, group)
        return traits.action_pool(leader, *parts, traits.demoralized(battle, leader), kind="command")

    def roll_kind(self) -> RollKind:
        return "command"

    def skill(self, battle: Ex3Battle) -> int:
        leader = battle.unit(self.unit)
        return self.parts(battle, leader, battle.unit(self.target))[0][0] if self.target else leader.command

    def between(self, battle: Ex3Battle) -> tuple[Ex3Unit, Ex3Unit]:
        leader, group = battle.present(self.unit), battle.present(self.target)
        if not group.group or not morale.follows(group, leader):
            raise Refusal(f"{leader.name} is no leader or hero of {group.name}.")
        if reason := self.unfit(group):
            raise Refusal(reason)
        return leader, group

    def heading(self, battle: Ex3Battle, group: Ex3Unit) -> str:
        return f"{self.title}: {group.name}"

    def odds(self, battle: Ex3Battle) -> Forecast:
        leader, group = self.between(battle)
        pool = self.pool(battle, leader, group)
        chances = self.chances(battle, group, rolls.odds_of(leader, pool))
        return Forecast(self.heading(battle, group), pool.describe("dice"), chances=chances, guessed=leader.player)

    def perform(self, resolution: Ex3Resolution) -> None:
        basic_actions.spend(resolution, resolution.actor(self.unit), "command")
        leader, group = self.between(resolution.battle)
        pool, stakes = self.pool(resolution.battle, leader, group), self.stakes(resolution.battle, group)
        rolled = rolls.roll(resolution, leader, self.title.lower(), pool, stakes)
        self.obey(resolution, leader, group, rolled)


class Order(CommandAction, frozen=True, kw_only=True, tag="order"):
    """With no task, the group keeps the order that it has. The task "free" takes that order back."""

    what: Annotated[str, Key("The order", "What the group is to do, in words.")] = ""
    task: Annotated[Literal["attack", "go", "hold", "withdraw", "free"] | None, Key("Task")] = None
    enemy: Annotated[str | None, Key("Enemy", "Whom to attack. Leave out for the nearest.", kind="unit")] = None
    square: Annotated[Square | None, Key("Square", "Where to go.")] = None
    title = "Order"

    def standing_order(self, battle: Ex3Battle, group: Ex3Unit) -> StandingOrder | None:
        """The order that the group will have, if it hears."""
        if self.task == "free":
            return None
        enemy = self.enemy
        if self.task == "attack" and not enemy:
            enemy = next(iter(ranges.nearest_first(group, (u for u in battle.enemies(group) if u.standing))), None)
        order = orders.checked_order(battle, group, self.task, enemy, self.square)
        return order or orders.order_in_words(battle, group, self.what) or orders.order_in_force(battle, group)

    def between(self, battle: Ex3Battle) -> tuple[Ex3Unit, Ex3Unit]:
        leader, group = super().between(battle)
        self.standing_order(battle, group)  # a bad order is refused before the roll
        return leader, group

    def heading(self, battle: Ex3Battle, group: Ex3Unit) -> str:
        order = self.standing_order(battle, group)
        return super().heading(battle, group) + (f", to {orders.describe_order(battle, order)}" if order else "")

    def variants(self, battle: Ex3Battle) -> tuple[Variant, ...]:
        held = orders.order_in_force(battle, battle.unit(self.target))
        chosen = self.task or (held.task if held else "free")
        return tuple(
            Variant(label, {"task": task, "enemy": None, "square": None}, task == chosen, about)
            for task, (label, about) in TASKS.items()
        )

    def keys_for_click(self, battle: Ex3Battle, square: Square, unit: Ex3Unit | None) -> dict[str, Any] | None:
        if unit is None:
            return {"task": "go", "enemy": None, "square": square}
        hostile = unit.side != battle.unit(self.unit).side
        return {"task": "attack", "enemy": unit.id, "square": None} if hostile else None

    def area(self, battle: Ex3Battle) -> Shape | None:
        """A ring where the group is sent."""
        with suppress(WartableError):
            order = self.standing_order(battle, battle.unit(self.target))
            if order and (goal := battle.units[order.target].at if order.target else order.square):
                x, y = goal[0] + 0.5, goal[1] + 0.5
                return Shape("circle", ((x, y), (x + 0.75, y)))
        return None

    def unfit(self, group: Ex3Unit) -> str:
        return "" if group.state == "fighting" else f"{group.name} is {group.state}, and past taking orders."

    def parts(self, battle: Ex3Battle, leader: Ex3Unit, group: Ex3Unit) -> tuple[Part, Part]:
        """Intelligence commands from the rear; Charisma or Appearance from the front."""
        skill, drill = super().parts(battle, leader, group)
        if leader.strategy is not None and not leader.attached and not ranges.in_contact(battle, leader):
            skill = leader.strategy, "strategy, from the rear"
        return skill, drill

    def stakes(self, battle: Ex3Battle, group: Ex3Unit) -> str:
        return f"Difficulty 1. Each success is a die for {group.name} on its next turn."

    def chances(self, battle: Ex3Battle, group: Ex3Unit, rolled: Odds) -> tuple[Chance, ...]:
        return tuple(Chance(f"adds {dice} or more dice", float(rolled[dice:].sum())) for dice in (1, 3, 5))

    def obey(self, resolution: Ex3Resolution, leader: Ex3Unit, group: Ex3Unit, rolled: int) -> None:
        result = f": + {counted_dice(rolled)} on its next turn" if rolled else ": the order is lost"
        order = self.standing_order(resolution.battle, group)
        if self.what or order:
            result += f". {self.what or (order and words.capitalised(orders.describe_order(resolution.battle, order)))}"
        morale.tell_command(resolution, f"{leader.name} orders {group.name}", leader, group, rolled, result)
        if rolled:
            resolution.update(group, orders=rolled, standing_order=order)
            resolution.cue(Cue("word", group.id, text="Orders"))


class Rally(CommandAction, frozen=True, kw_only=True, tag="rally"):
    title = "Rally"

    def unfit(self, group: Ex3Unit) -> str:
        if group.state == "routing":
            return ""
        return f"{group.name} is {group.state}. A rally is for a routing group."

    def pool(self, battle: Ex3Battle, leader: Ex3Unit, group: Ex3Unit) -> Tally:
        return morale.rally_pool(battle, leader, group)

    def stakes(self, battle: Ex3Battle, group: Ex3Unit) -> str:
        return f"Difficulty {group.rout_difficulty}, to rally {group.name}."

    def chances(self, battle: Ex3Battle, group: Ex3Unit, rolled: Odds) -> tuple[Chance, ...]:
        difficulty = group.rout_difficulty
        return (Chance(f"rallies, at difficulty {difficulty}", float(rolled[difficulty:].sum())),)

    def obey(self, resolution: Ex3Resolution, leader: Ex3Unit, group: Ex3Unit, rolled: int) -> None:
        morale.rally(resolution, leader, group, rolled)


def successes_a_point(battle: Ex3Battle, group: Ex3Unit) -> int:
    return 3 if traits.suffers(battle, group, "back to the sea") else 2


class RallyForNumbers(CommandAction, frozen=True, kw_only=True, tag="rally_for_numbers"):
    title = "Rally for numbers"

    def unfit(self, group: Ex3Unit) -> str:
        if group.state != "fighting":
            return f"{group.name} is {group.state}."
        if group.perfect_morale:
            return f"{group.name} has perfect morale: its losses are all dead or maimed."
        if group.rallied_for_numbers:
            return f"{group.name} has been rallied for numbers, and cannot be again until it loses Size."
        return f"{group.name} has lost no Magnitude." if group.magnitude == group.full_magnitude else ""

    def stakes(self, battle: Ex3Battle, group: Ex3Unit) -> str:
        needed = successes_a_point(battle, group)
        every = "Every success restores" if needed == 1 else f"Every {needed} successes restore"
        return f"{every} 1 Magnitude to {group.name}."

    def chances(self, battle: Ex3Battle, group: Ex3Unit, rolled: Odds) -> tuple[Chance, ...]:
        each, lost = successes_a_point(battle, group), group.full_magnitude - (group.magnitude or 0)
        points = range(1, min(3, lost) + 1)
        return tuple(Chance(f"restores {n} or more", float(rolled[n * each :].sum())) for n in points)

    def obey(self, resolution: Ex3Resolution, leader: Ex3Unit, group: Ex3Unit, rolled: int) -> None:
        left = group.magnitude or 0
        magnitude = min(group.full_magnitude, left + rolled // successes_a_point(resolution.battle, group))
        text = f"{leader.name} rallies {group.name} for numbers"
        morale.tell_command(resolution, text, leader, group, rolled, f": Magnitude {left} → {magnitude}")
        resolution.update(group, magnitude=magnitude, rallied_for_numbers=magnitude > left)
