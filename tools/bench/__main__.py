"""`python -m tools.bench [PART ...] [--json] [--seed S]` times each row beside its peer, in one run."""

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

from rules.errors import suggestion
from tools.bench import rows
from tools.bench.row import Row

PARTS = [module.name for module in pkgutil.iter_modules(rows.__path__)]


@click.command()
@click.argument("parts", nargs=-1, help=f"Any of: {', '.join(PARTS)}.")
@click.option("--json", "as_json", is_flag=True)
@click.option("--seed", default=1)
def main(parts: tuple[str, ...], as_json: bool, seed: int) -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    measured: list[Row] = []
    for part in parts or PARTS:
        if part not in PARTS:
            raise click.BadParameter(f'There is no part "{part}".{suggestion(part, PARTS)}')
        Console(stderr=True).print(f"Measuring {part}")
        # A process each, so that no part inherits another's caches or memory.
        with TemporaryDirectory() as home, ProcessPoolExecutor(1, get_context("spawn")) as pool:
            os.environ["WARTABLE_HOME"] = home
            measured += pool.submit(rows.measure, part, seed).result()
    if as_json:
        print(json.dumps({"rows": [asdict(row) | {"ratio": row.ratio} for row in measured]}))
        return
    table = Table("row", "ours", "peer", "", "ratio", "target", "")
    for row in measured:
        times = f"{row.ours:,.3f} {row.unit}", f"{row.peer:,.3f} {row.unit}"
        verdict = "met" if row.ratio >= row.target else "MISSED"
        table.add_row(row.name, *times, row.against, f"{row.ratio:.2f}", f"{row.target:g}", verdict)
    Console(width=130).print(table)


if __name__ == "__main__":
    main()
