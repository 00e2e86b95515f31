"""One module for each part of the benchmark."""

from importlib import import_module

from tools.bench.row import Row


def measure(part: str, seed: int) -> list[Row]:
    return list(import_module(f"{__name__}.{part}").measure(seed))
