"""Plays many battles on all cores. The results are the same for any number of jobs.

    with Runner() as runner:
        totals = runner.run(battle, 1000, seed=7)

A window calls it from a thread, reads `runner.progress` each frame, and may `runner.cancel()`.
"""

import gc
import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from multiprocessing import get_context, parent_process
from multiprocessing.synchronize import Event
from threading import Thread
from time import perf_counter
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from rules.base.errors import WartableError
from rules.base.words import counted
from rules.model.battle import Battle
from rules.simulation.playout import play_out
from rules.simulation.results import BattleResult
from rules.simulation.totals import Totals
from rules.simulation.trials import Trial, Trials
from rules.simulation.whatifs import AS_IT_IS

BATCH_SECONDS = 0.2
GC_THRESHOLD = 100_000  # new objects between two searches for cycles, of which a battle makes few
MOST_JOBS = 61  # Windows can wait on no more
ALONE_SECONDS = 0.3  # a run that is over within this time is not worth starting processes for


class RunCancelled(WartableError):
    """The run was stopped. `totals` holds the battles that had finished."""

    def __init__(self, totals: Totals) -> None:
        super().__init__(f"Stopped after {counted(totals.battles, 'battle')}.")
        self.totals = totals


class RunProgress(Struct, frozen=True):
    done: int = 0
    of: int = 0  # both are of the stage in hand
    seconds_left: float | None = None  # None until there is something to go on
    label: str = ""  # of the what-if in hand
    leader: str = ""  # the running estimate: "Legion wins 64% (58% to 70%)"

    @property
    def share(self) -> float:
        return self.done / self.of if self.of else 0


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Runner:
    """With `background`, no battle is played in this process, so that a window stays quick."""

    def __init__(
        self,
        jobs: int | None = None,
        background: bool = False,
        on_progress: Callable[[RunProgress], None] = lambda progress: None,
    ) -> None:
        self.jobs = min(jobs or cores(), MOST_JOBS)
        self.progress = RunProgress()
        self._background, self._on_progress = background, on_progress
        self._pool: ProcessPoolExecutor | None = None
        self._stop: Event | None = None
        self._cancelled = False
        self._began = self._spent = 0.0
        self._played = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def cancel(self) -> None:
        """Makes the current call, and any later one, raise `RunCancelled`. Any thread may call it."""
        self._cancelled = True
        if self._stop:
            self._stop.set()

    def run(
        self, battle: Battle, battles: int, seed: int = 0, each: Callable[[BattleResult], None] | None = None
    ) -> Totals:
        """Plays so many battles. `each` is given every battle's result, in order."""
        trial = Trial(AS_IT_IS, Totals(battle, seed))
        self.extend(trial, battles, each)
        return trial.totals

    def trials(self, battle: Battle, battles: int, seed: int = 0, usual: Totals | None = None) -> Trials:
        """For what-ifs of up to so many battles each."""
        return Trials(battle, battles, seed, self.extend, usual)

    def extend(self, trial: Trial, battles: int, each: Callable[[BattleResult], None] | None = None) -> None:
        """Plays on until the trial has so many battles."""
        totals, label = trial.totals, trial.what_if.label if trial.what_if.actions else ""
        self.progress, self._began = RunProgress(0, battles - totals.battles), perf_counter()
        try:
            for batch in self._batches(totals.start, totals.battles + 1, battles, totals.seed):
                for result in batch:
                    totals.add(result)
                    if each:
                        each(result)
                if self._cancelled:
                    break
                self._report(totals, label, len(batch))
        except KeyboardInterrupt:
            self.cancel()
        except BrokenProcessPool:
            raise WartableError("A process that was playing battles ended. Try fewer jobs.") from None
        if self._cancelled:
            raise RunCancelled(totals)

    def _report(self, totals: Totals, label: str, more: int) -> None:
        done, of = self.progress.done + more, self.progress.of
        # Starting the processes is slow, so at first their own time for each battle is the better guide.
        passed = perf_counter() - self._began
        pace = passed / done if passed > 4 else self._spent / self._played / min(self.jobs, cores())
        favourite = totals.favourite
        leader = f"{favourite} wins {totals.win_rate(favourite)}" if favourite else "All drawn so far"
        self.progress = RunProgress(done, of, pace * (of - done), label, leader)
        self._on_progress(self.progress)

    def _batches(self, battle: Battle, number: int, battles: int, seed: int) -> Iterator[list[BattleResult]]:
        """Batches of results, in order, from that number. Only a few are queued at a time."""
        while number <= battles and self._quicker_alone():
            yield self._timed(*_play(battle, seed, range(number, number + 1), lambda: self._cancelled))
            number += 1
        packed = _packed(battle) if number <= battles else (b"", b"")
        waiting: deque[Future[tuple[list[BattleResult], float]]] = deque()
        while number <= battles or waiting:
            while number <= battles and len(waiting) < 3 * self.jobs:
                fitting = int(BATCH_SECONDS * self._played / self._spent) if self._spent else 1
                size = max(1, min(fitting, (battles - number) // (2 * self.jobs)))
                waiting.append(self._workers().submit(_work, packed, seed, range(number, number + size)))
                number += size
            yield self._timed(*waiting.popleft().result())

    def _quicker_alone(self) -> bool:
        if self._background or self._pool:
            return False
        left = self.progress.of - self.progress.done
        quick = self._spent * left <= ALONE_SECONDS * self._played and self._spent <= 2 * ALONE_SECONDS
        return self.jobs == 1 or quick

    def _timed(self, results: list[BattleResult], seconds: float) -> list[BattleResult]:
        self._played += len(results)
        self._spent += seconds
        return results

    def _workers(self) -> ProcessPoolExecutor:
        if self._pool is None:
            # Spawned everywhere: a forked copy of a window's process is not safe.
            context = get_context("spawn")
            self._stop = context.Event()
            self._pool = ProcessPoolExecutor(self.jobs, context, _begin_work, (self._stop, self._background))
            if self._cancelled:
                self._stop.set()
        return self._pool


def _play(battle: Battle, seed: int, numbers: range, stop: Callable[[], bool]) -> tuple[list[BattleResult], float]:
    began, results = perf_counter(), []
    usual = gc.get_threshold()
    gc.set_threshold(max(usual[0], GC_THRESHOLD))
    try:
        for number in numbers:
            if stop() or (result := play_out(battle, seed, number, stop=stop)) is None:
                break
            results.append(result)
    finally:
        gc.set_threshold(*usual)
    return results, perf_counter() - began


_stop: Event
_unpacked_fields = lru_cache(2)(pickle.loads)  # what-ifs share a field, and what has been worked out about it


def _packed(battle: Battle) -> tuple[bytes, bytes]:
    return pickle.dumps((battle.base, battle.field)), pickle.dumps(replace(battle, base=None, field=None))


@lru_cache(1)
def _unpacked(fields: bytes, rest: bytes) -> Battle:
    base, field = _unpacked_fields(fields)
    battle: Battle = pickle.loads(rest)
    return replace(battle, base=base, field=field)


def _begin_work(stop: Event, background: bool) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if background and hasattr(os, "nice"):
        os.nice(5)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(packed: tuple[bytes, bytes], seed: int, numbers: range) -> tuple[list[BattleResult], float]:
    return _play(_unpacked(*packed), seed, numbers, _stop.is_set)
