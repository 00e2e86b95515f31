"""Who may do what. The Storyteller may do anything; the computer plays and answers for its own units."""

from rules.model.battle import Battle
from rules.model.questions import Question
from rules.model.unit import Unit


def computers_turn(battle: Battle) -> bool:
    """Whether the computer should act now. Before the battle begins, that is only if it plays every unit."""
    if battle.turn in battle.units and not battle.deploying:
        return bool(battle.units[battle.turn].computer)
    return bool(battle.units) and all(unit.computer for unit in battle.units.values() if unit.standing)


def is_players(battle: Battle, unit: Unit) -> bool:
    """Whether a player decides what it does, rather than the Storyteller or the computer."""
    return not unit.computer and (unit.player or unit.side in battle.players)


def player_is_up(battle: Battle) -> bool:
    return battle.acting is not None and is_players(battle, battle.acting)


def computer_may_answer(battle: Battle, question: Question) -> bool:
    """Whether the question is about a unit that the computer plays."""
    unit = battle.units.get(question.unit)
    return unit is None or bool(unit.computer)
