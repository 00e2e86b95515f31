"""One open battle. Every change to it comes through here, is saved, and is announced to the listeners.

session = open_battle("ford")
session.submit(EndTurn(), typed=True)
while session.question:
    session.answer(None)
session.undo()
"""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

from game.files.battlemap import BattleMap
from game.session.autosave import Autosave
from game.session.computer import computers_preparations
from game.session.requests import Answer, Callback, PendingRequest, Request
from rules import play
from rules.actions.turns import Begin
from rules.base.errors import BadInput, Refusal, WartableError, error_context
from rules.engine.history import History, Record, squares_used
from rules.engine.step import Step
from rules.mechanics.size_warnings import size_doubts
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.questions import NeedsChoice, NeedsRoll

if TYPE_CHECKING:
    from game.files.saves.store import BattleFile

T = TypeVar("T")


class Listener:
    """Add one to `Session.listeners`, overriding what it cares about."""

    def changed(self, before: Battle, step: Step | None) -> None:
        """The battle has changed: by this step or, with None, by undo, redo or a new map."""

    def asked(self, question: NeedsRoll | NeedsChoice) -> None:
        """An action is waiting for `Session.answer` or `Session.cancel`."""

    def prefetch(self, battle: Battle) -> None:
        """Called on the worker's thread with a battle that may be shown next, so that it can be cached."""


class Worker(Protocol):
    def __call__(self, work: Callable[[], T], done: Callable[[T], object], /) -> None:
        """Runs `work` on any thread, and then `done` on the session's own."""


def run_now(work: Callable[[], T], done: Callable[[T], object]) -> None:
    done(work())


