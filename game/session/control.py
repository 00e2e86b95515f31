"""Who may do what. The Storyteller may do anything; the computer plays and answers for its own units."""

from rules.model.battle import Battle
from rules.model.questions import Question


def computers_turn(battle: Battle) -> bool:
    """Before the battle begins, it is the computer's turn only if it plays everyone."""
    if battle.turn in battle.units and not battle.deploying:
        return bool(battle.units[battle.turn].computer)
    return bool(battle.units) and all(unit.computer for unit in battle.units.values() if unit.standing)


def computer_may_answer(battle: Battle, question: Question) -> bool:
    """A player's Defense, or a choice for a person's unit, is not the computer's to give."""
    unit = battle.units.get(question.unit)
    return unit is None or bool(unit.computer)
