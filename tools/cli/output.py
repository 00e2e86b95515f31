"""What the commands share: their common arguments, and ways to print in which users' text stays text."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rules.errors import BadInput
from tools.cli.terminal import harmless, say, tell

if TYPE_CHECKING:
    from game.files.open_battle import OpenBattle

__all__ = [
    "PATH",
    "check_not_read",
    "check_suffix",
    "file_argument",
    "json_option",
    "open_with_doubts",
    "out_option",
    "percent",
    "print_json",
    "print_table",
    "progress",
    "say",
    "tell",
]

LONGEST_FOLDED = 200  # rows: folding takes a millisecond for each
FILE_HELP = "A map, a scenario, a saved battle, or the name of a shipped scenario."
PATH = click.Path(path_type=Path, readable=False)  # only for completion: the readers say what is wrong
file_argument = click.argument("file", help=FILE_HELP)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
out_option = partial(click.option, "-o", "--out", type=PATH)


def open_with_doubts(file: str) -> "OpenBattle":
    """A misspelt terrain or class changes the answer, so it is not passed over in silence."""
    from game.files.opening import open_battle

    opened = open_battle(file)
    for doubt in opened.map.doubts[:5]:
        tell(f"{opened.map.name}: {doubt}")
    return opened


def print_json(value: object) -> None:
    import msgspec

    print(json.dumps(msgspec.to_builtins(value)))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """On a terminal, a table that is short enough to read is folded to fit."""
    lines = [[harmless(cell) for cell in row] for row in (headings, *rows)]
    if title:
        say(title)
    if sys.stdout.isatty() and len(lines) <= LONGEST_FOLDED:
        _print_folded(lines)
        return
    from rich.cells import cell_len, set_cell_size

    lines = [[" ".join(cell.split()) for cell in line] for line in lines]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        say("  ".join(map(set_cell_size, line, widths)).rstrip())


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


def percent(chance: float) -> str:
    """Only what is certain or impossible reads as 100% or 0%."""
    if 0 < chance < 0.0005 or 0.9995 <= chance < 1 - 1e-12:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{chance:.1%}"


def check_suffix(out: Path, *suffixes: str) -> None:
    """So that a slip of the hand cannot write a picture over a scenario."""
    if out.suffix.lower() not in suffixes:
        raise BadInput(f"{out}: its name should end in {' or '.join(suffixes)}.")


def check_not_read(out: Path | None, sources: Iterable[Path | None]) -> None:
    """A map's picture often has the name that comes first to mind for a picture of the map."""
    from game.files.source import stamp

    if out and stamp(out) and any(each and stamp(each) and out.samefile(each) for each in sources):
        raise BadInput(f"{out}: the battle is read from this file, which would be lost. Choose another name.")


@contextmanager
def progress(title: str) -> Iterator[Callable[[float, str], None]]:
    """Yields `report(fraction, what)`. The bar is on standard error, and only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda fraction, what: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TextColumn("{task.fields[what]}", markup=False),
    )
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(harmless(title), total=1, what="")
        yield lambda fraction, what: bar.update(task, completed=fraction, what=harmless(what))
