"""An action with its save, early and late in a long battle, and the memory that the battle holds."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from game.session.opening import open_battle
from game.session.session import Session
from tools.bench.row import FRAME, STALL, Row, timed
from tools.bench.scenarios import STEPS, filler_step, mixed, scenario

UNITS, SAMPLE = 200, 600


def measure(seed: int) -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        path = scenario(Path(scratch, "crowd.toml"), "plains", (120, 80), mixed(UNITS), seed)
        yield from _saving(open_battle(path))


def _saving(session: Session) -> Iterator[Row]:
    yield Row("first save, with the map and art", timed(partial(_act, session, 0)), STALL)
    times = [timed(partial(_act, session, number)) for number in range(STEPS + SAMPLE)]
    assert session.path and not session.autosave.problem
    early = mean(times[:SAMPLE])
    yield Row("action and save, 200 units", early, FRAME)
    yield Row("action and save, slowest 1%", sorted(times)[-len(times) // 100], FRAME)
    yield Row("action and save, after 5,000 steps", mean(times[STEPS:]), early, 0.8, "the first steps")
    yield Row("undo and save", median(timed(session.undo) for _ in range(100)), FRAME)
    yield Row("opening 5,000 steps", timed(partial(open_battle, session.path), 3), 500)
    tracemalloc.start()
    for number in range(SAMPLE):
        _act(session, number)
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    yield Row("memory kept for each step", kept / SAMPLE / 1000, 4, unit="kB")


def _act(session: Session, number: int) -> None:
    session.commit(filler_step(session.battle, number))
