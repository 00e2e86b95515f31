"""What moving costs and sets off: disengaging, crossing a group, rushes, and leaving the fight."""

from collections.abc import Iterable

from rules import marching, moves, ranges, words
from rules.action import Action
from rules.errors import Refusal
from rules.field.squares import CONTACT, distance
from rules.names import whose
from rules.schema import TargetKey, UnitKey
from rules.sheet import Chance, Forecast
from rules.system import March
from rules.systems.ex3 import holds, initiative, rolls, traits, turn
from rules.systems.ex3.unit import Draft, Fighter, War
from rules.tally import Tally

DISENGAGE_COST = 2
CROSSING_COST = 1
WITHDRAW_COST = 10
WITHDRAW_GOAL = 10


def held(battle: War, unit: Fighter) -> str:
    if unit.state != "fighting":
        return f"{unit.name} is {unit.state}."
    if unit.held_by and (holder := traits.grappling(battle, unit)):
        return f"{unit.name} is held by {holder.name}."
    if "aim" in unit.done:
        return f"{unit.name} is aiming, and cannot move this turn."
    if "withdraw" in unit.done:
        return f"{unit.name} is withdrawing, which is its only movement this turn."
    for rider in battle.units.values():
        if rider.held_by and rider.attached == unit.id and traits.grappling(battle, rider):
            return f"{rider.name} is held fast. Detach it to move on."
    return ""


def left_behind(battle: War, unit: Fighter, march: March) -> list[Fighter]:
    """The enemies that it must disengage from. A group just walks away from those two Sizes smaller."""
    return [
        enemy
        for enemy in ranges.in_contact(battle, unit)
        if enemy.state == "fighting"
        and not enemy.slight
        and enemy.id not in unit.disengaged
        and unit.size - enemy.size < 2
        and distance(march.squares, enemy.squares) > CONTACT
    ]


def _our_pool(battle: War, unit: Fighter) -> Tally:
    return traits.action_pool(unit, *traits.movement_parts(battle, unit))


def _their_pool(enemy: Fighter) -> Tally:
    return traits.reflex_pool(enemy, (enemy.movement or 0, "movement"))


def chance_to_outpace(battle: War, unit: Fighter, enemies: Iterable[Fighter]) -> float:
    """Of beating every one of them with a single roll."""
    ours = rolls.odds_of(unit, _our_pool(battle, unit))
    for enemy in enemies:
        pool = _their_pool(enemy)
        ours = ours * [1 - rolls.chance(enemy, pool, count) if count else 0 for count in range(len(ours))]
    return float(ours.sum())


def _outpaces(r: Draft, unit: Fighter, enemies: list[Fighter], label: str) -> tuple[bool, str, Fighter]:
    """Whether it does, the score, and the enemy that pressed it hardest."""
    ours = rolls.roll(r, unit, label, _our_pool(r.battle, unit))
    theirs = [
        rolls.roll(r, enemy, f"opposing {whose(unit.name)} {label}", _their_pool(enemy)) for enemy in enemies
    ]
    score = f"{words.successes(ours)} against {', '.join(map(str, theirs))}"
    return ours > max(theirs), score, enemies[theirs.index(max(theirs))]


def notes(battle: War, unit: Fighter, march: March) -> Iterable[str]:
    if enemies := left_behind(battle, unit, march):
        cost = "its action" if unit.inert else f"its action and {DISENGAGE_COST} Initiative"
        guessed = any(each.player for each in (unit, *enemies))
        chance = "" if guessed else f" ({chance_to_outpace(battle, unit, enemies):.0%})"
        yield f"Must disengage{chance}: takes {cost}"
    if march.crowded and not unit.inert and unit.crossed != battle.round:
        yield f"Crossing a group costs {CROSSING_COST} Initiative"
    if unit.aims:
        yield "Moving loses its aim"


def before_move(r: Draft, unit: Fighter, march: March) -> bool:
    enemies = left_behind(r.battle, unit, march)
    if not enemies:
        return True
    names = " and ".join(enemy.name for enemy in enemies)
    if unit.holding:
        holds.release(r, unit)
        unit = r.now(unit)
    if reason := turn.busy(r.battle, unit, "disengage"):
        raise Refusal(f"Leaving {names} takes a disengage action. {reason}")
    unit = turn.spend(r, unit, "disengage")
    away, note, hardest = _outpaces(r, unit, enemies, "disengage")
    text = f"{unit.name} {'disengages' if away else 'fails to disengage'} from {names}"
    r.say(text, unit, *enemies, note=note, public=f"{text}: {note}")
    initiative.pay(r, unit, DISENGAGE_COST, hardest)
    if away:
        r.update(unit, disengaged=(*unit.disengaged, *(enemy.id for enemy in enemies)))
    return away


def after_move(r: Draft, unit: Fighter, march: March) -> None:
    unit = r.update(unit, moved=True, aims=0, aiming_at="")
    if unit.holding:
        holds.release(r, unit)
    if march.crowded and not unit.inert and unit.crossed != r.battle.round:
        r.update(unit, crossed=r.battle.round)
        r.say(f"{unit.name} pushes through the ranks", unit, note=f"It costs {CROSSING_COST} Initiative")
        initiative.pay(r, unit, CROSSING_COST)
    for other in [each for each in r.units.values() if each.rushing == unit.id or unit.id in each.disengaged]:
        if not held(r.battle, other):
            _answer(r, other, unit, march)


