"""The arguments that several commands take, and how they are read and checked."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rules.base.errors import BadInput
from tools.cli.terminal import print_message

if TYPE_CHECKING:
    from game.session.session import Session
    from rules.model.battle import Battle

FILE_HELP = "A map, a scenario, a saved battle, or the name of a shipped scenario."
PATH = click.Path(path_type=Path, readable=False)  # only for completion: the readers say what is wrong
file_argument = click.argument("file", help=FILE_HELP)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
out_option = partial(click.option, "-o", "--out", type=PATH)
force_option = click.option("--force", is_flag=True, help="Replace a battle, map, scenario or template.")


def open_and_warn(file: str) -> "Session":
    """Opens a battle, and warns of whatever may change the answer, such as a misspelt terrain."""
    from game.session.opening import open_battle

    session = open_battle(file)
    for warning in session.map.rule_warnings[:5]:
        print_message(f"{session.map.name}: {warning}")
    warn_of_sizes(file, session.battle)
    return session


def warn_of_sizes(file: object, battle: "Battle", earlier: "Battle | None" = None) -> None:
    from rules.mechanics.size_warnings import SIZE_FIX, size_doubts

    earlier_warnings = set(size_doubts(earlier) if earlier else ())
    for warning in [each for each in size_doubts(battle) if each not in earlier_warnings][:5]:
        print_message(f"{file}: {warning}. {SIZE_FIX}")


def whole_numbers(typed: str) -> list[int]:
    """Those of a size or a place, such as 36x24 or 120,80. There are none if it holds anything else."""
    parts = re.split(r"\s*[x×*,\s]\s*", typed.strip().lower())
    return list(map(int, parts)) if all(part.isdecimal() and len(part) < 12 for part in parts) else []


def check_output(out: Path | None, *suffixes: str, force: bool) -> None:
    """Checks the suffix of a file to be written, and that it replaces no work. Call it before the work begins."""
    from game.files.kinds import check_replaceable

    if out and out.suffix.lower() not in suffixes:
        raise BadInput(f"{out}: its name should end in {' or '.join(suffixes)}.")
    if out and not force:
        with offering_force():
            check_replaceable(out)


@contextmanager
def offering_force() -> Iterator[None]:
    from game.files.kinds import WouldReplace

    try:
        yield
    except WouldReplace as error:
        raise BadInput(f"{error} Choose another name, or add --force to replace it.") from None


def same_file(one: Path | None, other: Path | None) -> bool:
    from game.files.source import file_stamp

    return bool(one and other and file_stamp(one) and file_stamp(other) and one.samefile(other))


def check_not_read(out: Path | None, sources: Iterable[Path | None]) -> None:
    """Refuses to write over a file that the battle was read from, such as a map's picture."""
    if any(same_file(out, each) for each in sources):
        raise BadInput(f"{out}: the battle is read from this file, which would be lost. Choose another name.")
