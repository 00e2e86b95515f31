"""`python -m tools.bench [PART ...] [--all] [--json] [--seed S]` times each row beside its peer."""

import json
import os
import pkgutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from tempfile import TemporaryDirectory

import click
from msgspec.structs import asdict
from rich.console import Console
from rich.table import Table

from rules.base.errors import suggestion
from tools.bench import rows
from tools.bench.row import Row

PARTS = [module.name for module in pkgutil.iter_modules(rows.__path__)]
LONG = "battles", "scales"  # minutes each, so they run only when asked for
MAIN = (  # the rows that are listed first
    *("pan", "sharp", "frame", "armies", "load", "reach", "odds", "odds, charms"),
    *("turn", "turn, heroes", "turn, 400 units", "balance", "start"),
)


def _measured(part: str, seed: int) -> list[Row]:
    """In a process of its own, so that no part inherits another's caches or memory."""
    click.echo(f"Measuring {part}", err=True)
    with TemporaryDirectory() as home, ProcessPoolExecutor(1, get_context("spawn")) as pool:
        os.environ["WARTABLE_HOME"] = home
        return pool.submit(rows.measure, part, seed).result()


@click.command()
@click.argument("parts", nargs=-1, help=f"Any of: {', '.join(PARTS)}.")
@click.option("--json", "as_json", is_flag=True)
@click.option("--all", "everything", is_flag=True, help=f"With {' and '.join(LONG)}, which are long.")
@click.option("--seed", default=1)
def main(parts: tuple[str, ...], as_json: bool, everything: bool, seed: int) -> None:
    for part in parts:
        if part not in PARTS:
            raise click.BadParameter(f'There is no part "{part}".{suggestion(part, PARTS)}')
    parts = parts or tuple(part for part in PARTS if everything or part not in LONG)
    with TemporaryDirectory() as scratch:
        # Every process runs from compiled modules, as it does once installed.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=scratch)
        os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
        measured = [row for part in parts for row in _measured(part, seed)]
    measured.sort(key=lambda row: (*MAIN, row.name).index(row.name))
    if as_json:
        print(json.dumps({"rows": [asdict(row) | {"ratio": row.ratio} for row in measured]}))
        return
    table = Table("row", "ours", "peer", "", "ratio", "target", "")
    for row in measured:
        times = f"{row.ours:,.3f} {row.unit}", f"{row.peer:,.3f} {row.unit}"
        verdict = "met" if row.ratio >= row.target else "MISSED"
        table.add_row(row.name, *times, row.against, f"{row.ratio:.2f}", f"{row.target:g}", verdict)
    Console(width=160).print(table)


if __name__ == "__main__":
    main()
