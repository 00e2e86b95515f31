"""A row for each simulated battle, as CSV that a spreadsheet opens as it is."""

import csv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from game.files.source import write_atomically
from rules.model.battle import Battle
from rules.simulation.results import BattleResult

HEADINGS = ("battle", "seed", "winner", "rounds", "turns", "margin")
OF_EACH_UNIT = ("lost", "routed", "out")


@contextmanager
def csv_rows(path: Path, battle: Battle) -> Iterator[Callable[[BattleResult], None]]:
    """Yields `write(result)`. The file appears only if the run finishes."""
    with TemporaryFile("w+", encoding="utf-8", newline="") as draft:
        rows = csv.writer(draft)
        units = (_text(f"{unit.name} {what}") for unit in battle.roster for what in OF_EACH_UNIT)
        rows.writerow([*HEADINGS, *units])

        def write(result: BattleResult) -> None:
            whole = result.number, result.seed, _text(result.winner or ""), result.rounds, result.turns
            fates = (int(getattr(unit, what)) for unit in result.units for what in OF_EACH_UNIT)
            rows.writerow([*whole, round(result.margin, 3), *fates])

        yield write
        draft.seek(0)
        write_atomically(path, draft.read().encode("utf-8-sig"))  # the mark tells Excel that it is UTF-8


def _text(words: str) -> str:
    """Quotes a cell that a spreadsheet would run as a formula."""
    return f"'{words}" if words.lstrip().startswith(tuple("=+-@＝＋－＠")) else words