class Session:
    """With a background `worker`, a slow change outlasts its call: what depends on it belongs in `then`."""

    def __init__(
        self,
        battle_map: BattleMap,
        history: History,
        origin: Path | None = None,
        file: "BattleFile | None" = None,
        set_up: Callable[[BattleMap], History] | None = None,
    ) -> None:
        self.origin = origin  # the file that was opened
        self.autosave = Autosave(battle_map, history, file)
        self.listeners: list[Listener] = []
        self.worker: Worker = run_now
        self.ask_every_roll = False  # even those that come of moving or ending a turn
        self._set_up = set_up  # the same scenario, on another map
        self._waiting: PendingRequest | None = None

    @cached_property
    def warnings(self) -> list[str]:
        """The first about the map, and the first about the armies, as it was opened."""
        return [*map(str, self.map.warnings[:1]), *(f"{each}." for each in size_doubts(self.battle)[:1])]

    @property
    def map(self) -> BattleMap:
        return self.autosave.map

    @property
    def history(self) -> History:
        return self.autosave.history

    @property
    def battle(self) -> Battle:
        return self.history.battle

    @property
    def path(self) -> Path | None:
        """Where it is being saved."""
        return self.autosave.path

    # Acting

    @property
    def question(self) -> NeedsRoll | NeedsChoice | None:
        return self._waiting.question if self._waiting else None

    @property
    def waiting(self) -> PendingRequest | None:
        return self._waiting

    def submit(self, action: Action, typed: bool | None = None, then: Callback | None = None) -> None:
        """Plays an action, stopping to ask for choices and, if `typed`, for rolls. A Refusal changes nothing."""
        request = Request(action, self.ask_every_roll if typed is None else typed, then)
        if isinstance(action, Begin):
            self.worker(partial(computers_preparations, self.battle), partial(self._begin_after, request))
        else:
            self._resolve(request)

    def submit_planned(self, step: Step, then: Callback | None = None) -> None:
        """Plays a step of the computer's. It stops only to ask what the computer may not answer."""
        self._resolve(Request(step.action, then=then, planned=step))

    def answer(self, answer: Answer, roll_the_rest: bool = False) -> None:
        """Goes on with the action that asked, which may then ask something else."""
        if self._waiting is None:
            raise Refusal("Nothing is waiting for an answer.")
        waiting, self._waiting = self._waiting, None
        self._resolve(waiting.answered(answer, roll_the_rest))

    def resume(self, request: Request) -> None:
        """Plays an action that has had several answers at once, in place of the one that was waiting."""
        self._waiting = None
        self._resolve(request)

    def cancel(self) -> None:
        """Drops the action that asked. Nothing of it has happened."""
        self._waiting = None

    def commit(self, step: Step) -> Record:
        """Adds a step that was resolved from the present battle to the history, saves, and tells the listeners."""
        before, self._waiting = self.battle, None
        record = self.history.commit(step)
        self.autosave.played = True
        self._changed(before, step)
        return record

    def run_script(self, actions: Iterable[tuple[str, Action]]) -> None:
        """Plays all the actions or none, without asking or saving. Each comes with its place, for errors."""
        before, trial = self.battle, History(self.battle)
        for place, action in actions:
            with error_context(place, refusals=True):
                trial.commit(play.resolve(trial.battle, action))
        self.history.extend(trial)
        self._waiting = None
        self._announce(before, None)

    def _begin_after(self, begin: Request, preparations: list[Action]) -> None:
        """It stops short if a person's side wins a stratagem, so that they may deploy for it."""
        before = self.battle.stratagem

        def go_on() -> None:
            won = self.battle.stratagem
            if not won or won == before or all(u.computer for u in self.battle.on_field() if u.side == won.side):
                self._begin_after(begin, preparations[1:])

        self._resolve(Request(preparations[0], begin.typed, go_on) if preparations else begin)

    def _resolve(self, request: Request) -> None:
        battle = self.battle

        def work() -> Step | PendingRequest | WartableError:
            try:
                result = request.resolve(battle)
            except WartableError as error:
                return error
            if isinstance(result, Step):
                self.prefetch(result.battle)
            return result

        def done(result: Step | PendingRequest | WartableError) -> None:
            if battle is not self.battle:  # its map was saved anew meanwhile
                self._resolve(request)
            elif isinstance(result, PendingRequest):
                self._waiting = result
                for listener in list(self.listeners):
                    listener.asked(result.question)
            elif isinstance(result, Step):
                self.commit(result)
                if request.then:
                    request.then()
            else:
                raise Refusal(str(result))

        (run_now if request.planned else self.worker)(work, done)  # the computer has done its slow work

    # Moving through the history

    def undo(self) -> None:
        history = self.history
        self._travel(history.records[history.head].parent if history.can_undo else 0, history.undo)

    def redo(self, then: Callback | None = None) -> None:
        history = self.history
        self._travel(history.onward.get(history.head, history.head), history.redo, then)

    def go_to(self, number: int, then: Callback | None = None) -> None:
        self._travel(number, partial(self.history.go_to, number), then)

    def go_to_now(self, number: int) -> None:
        """`go_to` without the worker, for a caller that goes straight on to `commit`."""
        self._arrive(partial(self.history.go_to, number))

    def _travel(self, number: int, move: Callback, then: Callback | None = None) -> None:
        def work() -> None:
            if self.listeners:
                self.prefetch(self.history.at(number))

        def done(_: None) -> None:
            self._arrive(move)
            if then:
                then()

        self.worker(work, done)

    def _arrive(self, move: Callback) -> None:
        before, self._waiting = self.battle, None
        move()
        self._changed(before, None)

    # Its files

    def save_as(self, path: Path) -> None:
        """From now on, every step is saved there."""
        self.autosave.save_as(path)

    def replace_map(self, battle_map: BattleMap) -> None:
        """Raises BadInput if the battle has been fought on squares that the new map lacks."""
        before = self.battle
        if self._set_up and not self.autosave.played and not self.path:
            self.autosave.history = self._set_up(battle_map)
        else:
            for x, y in squares_used(self.history.at(0), self.history.records.values()):
                if not battle_map.field.holds((x, y)):
                    raise BadInput(
                        f"{battle_map.name} no longer has square [{x}, {y}], where this battle has been "
                        "fought. The battle keeps the map that it had."
                    )
            self.history.rebase(battle_map.field)
        self.autosave.map = battle_map
        self._changed(before, None)

    # Its listeners

    def prefetch(self, battle: Battle) -> None:
        for listener in list(self.listeners):
            listener.prefetch(battle)

    def _changed(self, before: Battle, step: Step | None) -> None:
        self.autosave.save()
        self._announce(before, step)

    def _announce(self, before: Battle, step: Step | None) -> None:
        for listener in list(self.listeners):
            listener.changed(before, step)
