"""The computer as a player of a session.

session.submit_planned(ComputerPlayer().next_step(session.battle))
"""

from collections.abc import Iterator

from rules import play
from rules.actions.turns import Begin
from rules.engine.history import History
from rules.engine.step import Step
from rules.model.action import Action
from rules.model.battle import Battle


def computers_preparations(battle: Battle) -> list[Action]:
    """What it does before the battle begins. The opponent is imported only if it has something to do."""
    if not any(unit.computer and unit.auto_placed for unit in battle.units.values()):
        return []
    from rules.opponent.deployment import preparations

    return preparations(battle)


def begin(history: History) -> None:
    """After the computer's preparations, and asking nothing."""
    for action in *computers_preparations(history.battle), Begin():
        history.commit(play.resolve(history.battle, action))


class ComputerPlayer:
    def __init__(self) -> None:
        self._turn: Iterator[Step] = iter(())
        self._turn_at: Battle | None = None  # where `_turn` expects the battle to stand

    def next_step(self, battle: Battle) -> Step:
        """The computer's next step for the unit whose turn it is. It commits nothing, so it may run on any thread."""
        from rules.opponent.deployment import opening_steps
        from rules.opponent.turn import play_turn

        step = next(self._turn, None) if self._turn_at is battle else None
        if step is None:
            self._turn = opening_steps(battle) if battle.deploying else play_turn(battle)
            step = next(self._turn)
        self._turn_at = step.battle
        return step