def _answer(r: Draft, unit: Fighter, mover: Fighter, march: March) -> None:
    """The free move that winning a rush or a disengage earned."""
    speed = traits.speed(r.battle, unit)
    if unit.rushing == mover.id:
        r.say(f"{unit.name} keeps after {mover.name}", unit, mover, public=True)
        marching.advance(r, r.update(unit, rushing=""), march.squares, speed)
    elif distance(march.squares, unit.squares) < distance(march.start, unit.squares):
        r.say(f"{unit.name} falls back from {mover.name}", unit, mover, public=True)
        marching.fall_back(r, r.update(unit, disengaged=()), march.squares, speed)


class Rush(Action, frozen=True, kw_only=True, tag="rush"):
    unit: UnitKey
    target: TargetKey

    def quarry(self, battle: War) -> Fighter:
        unit = battle.unit(self.unit)
        target = battle.foe(unit, self.target)
        if traits.band_index(battle, ranges.gap(unit, target)) > 1:
            raise Refusal(f"{unit.name} can rush only from short range.")
        return target

    def forecast(self, battle: War) -> Forecast:
        unit, target = battle.present(self.unit), self.quarry(battle)
        chance = Chance("keeps up", chance_to_outpace(battle, unit, [target]))
        pool, guessed = _our_pool(battle, unit), unit.player or target.player
        return Forecast(f"Rush {target.name}", pool.told("dice"), chances=(chance,), guessed=guessed)

    def resolve(self, r: Draft) -> None:
        unit = turn.spend(r, r.actor(self.unit), "rush")
        target = self.quarry(r.battle)
        if reason := held(r.battle, unit):
            raise Refusal(reason)
        won, note, _ = _outpaces(r, unit, [target], "rush")
        r.update(unit, rushing=target.id if won else "")
        text = f"{unit.name} {'rushes' if won else 'fails to rush'} {target.name}"
        r.say(text, unit, target, note=note, public=f"{text}: {note}")


def cannot_withdraw(battle: War, unit: Fighter) -> str:
    if traits.suffers(battle, unit, "back to the sea"):
        return f"{unit.name} has its back to the sea, and cannot withdraw."
    if (
        unit.group
        and unit.perfect_morale
        and not unit.orders
        and not unit.withdrawn
        and unit.stance != "withdraw"
    ):
        return f"{unit.name} has perfect morale, and will not retreat unless it is ordered to."
    if unit.moved:
        return f"{unit.name} has moved, and withdrawing must be its only movement this turn."
    for enemy in _threats(battle, unit):
        if traits.band_index(battle, ranges.gap(unit, enemy)) < traits.MEDIUM:
            return f"Withdrawing needs medium range or more, and {enemy.name} is nearer."
    return held(battle, unit) or turn.busy(battle, unit, "withdraw")


def _threats(battle: War, unit: Fighter) -> list[Fighter]:
    return [enemy for enemy in battle.enemies(unit) if enemy.state == "fighting" and not enemy.noncombatant]


class Withdraw(Action, frozen=True, kw_only=True, tag="withdraw"):
    unit: UnitKey

    def forecast(self, battle: War) -> Forecast:
        unit = battle.present(self.unit)
        pool = _our_pool(battle, unit)
        away = Chance("gets away this turn", rolls.chance(unit, pool, WITHDRAW_GOAL - unit.withdrawn))
        return Forecast(
            f"Withdraw: {unit.withdrawn} of {WITHDRAW_GOAL} successes",
            pool.told("dice"),
            chances=(away,),
            guessed=unit.player,
        )

    def resolve(self, r: Draft) -> None:
        unit = r.actor(self.unit)
        if reason := cannot_withdraw(r.battle, unit):
            raise Refusal(reason)
        unit = turn.spend(r, unit, "withdraw")
        rolled = rolls.roll(r, unit, "withdraw", _our_pool(r.battle, unit))
        unit = r.update(unit, withdrawn=unit.withdrawn + rolled)
        note = f"{words.successes(rolled)}: {unit.withdrawn} of {WITHDRAW_GOAL}"
        if unit.withdrawn >= WITHDRAW_GOAL:
            r.say(f"{unit.name} withdraws from the battle", unit, note=note, public=True)
            moves.leave(r, unit, "withdrew")
            return
        r.say(f"{unit.name} is withdrawing", unit, note=note, public=True)
        if threats := [square for enemy in _threats(r.battle, unit) for square in enemy.squares]:
            marching.fall_back(r, unit, threats, unit.move_left)
        r.update(unit, move_left=min(0, unit.move_left))
        initiative.pay(r, unit, WITHDRAW_COST)


class GoToGround(Action, frozen=True, kw_only=True, tag="go_to_ground"):
    """The Storyteller's call, at any time."""

    unit: UnitKey

    def resolve(self, r: Draft) -> None:
        unit = r.battle.present(self.unit)
        r.say(f"{unit.name} goes to ground", unit, public=True)
        moves.leave(r, unit, "went to ground")


class Surrender(Action, frozen=True, kw_only=True, tag="surrender"):
    """The Storyteller's call, at any time."""

    unit: UnitKey

    def resolve(self, r: Draft) -> None:
        unit = r.battle.present(self.unit)
        r.say(f"{unit.name} surrenders", unit, public=True)
        moves.leave(r, r.update(unit, dissolved=unit.group), "surrendered")
