"""What a seat may do, be asked and answer. Every reason given here may be shown to the player."""

import re

from game.session.requests import Answer
from game.session.seats import Seat
from rules.actions.meters import Adjust
from rules.actions.overrides import Edit
from rules.actions.turns import EndTurn
from rules.base.words import counted_dice
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.questions import NeedsChoice, NeedsRoll
from rules.model.sheet import Meter
from rules.model.unit import Unit
from rules.players_actions import players_refusal
from rules.views.knowledge import as_expected
from rules.views.view import view_of

MOST_UNCHECKED = 40  # of a number that Wartable has no dice to check against, such as a sheetless character's roll


def players_units(battle: Battle) -> list[Unit]:
    """Those that a seat may hold, with the players' characters first and groups last."""
    ours = view_of(battle, players=True).ours
    units = (unit for unit in battle.units.values() if unit.side in ours)
    return sorted(units, key=lambda unit: (not unit.player, unit.group))


def characters(battle: Battle) -> list[Unit]:
    """Those that a player may pick: players' characters, or else the side's heroes, or else its groups."""
    units = players_units(battle)
    return [unit for unit in units if unit.player] or [unit for unit in units if not unit.group] or units


def held_by(seat: Seat, battle: Battle) -> list[str]:
    """A unit that has gone over to the enemy is no longer the seat's."""
    ours = {unit.id for unit in players_units(battle)} if seat.admitted else ()
    return [id for id in seat.units if id in ours]


def may_adjust(unit: Unit, meter: Meter) -> bool:
    return bool(meter.key) and not unit.group


def act_refusal(battle: Battle, seat: Seat, action: Action) -> str:
    """Why the seat may not take the action, or nothing if it may."""
    turn = as_expected(battle).turn
    id = turn if isinstance(action, EndTurn) else getattr(action, "unit", None)
    if id is None or id not in held_by(seat, battle):
        return "It is not your turn." if isinstance(action, EndTurn) else "That is not your unit."
    if action.rolls or action.choices:
        return "Give each roll when it is asked for."
    if isinstance(action, Adjust):
        unit = battle.units[id]
        own = (meter.label for meter in battle.system.sheet(battle, unit).meters if may_adjust(unit, meter))
        return "" if action.meter in own else "Only the Storyteller can change that."
    if isinstance(action, Edit):
        choices = {choice.key for choice in battle.system.sheet(battle, battle.units[id]).choices}
        return "" if choices.issuperset(action.values) else "Only the Storyteller can change that."
    if not battle.deploying and turn != id:
        return "It is not your turn."
    return players_refusal(battle, action)


def may_be_asked(battle: Battle, seat: Seat, question: NeedsRoll | NeedsChoice) -> bool:
    """A question that names someone unseen stays with the Storyteller."""
    more = question.options if isinstance(question, NeedsChoice) else question.advice.notes
    return question.unit in held_by(seat, battle) and not names_unseen(battle, "\n".join((question.prompt, *more)))


def names_unseen(battle: Battle, words: str) -> bool:
    view = view_of(battle, players=True)
    named = {unit.name: unit for unit in battle.units.values() if unit.name in words}
    longest_first = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
    found = (named[name] for name in re.findall(longest_first, words)) if named else ()
    return any(unit.id not in view.pieces and unit.side not in view.ours for unit in found)


def most_for(question: NeedsRoll) -> int:
    return min(question.highest, MOST_UNCHECKED if question.most is None else max(question.lowest, question.most))


def answer_refusal(battle: Battle, seat: Seat, question: NeedsRoll | NeedsChoice, answer: Answer) -> str:
    if not may_be_asked(battle, seat, question):
        return "Nothing is being asked of you."
    if isinstance(question, NeedsChoice):
        return "" if answer in question.options else "That is not one of the choices."
    if answer is None:
        return "" if question.dice is not None else "Wartable does not know your numbers."
    if not isinstance(answer, int) or answer < question.lowest:
        return f"Give a number from {question.lowest} to {most_for(question)}."
    if answer > most_for(question):
        dice = "A phone" if question.dice is None else counted_dice(question.dice)
        return f"{dice} can give at most {most_for(question)}. The Storyteller can enter more."
    return ""
