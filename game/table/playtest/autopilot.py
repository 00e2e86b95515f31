"""Plays the computer's turns on the battle screen, a step at a time."""

from collections.abc import Iterator
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from game.table.battle.questions import dialog_for
from game.table.jobs import Job
from game.table.playtest.pace import Pace
from rules import play
from rules.action import Action
from rules.battle import Battle
from rules.log import Line
from rules.play import Step
from rules.resolution import NeedsChoice, NeedsRoll
from rules.turns import Begin

if TYPE_CHECKING:
    from game.table.battle.screen import BattleScreen

BRIEF = 0.02  # seconds: a step that is found so soon is shown in the same frame


def computers_turn(battle: Battle) -> bool:
    if battle.turn in battle.units and not battle.deploying:
        return bool(battle.units[battle.turn].computer)
    return bool(battle.units) and all(unit.computer for unit in battle.units.values() if unit.standing)


class Autopilot:
    """Opening a battle, or going back in it, holds the computer until a person next passes it the turn."""

    def __init__(self, table: "BattleScreen") -> None:
        self.table, self.app = table, table.app
        self.state: Literal["playing", "held", "paused"] = "held"
        self.pace = Pace()
        self._owed = 0  # single steps that have been asked for
        self._seen = table.battle
        self._thinking: Job | None = None
        self._turn: Iterator[Step] = iter(())
        self._turn_at: Battle | None = None  # where `_turn` expects the battle to stand

    @property
    def playing(self) -> bool:
        return self.state == "playing"

    @property
    def due(self) -> float | None:
        """When it will next act. It waits for menus, dialogs and a unit in the Storyteller's hand."""
        table = self.table
        if self._thinking or self.app.screen is not table or table.battle.outcome:
            return None
        if self._owed:
            return 0
        in_hand = table.mode.fleeting or table.overlays.drag
        return self.pace.due if self.playing and not in_hand and computers_turn(table.battle) else None

    def play(self) -> None:
        self.state = "playing"

    def pause(self) -> None:
        self.state, self._owed = "paused", 0
        self.app.redraw()

    def step(self) -> None:
        """One action, for whoever has the turn."""
        self.state = "paused"
        self._owed += 1

    def tick(self) -> None:
        if self._thinking and self._thinking not in self.app.jobs:  # it failed, and has said so
            self._thinking = None
            self.pause()
        if self.due is not None and self.due <= monotonic():
            battle = self.table.battle
            think, act = partial(self._think, battle), partial(self._act, battle)
            self._thinking = self.app.start("The computer's turn", think, act, modal=False)
            self._thinking.thread.join(BRIEF)

    def changed(self, step: Step | None) -> None:
        before, self._seen = self._seen, self.table.battle
        if step is None or step.battle.outcome:
            self.state, self._owed = "held" if self.playing else self.state, 0
            return
        if self.state == "held" and not computers_turn(before) and computers_turn(step.battle):
            self.play()
        self.pace.wait(bool(step.lines))

    def _think(self, battle: Battle, job: Job) -> Step:
        """Off the window's thread, for on a great map a route takes a while to find."""
        from rules.playtest.opponent import play_turn

        step = next(self._turn, None) if self._turn_at is battle else None
        if battle.deploying:
            step = play.resolve(battle, Begin())
        elif step is None:
            self._turn = play_turn(battle)
            step = next(self._turn)
        self._turn_at = step.battle
        self.table.foresee(step.battle)
        return step

    def _act(self, battle: Battle, planned: Step) -> None:
        """Unless the Storyteller did something meanwhile."""
        self._thinking = None
        if battle is self.table.battle and self.due is not None:
            self._owed = max(0, self._owed - 1)
            self._ask(planned, planned.action)

    def _ask(self, planned: Step, action: Action, heard: bool = False) -> None:
        """The computer answers for its own units. A player's Defense, or a person's choice, is asked for."""
        battle = self.table.battle
        try:
            step = play.resolve(battle, action, ask_choices=True, quiet=not heard)
        except (NeedsRoll, NeedsChoice) as question:
            asked = battle.units.get(question.unit)
            if asked is None or asked.computer:
                usual = question.options[0] if isinstance(question, NeedsChoice) else None
                self._ask(planned, action.answered(question, usual), heard)
                return
            answer = partial(self._answer, planned, action, self.playing, question)
            self.pause()  # and so it stays, if the question is dismissed
            self.app.push(dialog_for(self.app, question, answer))
        else:
            self.table.commit(
                replace(step, lines=_reason(battle, planned) + step.lines) if heard else planned
            )

    def _answer(
        self,
        planned: Step,
        action: Action,
        go_on: bool,
        question: NeedsRoll | NeedsChoice,
        answer: int | str | None,
        rest: bool = False,
    ) -> None:
        if go_on:
            self.play()
        self._ask(planned, action.answered(question, answer), heard=True)


def _reason(battle: Battle, planned: Step) -> tuple[Line, ...]:
    """The lines that the opponent put before the action's own."""
    return planned.lines[: len(planned.lines) - len(play.resolve(battle, planned.action).lines)]
