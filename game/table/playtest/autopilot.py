"""Plays the computer's turns on the battle screen, a step at a time."""

from collections.abc import Iterator
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from game.table.battle.questions import ChoiceDialog, RollDialog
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
        self._seen = table.battle
        self._turn: Iterator[Step] = iter(())
        self._turn_at: Battle | None = None  # where `_turn` expects the battle to stand

    @property
    def playing(self) -> bool:
        return self.state == "playing"

    @property
    def ready(self) -> bool:
        """It waits while a menu or a dialog is open, and while a unit is in the Storyteller's hand."""
        table = self.table
        busy = self.app.screen is not table or table.mode.fleeting or table.overlays.drag
        return self.playing and not busy and not table.battle.outcome and computers_turn(table.battle)

    def play(self) -> None:
        self.state = "playing"

    def pause(self) -> None:
        self.state = "paused"

    def tick(self) -> None:
        if self.ready and monotonic() >= self.pace.due:
            self.step()

    def changed(self, step: Step | None) -> None:
        before, self._seen = self._seen, self.table.battle
        if step is None and self.playing:
            self.state = "held"
        elif step:
            if self.state == "held" and not computers_turn(before) and computers_turn(step.battle):
                self.play()
            self.pace.wait(bool(step.lines))

    def step(self) -> None:
        """One action, for whoever has the turn. A fault, or a dismissed question, leaves it paused."""
        from rules.playtest.opponent import play_turn

        battle, state = self.table.battle, self.state
        self.pause()
        step = next(self._turn, None) if self._turn_at is battle else None
        if battle.deploying:
            step = play.resolve(battle, Begin())
        elif step is None:
            self._turn = play_turn(battle)
            step = next(self._turn)
        self._turn_at = step.battle
        self._ask(step, step.action, state == "playing")

    def _ask(self, planned: Step, action: Action, go_on: bool, heard: bool = False) -> None:
        """The computer answers for its own units. A player's Defense, or a person's choice, is asked for."""
        battle = self.table.battle
        try:
            step = play.resolve(battle, action, ask_choices=True)
        except (NeedsRoll, NeedsChoice) as question:
            answer = partial(self._answer, planned, action, go_on, question)
            asked = battle.units.get(question.unit)
            if asked is None or asked.computer:
                usual = question.options[0] if isinstance(question, NeedsChoice) else None
                self._ask(planned, action.answered(question, usual), go_on, heard)
            elif isinstance(question, NeedsRoll):
                self.app.push(RollDialog(self.app, question, answer))
            else:
                self.app.push(ChoiceDialog(self.app, question, answer))
            return
        self.table.commit(replace(step, lines=_reason(battle, planned) + step.lines) if heard else planned)
        if go_on:
            self.play()

    def _answer(
        self,
        planned: Step,
        action: Action,
        go_on: bool,
        question: NeedsRoll | NeedsChoice,
        answer: int | str | None,
        rest: bool = False,
    ) -> None:
        self._ask(planned, action.answered(question, answer), go_on, heard=True)


def _reason(battle: Battle, planned: Step) -> tuple[Line, ...]:
    """The lines that the opponent put before the action's own."""
    return planned.lines[: len(planned.lines) - len(play.resolve(battle, planned.action).lines)]
