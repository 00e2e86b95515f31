"""JSON, tables and progress bars, in which users' text stays text."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from game.progress import Progress, silent
from tools.cli.terminal import print_result, printable

LONGEST_FOLDED = 200  # rows: folding takes a millisecond for each


def print_json(value: object) -> None:
    import msgspec

    print_result(json.dumps(msgspec.to_builtins(value)))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """On a terminal, a table that is short enough to read is folded to fit."""
    lines = [[printable(cell) for cell in row] for row in (headings, *rows)]
    if title:
        print_result(title)
    if sys.stdout.isatty() and len(lines) <= LONGEST_FOLDED:
        _print_folded(lines)
        return
    from rich.cells import cell_len, set_cell_size

    lines = [[" ".join(cell.split()) for cell in line] for line in lines]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print_result("  ".join(map(set_cell_size, line, widths)).rstrip())


def _print_folded(lines: list[list[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = (Column(Text(heading), overflow="fold") for heading in lines[0])
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for line in lines[1:]:
        table.add_row(*map(Text, line))
    Console().print(table)


@contextmanager
def progress(title: str) -> Iterator[Progress]:
    """The bar is on standard error, and only on a terminal."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich.console import Console
    from rich.progress import BarColumn, TaskProgressColumn, TextColumn
    from rich.progress import Progress as Bar

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TextColumn("{task.fields[what]}", markup=False),
    )
    with Bar(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(printable(title), total=1, what="")
        yield lambda share, doing: bar.update(task, completed=share, what=printable(doing))
