"""Importing a large picture and printing a large map. Each is long work, so it must keep reporting."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from game.files.battlemap import open_map
from game.mapmaking.generate import new_map
from game.mapmaking.importing import import_picture, open_picture
from game.mapmaking.printing import PrintOptions, page_count, print_map
from game.progress import Progress
from tools.bench.row import Row
from tools.bench.seeded_map import write_photograph

PATIENCE = 10_000  # milliseconds for the whole job
LONGEST_SILENCE = 500  # between two reports, which is also how long cancelling may take


def measure(seed: int) -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        large = write_photograph(folder / "large.jpg", (1000, 750), (8000, 6000), seed)
        yield from _reported(
            "import 8,000 pixels",
            lambda report: import_picture(open_picture(large), folder / "large.tmx", 1900, report),
        )
        new_map(folder / "river.tmx", "river", (70, 52), seed)
        battle_map = open_map(folder / "river.tmx")
        yield from _reported(
            f"print {page_count(battle_map, PrintOptions())} pages",
            lambda report: print_map(battle_map, None, folder / "river.pdf", progress=report),
        )


def _reported(name: str, work: Callable[[Progress], object]) -> Iterator[Row]:
    moments = [perf_counter()]
    work(lambda share, doing: moments.append(perf_counter()))
    moments.append(perf_counter())
    yield Row(name, (moments[-1] - moments[0]) * 1000, PATIENCE)
    yield Row(f"{name}, longest silence", max(b - a for a, b in pairwise(moments)) * 1000, LONGEST_SILENCE)
