"""What moving costs and sets off: disengaging, crossing a group, rushes, and leaving the fight."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.base import words
from rules.base.errors import Refusal
from rules.base.names import possessive
from rules.base.schema import TargetKey, UnitKey
from rules.base.tally import Tally
from rules.field.squares import CONTACT, distance
from rules.mechanics import marching, moving, ranges
from rules.mechanics.positions import place_unit
from rules.model.action import Action
from rules.model.log import Cue
from rules.model.sheet import Chance, Forecast
from rules.model.system import March
from rules.systems.ex3 import basic_actions, hiding, holds, initiative, rolls, traits
from rules.systems.ex3.charm import RollKind
from rules.systems.ex3.charm_actions import RollAction
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit

DISENGAGE_COST = 2
CROSSING_COST = 1
WITHDRAW_COST = 10
WITHDRAW_GOAL = 10


def held(battle: Ex3Battle, unit: Ex3Unit) -> str:
    if unit.state != "fighting":
        return f"{unit.name} is {unit.state}."
    if unit.held_by and (holder := traits.grappling(battle, unit)):
        return f"{unit.name} is held by {holder.name}."
    if unit.prone:
        return f"{unit.name} is prone, and must rise first."
    if "aim" in unit.done:
        return f"{unit.name} is aiming, and cannot move this turn."
    if "withdraw" in unit.done:
        return f"{unit.name} is withdrawing, which is its only movement this turn."
    for rider in battle.having("held_by"):
        if rider.attached == unit.id and traits.grappling(battle, rider):
            return f"{rider.name} is held fast. Detach it to move on."
    return ""


def left_behind(battle: Ex3Battle, unit: Ex3Unit, march: March) -> list[Ex3Unit]:
    """The enemies that it must disengage from. A group just walks away from those two Sizes smaller."""
    return [
        enemy
        for enemy in ranges.engaged_with(battle, unit)
        if enemy.state == "fighting"
        and not enemy.is_trivial
        and enemy.id not in unit.disengaged
        and unit.size - enemy.size < 2
        and not (enemy.id == unit.holding and "drag" in unit.done)
        and ranges.attack_range(battle, replace(unit, squares=march.squares), enemy) > CONTACT
    ]


def _our_pool(battle: Ex3Battle, unit: Ex3Unit) -> Tally:
    return traits.action_pool(unit, *traits.movement_parts(battle, unit), kind="movement")


def _their_pool(enemy: Ex3Unit) -> Tally:
    return traits.reflex_pool(enemy, (enemy.movement or 0, "movement"), *traits.mount_parts(enemy), kind="movement")


def chance_to_outpace(battle: Ex3Battle, unit: Ex3Unit, enemies: Iterable[Ex3Unit]) -> float:
    """The chance that one movement roll beats every one of those enemies."""
    ours = rolls.odds_of(unit, _our_pool(battle, unit))
    for enemy in enemies:
        pool = _their_pool(enemy)
        ours = ours * [1 - rolls.chance(enemy, pool, count) if count else 0 for count in range(len(ours))]
    return float(ours.sum())


def _outpaces(
    resolution: Ex3Resolution, unit: Ex3Unit, enemies: list[Ex3Unit], label: str
) -> tuple[bool, str, Ex3Unit]:
    """Rolls opposed movement. Returns whether it won, the score in words, and the enemy that rolled best."""
    ours = rolls.roll(resolution, unit, label, _our_pool(resolution.battle, unit), "It must beat every opposing roll.")
    theirs = [
        rolls.roll(resolution, enemy, f"opposing {possessive(unit.name)} {label}", _their_pool(enemy))
        for enemy in enemies
    ]
    score = f"{words.counted_successes(ours)} against {', '.join(map(str, theirs))}"
    return ours > max(theirs), score, enemies[theirs.index(max(theirs))]


def move_notes(battle: Ex3Battle, unit: Ex3Unit, march: March) -> Iterable[str]:
    if enemies := left_behind(battle, unit, march):
        cost = "its action" if unit.has_inert_initiative else f"its action and {DISENGAGE_COST} Initiative"
        guessed = any(each.player for each in (unit, *enemies))
        chance = "" if guessed else f" ({chance_to_outpace(battle, unit, enemies):.0%})"
        yield f"Must disengage{chance}: takes {cost}"
    if march.crowded and not unit.has_inert_initiative and unit.crossed != battle.round:
        yield f"Crossing a group costs {CROSSING_COST} Initiative"
    if unit.aims:
        yield "Moving loses its aim"
    if unit.sneaking and unit.hidden:
        yield "Must roll to stay hidden" + ("" if unit.player else f" ({hiding.chance_unseen(battle, unit):.0%})")


def before_move(resolution: Ex3Resolution, unit: Ex3Unit, march: March) -> bool:
    enemies = left_behind(resolution.battle, unit, march)
    if not enemies:
        return True
    names = " and ".join(enemy.name for enemy in enemies)
    if unit.holding:
        holds.release(resolution, unit)
        unit = resolution.now(unit)
    if reason := basic_actions.busy(resolution.battle, unit, "disengage"):
        raise Refusal(f"Leaving {names} takes a disengage action. {reason}")
    unit = basic_actions.spend(resolution, unit, "disengage")
    away, note, hardest = _outpaces(resolution, unit, enemies, "disengage")
    text = f"{unit.name} {'disengages' if away else 'fails to disengage'} from {names}"
    resolution.say(text, unit, *enemies, note=note, public=f"{text}: {note}")
    initiative.pay(resolution, unit, DISENGAGE_COST, hardest)
    if away:
        resolution.update(unit, disengaged=(*unit.disengaged, *(enemy.id for enemy in enemies)))
    return away


def after_move(resolution: Ex3Resolution, unit: Ex3Unit, march: March) -> None:
    unit = resolution.update(unit, moved=True, aims=0, aiming_at="", cover_at=None)
    if "drag" in unit.done and (victim := resolution.units.get(unit.holding)) and victim.squares:
        place_unit(resolution, victim, march.path[-2], (march.path[-2],))
        resolution.cue(Cue("move", victim.id, path=(*victim.squares, *march.path[:-1])))
    elif unit.holding:
        holds.release(resolution, unit)
    if unit.sneaking and unit.hidden:
        hiding.after_move(resolution, unit)
    if march.crowded and not unit.has_inert_initiative and unit.crossed != resolution.battle.round:
        resolution.update(unit, crossed=resolution.battle.round)
        resolution.say(f"{unit.name} pushes through the ranks", unit, note=f"It costs {CROSSING_COST} Initiative")
        initiative.pay(resolution, unit, CROSSING_COST)
    for other in resolution.battle.having("rushing", "disengaged"):
        if (other.rushing == unit.id or unit.id in other.disengaged) and not held(resolution.battle, other):
            _answer(resolution, other, unit, march)


def _answer(resolution: Ex3Resolution, unit: Ex3Unit, mover: Ex3Unit, march: March) -> None:
    """Makes the free move that winning a rush or a disengage earned."""
    speed = traits.speed(resolution.battle, unit)
    if unit.rushing == mover.id:
        resolution.say(f"{unit.name} keeps after {mover.name}", unit, mover, public=True)
        marching.advance(resolution, resolution.update(unit, rushing=""), march.squares, speed)
    elif distance(march.squares, unit.squares) < distance(march.start, unit.squares):
        resolution.say(f"{unit.name} falls back from {mover.name}", unit, mover, public=True)
        marching.fall_back(resolution, resolution.update(unit, disengaged=()), march.squares, speed)


class MovementRoll(RollAction, frozen=True, kw_only=True):
    def roll_kind(self) -> RollKind:
        return "movement"


class Rush(MovementRoll, frozen=True, kw_only=True, tag="rush"):
    target: TargetKey

    def quarry(self, battle: Ex3Battle) -> Ex3Unit:
        unit = battle.unit(self.unit)
        target = battle.foe(unit, self.target)
        if traits.band_index(battle, ranges.gap(unit, target)) > 1:
            raise Refusal(f"{unit.name} can rush only from short range.")
        return target

    def odds(self, battle: Ex3Battle) -> Forecast:
        unit, target = battle.present(self.unit), self.quarry(battle)
        chance = Chance("keeps up", chance_to_outpace(battle, unit, [target]))
        pool, guessed = _our_pool(battle, unit), unit.player or target.player
        return Forecast(f"Rush {target.name}", pool.describe("dice"), chances=(chance,), guessed=guessed)

    def perform(self, resolution: Ex3Resolution) -> None:
        unit = basic_actions.spend(resolution, resolution.actor(self.unit), "rush")
        target = self.quarry(resolution.battle)
        if reason := held(resolution.battle, unit):
            raise Refusal(reason)
        won, note, _ = _outpaces(resolution, unit, [target], "rush")
        resolution.update(unit, rushing=target.id if won else "")
        text = f"{unit.name} {'rushes' if won else 'fails to rush'} {target.name}"
        resolution.say(text, unit, target, note=note, public=f"{text}: {note}")


def cannot_withdraw(battle: Ex3Battle, unit: Ex3Unit) -> str:
    if traits.suffers(battle, unit, "back to the sea"):
        return f"{unit.name} has its back to the sea, and cannot withdraw."
    ordered = unit.orders or (unit.standing_order and unit.standing_order.task == "withdraw")
    if unit.group and unit.perfect_morale and not ordered and not unit.withdrawn and unit.stance != "withdraw":
        return f"{unit.name} has perfect morale, and will not retreat unless it is ordered to."
    if unit.moved:
        return f"{unit.name} has moved, and withdrawing must be its only movement this turn."
    for enemy in traits.threats(battle, unit):
        if traits.band_index(battle, ranges.gap(unit, enemy)) < traits.MEDIUM:
            return f"Withdrawing needs medium range or more, and {enemy.name} is nearer."
    return held(battle, unit) or basic_actions.busy(battle, unit, "withdraw")


class Withdraw(MovementRoll, frozen=True, kw_only=True, tag="withdraw"):
    def odds(self, battle: Ex3Battle) -> Forecast:
        unit = battle.present(self.unit)
        pool = _our_pool(battle, unit)
        away = Chance("gets away this turn", rolls.chance(unit, pool, WITHDRAW_GOAL - unit.withdrawn))
        return Forecast(
            f"Withdraw: {unit.withdrawn} of {WITHDRAW_GOAL} successes",
            pool.describe("dice"),
            chances=(away,),
            guessed=unit.player,
        )

    def perform(self, resolution: Ex3Resolution) -> None:
        unit = resolution.actor(self.unit)
        if reason := cannot_withdraw(resolution.battle, unit):
            raise Refusal(reason)
        unit = basic_actions.spend(resolution, unit, "withdraw")
        so_far = f"It has {unit.withdrawn} of the {WITHDRAW_GOAL} successes that it needs."
        rolled = rolls.roll(resolution, unit, "withdraw", _our_pool(resolution.battle, unit), so_far)
        unit = resolution.update(unit, withdrawn=unit.withdrawn + rolled)
        note = f"{words.counted_successes(rolled)}: {unit.withdrawn} of {WITHDRAW_GOAL}"
        if unit.withdrawn >= WITHDRAW_GOAL:
            resolution.say(f"{unit.name} withdraws from the battle", unit, note=note, public=True)
            moving.leave(resolution, unit, "withdrew")
            return
        resolution.say(f"{unit.name} is withdrawing", unit, note=note, public=True)
        if threats := [square for enemy in traits.threats(resolution.battle, unit) for square in enemy.squares]:
            marching.fall_back(resolution, unit, threats, unit.move_left)
        resolution.update(unit, move_left=min(0, unit.move_left))
        initiative.pay(resolution, unit, WITHDRAW_COST)


class GoToGround(Action, frozen=True, kw_only=True, tag="go_to_ground"):
    """The Storyteller's call, at any time."""

    unit: UnitKey

    def resolve(self, resolution: Ex3Resolution) -> None:
        unit = resolution.battle.present(self.unit)
        resolution.say(f"{unit.name} goes to ground", unit, public=True)
        moving.leave(resolution, unit, "went to ground")


class Surrender(Action, frozen=True, kw_only=True, tag="surrender"):
    """The Storyteller's call, at any time."""

    unit: UnitKey

    def resolve(self, resolution: Ex3Resolution) -> None:
        unit = resolution.battle.present(self.unit)
        resolution.say(f"{unit.name} surrenders", unit, public=True)
        moving.leave(resolution, resolution.update(unit, dissolved=unit.group), "surrendered")
