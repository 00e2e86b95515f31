"""One question for the simulator. Other processes play the battles, and the window adds them up."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from msgspec.structs import replace

from game.playtest.runner import RunCancelled, Runner
from game.ui.kit.jobs import Job
from game.ui.kit.screen import Host
from rules.model.battle import Battle
from rules.simulation.results import BattleResult
from rules.simulation.totals import Totals
from rules.simulation.trials import Trial, Trials
from rules.simulation.whatifs import AS_IT_IS, WhatIf

Experiment = Callable[[Trials], object]


def play_as_it_is(trials: Trials) -> Trial:
    return trials.play(AS_IT_IS, trials.battles)


class Run:
    """`answer` is what the question gave, once it has ended. `usual` is the battle as it is, if already played."""

    def __init__(
        self, app: Host, start: Battle, battles: int, seed: int, question: Experiment, usual: Totals | None = None
    ) -> None:
        self.start, self.battles, self.seed, self.question = start, battles, seed, question
        self.played = 0
        self.latest: Trial | None = None
        self.rows: list[BattleResult] = []  # of the battle as it is, for the CSV
        self.answer: object = None
        self.stopped = False
        self._usual = usual
        self._trials: dict[str, Trial] = {}  # the window's own to add to, by label
        self._arrived: deque[tuple[WhatIf, Battle, BattleResult]] = deque()
        self._first: tuple[float, int] | None = None  # when battles first came in, and how many
        self._runner = Runner(background=True)
        self._app = app
        self._job = app.start_job("The playtest", self._work, self._done, modal=False)

    @property
    def running(self) -> bool:
        return not self.stopped and self._job in self._app.jobs

    @property
    def trials(self) -> list[Trial]:
        """Those with any battles so far, in the order in which they began."""
        return list(self._trials.values())

    @property
    def usual(self) -> Totals | None:
        """The battle as it is, whether it was played for this question or before."""
        own = self._trials.get(AS_IT_IS.label)
        return own.totals if own else self._usual

    @property
    def seconds_left(self) -> float | None:
        """Only of the battle as it is, since nobody knows how soon a what-if will be clear."""
        if self.question is not play_as_it_is or self._first is None or self.played == self._first[1]:
            return None
        since, before = self._first
        return (monotonic() - since) / (self.played - before) * (self.battles - self.played)

    def stop(self) -> None:
        """The battles that have been played still count."""
        if self.running:
            self.stopped = True
            self._runner.cancel()

    def catch_up(self) -> bool:
        """True if there is anything new to show."""
        any_new = bool(self._arrived)
        for _ in range(len(self._arrived)):
            what_if, start, result = self._arrived.popleft()
            if what_if.label not in self._trials:
                self._trials[what_if.label] = Trial(what_if, Totals(start, self.seed))
            self.latest = self._trials[what_if.label]
            self.latest.totals.add(result)
            self.played += 1
            if self.question is play_as_it_is:
                self.rows.append(replace(result, fighting={}, broken={}))
        if self.played and self._first is None:
            self._first = monotonic(), self.played
        return any_new

    def _work(self, job: Job) -> object:
        def extend(trial: Trial, battles: int) -> None:
            def arrive(result: BattleResult) -> None:
                job.progress(0)  # which raises if the window is closing
                self._arrived.append((trial.what_if, trial.totals.start, result))

            self._runner.extend(trial, battles, arrive)

        with self._runner, suppress(RunCancelled):
            return self.question(Trials(self.start, self.battles, self.seed, extend, self._usual))
        return None

    def _done(self, answer: object) -> None:
        self.catch_up()
        self.answer = answer
