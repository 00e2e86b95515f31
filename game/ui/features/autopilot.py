"""Plays the computer's turns on the battle screen, a step at a time."""

from functools import partial
from time import monotonic
from typing import Literal

from game.session.computer import ComputerPlayer
from game.session.control import computers_turn, player_is_up
from game.ui.battle.context import BattleContext, BattlePart
from game.ui.features.pace import Pace
from game.ui.kit.jobs import Job
from rules.engine.step import Step
from rules.model.battle import Battle


class Autopilot(BattlePart):
    """Opening a battle, or going back in it, holds the computer until a person next passes it the turn."""

    def __init__(self, context: BattleContext, pace: Pace) -> None:
        super().__init__(context)
        self.state: Literal["playing", "held", "paused"] = "held"
        self.until_player = False  # it plays the Storyteller's units too
        self._asked_at: tuple[int, str | None] | None = None  # the round and the turn when that was asked for
        self.pace = pace
        self._steps_due = 0  # single steps that have been asked for
        self._seen = self.session.battle
        self._thinking: Job | None = None
        self._player = ComputerPlayer()

    @property
    def playing(self) -> bool:
        return self.state == "playing"

    @property
    def due(self) -> float | None:
        """When it will next act. It waits for menus, dialogs and a unit that is being moved."""
        if self._thinking or not self.context.in_front() or self.session.battle.outcome:
            return None
        if self._steps_due:
            return 0
        its_turn = self.until_player or computers_turn(self.session.battle)
        return self.pace.due if self.playing and its_turn and not self.unit_in_hand else None

    def play(self) -> None:
        self.state = "playing"

    def play_until_player(self) -> None:
        """If it is the turn of the players' troops already, it plays that turn too."""
        battle = self.session.battle
        self.state, self.until_player, self._asked_at = "playing", True, (battle.round, battle.turn)

    def pause(self) -> None:
        self.state, self._steps_due, self.until_player = "paused", 0, False
        self.app.redraw()

    def step(self) -> None:
        """One action, for whoever has the turn."""
        self.state, self.until_player = "paused", False
        self._steps_due += 1

    def tick(self) -> None:
        if self._thinking and self._thinking not in self.app.jobs:  # it failed, and has said so
            self._thinking = None
            self.pause()
        if self.due is not None and self.due <= monotonic():
            if self.selection.unit and not self.selection.plan and self.app.jobs:
                return  # a frame can hold only one job still
            battle = self.session.battle
            think, act = partial(self._think, battle), partial(self._act, battle)
            self._thinking = self.app.start_job("The computer's turn", think, act, modal=False)
            self.app.wait_briefly(self._thinking)

    def changed(self, step: Step | None) -> None:
        before, self._seen = self._seen, self.session.battle
        self.until_player = self.until_player and step is not None and self._waits_for_player(step.battle)
        if step is None or step.battle.outcome:
            self.state, self._steps_due = "held" if self.playing else self.state, 0
            return
        if self.state == "held" and not computers_turn(before) and computers_turn(step.battle):
            self.play()
        self.pace.wait(bool(step.lines))

    def _think(self, battle: Battle, job: Job) -> Step:
        """Off the window's thread, for on a great map a route takes a while to find."""
        step = self._player.next_step(battle)
        self.session.prefetch(step.battle)
        return step

    def _act(self, battle: Battle, planned: Step) -> None:
        """Unless the Storyteller did something meanwhile."""
        self._thinking = None
        if battle is self.session.battle and self.due is not None:
            self._steps_due = max(0, self._steps_due - 1)
            self.session.submit_planned(
                planned, then=partial(self._resume, self.until_player) if self.playing else None
            )
            if self.session.question:
                self.pause()  # and so it stays, if the question is dismissed

    def _resume(self, until_player: bool) -> None:
        if self.state == "paused":
            self.state = "held" if self.session.battle.outcome else "playing"
            self.until_player = until_player and self._waits_for_player(self.session.battle)

    def _waits_for_player(self, battle: Battle) -> bool:
        return not battle.outcome and ((battle.round, battle.turn) == self._asked_at or not player_is_up(battle))
