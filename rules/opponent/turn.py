"""The computer's turn, as the same actions that a Storyteller would give.

    for step in play_turn(battle):
        history.commit(step)

A policy yields each `Decision`, and is sent the battle that followed from it, or None if it was refused.
"""

from collections.abc import Callable, Generator, Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules import play
from rules.actions.moves import Move, Reform
from rules.actions.sieges import WorkGate
from rules.actions.turns import EndTurn
from rules.base.errors import Refusal
from rules.engine.step import Step
from rules.field.squares import CONTACT
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.log import LogLine
from rules.model.system import Option
from rules.model.unit import Unit
from rules.opponent.formations import new_formation
from rules.opponent.objective import Deeds, Objective
from rules.opponent.plan import objective_of
from rules.opponent.positioning import best_position
from rules.opponent.precautions import precautions
from rules.opponent.situation import Situation

MOST_ACTIONS = 6  # in one turn
NO_OBJECTIVE = Objective(0, "")


class Decision(Struct, frozen=True):
    action: Action
    why: str = ""  # follows the unit's name: "closes on Ashen Horde"


Decisions = Generator[Decision, Battle | None, None]
Policy = Callable[[Battle], Decisions]


def opponent(battle: Battle) -> Decisions:
    """Takes its part in the plan: moves to the best ground for it, and does the best thing there."""
    unit, waiting = battle.units[battle.turn or ""], ""
    recovering = False
    for _ in range(2):  # a move, and then an action
        step = battle.system.recovery(battle, battle.units[unit.id]) if unit.state == "fighting" else None
        if not step or not (after := (yield Decision(step.action, step.why))):
            break
        battle, recovering = after, True
    if not _still_acting(battle, unit):
        return
    situation, objective = Situation(battle, battle.units[unit.id]), NO_OBJECTIVE
    if unit.state == "fighting" and not recovering:
        objective = objective_of(situation)
        if objective.first and (after := (yield Decision(objective.first, objective.why))):
            battle, situation = after, Situation(after, after.units[unit.id])
            objective = objective_of(situation)
        battle, waiting = yield from _take_position(situation, objective)
    after = yield from _act(battle, situation, objective)
    if _still_acting(after, unit):
        yield Decision(EndTurn(), waiting if after is battle else "")


def _take_position(
    situation: Situation, objective: Objective
) -> Generator[Decision, Battle | None, tuple[Battle, str]]:
    """Spends the unit's move. Returns the battle after it, and its reason if it stays where it is."""
    battle, unit = situation.battle, situation.unit
    if objective.withdraws and (retreat := battle.system.retreat(battle, unit)):
        return (yield Decision(retreat, objective.why)) or battle, ""
    if unit.forming:
        return (yield Decision(Reform(unit=unit.id), "finishes changing formation")) or battle, ""
    if not _free_to_move(situation):
        return battle, objective.why
    position = best_position(situation, objective)
    change = None if situation.order else new_formation(situation, objective, position.to)
    if change and (after := (yield Decision(change.action, change.why))):
        return after, ""
    if position.to == unit.at:
        return battle, position.why
    if position.shoots_first:
        battle = yield from _act(battle, situation, objective)
    if _still_acting(battle, unit):
        battle = (yield Decision(Move(unit=unit.id, to=position.to), position.why)) or battle
    return battle, ""


def _act(battle: Battle, situation: Situation, objective: Objective) -> Generator[Decision, Battle | None, Battle]:
    """Takes the best action, and again until none is left."""
    unit, deeds = situation.unit, objective.deeds
    for taken in range(MOST_ACTIONS):
        if not _still_acting(battle, unit):
            break
        for option in _best_first(battle, situation, deeds, not taken):
            if after := (yield Decision(option.action, option.why)):
                battle, deeds = after, deeds if isinstance(option.action, WorkGate) else None
                break
        else:
            break
    return battle


def charge(battle: Battle) -> Decisions:
    """The plain policy to measure the opponent by: go for the nearest enemy, and attack it when in reach."""
    unit = battle.units[battle.turn or ""]
    situation = Situation(battle, unit)
    if situation.foes:
        away, foe = situation.foes[0]
        if away > CONTACT and _free_to_move(situation):
            to = best_position(situation, Objective(0, "", ((foe.squares, CONTACT),), 1, 0, fights=False)).to
            if to != unit.at:
                battle = (yield Decision(Move(unit=unit.id, to=to), f"charges {foe.name}")) or battle
                situation = Situation(battle, battle.units[unit.id])
        for away, foe in situation.foes[:1]:
            if away <= situation.range and _still_acting(battle, unit):
                battle = (yield Decision(battle.system.attack(battle, situation.unit, foe))) or battle
    if _still_acting(battle, unit):
        yield Decision(EndTurn())


def _still_acting(battle: Battle, unit: Unit) -> bool:
    return battle.turn == unit.id


def _free_to_move(situation: Situation) -> bool:
    unit = situation.unit
    return unit.move_left > 0 and not unit.attached and not situation.system.held(situation.battle, unit)


def _best_first(battle: Battle, situation: Situation, deeds: Deeds | None, first: bool) -> list[Option]:
    unit = battle.units[situation.unit.id]
    options = [option for option in battle.system.options(battle, unit) if option.score > 0]
    if deeds:
        options += [option for option in deeds(battle, unit) if option.score > 0]
    if first and not options:
        options = [option for option in precautions(battle, situation) if option.score > 0]
    if len(options) > 1 and situation.foes:
        options = [_valued(situation, each) for each in options]
    if unit.standing_order and (target := unit.standing_order.target):
        options = [each for each in options if _target(each) == target] or options
    if len(options) > 1:
        best = max(option.score for option in options)
        drawn = situation.draw([option for option in options if option.score == best])
        options.sort(key=lambda option: (option is not drawn, -option.score))
    return options[:3]


def _valued(situation: Situation, option: Option) -> Option:
    """A strong enemy is the better one to harm, and a strong friend the better one to help."""
    target, nearest = situation.battle.units.get(_target(option) or ""), situation.foes[0][1]
    if not target or target is nearest:
        return option
    if target.side == situation.unit.side:
        return replace(option, score=option.score * situation.odds(target, nearest))
    return replace(option, score=option.score * situation.value(target) / situation.value(nearest))


def _target(option: Option) -> str | None:
    return getattr(option.action, "target", None)


def play_turn(battle: Battle, policy: Policy = opponent, quiet: bool = False) -> Iterator[Step]:
    """Yields each step of the current turn, lazily. Each step's log begins with the computer's reason."""
    if battle.turn is None:
        yield play.resolve(battle, EndTurn(), quiet=quiet)
        return
    unit, decisions, after = battle.units[battle.turn], policy(battle), None
    while True:
        try:
            decision = decisions.send(after)
        except StopIteration:
            return
        try:
            step = play.resolve(battle, decision.action, quiet=quiet)
        except Refusal:
            after = None
            continue
        yield step if quiet else with_reason(step, unit, decision, battle.round)
        after = battle = step.battle


def with_reason(step: Step, unit: Unit, decision: Decision, round_: int) -> Step:
    """The step with the computer's reason first in its log. Only the Storyteller sees that line."""
    if not decision.why:
        return step
    reason = LogLine(
        f"Computer: {unit.name}", decision.why[0].upper() + decision.why[1:], about=(unit.id,), round=round_
    )
    return replace(step, lines=(reason, *step.lines))
