"""How long a frame may spend on what could wait for the next, such as sharpening the ground."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import perf_counter

_deadline = ContextVar("deadline", default=inf)  # each thread has its own


@contextmanager
def deadline_in(seconds: float) -> Iterator[None]:
    token = _deadline.set(perf_counter() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def stop_time(seconds: float) -> float:
    """By `perf_counter`: that long from now, or sooner in a frame that is already slow."""
    return min(perf_counter() + seconds, _deadline.get())
