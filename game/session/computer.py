"""The computer as a player of a session.

session.submit_planned(ComputerPlayer().next_step(session.battle))
"""

from collections.abc import Iterator

from rules import play
from rules.actions.turns import Begin
from rules.engine.step import Step
from rules.model.battle import Battle


class ComputerPlayer:
    def __init__(self) -> None:
        self._turn: Iterator[Step] = iter(())
        self._turn_at: Battle | None = None  # where `_turn` expects the battle to stand

    def next_step(self, battle: Battle) -> Step:
        """The computer's next step for the unit whose turn it is. It commits nothing, so it may run on any thread."""
        from rules.opponent.turn import play_turn

        step = next(self._turn, None) if self._turn_at is battle else None
        if battle.deploying:
            step = play.resolve(battle, Begin())
        elif step is None:
            self._turn = play_turn(battle)
            step = next(self._turn)
        self._turn_at = step.battle
        return step
