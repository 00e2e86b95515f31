"""One question for the simulator. Other processes play the battles, and the window adds them up."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic

from msgspec.structs import replace

from game.playtest.runner import RunCancelled, Runner
from game.ui.kit.jobs import Job
from game.ui.kit.screen import Host
from rules.model.battle import Battle
from rules.simulation import whatifs
from rules.simulation.playout import BattleResult
from rules.simulation.totals import Totals
from rules.simulation.whatifs import AS_IT_IS, Balance, Trial, WhatIf


class Run:
    """Plays each what-if or, given a side, only those that it takes to find that side an even fight."""

    def __init__(
        self,
        app: Host,
        start: Battle,
        battles: int,
        seed: int,
        what_ifs: Sequence[WhatIf] = (AS_IT_IS,),
        side: str = "",
    ) -> None:
        self.start, self.battles, self.seed, self.what_ifs, self.side = start, battles, seed, what_ifs, side
        self.expected = battles * (whatifs.most_trials(len(what_ifs)) if side else len(what_ifs))
        self.played = 0
        self.latest: Trial | None = None
        self.rows: list[BattleResult] = []  # of the battle as it is, for the CSV
        self.balance: Balance | None = None
        self.stopped = False
        self._trials: list[Trial] = []
        self._arrived: deque[Trial | BattleResult] = deque()
        self._first: tuple[float, int] | None = None  # when battles first came in, and how many
        self._runner = Runner(background=True)
        self._app = app
        self._job = app.start_job("The playtest", self._work, self._done, modal=False)

    @property
    def running(self) -> bool:
        return not self.stopped and self._job in self._app.jobs

    @property
    def trials(self) -> list[Trial]:
        """Those with any battles so far, in the order of the what-ifs."""
        begun = (trial for trial in self._trials if trial.totals.battles)
        return sorted(begun, key=lambda trial: self.what_ifs.index(trial.what_if))

    @property
    def seconds_left(self) -> float | None:
        if self._first is None or self.played == self._first[1]:
            return None
        since, before = self._first
        return (monotonic() - since) / (self.played - before) * (self.expected - self.played)

    def stop(self) -> None:
        """The battles that have been played still count."""
        if self.running:
            self.stopped = True
            self._runner.cancel()

    def catch_up(self) -> bool:
        """True if there is anything new to show."""
        any_new = bool(self._arrived)
        for _ in range(len(self._arrived)):
            arrival = self._arrived.popleft()
            if isinstance(arrival, Trial):
                self.latest = arrival
                self._trials.append(arrival)
                continue
            self._trials[-1].totals.add(arrival)
            self.played += 1
            if self._trials[-1].what_if is AS_IT_IS:
                self.rows.append(replace(arrival, fighting={}, broken={}))
        if self.played and self._first is None:
            self._first = monotonic(), self.played
        return any_new

    def _work(self, job: Job) -> Balance | None:
        def arrive(result: BattleResult) -> None:
            job.progress(0)  # which raises if the window is closing
            self._arrived.append(result)

        with self._runner, suppress(RunCancelled):
            play = self._player(arrive)
            if self.side:
                return whatifs.balance(self.side, self.what_ifs, play)
            for what_if in self.what_ifs:
                play(what_if)
        return None

    def _player(self, arrive: Callable[[BattleResult], None]) -> Callable[[WhatIf], Totals]:
        def play(what_if: WhatIf) -> Totals:
            battle = what_if.applied(self.start)
            self._arrived.append(Trial(what_if, Totals(battle, self.seed)))  # the window's own to add to
            return self._runner.run(battle, self.battles, self.seed, arrive)

        return play

    def _done(self, balance: Balance | None) -> None:
        self.catch_up()
        self.balance = balance
