"""The computer's turn, as the same actions that a Storyteller would give.

    for step in play_turn(battle):
        history.commit(step)

A policy yields each `Decision`, and is sent the battle that followed from it, or None if it was refused.
"""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from rules import play
from rules.actions.moves import Move, Reform
from rules.actions.turns import EndTurn
from rules.base.dice import tiebreak
from rules.base.errors import Refusal
from rules.engine.step import Step
from rules.field.squares import CONTACT
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.log import LogLine
from rules.model.unit import Unit
from rules.opponent.formations import wider_front
from rules.opponent.objectives import Objective, escaping_to, objective_of, withdrawing
from rules.opponent.positioning import Positioning
from rules.opponent.situation import Situation

MOST_ACTIONS = 6  # in one turn


class Decision(Struct, frozen=True):
    action: Action
    why: str = ""  # follows the unit's name: "closes on Ashen Horde"


Decisions = Generator[Decision, Battle | None, None]
Policy = Callable[[Battle], Decisions]


def opponent(battle: Battle) -> Decisions:
    """Moves to the best ground, and then does the best thing there that its rule set offers."""
    unit, waiting = battle.units[battle.turn or ""], ""
    recovering = False
    for _ in range(2):  # a move, and then an action
        step = battle.system.recovery(battle, battle.units[unit.id]) if unit.state == "fighting" else None
        if not step or not (after := (yield Decision(step.action, step.why))):
            break
        battle, recovering = after, True
    if unit.state == "fighting" and not recovering:
        situation = Situation(battle, unit)
        if withdrawing(situation) and (retreat := battle.system.retreat(battle, unit)):
            battle = (yield Decision(retreat, "leaves the battle")) or battle
        elif unit.forming:
            battle = (yield Decision(Reform(unit=unit.id), "finishes changing formation")) or battle
        elif _free_to_move(situation) and (
            situation.order or escaping_to(situation) or not _locked_in_melee(situation)
        ):
            to, why = Positioning(situation, objective_of(situation)).best()
            if to != unit.at:
                battle = (yield Decision(Move(unit=unit.id, to=to), why)) or battle
            elif not situation.order and (front := wider_front(situation)):
                why = f"changes its front to reach {' and '.join(foe.name for foe in front[1])}"
                battle = (yield Decision(Reform(unit=unit.id, width=front[0]), why)) or battle
            else:
                waiting = why
    for _ in range(MOST_ACTIONS):
        if not _still_acting(battle, unit):
            return
        for decision in _best_first(battle, battle.units[unit.id]):
            if after := (yield decision):
                battle, waiting = after, ""
                break
        else:
            break
    if _still_acting(battle, unit):
        yield Decision(EndTurn(), waiting)


def charge(battle: Battle) -> Decisions:
    """The plain policy to measure the opponent by: go for the nearest enemy, and attack it when in reach."""
    unit = battle.units[battle.turn or ""]
    situation = Situation(battle, unit)
    if situation.foes:
        away, foe = situation.foes[0]
        if away > CONTACT and _free_to_move(situation):
            to, _ = Positioning(situation, Objective("", ((foe.squares, CONTACT),), 1, 0, fights=False)).best()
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


def _locked_in_melee(situation: Situation) -> bool:
    """Whether it is a group in contact that would gain nothing by moving."""
    unit, foes = situation.unit, situation.foes
    if not foes or foes[0][0] > CONTACT or not unit.group or unit.stance not in ("attack", "hold"):
        return False
    if not situation.system.dangerous_squares(situation.battle).isdisjoint(unit.squares):
        return False
    if not situation.system.hits_all_in_contact(unit):
        return not situation.skirmishes()
    return not any(CONTACT < away <= CONTACT + unit.move_left for away, _ in foes)


def _best_first(battle: Battle, unit: Unit) -> Iterator[Decision]:
    options = [option for option in battle.system.options(battle, unit) if option.score > 0]
    if unit.standing_order and (target := unit.standing_order.target):
        options = [each for each in options if getattr(each.action, "target", None) == target] or options
    if len(options) > 1:
        first = int(tiebreak(battle.seed, unit.id, battle.round, "option") * 720_720)
        best = max(option.score for option in options)
        tied = [option for option in options if option.score == best]
        drawn = tied[first % len(tied)]
        options.sort(key=lambda option: (option is not drawn, -option.score))
    return (Decision(option.action, option.why) for option in options[:3])


def play_turn(battle: Battle, policy: Policy = opponent, quiet: bool = False) -> Iterator[Step]:
    """Yields each step of the current turn, lazily. Each step's log begins with the computer's reason."""
    if battle.turn is None:
        yield play.resolve(battle, EndTurn(), quiet=quiet)
        return
    unit, decisions, after = battle.units[battle.turn], policy(battle), None
    with suppress(StopIteration):
        while True:
            decision = decisions.send(after)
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
