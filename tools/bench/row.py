"""A row of the benchmark. Each module of tools/bench/rows/ has `measure(seed) -> Iterable[Row]`."""

from collections.abc import Callable
from statistics import median
from time import perf_counter

from msgspec import Struct

SCREEN = (1920, 1080)
FRAME = 1000 / 60  # milliseconds
STALL = 100  # the longest that any input may keep the window waiting


class Row(Struct, frozen=True):
    """`ours` and `peer` are in `unit`. A row with a budget rather than a rival has the budget as its peer."""

    name: str
    ours: float
    peer: float
    target: float = 1
    against: str = "budget"
    unit: str = "ms"

    @property
    def ratio(self) -> float:
        return self.peer / max(self.ours, 1e-6)  # JSON has no infinity


def timed(work: Callable[[], object], repeats: int = 1) -> float:
    """The median time, in milliseconds."""
    times = []
    for _ in range(repeats):
        start = perf_counter()
        work()
        times.append((perf_counter() - start) * 1000)
    return median(times)
